//! One process's part of a depth-first search, for `statewalk-cluster`.
//!
//! Each process runs the ordinary strategy, and leaves out the subtrees whose roots hash to another. In IDA* each
//! raises its own threshold, so they need to agree only on the best solution.

use std::time::Duration;

use super::splitting::split_depth;
use crate::answers::all_paths::{AllPaths, all_paths};
use crate::hash::hash_of;
use crate::limits::Share;
use crate::problem::{all_starts, list_successors};
use crate::strategies::{Backtracking, IdaStar};
use crate::{Backward, Error, Halt, Monitor, Run, SearchProblem, SolutionOf, Stop, Strategy};

/// No process can take over another's subtrees, so they must be small enough to even out.
const SUBTREES_PER_PROCESS: usize = 2048;
const FINGERPRINTED_STATES: usize = 256;

/// The depth-first searches that processes can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the names of the searches")]
pub enum PartKind {
    IdaStar,
    Backtracking,
    Count,
}

enum Work<'p, P: SearchProblem> {
    Search(Run<'p, P>),
    Count(Box<dyn AllPaths<P> + 'p>),
}

/// One process's search of its subtrees.
pub struct Part<'p, P: SearchProblem> {
    work: Work<'p, P>,
    /// The expansions between two looks at the clock.
    stride: u64,
    /// The solutions that it has counted.
    pub count: u64,
    /// No solution in this part costs less.
    pub bound: Option<P::Cost>,
    /// The solution with which it ended.
    pub solution: Option<SolutionOf<P>>,
}

impl<'p, P: SearchProblem> Part<'p, P> {
    /// The depth at which to split the tree. All processes must then use the same.
    pub fn depth(problem: &P, processes: usize, monitor: &mut Monitor<'_, P>) -> Result<u32, Stop> {
        split_depth(problem, SUBTREES_PER_PROCESS * processes, &mut monitor.tracker)
    }

    /// A hash of the first states and the goals, which differs if two processes have other problems, or hash them differently.
    pub fn fingerprint(problem: &P) -> Result<u64, Error> {
        let (mut states, mut hash, mut next) = (Vec::from_iter(all_starts(problem)), 0, 0);
        while let Some(state) = states.get(next).filter(|_| next < FINGERPRINTED_STATES) {
            let (is_goal, estimate) =
                (problem.is_goal(state), format!("{:?}", problem.heuristic(state)));
            // A perimeter table's estimates depend on what each process has cached.
            hash =
                hash_of(&(hash, state, is_goal, problem.perimeter().is_none().then_some(estimate)));
            if !is_goal && states.len() < FINGERPRINTED_STATES {
                states.extend(
                    list_successors(problem, state)?.map(|step| step.1).take(FINGERPRINTED_STATES),
                );
            }
            next += 1;
        }
        Ok(hash_of(&(hash, problem.backward().map(|backward| backward.goals()))))
    }

    /// The part of process `number`. It takes the `monitor`'s threads away.
    pub fn new(
        problem: &'p P,
        kind: PartKind,
        [number, processes, depth]: [u32; 3],
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Self, Error> {
        monitor.parallel = None;
        monitor.tracker.meter.share = Some(Share { number, processes, depth });
        let work = match kind {
            PartKind::IdaStar => Work::Search(IdaStar.begin(problem, monitor.limits())?),
            PartKind::Backtracking => Work::Search(Backtracking.begin(problem, monitor.limits())?),
            PartKind::Count => Work::Count(all_paths(problem, monitor.limits())),
        };
        Ok(Self { work, stride: 1, count: 0, bound: None, solution: None })
    }

    /// Works for about this much `time`. Returns whether the part is done.
    ///
    /// It pauses by counting expansions, since a time limit would interrupt the deepening of a perimeter.
    pub fn work(&mut self, time: Duration, monitor: &mut Monitor<'_, P>) -> Result<bool, Halt> {
        let began = monitor.tracker.meter.clock.elapsed();
        loop {
            let meter = &mut monitor.tracker.meter;
            let before = meter.clock.elapsed();
            if before - began >= time {
                return Ok(false);
            }
            meter.pause_at(meter.expanded + self.stride);
            let ended = match &mut self.work {
                Work::Search(run) => run.resume(monitor).map(|found| self.solution = found),
                Work::Count(paths) => paths.count(u64::MAX, &mut self.count, &mut monitor.tracker),
            };
            let meter = &mut monitor.tracker.meter;
            meter.pause_at(u64::MAX);
            self.bound = monitor.hints.bound;
            match ended {
                Err(Halt::Stopped(Stop::NodeLimit(_))) if meter.nodes_left() > 0 => {}
                ended => return ended.map(|()| true),
            }
            let is_short = meter.clock.elapsed() - before < time / 32;
            self.stride = if is_short { 2 * self.stride } else { self.stride.div_ceil(2) };
        }
    }
}
