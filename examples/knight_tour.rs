//! Says for each start square whether a knight's tour begins there, and draws the tour.
//!
//! `cargo run --release --example knight_tour -- 5x6 0,0 2,2 [--plain]`

use std::time::Duration;

use statewalk::Search;
use statewalk::strategies::Backtracking;
use statewalk_knight::{Board, Knight, MoveOrder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|w| w == "--plain");
    let order = if flags.is_empty() { MoveOrder::Warnsdorff } else { MoveOrder::Plain };
    let board: Board = words.first().map_or("5", String::as_str).parse()?;
    let default = ["0,0".to_owned()];
    for start in words.get(1..).filter(|starts| !starts.is_empty()).unwrap_or(&default) {
        let (row, column) = start.split_once(',').ok_or("write a start as ROW,COLUMN")?;
        let knight = Knight::new(board.clone(), (row.parse()?, column.parse()?))?.with_order(order);
        let report = Search::new(&knight).time_limit(Duration::from_secs(10)).run(Backtracking)?;
        println!("from {start}: {}; {} expanded", report.outcome, report.stats.expanded);
        if let Some(tour) = report.solution() {
            let mut rows = vec![vec![String::new(); board.columns()]; board.rows()];
            for (step, (row, column)) in knight.squares(tour.actions()).enumerate() {
                rows[row][column] = format!("{:4}", step + 1);
            }
            rows.iter().for_each(|row| println!("{}", row.concat()));
        }
    }
    Ok(())
}
