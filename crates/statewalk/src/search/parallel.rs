//! What a search can do on several threads. `threads/` implements it.
//!
//! `Search::threads` makes the back end where it knows that the problem is `Sync`. Behind this
//! trait, no other method or strategy needs that bound.

use super::report::RunResult;
use crate::SearchProblem;
use crate::engine::depth_first::DuplicateDetection;
use crate::engine::two_bit::TwoBits;
use crate::limits::Tracker;

/// Work that can be shared. Those that find no solution put their result into their argument.
#[cfg_attr(not(feature = "threads"), expect(dead_code, reason = "only the threads read these"))]
pub(crate) enum Task<'t> {
    Backtracking(DuplicateDetection),
    IdaStar(DuplicateDetection),
    Bfs,
    /// Counts the solutions.
    Count(&'t mut u64),
    /// Gives the size of each whole layer.
    Explore(&'t mut Vec<u64>),
    /// Expands one layer of the table, and gives the size of the next.
    Sweep(&'t TwoBits, &'t mut u64),
}

pub(crate) trait ParallelBackend<P: SearchProblem> {
    #[cfg(feature = "threads")]
    fn size(&self) -> usize;

    fn perform(
        &self,
        task: Task<'_>,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> RunResult<P>;
}
