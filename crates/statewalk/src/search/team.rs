//! What a search can do on several threads.
//!
//! `Search::threads` makes a team where it knows that the problem is `Sync`, so no other method or
//! strategy needs that bound.

use super::{Halt, RunResult, Watch};
use crate::engine::depth_first::Remember;
use crate::explore::TwoBits;
use crate::{Count, SearchProblem};

pub(crate) trait Team<P: SearchProblem> {
    #[cfg(feature = "threads")]
    fn size(&self) -> usize;

    fn backtrack(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        remember: Remember,
    ) -> RunResult<P>;

    fn idastar(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        remember: Remember,
    ) -> RunResult<P>;

    fn count(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        count: &mut Count,
    ) -> Result<(), Halt>;

    fn bfs(&self, problem: &P, watch: &mut Watch<'_, P::State>) -> RunResult<P>;

    fn explore(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        layers: &mut Vec<u64>,
    ) -> Result<(), Halt>;

    /// Expands one layer of `table`, and says how many states the next one has.
    fn sweep(
        &self,
        problem: &P,
        table: &TwoBits,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<u64, Halt>;
}
