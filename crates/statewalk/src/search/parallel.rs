//! What a search can do on several threads. `threads/` implements it.
//!
//! `Search::threads` makes the back end where it knows that the problem is `Sync`. Behind this
//! trait, no other method or strategy needs that bound.
//!
//! Every search begins on the calling thread, so that one which is quick never pays for threads. A
//! depth-first search gets a [`head_start`]. A breadth-first one goes on alone until a layer is
//! large enough to share.

use super::report::RunResult;
use crate::engine::breadth_first::BreadthFirst;
use crate::engine::depth_first::DuplicateDetection;
use crate::engine::two_bit::TwoBits;
use crate::limits::{Meter, Tracker, WORTH_SHARING};
use crate::{Halt, SearchProblem, Stop};

pub(crate) type Begun<P> = BreadthFirst<
    <P as SearchProblem>::Action,
    <P as SearchProblem>::State,
    <P as SearchProblem>::Cost,
>;

/// Work that can be shared. Counting and exploring put their result into their argument.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read these"))]
pub(crate) enum Task<'t, P: SearchProblem> {
    Backtracking(DuplicateDetection),
    IdaStar(DuplicateDetection),
    /// Goes on from a search that has yielded a layer.
    Bfs(&'t Begun<P>),
    /// Counts the solutions.
    Count(&'t mut u64),
    /// Like `Bfs`, and adds the size of each further whole layer.
    Explore(&'t Begun<P>, &'t mut Vec<u64>),
    /// Expands one layer of the table, and gives the size of the next.
    Sweep(&'t TwoBits, &'t mut u64),
}

pub(crate) trait ParallelBackend<P: SearchProblem> {
    fn size(&self) -> usize;

    fn perform(
        &self,
        task: Task<'_, P>,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> RunResult<P>;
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
