//! One fifteen-puzzle: solved, and then under IDA* with each heuristic.

use statewalk::strategies::IdaStar;
use statewalk::{Comparison, Search, SearchProblem};
use statewalk_plugin::Puzzle;
use statewalk_tiles::{Frame, Goal, LinearConflict, Manhattan, Patterns, Tiles};

const BOARD: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let frame = Frame::<u64>::new(4, 4, Goal::BlankFirst)?;
    let patterns = Tiles::new(&Patterns::new(&frame)?, &BOARD)?;
    patterns.draw(&patterns.start()).iter().for_each(|picture| println!("{picture}"));
    println!("{}\n", Search::new(&patterns).solve()?.outcome);

    let manhattan = Tiles::new(&Manhattan::new(&frame), &BOARD)?;
    let conflicts = Tiles::new(&LinearConflict::new(&frame), &BOARD)?;
    let heuristics = Comparison::new(&manhattan)
        .with_variant("Manhattan", &manhattan, IdaStar)
        .with_variant("linear conflict", &conflicts, IdaStar)
        .with_variant("pattern databases", &patterns, IdaStar);
    print!("{}", heuristics.run());
    Ok(())
}
