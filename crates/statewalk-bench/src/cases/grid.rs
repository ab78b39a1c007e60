//! Every scenario of one game map.

use statewalk::strategies::AStar;
use statewalk::{Cost, Strategy};
use statewalk_grid::{Grid, Jps, Length, Map};

use super::{Held, Inputs};
use crate::measure::Contest;
use crate::model::{our_solution, peer_astar};

const MAP_HEADER_LINES: usize = 4;

fn contest(inputs: &Inputs, strategy: impl Strategy<Grid> + Sync) -> Held {
    let (map, scenarios) =
        (inputs.read("grid/brc202d.map")?, inputs.read("grid/brc202d.map.scen")?);
    let map = Map::from_rows(&map.lines().skip(MAP_HEADER_LINES).collect::<Vec<_>>())?;
    let mut queries = Vec::new();
    for line in scenarios.lines() {
        let numbers: Vec<usize> =
            line.split_whitespace().skip(4).take(4).flat_map(str::parse).collect();
        if let [start_x, start_y, x, y] = numbers[..] {
            queries.push(Grid::new(&map, (start_x, start_y), (x, y))?);
        }
    }
    let key = |length: Length| length.to_key().unwrap_or(u64::MAX);
    let ours = |grid| our_solution(grid, &strategy).map(|solution| key(solution.cost()));
    Ok(Contest::hold(
        inputs.schedule,
        || queries.iter().map(ours).collect::<Vec<_>>(),
        || queries.iter().map(|grid| peer_astar::<_, _, 8>(grid, key)).collect(),
    ))
}

pub fn astar(inputs: &Inputs) -> Held {
    contest(inputs, AStar)
}

pub fn jps(inputs: &Inputs) -> Held {
    contest(inputs, Jps)
}
