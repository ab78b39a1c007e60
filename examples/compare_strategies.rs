//! Every built-in strategy on one robot maze, side by side.

use std::time::Duration;

use statewalk::Comparison;
use statewalk_robot::{Board, Robot};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Walls across every fourth row, each with a gap of two cells.
    let is_wall = |row: usize, column: usize| row % 4 == 2 && (column + row * 5) % 40 > 1;
    let rows: Vec<Vec<u8>> =
        (0..40).map(|row| (0..40).map(|column| u8::from(is_wall(row, column))).collect()).collect();
    let robot = Robot::new(Board::from_rows(&rows)?)?;

    let table = Comparison::new(&robot).with_builtins().time_limit(Duration::from_secs(1)).run();
    print!("{table}");
    Ok(())
}
