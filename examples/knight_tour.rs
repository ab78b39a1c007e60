//! Says for each start square whether a knight's tour begins there, and draws the tour.
//!
//! `cargo run --release --example knight_tour -- 5x6 0,0 2,2 [--plain]`

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use statewalk::Search;
use statewalk::strategies::Backtracking;
use statewalk_knight::{Board, Knight, MoveOrder};
use statewalk_plugin::{Puzzle, numbers};

fn solve() -> Result<(), Box<dyn Error>> {
    let (flags, mut words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--plain");
    let order = if flags.is_empty() { MoveOrder::Warnsdorff } else { MoveOrder::Plain };
    match words.len() {
        0 => words.extend(["5", "0,0", "0,1", "2,2"].map(String::from)),
        1 => words.push("0,0".into()),
        _ => {}
    }
    let board: Board = words[0].parse()?;
    for start in &words[1..] {
        let square = numbers(start).map_err(|cause| format!("start {start:?}: {cause}"))?;
        let knight = Knight::new(board.clone(), square.into())?.with_order(order);
        let report = Search::new(&knight).time_limit(Duration::from_secs(10)).run(Backtracking)?;
        println!("from {start}: {}; {} expanded", report.outcome, report.stats.expanded);
        if let Some(picture) = report.solution().and_then(|tour| knight.draw_plan(tour)) {
            println!("{picture}");
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    solve().inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| 0.into())
}
