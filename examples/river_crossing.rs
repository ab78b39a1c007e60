//! The README's puzzle: a farmer ferries a wolf, a goat and a cabbage.

use statewalk::{Search, unit_problem};

fn main() -> Result<(), statewalk::Error> {
    // Whether the farmer, the wolf, the goat and the cabbage have crossed the river.
    let river = unit_problem(
        [false; 4],
        |&banks, out| {
            for (cargo, name) in ["nothing", "wolf", "goat", "cabbage"].into_iter().enumerate() {
                let mut next = banks;
                (next[0], next[cargo]) = (!banks[0], !banks[0]);
                let [farmer, wolf, goat, cabbage] = next;
                if banks[cargo] == banks[0] && (goat == farmer || goat != wolf && goat != cabbage) {
                    out.step(name, next);
                }
            }
        },
        |&banks| banks == [true; 4],
    );
    let report = Search::new(&river).solve()?;
    println!("{}: {:?}", report.outcome, report.solution().map(|solution| solution.actions()));
    Ok(())
}
