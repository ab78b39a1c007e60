//! Backtracking in place: n queens, by default 8, that do not attack each other.

use std::time::Duration;

use statewalk::{Search, SearchProblem, in_place};

/// A state has the column of the queen in each row so far.
fn queens(size: usize) -> impl SearchProblem<State = Vec<usize>, Action = usize> {
    in_place(
        Vec::<usize>::new(),
        move |placed, next| {
            for column in 0..size {
                let mut above = placed.iter().rev().zip(1..);
                if above.all(|(&other, rows)| other != column && other.abs_diff(column) != rows) {
                    placed.push(column);
                    next.step(column, placed);
                    placed.pop();
                }
            }
        },
        move |placed| placed.len() == size,
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = std::env::args().nth(1).map_or(Ok(8), |size| size.parse());
    let size = size.map_err(|_| "the argument must be a board size")?;
    let queens = queens(size);
    let search = || Search::new(&queens).time_limit(Duration::from_secs(10));
    let report = search().find_any()?;
    println!("{}", report.outcome);
    for &column in report.solution().map_or(&[][..], |solution| solution.actions()) {
        println!("{}Q{}", ". ".repeat(column), " .".repeat(size - column - 1));
    }
    let estimate = search().estimate(2000)?;
    if estimate.time > Duration::from_secs(5) {
        println!("counting them all would take {estimate}");
    } else {
        let counted = search().count()?;
        let caveat = if counted.stop.is_some() { "at least " } else { "" };
        println!("{caveat}{} solutions", counted.count);
    }
    Ok(())
}

#[test]
fn ten_queens() {
    assert_eq!(Search::new(&queens(10)).count().unwrap().count, 724);
}
