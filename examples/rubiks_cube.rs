//! The fewest turns that undo a scramble of Rubik's cube. Nobody wrote the heuristic: a perimeter
//! table grows from the solved cube as the searches need it.

use statewalk::{Perimeter, Search};
use statewalk_twisty::{Definition, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = Perimeter::new(64 << 20);
    let cube: Rules = Rules::new(Definition::cube(3).ok_or("no such cube")?, table.clone())?;
    for scramble in
        ["R U R' U'", "F R U' R' U' R U R' F'", "R U R' U' R U R' U' R U R' U' R U R' U'"]
    {
        let report = Search::new(&cube.scrambled(scramble)?).solve()?;
        let turns = report.solution().into_iter().flat_map(|solution| solution.actions());
        let turns = Vec::from_iter(turns.map(|&turn| cube.name(turn)));
        println!("{scramble}\n  is undone by {}", turns.join(" "));
        println!("  {}, with a table of depth {}", report.outcome, table.depth().unwrap_or(0));
    }
    Ok(())
}
