//! Says for each start square whether a knight's tour begins there, and draws the tour.
//!
//! `cargo run --release --example knight_tour -- 5x6 0,0 2,2`

use std::error::Error;
use std::process::ExitCode;

use statewalk::Search;
use statewalk_knight::{Board, Knight, Splicing};
use statewalk_plugin::{Puzzle, parse_numbers};

fn solve() -> Result<(), Box<dyn Error>> {
    let mut words: Vec<_> = std::env::args().skip(1).collect();
    match words.len() {
        0 => words.extend(["5", "0,0", "0,1", "2,2"].map(String::from)),
        1 => words.push("0,0".into()),
        _ => {}
    }
    let board: Board = words[0].parse()?;
    for start in &words[1..] {
        let square = parse_numbers(start).map_err(|cause| format!("start {start:?}: {cause}"))?;
        let knight = Knight::new(board.clone(), square.into())?;
        let report = Search::new(&knight).run(Splicing)?;
        println!("from {start}: {}; {} expanded", report.outcome, report.stats.expanded);
        if let Some(picture) = report.solution().and_then(|tour| knight.draw_solution(tour)) {
            println!("{picture}");
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    solve().inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| 0.into())
}
