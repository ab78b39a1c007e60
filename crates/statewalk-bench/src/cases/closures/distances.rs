//! Costs to many states.

use pathfinding::prelude::{dfs_reach, dijkstra_reach};
use statewalk::{Distances, Search};

use super::maps::{Map, Point};
use super::{ORIGIN, pushing, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

const SIDE: usize = 1000;
const RADIUS: u32 = 30;
const CENTRES: usize = 5000;

fn total(distances: Distances<Point, u32>) -> u64 {
    distances.iter().map(|(_, cost)| u64::from(cost)).sum()
}

pub fn all(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(SIDE);
    Ok(Measurement::take(
        inputs.schedule,
        || total(sound(Search::new(&pushing(ORIGIN, |&at| map.steps(at), |_| false)).distances())),
        || {
            dijkstra_reach(&ORIGIN, |&at| map.steps(at))
                .map(|item| u64::from(item.total_cost))
                .sum()
        },
    ))
}

pub fn within(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(SIDE);
    let centres = || (0..CENTRES).map(|number| (number * 37 % SIDE, number * 101 % SIDE));
    let ours = |centre| {
        let around = pushing(centre, |&at| map.steps(at), |_| false);
        total(sound(Search::new(&around).distances_within(RADIUS)))
    };
    let peer = |centre| {
        let costs = dijkstra_reach(&centre, |&at| map.steps(at)).map(|item| item.total_cost);
        costs.take_while(|&cost| cost <= RADIUS).map(u64::from).sum::<u64>()
    };
    Ok(Measurement::take(
        inputs.schedule,
        || centres().map(ours).sum::<u64>(),
        || centres().map(peer).sum(),
    ))
}

/// The cost of the first cell of the middle row.
pub fn lazily(inputs: &Inputs) -> CaseResult {
    let (map, is_wanted) = (Map::weighted(SIDE), |at: &Point| at.1 == SIDE / 2);
    Ok(Measurement::take(
        inputs.schedule,
        || {
            let all = pushing(ORIGIN, |&at| map.steps(at), |_| false);
            Search::new(&all)
                .nearest_first()
                .map(sound)
                .find(|(at, _)| is_wanted(at))
                .map(|(_, cost)| cost)
        },
        || {
            let mut nearest = dijkstra_reach(&ORIGIN, |&at| map.steps(at));
            nearest.find(|item| is_wanted(&item.node)).map(|item| item.total_cost)
        },
    ))
}

pub fn flood_fill(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    let steps = |&at: &Point| map.neighbours(at).map(|next| (next, 1_u32));
    Ok(Measurement::take(
        inputs.schedule,
        || sound(Search::new(&pushing(ORIGIN, steps, |_| false)).explore()).states(),
        || dfs_reach(ORIGIN, |&at| map.neighbours(at)).count() as u64,
    ))
}
