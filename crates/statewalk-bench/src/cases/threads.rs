//! Two threads against one. Both sides are statewalk.

use statewalk::strategies::IdaStar;
use statewalk::{Outcome, Search};
use statewalk_tiles::{Frame, Goal, Manhattan, Tiles};

use super::tiles::korf;
use super::{CaseResult, Inputs};
use crate::measure::Measurement;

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
