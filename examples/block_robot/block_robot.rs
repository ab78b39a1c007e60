//! The fewest moves for the two-cell robot, which is drawn after each.
//!
//! `cargo run --release --example block_robot -- board.json`

use std::error::Error;
use std::process::ExitCode;

use statewalk::Search;
use statewalk_plugin::{Puzzle, Text};
use statewalk_robot::Robot;

/// The robot fits through the shaft only when it stands upright.
const MAZE: &str = "
    . . . # #
    # . . # #
    # # . # #
    # # . . .
    # # . . .";
/// The width of the text, in characters.
const LINE: usize = 100;

/// Prints each caption above its picture, as many side by side as fit.
fn print_frames(frames: &[String]) {
    let lines = frames.iter().flat_map(|frame| frame.lines());
    let width = lines.map(str::len).max().unwrap_or(0) + 2;
    for row in frames.chunks((LINE / width).max(1)) {
        let mut frames = Vec::from_iter(row.iter().map(|frame| frame.lines()));
        println!();
        while let Some(parts) = frames.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
            println!(
                "{}",
                String::from_iter(parts.iter().map(|part| format!("{part:width$}"))).trim_end()
            );
        }
    }
}

fn solve() -> Result<(), Box<dyn Error>> {
    let text = std::env::args_os().nth(1).map_or(Ok(Text::new("the maze", MAZE)), Text::read)?;
    for robot in Robot::from_text(&text, [(0, 0), (0, 1)], None)? {
        let report = Search::new(&robot).solve()?;
        println!("{}", report.outcome);
        let Some(solution) = report.solution() else { continue };
        let moves =
            (1..).zip(solution.actions()).map(|(number, action)| format!("{number}. {action}"));
        let captions = std::iter::once("start".to_owned()).chain(moves);
        let frame = |(caption, pose)| {
            let mut picture = robot.draw(&pose)?;
            robot.cells(pose).into_iter().for_each(|cell| picture.set_label(cell, 'R'));
            Some(format!("{caption}\n{picture}"))
        };
        print_frames(&Vec::from_iter(captions.zip(solution.states(&robot)).filter_map(frame)));
    }
    Ok(())
}

fn main() -> ExitCode {
    solve().inspect_err(|error| eprintln!("error: {error}")).map_or(2.into(), |()| 0.into())
}
