//! What a search can do on several threads. `threads/` implements it.
//!
//! `Search::threads` makes the back end where it knows that the problem is `Sync`. Behind this
//! trait, no other method or strategy needs that bound.
//!
//! Every search begins on the calling thread, so that one which is quick never pays for threads. A
//! depth-first search gets a [`head_start`]. A breadth-first one goes on alone until a layer is
//! large enough to share.

use super::report::RunResult;
use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::engine::depth_first::DuplicateDetection;
use crate::engine::two_bit::TwoBits;
use crate::limits::{Meter, Tracker, WORTH_SHARING};
use crate::problem::{Space, SuccessorOf};
use crate::storage::Id;
use crate::{Halt, SearchProblem, StateIndex, Stop};

/// Threads pay only if a successor takes this long, since it is still stored on the calling thread.
const SHARING_NANOS: u128 = 100;

/// The successors of some consecutive states.
pub(crate) struct Expansions<P: SearchProblem> {
    pub states: usize,
    pub successors: Vec<SuccessorOf<P>>,
    pub has_other_costs: bool,
    pub has_merged: bool,
    /// The memory that the successors take.
    pub bytes: usize,
}

/// Work that can be shared. Counting and exploring put their result into their argument.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read these"))]
pub(crate) enum Task<'t> {
    Backtracking(DuplicateDetection),
    IdaStar(DuplicateDetection),
    /// Counts the solutions.
    Count(&'t mut u64),
    /// Expands one layer of the table, and gives the size of the next.
    Sweep(&'t TwoBits, &'t mut u64),
}

/// One thread's part of some work on costs alone. It owns its input, since costs need not be `Sync`.
pub(crate) struct ShareOfCosts<C> {
    pub number: usize,
    pub input: Vec<C>,
    pub output: Vec<C>,
}

pub(crate) type WorkOnCosts<'w, C> =
    &'w (dyn Fn(&mut ShareOfCosts<C>, &mut Meter) -> Result<(), Stop> + Sync);

pub(crate) trait ParallelBackend<P: SearchProblem> {
    fn size(&self) -> usize;

    fn perform(
        &self,
        task: Task<'_>,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> RunResult<P>;

    /// Does `work` on each of the `shares`.
    fn share_out(
        &self,
        shares: &mut [ShareOfCosts<P::Cost>],
        work: WorkOnCosts<'_, P::Cost>,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt>;

    /// Expands at least one of `states`, which come with the id of the first. Only if it
    /// `prunes` does it drop dead ends and merge symmetric states.
    fn expand(
        &self,
        problem: &P,
        prunes: bool,
        states: (&[P::State], Id),
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<Vec<Expansions<P>>, Halt>;
}

/// Runs `search` to its first goal. The threads expand the layers that are worth it, on the `problem`
/// that `space` may be a view of. All successors are stored on the calling thread.
pub(crate) fn breadth_first_on_threads<P, Q>(
    search: &mut BreadthFirst<P::Action, P::State, P::Cost>,
    space: &Space<'_, Q, impl StateIndex<P::State>>,
    (threads, problem, prunes): (&dyn ParallelBackend<P>, &P, bool),
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Option<Id>, Halt>
where
    P: SearchProblem,
    Q: SearchProblem<Action = P::Action, State = P::State, Cost = P::Cost>,
{
    let (mut until, mut waiting) = (0, Vec::<Expansions<P>>::new().into_iter());
    let mut is_slow = false;
    loop {
        match search.run(space, &mut (), until, tracker)? {
            Event::Goal(id) => return Ok(Some(id)),
            Event::Exhausted => return Ok(None),
            Event::Paused => until = search.layer_end(),
        }
        let (layer, meter) = (&search.nodes.states[search.next..until], &tracker.meter);
        if waiting.len() == 0
            && layer.len() > 1
            && (is_slow || is_worth_sharing(layer.len(), meter))
        {
            is_slow = true;
            waiting =
                threads.expand(problem, prunes, (layer, search.next as Id), tracker)?.into_iter();
            tracker.meter.memory.charge(waiting.as_slice().iter().map(|part| part.bytes).sum());
        }
        if let Some(mut part) = waiting.next() {
            search.successors.batch.successors.append(&mut part.successors);
            search.successors.batch.has_other_costs |= part.has_other_costs;
            search.successors.has_merged |= part.has_merged;
            search.next += part.states;
            until = search.next;
            is_slow &= until < search.layer_end();
            tracker.meter.memory.release(part.bytes);
        }
    }
}

fn is_worth_sharing(states: usize, meter: &Meter) -> bool {
    meter.is_worth_sharing(states as u64)
        && meter.clock.elapsed().as_nanos() >= SHARING_NANOS * u128::from(meter.generated)
}

/// Lets `work` run alone for a moment, under the `meter` of its `owner`. Returns `None` if it needs
/// longer; it must then have freed its memory.
pub(crate) fn head_start<O, T>(
    owner: &mut O,
    meter: impl Fn(&mut O) -> &mut Meter,
    work: impl FnOnce(&mut O) -> Result<T, Halt>,
) -> Option<Result<T, Halt>> {
    let (limit, held) = (meter(owner).limits.time, meter(owner).memory.held());
    if limit.is_some_and(|limit| limit <= WORTH_SHARING) {
        return Some(work(owner));
    }
    meter(owner).replace_time_limit(Some(WORTH_SHARING));
    let result = work(owner);
    meter(owner).replace_time_limit(limit);
    if !matches!(result, Err(Halt::Stopped(Stop::TimeLimit(_)))) {
        return Some(result);
    }
    meter(owner).release_to(held);
    None
}
