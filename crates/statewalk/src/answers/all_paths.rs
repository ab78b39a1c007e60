//! Every loop-free path to a goal, by backtracking.

use crate::engine::depth_first::DuplicateDetection::ExactCycles;
use crate::engine::depth_first::{Cursor, DepthFirst, Event, StateCursor, Steps, walker_cursor};
use crate::limits::Tracker;
use crate::{Halt, Limits, SearchProblem, SolutionOf};

/// Each call goes on to the next goal, and returns false once there is none. It builds the solution
/// only if it is given a place for it.
type NextPath<'p, P> = Box<
    dyn FnMut(
            &mut Tracker<'_, <P as SearchProblem>::State>,
            Option<&mut Option<SolutionOf<P>>>,
        ) -> Result<bool, Halt>
        + 'p,
>;

pub(super) fn all_paths<'p, P: SearchProblem>(problem: &'p P, limits: &Limits) -> NextPath<'p, P> {
    let walking = |cursor| paths(DepthFirst::new(problem, cursor, ExactCycles, limits));
    Cursor::if_present(walker_cursor(problem), walking).unwrap_or_else(|| {
        paths(DepthFirst::new(problem, StateCursor::new(problem), ExactCycles, limits))
    })
}

fn paths<'p, P: SearchProblem>(
    mut search: DepthFirst<'p, P, Steps, impl Cursor<P> + 'p>,
) -> NextPath<'p, P> {
    Box::new(move |tracker, solution| {
        if search.resume(tracker)? != Event::Goal {
            return search.threshold.cutoffs.conclude::<()>().map(|_| false);
        }
        if let Some(solution) = solution {
            *solution = Some(search.solution()?);
        }
        Ok(true)
    })
}
