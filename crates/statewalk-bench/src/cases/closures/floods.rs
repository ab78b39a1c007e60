//! Flood fills, components, and the period of a sequence.

use pathfinding::directed::cycle_detection::brent;
use pathfinding::prelude::{bfs_reach, connected_components};
use statewalk::{Search, SearchProblem, from_unit_successors, period_of};

use super::maps::{Map, Point};
use super::{ORIGIN, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

fn cells(map: &Map) -> impl Iterator<Item = Point> {
    (0..map.side).flat_map(|y| (0..map.side).map(move |x| (x, y)))
}

/// The neighbours whose costs are in the same band of this `WIDTH`.
fn alike<const WIDTH: u32>(map: &Map, at: Point) -> impl Iterator<Item = Point> {
    map.neighbours(at).filter(move |&next| map.cost(next) / WIDTH == map.cost(at) / WIDTH)
}

fn floods<const WIDTH: u32>(inputs: &Inputs, map: &Map, starts: &[Point]) -> CaseResult {
    let next = |&at: &Point| alike::<WIDTH>(map, at);
    let ours =
        |&start| Search::new(&from_unit_successors(start, next)).reachable().map(sound).count();
    Ok(Measurement::take(
        inputs.schedule,
        || starts.iter().map(ours).sum::<usize>(),
        || starts.iter().map(|&start| bfs_reach(start, next).count()).sum(),
    ))
}

pub fn small(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(400);
    floods::<2>(inputs, &map, &Vec::from_iter(cells(&map)))
}

pub fn medium(inputs: &Inputs) -> CaseResult {
    let map = Map::weighted(100);
    floods::<5>(inputs, &map, &Vec::from_iter(cells(&map)))
}

pub fn large(inputs: &Inputs) -> CaseResult {
    floods::<10>(inputs, &Map::scattered(1000), &[ORIGIN])
}

pub fn indexed(inputs: &Inputs) -> CaseResult {
    let map = &Map::scattered(1000);
    let next = |&at: &Point| map.neighbours(at);
    let flood = from_unit_successors(ORIGIN, next).with_index(1000 * 1000, |&at| map.number(at));
    Ok(Measurement::take(
        inputs.schedule,
        || Search::new(&flood).reachable().map(sound).count(),
        || bfs_reach(ORIGIN, next).count(),
    ))
}

pub fn components(inputs: &Inputs) -> CaseResult {
    let map = &Map::weighted(700);
    let (cells, next) = (Vec::from_iter(cells(map)), |&at: &Point| alike::<5>(map, at));
    Ok(Measurement::take(
        inputs.schedule,
        || {
            sound(
                Search::new(&from_unit_successors(ORIGIN, next)).components(cells.iter().copied()),
            )
            .len()
        },
        || connected_components(&cells, next).len(),
    ))
}

pub fn period(inputs: &Inputs) -> CaseResult {
    let next = |number: u64| (number * number + 1) % std::hint::black_box(4_000_000_007);
    let ours = |start| {
        let period = period_of(start, |&number| next(number));
        (period.lead_in, period.length)
    };
    let peer = |start| {
        let (length, _, lead_in) = brent(start, next);
        (lead_in as u64, length as u64)
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter((0..50).map(ours)),
        || (0..50).map(peer).collect(),
    ))
}
