//! Running a strategy on a problem.

mod monitor;
mod parallel;
mod paused;
mod report;
mod strategy;

use std::fmt;
use std::rc::Rc;

pub use monitor::Monitor;
#[cfg(feature = "threads")]
pub(crate) use parallel::Expansions;
pub(crate) use parallel::{ParallelBackend, Task, breadth_first_on_threads, head_start};
pub use paused::Paused;
pub(crate) use paused::Turns;
pub use report::{Choice, Outcome, Proof, Report, ReportOf, RunResult};
pub use strategy::{Run, Strategy};

use crate::limits::{Meter, Observer, Tracker, limit_setters};
use crate::{Error, Limits, SearchProblem, SolutionOf, Stats};

/// A problem with the limits and observers under which to search it.
///
/// ```
/// use statewalk::{Outcome, Search, Stop, strategies::Bfs, unit_problem};
///
/// let endless = unit_problem(0_u64, |&n, out| out.step((), n + 1), |_| false);
/// let report = Search::new(&endless).node_limit(1000).run(Bfs)?;
/// assert!(matches!(report.outcome, Outcome::Stopped(Stop::NodeLimit(1000))));
/// assert_eq!(report.stats.expanded, 1000);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, P: SearchProblem> {
    problem: &'a P,
    tracker: Tracker<'a, P::State>,
    improvement: Observer<'a, SolutionOf<P>>,
    keeps_closest: bool,
    pub(crate) parallel: Option<Rc<dyn ParallelBackend<P>>>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    /// A search of `problem` with no limits.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            tracker: Tracker::new(Meter::idle()),
            improvement: None,
            keeps_closest: false,
            parallel: None,
        }
    }

    /// The problem that is to be searched.
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    /// A search of another problem, with the same limits and progress observer, on one thread.
    pub fn for_problem<Q: SearchProblem>(mut self, problem: &'a Q) -> Search<'a, Q> {
        let mut search = Search::new(problem);
        self.tracker.swap(&mut search.tracker);
        search
    }

    /// Sets each limit that `limits` has, and keeps the others.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.tracker.meter.limits.adopt(limits);
        self
    }

    limit_setters!(tracker.meter.limits);

    /// Calls `observer` as the search begins and about twenty times a second from then on.
    pub fn on_progress(mut self, observer: impl FnMut(&Stats) + 'a) -> Self {
        self.tracker.progress.observer = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with every state that is expanded, in order.
    pub fn on_expand(mut self, observer: impl FnMut(&P::State) + 'a) -> Self {
        self.tracker.expansion = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with each better solution that a strategy finds before the best.
    pub fn on_improvement(mut self, observer: impl FnMut(&SolutionOf<P>) + 'a) -> Self {
        self.improvement = Some(Box::new(observer));
        self
    }

    /// Makes [`run`](Self::run) and [`begin`](Self::begin) keep the path to the state with the
    /// lowest heuristic, for [`Report::closest_approach`]. The search then runs on one thread, and
    /// also if the problem is [known to be unsolvable](SearchProblem::known_unsolvable).
    ///
    /// It needs `Auto`, `Bfs` or a best-first strategy: `Dijkstra`, `AStar`, `WeightedAStar`,
    /// `AnytimeAStar`, `Greedy` or `Beam`.
    pub fn keep_closest(self) -> Self {
        Self { keeps_closest: true, ..self }
    }

    /// Searches for one solution by `strategy`. [`solve`](Self::solve) picks one for you.
    ///
    /// # Errors
    /// If the problem misbehaves, a cost overflows, or the strategy does not apply.
    pub fn run(self, strategy: impl Strategy<P>) -> Result<ReportOf<P>, Error> {
        self.set_up(strategy)?.resume()
    }

    /// Sets up a search for one solution, to be run in turns on the calling thread.
    ///
    /// # Errors
    /// If the strategy does not apply.
    pub fn begin(self, strategy: impl Strategy<P>) -> Result<Paused<'a, P>, Error> {
        // A search on threads cannot be resumed.
        Self { parallel: None, ..self }.set_up(strategy)
    }

    /// Uses a perimeter table as it is, so that the search changes nothing for later ones.
    pub(crate) fn keep_perimeter(mut self, keeps: bool) -> Self {
        self.tracker.meter.keeps_perimeter = keeps;
        self
    }

    pub(crate) fn set_up(self, strategy: impl Strategy<P>) -> Result<Paused<'a, P>, Error> {
        self.problem.perimeter().map_or(Ok(()), |table| table.bind(self.problem))?;
        let run = strategy.begin(self.problem, &self.tracker.meter.limits)?;
        run.check_cost_type()?;
        if self.keeps_closest && !run.can_keep_closest {
            return Err(Error::needs_closest());
        }
        Ok(Paused::new(self.problem, run, self.monitor()))
    }

    /// Runs work of your own under the limits and observers, for a search whose result is
    /// something other than a solution.
    pub fn monitored<T>(mut self, work: impl FnOnce(&'a P, &mut Monitor<'_, P>) -> T) -> T {
        self.tracker.meter.start_turn();
        work(self.problem, &mut self.monitor())
    }

    /// `None` with an observer of expansions, which must see them in one order.
    pub(crate) fn parallel(&self) -> Option<Rc<dyn ParallelBackend<P>>> {
        self.parallel.clone().filter(|_| self.tracker.expansion.is_none())
    }

    /// Starts the clock.
    pub(crate) fn into_tracker(mut self) -> (&'a P, Tracker<'a, P::State>) {
        self.tracker.meter.start_turn();
        (self.problem, self.tracker)
    }

    fn monitor(self) -> Monitor<'a, P> {
        Monitor {
            parallel: self.parallel().filter(|_| !self.keeps_closest),
            closest: self.keeps_closest.then(Vec::new),
            improvement: self.improvement,
            ..Monitor::with_tracker(self.tracker)
        }
    }
}

impl<P: SearchProblem> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.tracker.meter.limits).finish_non_exhaustive()
    }
}
