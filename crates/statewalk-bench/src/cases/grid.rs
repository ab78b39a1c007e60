//! Every scenario of one game map.

use statewalk::strategies::AStar;
use statewalk::{Cost, Strategy};
use statewalk_grid::{Grid, GridError, Jps, Length, Map};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{our_solution, peer_astar};

const MAP_HEADER_LINES: usize = 4;

fn measure(inputs: &Inputs, strategy: impl Strategy<Grid> + Sync) -> CaseResult {
    let (map, scenarios) =
        (inputs.read("grid/brc202d.map")?, inputs.read("grid/brc202d.map.scen")?);
    let rows: Vec<_> = map.lines().skip(MAP_HEADER_LINES).collect();
    // Each run gets a new map, so that every run pays for filling the jump point cache.
    let queries = || -> Result<Vec<Grid>, GridError> {
        let map = Map::from_rows(&rows)?;
        let query = |line: &str| {
            let numbers = line.split_whitespace().skip(4).take(4).flat_map(str::parse);
            let [start_x, start_y, x, y] = Vec::from_iter(numbers).try_into().ok()?;
            Some(Grid::new(&map, (start_x, start_y), (x, y)))
        };
        scenarios.lines().filter_map(query).collect()
    };
    queries()?;
    let key = |length: Length| length.to_key().unwrap_or(u64::MAX);
    let ours = |grid: &Grid| our_solution(grid, &strategy).map(|solution| key(solution.cost()));
    Ok(Measurement::take(
        inputs.schedule,
        || queries().iter().flatten().map(ours).collect::<Vec<_>>(),
        || queries().iter().flatten().map(|grid| peer_astar::<_, _, 8>(grid, key)).collect(),
    ))
}

pub fn astar(inputs: &Inputs) -> CaseResult {
    measure(inputs, AStar)
}

pub fn jps(inputs: &Inputs) -> CaseResult {
    measure(inputs, Jps)
}
