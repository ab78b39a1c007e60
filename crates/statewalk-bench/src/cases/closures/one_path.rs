//! One path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use pathfinding::prelude as peer;
use statewalk::strategies::{AStar, Bfs, Bidirectional, Dfs, Dijkstra, Iddfs};
use statewalk::{Cost, SearchProblem, Strategy, from_unit_successors};

use super::maps::{Map, Point, manhattan};
use super::{ORIGIN, pushing};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::our_solution;

pub const SIDE: usize = 1000;
pub const QUERIES: usize = 20_000;

pub(super) fn our_cost<C: Cost, P: SearchProblem<Cost = C>>(
    problem: P,
    strategy: impl Strategy<P>,
) -> Option<C> {
    our_solution(&problem, strategy).map(|solution| solution.cost())
}

pub fn route(
    map: &Map,
    start: Point,
    goal: Point,
) -> impl SearchProblem<Action = (), State = Point, Cost = u32> {
    pushing(start, |&at| map.steps(at), move |&at| at == goal)
}

pub(super) fn steps_of<T>(path: Option<Vec<T>>) -> Option<u32> {
    path.map(|path| path.len() as u32 - 1)
}

pub fn dijkstra(inputs: &Inputs) -> CaseResult {
    let (map, goal) = (Map::weighted(SIDE), (SIDE - 1, SIDE - 1));
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(route(&map, ORIGIN, goal), Dijkstra),
        || peer::dijkstra(&ORIGIN, |&at| map.steps(at), |&at| at == goal).map(|path| path.1),
    ))
}

/// Its heap holds what `pack` makes of a point. Like ours, it keeps each cell's parent.
fn dijkstra_by_hand<T: Ord + Copy>(
    map: &Map,
    goal: Point,
    (pack, unpack): (impl Fn(Point) -> T, impl Fn(T) -> Point),
) -> Option<u32> {
    let mut best = vec![(u32::MAX, 0); map.side * map.side];
    let mut open = BinaryHeap::from([Reverse((0, pack(ORIGIN)))]);
    best[0].0 = 0;
    while let Some(Reverse((g, packed))) = open.pop() {
        let at = unpack(packed);
        if at == goal {
            return Some(g);
        }
        if g == best[map.number(at)].0 {
            for (next, cost) in map.steps(at) {
                if g + cost < best[map.number(next)].0 {
                    best[map.number(next)] = (g + cost, map.number(at) as u32);
                    open.push(Reverse((g + cost, pack(next))));
                }
            }
        }
    }
    None
}

fn against_hand(
    inputs: &Inputs,
    by_hand: impl Fn(&Map, Point) -> Option<u32> + Sync,
) -> CaseResult {
    let (map, goal) = (Map::weighted(SIDE), (SIDE - 1, SIDE - 1));
    let indexed = || route(&map, ORIGIN, goal).with_index(SIDE * SIDE, |&at| map.number(at));
    Ok(Measurement::take(inputs.schedule, || our_cost(indexed(), Dijkstra), || by_hand(&map, goal)))
}

pub fn indexed_dijkstra(inputs: &Inputs) -> CaseResult {
    against_hand(inputs, |map, goal| dijkstra_by_hand(map, goal, (|at| at, |at| at)))
}

pub fn indexed_dijkstra_against_packed(inputs: &Inputs) -> CaseResult {
    against_hand(inputs, |map, goal| {
        let unpack = |number: u32| (number as usize % map.side, number as usize / map.side);
        dijkstra_by_hand(map, goal, (|at| map.number(at) as u32, unpack))
    })
}

pub fn short_query(
    map: &Map,
    (start, goal): (Point, Point),
) -> impl SearchProblem<State = Point, Cost = u32> {
    route(map, start, goal).with_heuristic(move |&at| manhattan(at, goal))
}

pub fn indexed_queries(inputs: &Inputs) -> CaseResult {
    let map = Map::scattered(2048);
    let queries = map.short_queries(QUERIES);
    let indexed =
        |query| short_query(&map, query).with_index(map.side * map.side, |&at| map.number(at));
    Ok(Measurement::take(
        inputs.schedule,
        || queries.iter().map(|&query| our_cost(indexed(query), AStar)).sum::<Option<u32>>(),
        || queries.iter().map(|&query| our_cost(short_query(&map, query), AStar)).sum(),
    ))
}

pub fn turns(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(301);
    let (steps, is_goal) =
        (|&at: &_| map.steps_and_turns(at), |at: &(Point, u8)| at.0 == map.far_corner());
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(pushing((ORIGIN, 0), steps, is_goal), Dijkstra),
        || peer::dijkstra(&(ORIGIN, 0), steps, is_goal).map(|path| path.1),
    ))
}

pub fn queries(inputs: &Inputs) -> CaseResult {
    let map = Map::scattered(512);
    let queries = map.short_queries(QUERIES);
    let peer = |&(start, goal): &(Point, Point)| {
        peer::astar(&start, |&at| map.steps(at), |&at| manhattan(at, goal), |&at| at == goal)
            .map(|path| path.1)
    };
    Ok(Measurement::take(
        inputs.schedule,
        || {
            queries
                .iter()
                .map(|&query| our_cost(short_query(&map, query), AStar))
                .sum::<Option<u32>>()
        },
        || queries.iter().map(peer).sum(),
    ))
}

fn offsets((x, y): Point, goal: Point) -> (u32, u32) {
    let (across, down) = (x.abs_diff(goal.0) as u32, y.abs_diff(goal.1) as u32);
    (across.abs_diff(down), across.min(down))
}

pub fn far_goals(map: &Map) -> impl Iterator<Item = Point> {
    (1..=20).map(|number| (SIDE - 1, number * 37)).filter(|&goal| map.is_free(goal))
}

/// Eight neighbours and the octile heuristic.
pub fn octile_route(map: &Map, goal: Point) -> impl SearchProblem<Cost = f64> {
    let ground = pushing(ORIGIN, |&at| map.octile_steps(at, [1.0, SQRT_2]), move |&at| at == goal);
    ground.with_heuristic(move |&at| {
        let (straight, diagonal) = offsets(at, goal);
        f64::from(straight) + f64::from(diagonal) * SQRT_2
    })
}

/// The peer cannot order floats, so it counts billionths.
fn floats(inputs: &Inputs, map: &Map) -> CaseResult {
    const UNIT: u64 = 1_000_000_000;
    const DIAGONAL: u64 = 1_414_213_562;
    let goals = || far_goals(map);
    let ours = |goal| our_cost(octile_route(map, goal), AStar).map(|cost| (cost * 100.0) as u64);
    let peer = |goal| {
        let estimate = |&at: &Point| {
            let (straight, diagonal) = offsets(at, goal);
            u64::from(straight) * UNIT + u64::from(diagonal) * DIAGONAL
        };
        let steps = |&at: &Point| map.octile_steps(at, [UNIT, DIAGONAL]);
        peer::astar(&ORIGIN, steps, estimate, |&at| at == goal).map(|path| path.1 / (UNIT / 100))
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(goals().map(ours)),
        || goals().map(peer).collect(),
    ))
}

pub fn floats_in_the_open(inputs: &Inputs) -> CaseResult {
    floats(inputs, &Map::weighted(SIDE))
}

pub fn floats_among_walls(inputs: &Inputs) -> CaseResult {
    floats(inputs, &Map::scattered(SIDE))
}

pub fn fringe(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(301);
    let goal = map.far_corner();
    let (estimate, is_goal) = (|&at: &Point| manhattan(at, goal), |&at: &Point| at == goal);
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(short_query(&map, (ORIGIN, goal)), AStar),
        || peer::fringe(&ORIGIN, |&at| map.steps(at), estimate, is_goal).map(|path| path.1),
    ))
}

/// There is no goal, so that both sides do the same work whatever their order.
pub fn dfs(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(route(&map, ORIGIN, (SIDE, SIDE)), Dfs),
        || steps_of(peer::dfs(ORIGIN, |&at| map.neighbours(at), |&at| at == (SIDE, SIDE))),
    ))
}

const NUMBER: u64 = 96_234;

fn next_numbers(&n: &u64) -> [u64; 3] {
    [n * 2, n * 3, n + 1]
}

/// From 1 by doubling, tripling and adding one.
pub fn doubling() -> impl SearchProblem<Cost = u32> {
    pushing(1, |n| next_numbers(n).into_iter().map(|to| (to, 1)), |&n| n == NUMBER)
}

pub fn iddfs(inputs: &Inputs) -> CaseResult {
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(doubling(), Iddfs),
        || steps_of(peer::iddfs(1, next_numbers, |&n| n == NUMBER)),
    ))
}

pub fn bidirectional_bfs(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    let (goal, neighbours) = (map.far_corner(), |&at: &Point| map.neighbours(at));
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(route(&map, ORIGIN, goal).with_reversible_moves([goal]), Bidirectional),
        || steps_of(peer::bfs_bidirectional(&ORIGIN, &goal, neighbours, neighbours)),
    ))
}

pub fn bidirectional_dijkstra(inputs: &Inputs) -> CaseResult {
    let (map, goal) = (&Map::weighted(SIDE), (SIDE - 1, SIDE - 1));
    let steps_into = |&at: &Point| map.neighbours(at).map(move |before| (before, map.cost(at)));
    Ok(Measurement::take(
        inputs.schedule,
        || {
            let both_ways = route(map, ORIGIN, goal)
                .with_backward([goal], |at, out| out.extend(steps_into(at)));
            our_cost(both_ways, Bidirectional)
        },
        || {
            peer::dijkstra_bidirectional(&ORIGIN, &goal, |&at| map.steps(at), steps_into)
                .map(|path| path.1)
        },
    ))
}

pub fn bfs(inputs: &Inputs) -> CaseResult {
    let map = Map::maze(SIDE);
    let goal = map.far_corner();
    let steps = |&at: &Point| map.neighbours(at).map(|next| (next, 1));
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(pushing(ORIGIN, steps, |&at| at == goal), Bfs),
        || steps_of(peer::bfs(&ORIGIN, |&at| map.neighbours(at), |&at| at == goal)),
    ))
}

fn right_and_down(&(x, y): &Point) -> [Point; 2] {
    [((x + 1) % SIDE, y), (x, (y + 1) % SIDE)]
}

/// The way back to the origin of a torus, after one step right or down.
pub fn round_trip() -> impl SearchProblem<Cost = u32> {
    let [first, second] = right_and_down(&ORIGIN);
    let back = from_unit_successors(first, right_and_down).with_goal(|&at| at == ORIGIN);
    back.with_further_starts([second])
}

pub fn bfs_loop(inputs: &Inputs) -> CaseResult {
    Ok(Measurement::take(
        inputs.schedule,
        || our_cost(round_trip(), Bfs).map(|steps| steps + 1),
        || steps_of(peer::bfs_loop(&ORIGIN, right_and_down)),
    ))
}
