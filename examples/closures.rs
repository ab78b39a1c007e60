//! A problem in one expression: the cheapest sequence of typing and doubling that spells a word.

use statewalk::{Search, SearchProblem, problem};

fn main() -> Result<(), statewalk::Error> {
    let spelling = problem(
        String::new(),
        |text, out| {
            out.push("type a", format!("{text}a"), 1.0);
            out.push("type b", format!("{text}b"), 1.0);
            out.push("double", text.repeat(2), 1.5);
        },
        |text| text == "abbabbabbabb",
    )
    .with_heuristic(|text| if "abbabbabbabb".starts_with(text) { 0.0 } else { f64::INFINITY });
    let report = Search::new(&spelling).node_limit(10_000).solve()?;
    println!("{}: {:?}", report.outcome, report.solution().map(|solution| solution.actions()));
    Ok(())
}
