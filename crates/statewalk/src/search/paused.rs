//! A search that runs in turns.

use std::fmt;

use super::{Monitor, Outcome, Proof, Report, ReportOf, Run, RunResult};
use crate::limits::Meter;
use crate::{Error, Halt, Limits, SearchProblem, Stop};

/// A search between its turns, made by [`Search::begin`](super::Search::begin).
///
/// Each turn gets the time and node limits afresh and goes on where the last one stopped. The
/// result is that of one uninterrupted run. A strategy from another crate says if it goes back.
/// However short the time limit, every turn after the first gets further.
///
/// It borrows the problem and stays on the thread that began it, since a problem's capabilities
/// and the observers need not be `Send`. A [`DetachedSearch`](crate::DetachedSearch) does neither.
///
/// ```
/// use statewalk::{Outcome, Search, strategies::AStar, unit_problem};
///
/// let line = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 250);
/// let mut search = Search::new(&line).node_limit(100).begin(AStar)?;
/// let mut frames = 1;
/// while matches!(search.resume()?.outcome, Outcome::Stopped(stop) if stop.is_resumable()) {
///     frames += 1;
/// }
/// assert_eq!(frames, 3);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[must_use = "a search does nothing until it is resumed"]
pub struct Paused<'a, P: SearchProblem> {
    turns: Turns,
    run: Run<'a, P>,
    monitor: Monitor<'a, P>,
}

impl<'a, P: SearchProblem> Paused<'a, P> {
    pub(super) fn new(problem: &'a P, run: Run<'a, P>, mut monitor: Monitor<'a, P>) -> Self {
        monitor.tracker.meter.has_turns = true;
        Self { turns: Turns::new(problem), run, monitor }
    }

    /// Replaces the limits for the turns to come. The depth limit stays as it was.
    pub fn set_limits(&mut self, limits: Limits) {
        let current = &mut self.monitor.tracker.meter.limits;
        *current = Limits { depth: current.depth, ..limits };
    }

    pub(crate) fn meter(&mut self) -> &mut Meter {
        &mut self.monitor.tracker.meter
    }

    /// Runs one turn. The statistics cover all turns so far.
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows, [`Error::ProblemChanged`] if the path found
    /// is no longer there, and [`Error::Ended`] after a turn that was not stopped. Only on a
    /// [`try_problem`](crate::try_problem) can a search go on after an error.
    pub fn resume(&mut self) -> Result<ReportOf<P>, Error> {
        let report = self.turns.take(&mut self.monitor, |monitor| self.run.resume(monitor));
        if let Ok(Report { best_so_far: Some(best), .. }) = &report {
            self.monitor.best = Some(best.clone());
        }
        if P::IS_COSTLY && self.run.can_retry && matches!(report, Err(Error::Successors(_))) {
            self.turns.has_ended = false;
            self.meter().end_turn();
        }
        report
    }
}

/// Makes a report of each turn, and knows when there are no more.
pub(crate) struct Turns {
    known_unsolvable: Option<String>,
    has_ended: bool,
}

impl Turns {
    pub fn new(problem: &impl SearchProblem) -> Self {
        Self { known_unsolvable: problem.known_unsolvable(), has_ended: false }
    }

    /// The best solution so far moves from the `monitor` into the report.
    pub fn take<P: SearchProblem>(
        &mut self,
        monitor: &mut Monitor<'_, P>,
        work: impl FnOnce(&mut Monitor<'_, P>) -> RunResult<P>,
    ) -> Result<ReportOf<P>, Error> {
        if std::mem::replace(&mut self.has_ended, true) {
            return Err(Error::Ended);
        }
        monitor.tracker.meter.start_turn();
        let is_needless = self.known_unsolvable.is_some() && monitor.closest.is_none();
        let outcome = match if is_needless { Ok(None) } else { work(monitor) } {
            Ok(Some(solution)) => match monitor.limits().depth {
                Some(limit) if solution.len() > limit => Outcome::Stopped(Stop::DepthLimit(limit)),
                _ => Outcome::Solved(solution),
            },
            Ok(None) => Outcome::Unsolvable(
                self.known_unsolvable.take().map_or(Proof::Exhausted, Proof::Known),
            ),
            Err(Halt::Stopped(stop)) => Outcome::Stopped(stop),
            Err(Halt::Failed(error)) => return Err(error),
        };
        self.has_ended = !matches!(outcome, Outcome::Stopped(_));
        let best_so_far = if self.has_ended { None } else { monitor.best.take() };
        // A bound beyond a real solution comes from rounding, or from a heuristic that is wrong.
        let capped = |bound| match &best_so_far {
            Some(best) if best.cost() < bound => best.cost(),
            _ => bound,
        };
        let best_bound = if self.has_ended { None } else { monitor.bound.map(capped) };
        let mut closest = monitor.closest.as_mut().map(std::mem::take);
        if let (Some(states), Outcome::Solved(_)) = (&mut closest, &outcome) {
            states.clear();
        }
        Ok(Report {
            outcome,
            best_so_far,
            best_bound,
            stats: monitor.tracker.meter.end_turn(),
            choice: monitor.choice,
            closest,
        })
    }
}

impl<P: SearchProblem> fmt::Debug for Paused<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paused").field("has_ended", &self.turns.has_ended).finish_non_exhaustive()
    }
}
