//! Every loop-free path to a goal, by backtracking.

use crate::engine::depth_first::DuplicateDetection::ExactCycles;
use crate::engine::depth_first::{Cursor, DepthFirst, Event, StateCursor, Steps, walker_cursor};
use crate::limits::Tracker;
use crate::{Halt, Limits, RunResult, SearchProblem};

pub(crate) trait AllPaths<P: SearchProblem> {
    /// `None` once there are no more.
    fn next_solution(&mut self, tracker: &mut Tracker<'_, P::State>) -> RunResult<P>;

    /// Adds the paths to `count`, until that is `most`.
    fn count(
        &mut self,
        most: u64,
        count: &mut u64,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt>;
}

pub(crate) fn all_paths<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
) -> Box<dyn AllPaths<P> + 'p> {
    let walking = |cursor| Box::new(DepthFirst::new(problem, cursor, ExactCycles, limits)) as _;
    Cursor::if_present(walker_cursor(problem), walking).unwrap_or_else(|| {
        Box::new(DepthFirst::new(problem, StateCursor::new(problem), ExactCycles, limits))
            as Box<dyn AllPaths<P>>
    })
}

/// Counts up to `most` paths on the calling thread.
pub(super) fn count_alone<P: SearchProblem>(
    problem: &P,
    most: u64,
    count: &mut u64,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<(), Halt> {
    all_paths(problem, &tracker.meter.limits).count(most, count, tracker)
}

impl<P: SearchProblem, K: Cursor<P>> AllPaths<P> for DepthFirst<'_, P, Steps, K> {
    fn next_solution(&mut self, tracker: &mut Tracker<'_, P::State>) -> RunResult<P> {
        match self.resume(tracker)? {
            Event::Goal => Ok(Some(self.solution()?)),
            _ => self.threshold.cutoffs.conclude(),
        }
    }

    fn count(
        &mut self,
        most: u64,
        count: &mut u64,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        while *count < most {
            if self.resume_counting(most - *count - 1, count, tracker)? != Event::Goal {
                return self.threshold.cutoffs.conclude::<()>().map(drop);
            }
            *count += 1;
        }
        Ok(())
    }
}
