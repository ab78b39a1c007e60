//! Many queries on one map, and a map that changes.

use std::sync::Mutex;

use pathfinding::prelude::{astar, bfs_reach};
use statewalk::{Landmarks, Search, SearchProblem, from_successors, space};

use super::maps::{Map, Point, manhattan};
use super::sound;
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

const SIDE: usize = 400;
const QUERIES: usize = 100;

/// A map with the cells of its large region, from the middle outward.
fn map() -> (Map, Vec<Point>) {
    let map = Map::rough(SIDE);
    let starts = (SIDE / 2..).map(|x| (x, SIDE / 2)).filter(|&at| map.is_free(at));
    let mut regions =
        starts.map(|start| Vec::from_iter(bfs_reach(start, |&at| map.neighbours(at))));
    let cells = regions.find(|cells| cells.len() > SIDE * SIDE / 2).unwrap_or_default();
    (map, cells)
}

fn pairs(cells: &[Point]) -> Vec<(Point, Point)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = || cells[random.usize(..cells.len())];
    (0..QUERIES).map(|_| (cell(), cell())).collect()
}

fn build(map: &Map, start: Point, threads: usize) -> Landmarks<Point, u32> {
    sound(Search::new(&from_successors(start, |&at| map.steps(at))).threads(threads).landmarks(16))
}

fn peer_costs(map: &Map, pairs: &[(Point, Point)]) -> Vec<Option<u32>> {
    let route = |&(start, goal): &(Point, Point)| {
        astar(&start, |&at| map.steps(at), |&at| manhattan(at, goal), |&at| at == goal)
    };
    pairs.iter().map(|pair| route(pair).map(|route| route.1)).collect()
}

fn our_costs(
    map: &Map,
    landmarks: &Landmarks<Point, u32>,
    pairs: &[(Point, Point)],
) -> Vec<Option<u32>> {
    let cost = |&(start, goal): &(Point, Point)| {
        let trip = from_successors(start, |&at| map.steps(at)).with_landmarks(landmarks, goal);
        sound(Search::new(&trip).solve()).solution().map(|route| route.cost())
    };
    pairs.iter().map(cost).collect()
}

pub fn queries(inputs: &Inputs) -> CaseResult {
    let (map, cells) = map();
    let (landmarks, pairs) = (build(&map, cells[0], 1), pairs(&cells));
    Ok(Measurement::take(
        inputs.schedule,
        || our_costs(&map, &landmarks, &pairs),
        || peer_costs(&map, &pairs),
    ))
}

pub fn build_and_queries(inputs: &Inputs) -> CaseResult {
    let (map, cells) = map();
    let pairs = pairs(&cells);
    Ok(Measurement::take(
        inputs.schedule,
        || our_costs(&map, &build(&map, cells[0], 1), &pairs),
        || peer_costs(&map, &pairs),
    ))
}

pub fn build_on_threads(inputs: &Inputs) -> CaseResult {
    let (map, cells) = map();
    let states = |threads| build(&map, cells[0], threads).stats().expanded;
    Ok(Measurement::take(inputs.schedule, || states(2), || states(1)))
}

fn field(map: &Map, goal: Point) -> impl SearchProblem<Action = (), State = Point, Cost = u32> {
    space(goal, |&at, out| out.extend(map.steps(at))).with_backward([goal], |&at, out| {
        out.extend(map.neighbours(at).map(|previous| (previous, map.cost(at))));
    })
}

/// Makes each change and takes it back, so that every run begins with the same map.
fn repairs(inputs: &Inputs, (map, cells): (Map, Vec<Point>), changes: &[Vec<Point>]) -> CaseResult {
    let (goal, far) = (cells[0], cells[cells.len() - 1]);
    let fresh = |map: &Map| sound(Search::new(&field(map, goal)).distances_to_goals());
    let each_change = |cost: &mut dyn FnMut(&Map, &[Point]) -> Option<u32>| {
        let mut map = map.clone();
        Vec::from_iter(changes.iter().flat_map(|change| [change; 2]).map(|change| {
            change.iter().for_each(|&cell| map.toggle(cell));
            cost(&map, change)
        }))
    };
    let table = Mutex::new(fresh(&map));
    let ours = || {
        let mut table = sound(table.lock());
        each_change(&mut |map, change| {
            sound(table.update(&field(map, goal), change.iter().copied()));
            table.cost(&far)
        })
    };
    Ok(Measurement::take(inputs.schedule, ours, || {
        each_change(&mut |map, _| fresh(map).cost(&far))
    }))
}

pub fn random_cells(inputs: &Inputs) -> CaseResult {
    let mut random = fastrand::Rng::with_seed(1);
    let changes = (0..100).map(|_| vec![(random.usize(..SIDE), random.usize(..SIDE))]);
    repairs(inputs, map(), &Vec::from_iter(changes))
}

/// Walls next to the goal, so that most costs change.
pub fn all_costs(inputs: &Inputs) -> CaseResult {
    let (map, cells) = map();
    let around = Vec::from_iter(map.neighbours(cells[0]));
    let ring = Vec::from_iter(cells.iter().copied().skip(1).take(40).step_by(3));
    repairs(inputs, (map, cells), &[around[1..].to_vec(), around, ring])
}
