//! Every plan, one at a time.

use std::fmt;

use super::{Halt, Monitor, Run, Search, SolutionOf, Stats};
use crate::SearchProblem;
use crate::engine::depth_first::{Remember, Steps, descent};

impl<'a, P: SearchProblem> Search<'a, P> {
    /// Every loop-free plan that ends at its first goal, found lazily by backtracking.
    ///
    /// ```
    /// // Up four stairs, one or two at a time.
    /// let stairs = statewalk::unit_problem(
    ///     0,
    ///     |&at, out| (1..=2).filter(|up| at + up <= 4).for_each(|up| out.step(up, at + up)),
    ///     |&at| at == 4,
    /// );
    /// let plans = statewalk::Search::new(&stairs).solutions().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(plans.len(), 5);
    /// assert_eq!(plans[4].actions(), [2, 2]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    pub fn solutions(self) -> Solutions<'a, P> {
        let (problem, monitor) = self.into_monitor();
        let mut paths =
            descent::<P, Steps>(problem, &monitor.watch.meter.limits, Remember::ExactPath);
        let run: Run<'a, P> = Box::new(move |monitor| {
            if paths.next_goal(&mut monitor.watch)? {
                return Ok(Some(paths.solution()?));
            }
            paths.omissions().conclude()
        });
        Solutions { run: problem.known_unsolvable().is_none().then_some(run), monitor }
    }
}

/// An iterator over plans. If a limit or an error leaves the list incomplete, the last item says
/// so.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: SearchProblem> {
    run: Option<Run<'a, P>>,
    monitor: Monitor<'a, P>,
}

impl<P: SearchProblem> Solutions<'_, P> {
    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.monitor.stats()
    }
}

impl<P: SearchProblem> Iterator for Solutions<'_, P> {
    type Item = Result<SolutionOf<P>, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.run.as_mut()?(&mut self.monitor).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.run = None;
        }
        item
    }
}

impl<P: SearchProblem> std::iter::FusedIterator for Solutions<'_, P> {}

impl<P: SearchProblem> fmt::Debug for Solutions<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
