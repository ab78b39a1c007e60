//! Two threads against one. Both sides are statewalk.

use std::time::Duration;

use statewalk::strategies::{Bfs, BranchAndBound, IdaStar};
use statewalk::{Outcome, Search, SearchProblem, from_successors, from_unit_successors};
use statewalk_tiles::{Frame, Goal, Manhattan, Tiles};

use super::closures::maps::{Map, manhattan};
use super::robot::solvable_robots;
use super::tiles::korf;
use super::{CaseResult, Inputs};
use crate::measure::Measurement;
use crate::model::ThreeMethods;

/// Neither side reaches the goal within this many nodes, so both do equal work and the ratio
/// compares nodes a second.
const NODES: u64 = 60_000_000;

pub fn idastar(inputs: &Inputs) -> CaseResult {
    let boards = korf(inputs, &[1])?;
    let run = |threads| {
        let report =
            Search::new(&boards[0]).threads(threads).node_limit(NODES).run(IdaStar).ok()?;
        matches!(report.outcome, Outcome::Stopped(_))
            .then_some(report.stats.expanded.div_ceil(NODES / 1000))
    };
    Ok(Measurement::take(inputs.schedule, || run(2), || run(1)))
}

pub fn explore(inputs: &Inputs) -> CaseResult {
    let tiles = Tiles::new(
        &Manhattan::new(&Frame::<u64>::new(3, 4, Goal::BlankFirst)?),
        &Vec::from_iter(0..12),
    )?;
    let run = |threads| {
        Search::new(&tiles).threads(threads).explore().ok().map(|exploration| exploration.per_depth)
    };
    Ok(Measurement::take(inputs.schedule.once(), || run(2), || run(1)))
}

/// Searches each of the `problems` breadth first.
fn bfs<P>(inputs: &Inputs, problems: &[P]) -> CaseResult
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    let run = |threads| {
        let reports =
            problems.iter().flat_map(|problem| Search::new(problem).threads(threads).run(Bfs));
        let answers = reports
            .map(|report| report.solution().map(|path| path.len()).ok_or(report.stats.stored));
        Vec::from_iter(answers)
    };
    Ok(Measurement::take(inputs.schedule, || run(2), || run(1)))
}

pub fn hashed_bfs(inputs: &Inputs) -> CaseResult {
    let manhattan = Manhattan::new(&Frame::<u64>::new(2, 5, Goal::BlankFirst)?);
    let unsolvable = Tiles::new(&manhattan, &[0, 2, 1, 3, 4, 5, 6, 7, 8, 9])?;
    bfs(inputs, &[ThreeMethods(&unsolvable)])
}

/// Each successor takes 500 rounds of a random number generator.
pub fn slow_bfs(inputs: &Inputs) -> CaseResult {
    let scramble = |seed| {
        let last = (0..500).fold(seed, |seed, _| fastrand::Rng::with_seed(seed).u64(..));
        last % 300_000
    };
    bfs(inputs, &[from_unit_successors(1, |&n| [3 * n, 3 * n + 1, 3 * n + 2].map(scramble))])
}

pub fn indexed_bfs(inputs: &Inputs) -> CaseResult {
    const SIZE: u32 = 30_000_001;
    let ring = from_unit_successors(1, |&n| [n * 2, n * 7, n + 1].map(|to| to % SIZE));
    bfs(inputs, &[ring.with_index(SIZE as usize, |&n| n as usize)])
}

pub fn thin_layers(inputs: &Inputs) -> CaseResult {
    bfs(inputs, &solvable_robots(2000, 1))
}

pub fn trivial(inputs: &Inputs) -> CaseResult {
    bfs(inputs, &solvable_robots(5, 20_000))
}

/// `solve` across a map of unequal costs, where each call of `successors` first does some `work`.
fn slow_astar(inputs: &Inputs, side: usize, threads: usize, work: impl Fn() + Sync) -> CaseResult {
    let map = Map::weighted(side);
    let goal = map.far_corner();
    let steps = |&at: &_| {
        work();
        map.steps(at)
    };
    let route = from_successors((0, 0), steps)
        .with_goal(|&at| at == goal)
        .with_heuristic(|&at| manhattan(at, goal));
    let run = |threads| {
        Search::new(&route).threads(threads).solve().ok()?.solution().map(|route| route.cost())
    };
    Ok(Measurement::take(inputs.schedule, || run(threads), || run(1)))
}

/// About 100 µs.
fn compute() {
    let step = |seed, _| fastrand::Rng::with_seed(seed).u64(..);
    std::hint::black_box((0..40_000).fold(std::hint::black_box(1), step));
}

pub fn computing(inputs: &Inputs) -> CaseResult {
    slow_astar(inputs, 60, 2, compute)
}

pub fn waiting(inputs: &Inputs) -> CaseResult {
    slow_astar(inputs, 30, 8, || std::thread::sleep(Duration::from_millis(1)))
}

pub fn quick_astar(inputs: &Inputs) -> CaseResult {
    slow_astar(inputs, 700, 2, || ())
}

/// The heuristic is exact, so every guess at the next state is wrong.
pub fn straight_astar(inputs: &Inputs) -> CaseResult {
    let steps = |&(x, y): &(i32, i32)| {
        compute();
        [(x + 1, y), (x, y + 1), (x, y - 1)]
    };
    let route = from_unit_successors((0, 0), steps)
        .with_goal(|&at| at == (2000, 0))
        .with_heuristic(|&(x, y)| x.abs_diff(2000) + y.unsigned_abs());
    let run = |threads| {
        Search::new(&route).threads(threads).solve().ok().map(|report| report.stats.expanded)
    };
    Ok(Measurement::take(inputs.schedule, || run(2), || run(1)))
}

pub fn solving_tiles(inputs: &Inputs) -> CaseResult {
    let boards = korf(inputs, &[1, 2, 4, 5])?;
    let run = |threads| {
        let cost = |board| {
            Search::new(board).threads(threads).solve().ok()?.solution().map(|moves| moves.cost())
        };
        Vec::from_iter(boards.iter().map(cost))
    };
    Ok(Measurement::take(inputs.schedule.once(), || run(2), || run(1)))
}

pub fn branch_and_bound(inputs: &Inputs) -> CaseResult {
    const CITIES: usize = 14;
    let map = &Map::weighted(CITIES);
    let onward = |&(at, seen): &(usize, u32)| {
        let unseen = (0..CITIES).filter(move |city| seen >> city & 1 == 0);
        unseen.map(move |city| ((city, seen | 1 << city), 10 + map.cost((at, city)).pow(2)))
    };
    let tour = from_successors((0, 1), onward)
        .with_goal(|&(_, seen)| seen == (1 << CITIES) - 1)
        .with_heuristic(|&(_, seen)| 8 * (CITIES as u32 - seen.count_ones()));
    let run = |threads| {
        Search::new(&tour)
            .threads(threads)
            .run(BranchAndBound.with_table(0))
            .ok()?
            .solution()
            .map(|tour| tour.cost())
    };
    Ok(Measurement::take(inputs.schedule, || run(2), || run(1)))
}
