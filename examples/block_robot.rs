//! The fewest moves for the two-cell robot, drawn on its board.
//!
//! `cargo run --release --example block_robot -- board.json`

use statewalk::Search;
use statewalk::strategies::Bfs;
use statewalk_robot::{Board, Robot};

const MAZE: &str = "[[0,0,0,0,1],[1,1,0,0,0],[0,0,0,0,1],[0,0,1,1,1],[0,0,0,0,0]]";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).map_or(Ok(MAZE.to_owned()), std::fs::read_to_string)?;
    let rows: Vec<Vec<u8>> = serde_json::from_str(&text)?;
    let robot = Robot::new(Board::from_rows(&rows)?)?;
    let report = Search::new(&robot).run(Bfs)?;
    println!("{}", report.outcome);
    let Some(plan) = report.solution() else { return Ok(()) };
    let mut marks: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().map(|&wall| [". ", "# "][wall as usize]).collect())
        .collect();
    for (row, column) in plan.states(&robot).flat_map(|pose| robot.cells(pose)) {
        marks[row][column] = "* ";
    }
    marks.iter().for_each(|row| println!("{}", row.concat()));
    plan.actions().iter().for_each(|action| println!("{action}"));
    Ok(())
}
