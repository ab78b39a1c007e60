//! One fifteen-puzzle under IDA* with each heuristic.

use std::error::Error;

use statewalk::strategies::IdaStar;
use statewalk::{Search, SearchProblem};
use statewalk_plugin::Puzzle;
use statewalk_tiles::{Frame, Goal, Heuristic, LinearConflict, Manhattan, Patterns, Tiles};

const BOARD: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

fn solve(name: &str, heuristic: &impl Heuristic<u64>) -> Result<(), Box<dyn Error>> {
    let report = Search::new(&Tiles::new(heuristic, &BOARD)?).run(IdaStar)?;
    let stats = report.stats;
    println!(
        "{name:<18} {:>9} generated in {:>7.1?}  {}",
        stats.generated, stats.elapsed, report.outcome
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let frame = Frame::new(4, 4, Goal::BlankFirst)?;
    let tiles = Tiles::new(&Manhattan::new(&frame), &BOARD)?;
    tiles.draw(&tiles.start()).iter().for_each(|picture| println!("{picture}"));
    solve("Manhattan", &Manhattan::new(&frame))?;
    solve("linear conflict", &LinearConflict::new(&frame))?;
    solve("pattern databases", &Patterns::new(&frame)?)
}
