//! Every cell on a cheapest path through a maze in which a step costs 1 and a quarter turn 1000.

use std::collections::HashSet;

use statewalk::{Search, problem};

const MAZE: [&str; 7] = [
    "###############",
    "#.........#..E#",
    "#.###.###.#.#.#",
    "#.....#.....#.#",
    "#.###.#.#.###.#",
    "#S....#.......#",
    "###############",
];

fn main() -> Result<(), statewalk::Halt> {
    let cell = |x: usize, y: usize| MAZE[y].as_bytes()[x];
    // A state is a cell and a heading, clockwise from east.
    let maze = problem(
        (1, 5, 0),
        |&(x, y, heading), out| {
            let (next_x, next_y) = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)][heading];
            out.push_if(cell(next_x, next_y) != b'#', "ahead", (next_x, next_y, heading), 1);
            out.push("right", (x, y, (heading + 1) % 4), 1000);
            out.push("left", (x, y, (heading + 3) % 4), 1000);
        },
        |&(x, y, _)| cell(x, y) == b'E',
    );
    let graph = Search::new(&maze).cheapest_graph()?;
    let cells: HashSet<_> = graph.states().map(|&(x, y, _)| (x, y)).collect();

    for (y, row) in MAZE.iter().enumerate() {
        let mark =
            |(x, symbol)| if symbol == '.' && cells.contains(&(x, y)) { 'O' } else { symbol };
        println!("{}", String::from_iter(row.char_indices().map(mark)));
    }
    println!("{} cells on {} paths", cells.len(), graph.count().count);
    for solution in graph.solutions().take(2) {
        let solution = solution?;
        println!("{solution}: {}", solution.actions().join(" "));
    }
    Ok(())
}
