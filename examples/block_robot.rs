//! The fewest moves for the two-cell robot, drawn on its board.
//!
//! `cargo run --release --example block_robot -- board.json`

use std::error::Error;
use std::process::ExitCode;

use statewalk::Search;
use statewalk_plugin::{Puzzle, Text};
use statewalk_robot::Robot;

const MAZE: &str = "
    . . . . #
    # # . . .
    . . . . #
    . . # # #
    . . . . .";

fn solve() -> Result<(), Box<dyn Error>> {
    let text = std::env::args_os().nth(1).map_or(Ok(Text::new("the maze", MAZE)), Text::read)?;
    for robot in Robot::from_text(&text, [(0, 0), (0, 1)], None)? {
        let report = Search::new(&robot).solve()?;
        println!("{}", report.outcome);
        if let Some(solution) = report.solution() {
            robot.draw_solution(solution).iter().for_each(|picture| print!("{picture}"));
            solution.actions().iter().for_each(|action| println!("{action}"));
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    solve().inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| 0.into())
}
