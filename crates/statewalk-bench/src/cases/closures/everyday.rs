//! Everyday jobs, most of them small and many times over. Our side calls `solve`.

use std::collections::HashSet;
use std::hash::Hash;

use pathfinding::prelude as peer;
use statewalk::{Search, SearchProblem, from_successors, from_unit_successors};

use super::maps::{Map, Point, manhattan};
use super::{ORIGIN, sound};
use crate::cases::{CaseResult, Inputs};
use crate::measure::Measurement;

fn solve(problem: impl SearchProblem<Cost = u32>) -> Option<u32> {
    sound(Search::new(&problem).solve()).solution().map(|solution| solution.cost())
}

/// Each query is a start and what the goal test needs.
fn bfs<S: Clone + Eq + Hash + Sync, G: Sync, I: IntoIterator<Item = S>>(
    inputs: &Inputs,
    queries: &[(S, G)],
    next: impl Fn(&S) -> I + Sync,
    is_goal: impl Fn(&S, &G) -> bool + Sync,
) -> CaseResult {
    let ours = |(start, goal): &(S, G)| {
        solve(from_unit_successors(start.clone(), &next).with_goal(|at| is_goal(at, goal)))
    };
    let peer = |(start, goal): &(S, G)| {
        peer::bfs(start, &next, |at| is_goal(at, goal)).map(|path| path.len() as u32 - 1)
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(queries.iter().map(ours)),
        || queries.iter().map(peer).collect(),
    ))
}

fn astar<S: Clone + Eq + Hash + Sync, G: Sync, I: IntoIterator<Item = (S, u32)>>(
    inputs: &Inputs,
    queries: &[(S, G)],
    steps: impl Fn(&S) -> I + Sync,
    estimate: impl Fn(&S, &G) -> u32 + Sync,
    is_goal: impl Fn(&S, &G) -> bool + Sync,
) -> CaseResult {
    let ours = |(start, goal): &(S, G)| {
        let problem = from_successors(start.clone(), &steps).with_goal(|at| is_goal(at, goal));
        solve(problem.with_heuristic(|at| estimate(at, goal)))
    };
    let peer = |(start, goal): &(S, G)| {
        peer::astar(start, &steps, |at| estimate(at, goal), |at| is_goal(at, goal))
            .map(|path| path.1)
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(queries.iter().map(ours)),
        || queries.iter().map(peer).collect(),
    ))
}

fn dijkstra<S: Clone + Eq + Hash + Sync, G: Sync, I: IntoIterator<Item = (S, u32)>>(
    inputs: &Inputs,
    queries: &[(S, G)],
    steps: impl Fn(&S) -> I + Sync,
    is_goal: impl Fn(&S, &G) -> bool + Sync,
) -> CaseResult {
    let ours = |(start, goal): &(S, G)| {
        solve(from_successors(start.clone(), &steps).with_goal(|at| is_goal(at, goal)))
    };
    let peer = |(start, goal): &(S, G)| {
        peer::dijkstra(start, &steps, |at| is_goal(at, goal)).map(|path| path.1)
    };
    Ok(Measurement::take(
        inputs.schedule,
        || Vec::from_iter(queries.iter().map(ours)),
        || queries.iter().map(peer).collect(),
    ))
}

/// Axial coordinates.
type Hex = (i32, i32);

fn hex_distance(one: &Hex, other: &Hex) -> u32 {
    let (q, r) = (one.0 - other.0, one.1 - other.1);
    (q.abs() + r.abs() + (q + r).abs()) as u32 / 2
}

/// 128x128 cells that cost 1 to 3, of which one in eight is a wall.
fn hex_map(inputs: &Inputs, radius: i32, count: usize) -> CaseResult {
    const SIDE: i32 = 128;
    let mut random = fastrand::Rng::with_seed(1);
    let costs = Vec::from_iter(
        (0..SIDE * SIDE).map(|_| *random.choice(&[0, 1, 1, 1, 1, 2, 2, 3]).unwrap_or(&1)),
    );
    let cost = |(q, r): Hex| {
        let is_inside = (0..SIDE).contains(&q) && (0..SIDE).contains(&r);
        if is_inside { costs[(r * SIDE + q) as usize] } else { 0_u32 }
    };
    let steps = |&(q, r): &Hex| {
        let around =
            [(q + 1, r), (q - 1, r), (q, r + 1), (q, r - 1), (q + 1, r - 1), (q - 1, r + 1)];
        around.into_iter().map(|next| (next, cost(next))).filter(|step| step.1 > 0)
    };
    let mainland = HashSet::<Hex>::from_iter(peer::bfs_reach((SIDE / 2, SIDE / 2), |at| {
        steps(at).map(|step| step.0)
    }));
    let query = || {
        let start = (random.i32(0..SIDE), random.i32(0..SIDE));
        let goal = (start.0 + random.i32(-radius..=radius), start.1 + random.i32(-radius..=radius));
        let is_near = hex_distance(&start, &goal) <= radius as u32;
        (is_near && mainland.contains(&start) && mainland.contains(&goal)).then_some((start, goal))
    };
    let queries = Vec::from_iter(std::iter::repeat_with(query).flatten().take(count));
    astar(inputs, &queries, steps, hex_distance, Hex::eq)
}

pub fn near_hexes(inputs: &Inputs) -> CaseResult {
    hex_map(inputs, 4, 100_000)
}

pub fn far_hexes(inputs: &Inputs) -> CaseResult {
    hex_map(inputs, 25, 5000)
}

/// The region of each cell, on a map of five colours.
pub fn small_regions(inputs: &Inputs) -> CaseResult {
    let map = &Map::weighted(400);
    let colour = |at: Point| map.cost(at) / 2;
    let alike = |&at: &Point| map.neighbours(at).filter(move |&next| colour(next) == colour(at));
    let cells = || (0..map.side).flat_map(|y| (0..map.side).map(move |x| (x, y)));
    let ours = |cell| sound(Search::new(&from_unit_successors(cell, alike)).distances()).len();
    Ok(Measurement::take(
        inputs.schedule,
        || cells().map(ours).sum::<usize>(),
        || cells().map(|cell| peer::bfs_reach(cell, alike).count()).sum(),
    ))
}

/// Collect four to six keys in a 61x61 maze.
pub fn keys(inputs: &Inputs) -> CaseResult {
    let (map, mut random) = (&Map::maze(61), fastrand::Rng::with_seed(1));
    let mut key_at = vec![0_u32; map.side * map.side];
    for key in 0..6 {
        key_at[map.number((2 * random.usize(1..=30), 2 * random.usize(1..=30)))] = 1 << key;
    }
    let key_at = &key_at;
    let next = |&(at, held): &(Point, u32)| {
        map.neighbours(at).map(move |next| (next, held | key_at[map.number(next)]))
    };
    let queries = Vec::from_iter((0..30).map(|number| (((2 * number, 0), 0), 63 >> (number % 3))));
    bfs(inputs, &queries, next, |state, &wanted| state.1 & wanted == wanted)
}

/// Between all pairs of squares of a chessboard.
pub fn knight_distances(inputs: &Inputs) -> CaseResult {
    let jumps = |&(x, y): &(i32, i32)| {
        let all = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
        let ends = all.into_iter().map(move |(across, down)| (x + across, y + down));
        ends.filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
    };
    let square = |number: i32| (number % 8, number / 8 % 8);
    let queries = Vec::from_iter((0..64 * 64 * 16).map(|pair| (square(pair), square(pair / 64))));
    bfs(inputs, &queries, jumps, <(i32, i32)>::eq)
}

/// Measure each amount with jugs of 7 and 11.
pub fn jugs(inputs: &Inputs) -> CaseResult {
    let pour = |&(small, large): &(u32, u32)| {
        let (up, down) = (small.min(11 - large), large.min(7 - small));
        let poured = [(small - up, large + up), (small + down, large - down)];
        [(7, large), (small, 11), (0, large), (small, 0), poured[0], poured[1]]
    };
    let queries = Vec::from_iter((0..100_000).map(|number| ((0, 0), number % 11)));
    bfs(inputs, &queries, pour, |state, &amount| state.1 == amount)
}

/// Change one letter at a time, among 3,000 words of five letters.
pub fn word_ladders(inputs: &Inputs) -> CaseResult {
    let mut random = fastrand::Rng::with_seed(1);
    let words = Vec::from_iter(
        (0..3000).map(|_| String::from_iter((0..5).map(|_| random.char('a'..='g')))),
    );
    let dictionary = HashSet::<&str>::from_iter(words.iter().map(String::as_str));
    let differ_by_one = |word: &String| {
        let changed = |(at, letter)| {
            let mut next = word.clone();
            next.replace_range(at..=at, letter);
            dictionary.contains(next.as_str()).then_some(next)
        };
        let changes =
            (0..5).flat_map(|at| ["a", "b", "c", "d", "e", "f", "g"].map(|letter| (at, letter)));
        Vec::from_iter(changes.filter_map(changed))
    };
    let known = std::collections::HashMap::<_, _>::from_iter(
        words.iter().map(|word| (word.clone(), differ_by_one(word))),
    );
    let queries =
        Vec::from_iter(words.windows(2).take(200).map(|pair| (pair[0].clone(), pair[1].clone())));
    bfs(inputs, &queries, |word| known[word].iter().cloned(), String::eq)
}

/// Sort stacks of twelve by turning over their tops, with the gap heuristic.
pub fn pancakes(inputs: &Inputs) -> CaseResult {
    let mut random = fastrand::Rng::with_seed(1);
    let shuffled = |_| {
        let mut stack = Vec::from_iter(0..12_u8);
        random.shuffle(&mut stack);
        (stack, ())
    };
    let flips = |stack: &Vec<u8>| {
        let flipped = |count| {
            let mut next = stack.clone();
            next[..count].reverse();
            (next, 1)
        };
        Vec::from_iter((2..=stack.len()).map(flipped))
    };
    let gaps = |stack: &Vec<u8>, _: &()| {
        let below = stack[1..].iter().chain(&[12]);
        stack.iter().zip(below).filter(|(one, other)| one.abs_diff(**other) > 1).count() as u32
    };
    astar(inputs, &Vec::from_iter((0..1000).map(shuffled)), flips, gaps, |stack, ()| {
        stack.is_sorted()
    })
}

/// Across a field whose walls drift sideways, by moving and waiting.
pub fn space_and_time(inputs: &Inputs) -> CaseResult {
    const SIDE: usize = 60;
    let map = &Map::weighted(SIDE);
    let is_clear =
        |(x, y): Point, time: usize| y == 0 || map.cost(((x + time * (y % 3)) % SIDE, y)) > 4;
    let steps = |&(at, time): &(Point, usize)| {
        let ends = map.neighbours(at).chain([at]).filter(move |&next| is_clear(next, time + 1));
        ends.map(move |next| ((next, (time + 1) % SIDE), 1))
    };
    let queries = Vec::from_iter((0..SIDE).map(|x| ((ORIGIN, x), (x, SIDE - 1))));
    astar(
        inputs,
        &queries,
        steps,
        |state, &goal| manhattan(state.0, goal),
        |state, &goal| state.0 == goal,
    )
}

/// 300 towns, each with four roads, in adjacency lists.
pub fn towns(inputs: &Inputs) -> CaseResult {
    const TOWNS: usize = 300;
    let mut random = fastrand::Rng::with_seed(1);
    let mut road = |_| (random.usize(..TOWNS), random.u32(1..500));
    let roads = Vec::from_iter((0..TOWNS).map(|_| Vec::from_iter((0..4).map(&mut road))));
    let queries = Vec::from_iter((0..5000).map(|_| (random.usize(..TOWNS), random.usize(..TOWNS))));
    dijkstra(inputs, &queries, |&town| roads[town].iter().copied(), usize::eq)
}
