//! How a search unfolds. Observers slow a search, so this runs it again after it has been timed.

use std::time::Duration;

use crate::{Limits, Outcome, Search, SearchProblem, Stop, Strategy};

/// Each turn of the run for the timeline adds `1 / TURN_SHARE` of the work so far.
const TURN_SHARE: u64 = 8;

/// What was seen of one search.
#[derive(Clone, Debug)]
pub struct Recording<C> {
    /// How many expansions were seen.
    pub expanded: u64,
    /// The expansions at each depth. It is empty for a strategy that does not say its depths.
    pub by_depth: Vec<u32>,
    /// It is empty unless the strategy reports solutions before its best.
    pub timeline: Vec<Moment<C>>,
}

/// What an anytime search knew at some time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment<C> {
    /// How long it had searched.
    pub elapsed: Duration,
    /// The total of its best solution.
    pub best: Option<C>,
    /// A total that no solution beats.
    pub bound: Option<C>,
}

pub(super) fn record<P: SearchProblem>(
    (problem, strategy): (&P, &dyn Strategy<P>),
    limits: &Limits,
    most: (u64, Option<Duration>),
    observer: &mut dyn FnMut(&P::State),
) -> Recording<P::Cost> {
    let mut recording = Recording { expanded: 0, by_depth: Vec::new(), timeline: Vec::new() };
    let mut is_anytime = false;
    let nodes = [limits.nodes, Some(most.0)].into_iter().flatten().min();
    let time = [limits.time, most.1].into_iter().flatten().min();
    let observed = Search::new(problem)
        .limits(Limits { nodes, time, ..limits.clone() })
        .keep_perimeter(true)
        .on_expand(observer)
        .on_improvement(|_| is_anytime = true);
    if let Ok(mut observed) = observed.begin(strategy) {
        observed.meter().by_depth = Some(Vec::new());
        if let Ok(report) = observed.resume() {
            recording.expanded = report.stats.expanded;
            recording.by_depth = observed.meter().by_depth.take().unwrap_or_default();
        }
    }
    if is_anytime {
        recording.timeline = timeline(problem, strategy, limits);
    }
    recording
}

/// Runs the search unobserved in ever longer turns, and reads the report of each.
fn timeline<P: SearchProblem>(
    problem: &P,
    strategy: &dyn Strategy<P>,
    limits: &Limits,
) -> Vec<Moment<P::Cost>> {
    let search = Search::new(problem).limits(limits.clone()).keep_perimeter(true);
    let Ok(mut search) = search.begin(strategy) else { return Vec::new() };
    let (mut moments, mut expanded, mut elapsed) = (Vec::new(), 0, Duration::ZERO);
    loop {
        let nodes_left = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(expanded));
        search.set_limits(Limits {
            nodes: Some(nodes_left.min(expanded / TURN_SHARE + 1)),
            time: limits.time.map(|time| time.saturating_sub(elapsed)),
            ..limits.clone()
        });
        let Ok(report) = search.resume() else { return moments };
        expanded = report.stats.expanded;
        elapsed = report.stats.elapsed;
        let solution = report.solution().or(report.best_so_far.as_ref());
        let best = solution.map(|solution| solution.cost());
        let is_optimal = report.solution().is_some_and(|solution| solution.is_optimal());
        moments.push(Moment {
            elapsed,
            best,
            bound: if is_optimal { best } else { report.best_bound },
        });
        if !matches!(report.outcome, Outcome::Stopped(Stop::NodeLimit(1..))) {
            return moments;
        }
    }
}
