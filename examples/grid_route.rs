//! A shortest path across a small map, by A* and by jump point search.

use statewalk::Comparison;
use statewalk::strategies::AStar;
use statewalk_grid::{Grid, Jps, Map};
use statewalk_plugin::Puzzle;

const MAP: [&str; 6] = [
    "......@.................",
    "......@......@@@@@@@@...",
    "......@......@..........",
    "......@@@@...@....@@@@@@",
    ".............@..........",
    ".............@..........",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Grid::new(&Map::from_rows(&MAP)?, (0, 0), (23, 5))?;
    let table = Comparison::new(&grid).with(AStar).with(Jps).run();
    let solution = table.trials[0].result.as_ref().ok().and_then(|report| report.solution());
    solution
        .and_then(|solution| grid.draw_solution(solution))
        .iter()
        .for_each(|picture| println!("{picture}"));
    print!("{table}");
    Ok(())
}
