//! Maximising, with a bound and dominance. `cargo run --release --example knapsack -- [FILE]` prints
//! the greatest value, then the items.

mod model;
mod read;
#[path = "../common/rows.rs"]
mod rows;
#[path = "../common/run.rs"]
mod run;

use statewalk::Search;
use statewalk_plugin::Text;

const SAMPLE: &str = "6 26\n24 12\n13 7\n23 11\n15 8\n16 9\n2 3";

fn solve(text: &Text) -> Result<String, Box<dyn std::error::Error>> {
    let (items, capacity) = read::read(text)?;
    let report = Search::new(&model::knapsack(items, capacity)).solve()?;
    let best = report.solution().ok_or_else(|| report.outcome.to_string())?;
    let mut taken = Vec::from_iter(best.actions().iter().flatten());
    taken.sort();
    Ok(format!("{}\nitems {taken:?}\n{} states expanded", best.reward(), report.stats.expanded))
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
    fn matches_every_choice_of_items() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let items = Vec::from_iter((0..8).map(|_| (random.u64(..9), random.u64(..9))));
            let capacity = random.u64(..30);
            let totals = (0..256).map(|choice: u32| {
                let taken = (0..8).filter(|item| choice >> item & 1 == 1).map(|item| items[item]);
                taken.fold((0, 0), |sum, item| (sum.0 + item.0, sum.1 + item.1))
            });
            let best = totals.filter(|total| total.1 <= capacity).max().unwrap().0;
            let rows =
                String::from_iter(items.iter().map(|item| format!("{} {}\n", item.0, item.1)));
            assert_eq!(first_line(&format!("8 {capacity}\n{rows}")), best.to_string());
        }
    }

    #[test]
    fn reads_files_as_they_are_saved_and_names_the_damaged_line() {
        assert_eq!(first_line(SAMPLE), "51");
        assert_eq!(first_line("\u{feff}2,5\r\n\r\n3\t4 # first\r\n4 5 \r\n0 1"), "4");
        for (damaged, line) in [
            ("", 1),
            ("2 5\n3 4", 2),
            ("2 5\n3 x\n1 1", 2),
            ("2 5\n3 4\n1", 3),
            ("1 5\n3 4\n2 2", 3),
        ] {
            assert!(first_line(damaged).starts_with(&format!("file, line {line}:")), "{damaged}");
        }
    }
}
