//! Every scenario of one game map.

use statewalk::strategies::AStar;
use statewalk::{Backward, Cost, Search, SearchProblem, Strategy};
use statewalk_grid::{Grid, GridError, Jps, Length, Map};

use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::{our_solution, peer_astar};

const MAP_HEADER_LINES: usize = 4;

fn key(length: Length) -> u64 {
    length.to_key().unwrap_or(u64::MAX)
}

fn our_key(grid: &Grid, strategy: impl Strategy<Grid>) -> Option<u64> {
    our_solution(grid, strategy).map(|solution| key(solution.cost()))
}

fn peer_key(grid: &Grid) -> Option<u64> {
    peer_astar::<_, _, 8>(grid, key)
}

/// Makes the queries on a map, each time on a new copy of it, with an empty jump point cache.
pub fn queries(
    inputs: &Inputs,
    name: &str,
) -> Result<impl Fn() -> Result<Vec<Grid>, GridError> + Sync, String> {
    let (map, scenarios) =
        (inputs.read(&format!("grid/{name}.map"))?, inputs.read(&format!("grid/{name}.map.scen"))?);
    Ok(move || {
        let map = Map::from_rows(&Vec::from_iter(map.lines().skip(MAP_HEADER_LINES)))?;
        let query = |line: &str| {
            let numbers = line.split_whitespace().skip(4).take(4).flat_map(str::parse);
            let [start_x, start_y, x, y] = Vec::from_iter(numbers).try_into().ok()?;
            Some(Grid::new(&map, (start_x, start_y), (x, y)))
        };
        scenarios.lines().filter_map(query).collect()
    })
}

fn measure(
    inputs: &Inputs,
    name: &str,
    ours: impl Fn(&Grid) -> Option<u64> + Sync,
    peer: impl Fn(&Grid) -> Option<u64> + Sync,
) -> CaseResult {
    let queries = queries(inputs, name)?;
    queries()?;
    Ok(Measurement::take(
        inputs.schedule,
        || queries().iter().flatten().map(&ours).collect::<Vec<_>>(),
        || queries().iter().flatten().map(&peer).collect(),
    ))
}

pub fn astar(inputs: &Inputs) -> CaseResult {
    measure(inputs, "brc202d", |grid| our_key(grid, AStar), peer_key)
}

pub fn jps(inputs: &Inputs) -> CaseResult {
    measure(inputs, "brc202d", |grid| our_key(grid, Jps), peer_key)
}

pub fn jps_among_single_walls(inputs: &Inputs) -> CaseResult {
    measure(inputs, "random512-10-0", |grid| our_key(grid, Jps), |grid| our_key(grid, AStar))
}

/// About 300 of the scenario's queries, evenly spread. The table is built beforehand.
pub fn landmarks(inputs: &Inputs, name: &str, count: usize) -> CaseResult {
    let all = queries(inputs, name)?()?;
    let grids = Vec::from_iter(all.iter().step_by(all.len().div_ceil(300)));
    let whole = grids[0].with_further_starts(grids.iter().map(|grid| grid.start()));
    let landmarks = Search::new(&whole).landmarks(count)?;
    let guided = |&grid: &&Grid| {
        let goal = grid.backward()?.goals().pop()?;
        our_solution(&grid.with_landmarks(&landmarks, goal), AStar).map(|route| key(route.cost()))
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(grids.iter().map(guided)),
        || grids.iter().map(|grid| our_key(grid, AStar)).collect(),
    ))
}
