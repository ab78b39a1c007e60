//! Questions about many paths.

use std::collections::HashSet;

use pathfinding::prelude::{astar_bag, count_paths, yen};
use statewalk::{Search, SearchProblem};

use super::maps::{Map, Point};
use super::{ORIGIN, pushing, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

const MAZE_SIDE: usize = 141;
/// These cases take milliseconds or less, so each is repeated.
const REPEATS: usize = 20;

fn repeated<T>(work: impl Fn() -> T + Sync) -> impl Fn() -> Option<T> + Sync {
    move || (0..REPEATS).map(|_| std::hint::black_box(work())).reduce(|_, last| last)
}

fn our_maze(map: &Map) -> impl SearchProblem<Action = (), State = (Point, u8), Cost = u32> {
    pushing((ORIGIN, 0), |&state| map.steps_and_turns(state), |state| state.0 == map.far_corner())
}

fn peer_paths(map: &Map) -> impl Iterator<Item = Vec<(Point, u8)>> {
    let is_goal = |state: &(Point, u8)| state.0 == map.far_corner();
    let bag = astar_bag(&(ORIGIN, 0), |&state| map.steps_and_turns(state), |_| 0, is_goal);
    bag.into_iter().flat_map(|(paths, _)| paths)
}

pub fn cells(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(MAZE_SIDE);
    let ours = || {
        let graph = sound(Search::new(&our_maze(&map)).cheapest_graph());
        graph.states().map(|state| state.0).collect::<HashSet<_>>()
    };
    let peer = || peer_paths(&map).flatten().map(|state| state.0).collect();
    Ok(Measurement::take(inputs.schedule, repeated(ours), repeated(peer)))
}

pub fn listing(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(MAZE_SIDE);
    let ours = || {
        let maze = our_maze(&map);
        Search::new(&maze).cheapest_solutions().map(|path| sound(path).len() + 1).sum::<usize>()
    };
    let peer = || peer_paths(&map).map(|path| path.len()).sum();
    Ok(Measurement::take(inputs.schedule, repeated(ours), repeated(peer)))
}

/// Across 11x11 open cells, where the time goes into listing and not into the search.
pub fn long_listing(inputs: &Inputs) -> CaseResult {
    const GOAL: Point = (10, 10);
    let steps = |&(x, y): &Point| [((x + 1, y), 1_u32), ((x, y + 1), 1)].into_iter();
    let ours = || {
        let blocks = pushing(ORIGIN, steps, |&at| at == GOAL);
        Search::new(&blocks).cheapest_solutions().map(|path| sound(path).len() + 1).sum::<usize>()
    };
    let peer = || {
        let bag = astar_bag(&ORIGIN, steps, |_| 0, |&at| at == GOAL);
        bag.into_iter().flat_map(|(paths, _)| paths).map(|path| path.len()).sum()
    };
    Ok(Measurement::take(inputs.schedule, ours, peer))
}

/// The start leads to each of the chained states.
pub fn counting(inputs: &Inputs) -> CaseResult {
    const LAST: u32 = 4000;
    let next = |&at: &u32| at + 1..if at == 0 { LAST + 1 } else { at + 2 };
    let ours = || {
        let chain = pushing(0, |at| next(at).map(|to| (to, 1_u32)), |&at| at == LAST);
        sound(Search::new(&chain).count_paths()).count.to_u64()
    };
    let peer = || Some(count_paths(0, next, |&at| at == LAST) as u64);
    Ok(Measurement::take(inputs.schedule, repeated(repeated(ours)), repeated(repeated(peer))))
}

pub fn ranking(inputs: &Inputs) -> CaseResult {
    const BEST: usize = 10;
    let map = Map::weighted(50);
    let is_goal = |&at: &Point| at == map.far_corner();
    let ours = || {
        let routes = pushing(ORIGIN, |&at| map.steps(at), is_goal);
        Vec::from_iter(
            Search::new(&routes).best_solutions().take(BEST).map(|path| sound(path).cost()),
        )
    };
    let peer =
        || yen(&ORIGIN, |&at| map.steps(at), is_goal, BEST).iter().map(|path| path.1).collect();
    Ok(Measurement::take(inputs.schedule, ours, peer))
}
