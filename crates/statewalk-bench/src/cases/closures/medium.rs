//! Calls other than `solve`, many times over on maps of about ten thousand cells.

use pathfinding::prelude as peer;
use statewalk::strategies::{Bidirectional, Dfs};
use statewalk::{Search, SearchProblem, from_successors, from_unit_successors};

use super::maps::{Map, Point};
use super::one_path::{our_cost, steps_of};
use super::sound;
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

const SIDE: usize = 101;

/// Asks once from every second cell of the top row, which in a maze is never a wall.
fn from_each_start<T: PartialEq + std::fmt::Debug + Send>(
    inputs: &Inputs,
    ours: impl Fn(Point) -> T + Sync,
    peer: impl Fn(Point) -> T + Sync,
) -> CaseResult {
    let starts = || (0..SIDE).step_by(2).map(|x| (x, 0));
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(starts().map(&ours)),
        || starts().map(&peer).collect(),
    ))
}

pub fn distances(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(SIDE);
    let (steps, corner) = (|&at: &Point| map.steps(at), map.far_corner());
    from_each_start(
        inputs,
        |start| sound(Search::new(&from_successors(start, steps)).distances()).cost(&corner),
        |start| peer::dijkstra_all(&start, steps).get(&corner).map(|&(_, cost)| cost),
    )
}

/// There is no goal, so that both sides do the same work whatever their order.
pub fn dfs(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    let next = |&at: &Point| map.neighbours(at);
    from_each_start(
        inputs,
        |start| our_cost(from_unit_successors(start, next), Dfs).is_some(),
        |start| peer::dfs(start, next, |_| false).is_some(),
    )
}

pub fn bidirectional(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    let (next, goal) = (|&at: &Point| map.neighbours(at), map.far_corner());
    let route = |start| from_unit_successors(start, next).with_goal(move |&at| at == goal);
    from_each_start(
        inputs,
        |start| our_cost(route(start).with_reversible_moves([goal]), Bidirectional),
        |start| steps_of(peer::bfs_bidirectional(&start, &goal, next, next)),
    )
}

/// All steps lead right or down, so there is no cycle.
pub fn cycle(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(SIDE);
    let onward =
        |&(x, y): &Point| [(x + 1, y), (x, y + 1)].into_iter().filter(|&to| map.is_free(to));
    from_each_start(
        inputs,
        |start| sound(Search::new(&from_unit_successors(start, onward)).find_cycle()).is_none(),
        |start| peer::topological_sort(&[start], onward).is_ok(),
    )
}
