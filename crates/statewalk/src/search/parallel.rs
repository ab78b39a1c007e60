//! What a search can do on several threads. `threads/` implements it.
//!
//! `Search::threads` makes the back end where it knows that the problem is `Sync`. Behind this
//! trait, no other method or strategy needs that bound.
//!
//! Every search begins on the calling thread, so that one which is quick never pays for threads. A
//! depth-first search gets a [`head_start`]. The others stay on that thread, and get help from a
//! [`Lookahead`] once their expansions have proved slow.

use super::shared_pass::SharedPass;
use super::{Monitor, Run};
use crate::engine::depth_first::DuplicateDetection;
use crate::engine::lookahead::{Helpers, Lookahead};
use crate::engine::two_bit::TwoBits;
use crate::limits::{Meter, Tracker, WORTH_SHARING};
use crate::{Cost, Halt, Limits, SearchProblem, Stop};

/// Depth-first work that can be shared.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read these"))]
pub(crate) enum Task<'t, P: SearchProblem> {
    /// Backtracking or counting.
    Steps(&'t mut SharedPass<P, u32>),
    IdaStar(&'t mut SharedPass<P, P::Cost>),
    BranchAndBound(&'t mut SharedPass<P, P::Cost>),
}

/// One thread's part of some work on costs alone. It owns its input, since costs need not be `Sync`.
pub(crate) struct ShareOfCosts<C> {
    pub number: usize,
    pub input: Vec<C>,
    pub output: Vec<C>,
}

pub(crate) type WorkOnCosts<'w, C> =
    &'w (dyn Fn(&mut ShareOfCosts<C>, &mut Meter) -> Result<(), Stop> + Sync);
pub(crate) type HelpedWork<'w, A, S, C> = &'w mut dyn FnMut(&mut dyn Helpers<A, S, C>);

pub(crate) trait ParallelBackend<P: SearchProblem> {
    fn size(&self) -> usize;

    /// Goes on with a pass until it ends. It offers each better solution to the `monitor`.
    fn perform(
        &self,
        task: Task<'_, P>,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt>;

    /// Sets up IDA*, so that `solve` compiles it only in a program that asks for threads.
    fn idastar<'p>(
        &self,
        problem: &'p P,
        duplicates: DuplicateDetection,
        limits: &Limits,
    ) -> Run<'p, P>;

    /// Expands one layer of the table, and gives the size of the next.
    fn sweep(
        &self,
        table: &TwoBits,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<u64, Halt>;

    /// Does `work` on each of the `shares`.
    fn share_out(
        &self,
        shares: &mut [ShareOfCosts<P::Cost>],
        work: WorkOnCosts<'_, P::Cost>,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt>;

    /// Calls `work` once, with helpers that give successors.
    fn help(&self, problem: &P, work: HelpedWork<'_, P::Action, P::State, P::Cost>);

    /// The same with predecessors.
    fn help_backward(&self, problem: &P, work: HelpedWork<'_, (), P::State, P::Cost>);
}

/// Lends helpers to some work, as [`ParallelBackend::help`] does.
pub(crate) trait Help<A, S, C>: FnOnce(HelpedWork<'_, A, S, C>) {}

impl<A, S, C, F: FnOnce(HelpedWork<'_, A, S, C>)> Help<A, S, C> for F {}

pub(crate) fn forward_help<'t, P: SearchProblem>(
    threads: Option<&'t (dyn ParallelBackend<P> + 'static)>,
    problem: &'t P,
) -> Option<impl Help<P::Action, P::State, P::Cost> + use<'t, P>> {
    threads.map(|threads| move |work: HelpedWork<'_, _, _, _>| threads.help(problem, work))
}

pub(crate) fn backward_help<'t, P: SearchProblem>(
    threads: Option<&'t (dyn ParallelBackend<P> + 'static)>,
    problem: &'t P,
) -> Option<impl Help<(), P::State, P::Cost> + use<'t, P>> {
    threads.map(|threads| move |work: HelpedWork<'_, _, _, _>| threads.help_backward(problem, work))
}

/// Runs a search loop, with a lookahead if there is `help`.
#[inline(always)]
pub(crate) fn looking_ahead<'o, A, S: Clone, C: Cost, T>(
    help: Option<impl Help<A, S, C>>,
    tracker: &mut Tracker<'o, S>,
    mut run: impl FnMut(Option<&mut Lookahead<'_, A, S, C>>, &mut Tracker<'o, S>) -> T,
) -> T {
    let mut result = None;
    if cfg!(feature = "threads")
        && let Some(help) = help
    {
        help(&mut |helpers| {
            let mut ahead = Lookahead::new(helpers);
            result = Some(run(Some(&mut ahead), tracker));
            ahead.finish(&mut tracker.meter);
        });
    }
    result.unwrap_or_else(|| run(None, tracker))
}

/// Lets `work` run alone for a moment. Returns `None` if it needs longer.
pub(crate) fn head_start<S, T>(
    tracker: &mut Tracker<'_, S>,
    work: impl FnOnce(&mut Tracker<'_, S>) -> Result<T, Halt>,
) -> Option<Result<T, Halt>> {
    let (limit, end) =
        (tracker.meter.limits.time, tracker.meter.clock.elapsed_in_turn() + WORTH_SHARING);
    if limit.is_some_and(|limit| limit <= end) {
        return Some(work(tracker));
    }
    tracker.meter.replace_time_limit(Some(end));
    let result = work(tracker);
    tracker.meter.replace_time_limit(limit);
    (!matches!(result, Err(Halt::Stopped(Stop::TimeLimit(_))))).then_some(result)
}
