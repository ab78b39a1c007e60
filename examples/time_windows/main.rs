//! Dominance and `cabs`. `cargo run --release --example time_windows -- [FILE]` prints the least
//! travel time, then the tour.

mod model;
mod read;
#[path = "../common/rows.rs"]
mod rows;
#[path = "../common/run.rs"]
mod run;

use statewalk::{Search, strategies::Cabs};
use statewalk_plugin::Text;

const SAMPLE: &str = "5
    0 4 9 7 3
    4 0 5 8 6
    9 5 0 4 9
    7 8 4 0 5
    3 6 9 5 0
    0 60
    15 30
    0 12
    10 40
    0 45";

fn solve(text: &Text) -> Result<String, Box<dyn std::error::Error>> {
    let read::Places { travel, windows } = read::read(text)?;
    let mut found = Vec::new();
    let report = Search::new(&model::tour(&travel, &windows))
        .on_improvement(|tour| found.push(tour.cost()))
        .run(Cabs::default())?;
    Ok(match report.solution() {
        Some(best) => {
            format!("{}\nplaces {:?}\ntours found: {found:?}", best.cost(), best.actions())
        }
        None => report.outcome.to_string(),
    })
}

fn main() -> std::process::ExitCode {
    run::on_file(SAMPLE, solve)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_line(content: &str) -> String {
        let answer = solve(&Text::new("file", content)).unwrap_or_else(|error| error.to_string());
        answer.lines().next().unwrap().to_owned()
    }

    #[test]
    fn windows_and_detours_decide_the_tour() {
        // Place 2 is due by 12, so it comes first or straight after place 4.
        assert_eq!(first_line(SAMPLE), "28");
        // Place 3 can be reached in time only by way of 1 and 2.
        let detour = "4\n0 1 9 9\n9 0 1 9\n9 9 0 1\n1 9 9 0\n0 99\n0 99\n0 99\n0 3";
        assert_eq!(first_line(detour), "4");
        assert!(first_line("2\n0 5\n5 0\n0 9\n0 9").starts_with("unsolvable"));
    }

    #[test]
    fn names_the_damaged_line() {
        for (damaged, line) in [
            ("200", 1),
            ("2\n0 1\n1", 3),
            ("2\n0 1\n1 0\n0 9", 4),
            ("1\n0\n9 0", 3),
            ("1\n0\n0 9\n0 9", 4),
        ] {
            assert!(first_line(damaged).starts_with(&format!("file, line {line}:")), "{damaged}");
        }
    }
}
