//! Klotski's classic opening, or any Klotski or Rush Hour board given as an argument.

use statewalk::Search;
use statewalk_blocks::{Blocks, Metric};
use statewalk_plugin::Puzzle;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = std::env::args().nth(1).unwrap_or("BAAC/BAAC/DFFE/DGHE/I..J".to_owned());
    let blocks = Blocks::new(&board, Metric::Moves).map_err(|error| error.to_string())?;
    let report = Search::new(&blocks).solve()?;
    println!("{}", report.outcome);
    if let Some(solution) = report.solution() {
        blocks
            .draw_states(solution)
            .step_by(solution.len().max(1))
            .for_each(|picture| println!("{picture}"));
        println!("{}", blocks.show_actions(solution).collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
