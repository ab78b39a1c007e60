//! Two threads against one. Both sides are statewalk.

use statewalk::strategies::{Bfs, IdaStar};
use statewalk::{Outcome, Search, SearchProblem, from_unit_successors};
use statewalk_tiles::{Frame, Goal, Manhattan, Tiles};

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
