//! Running a strategy on a problem.

mod hints;
mod monitor;
mod parallel;
mod paused;
mod report;
mod report_pace;
mod shared_pass;
mod strategy;

use std::fmt;
use std::rc::Rc;

pub(crate) use hints::Hints;
pub use monitor::Monitor;
pub(crate) use parallel::{
    Help, ParallelBackend, ShareOfCosts, Task, backward_help, forward_help, head_start,
    looking_ahead,
};
#[cfg(feature = "threads")]
pub(crate) use parallel::{HelpedWork, WorkOnCosts};
pub use paused::Paused;
pub(crate) use paused::Turns;
pub use report::{Choice, Outcome, Proof, Report, ReportOf, RunResult};
pub(crate) use report_pace::ReportPace;
pub(crate) use shared_pass::{AtGoal, SharedPass};
pub use strategy::{Run, Strategy};

use crate::limits::{Meter, Observer, Tracker, limit_setters};
use crate::problem::if_present;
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
    limits: Limits,
    progress: Observer<'a, Stats>,
    expansion: Observer<'a, P::State>,
    keeps_perimeter: bool,
    improvement: Observer<'a, SolutionOf<P>>,
    keeps_closest: bool,
    pub(crate) parallel: Option<Rc<dyn ParallelBackend<P>>>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    /// A search of `problem` with no limits.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::default(),
            progress: None,
            expansion: None,
            keeps_perimeter: false,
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
    pub fn for_problem<Q: SearchProblem>(self, problem: &'a Q) -> Search<'a, Q> {
        let Self { limits, progress, keeps_perimeter, .. } = self;
        Search { limits, progress, keeps_perimeter, ..Search::new(problem) }
    }

    /// Sets each limit that `limits` has, and keeps the others.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits.adopt(limits);
        self
    }

    limit_setters!(limits);

    /// Calls `observer` as the search begins and about twenty times a second from then on.
    pub fn on_progress(mut self, observer: impl FnMut(&Stats) + 'a) -> Self {
        self.progress = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with every state that is expanded, in order.
    pub fn on_expand(mut self, observer: impl FnMut(&P::State) + 'a) -> Self {
        self.expansion = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with each better solution that a strategy finds before the best. Of
    /// solutions with over a thousand steps it may skip some, since each takes time to build.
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
        let (mut run, mut turns) = (self.begin_run(strategy)?, Turns::new(self.problem));
        turns.take(&mut self.monitor(), |monitor| run.resume(monitor))
    }

    /// Sets up a search for one solution, to be run in turns on the calling thread.
    ///
    /// # Errors
    /// If the strategy does not apply.
    pub fn begin(self, strategy: impl Strategy<P>) -> Result<Paused<'a, P>, Error> {
        // A short turn on threads would lose the work that is under way.
        Self { parallel: None, ..self }.set_up(strategy)
    }

    /// Uses a perimeter table as it is, so that the search changes nothing for later ones.
    pub(crate) fn keep_perimeter(mut self, keeps: bool) -> Self {
        self.keeps_perimeter = keeps;
        self
    }

    pub(crate) fn set_up(self, strategy: impl Strategy<P>) -> Result<Paused<'a, P>, Error> {
        Ok(Paused::new(self.problem, self.begin_run(strategy)?, self.monitor()))
    }

    /// Like `run`, for a strategy that applies to every problem and needs no set-up.
    #[inline(always)]
    pub(crate) fn run_unboxed(
        self,
        can_keep_closest: bool,
        work: impl FnOnce(&mut Monitor<'_, P>) -> RunResult<P>,
    ) -> Result<ReportOf<P>, Error> {
        self.bind_perimeter()?;
        self.check_closest(can_keep_closest)?;
        Turns::new(self.problem).take(&mut self.monitor(), work)
    }

    fn begin_run(&self, strategy: impl Strategy<P>) -> Result<Run<'a, P>, Error> {
        self.bind_perimeter()?;
        let run = strategy.begin(self.problem, &self.limits)?;
        run.check_cost_type()?;
        self.check_closest(run.can_keep_closest).map(|()| run)
    }

    fn bind_perimeter(&self) -> Result<(), Error> {
        let Some(table) = self.problem.perimeter() else { return Ok(()) };
        if_present(self.problem.backward(), |_| table.bind(self.problem))
            .ok_or_else(Error::needs_backward)?
    }

    fn check_closest(&self, can_keep_closest: bool) -> Result<(), Error> {
        if self.keeps_closest && !can_keep_closest { Err(Error::needs_closest()) } else { Ok(()) }
    }

    /// Runs work of your own under the limits and observers, for a search whose result is
    /// something other than a solution.
    pub fn monitored<T>(self, work: impl FnOnce(&'a P, &mut Monitor<'_, P>) -> T) -> T {
        let (problem, mut monitor) = (self.problem, self.monitor());
        monitor.tracker.meter.start_turn();
        work(problem, &mut monitor)
    }

    /// `None` with an observer of expansions, which must see them in one order.
    pub(crate) fn parallel(&self) -> Option<Rc<dyn ParallelBackend<P>>> {
        self.parallel.clone().filter(|_| self.expansion.is_none())
    }

    /// Whether it has neither a limit nor an observer.
    #[inline]
    pub(crate) fn is_unwatched(&self) -> bool {
        let is_unlimited = matches!(
            self.limits,
            Limits { time: None, nodes: None, depth: None, memory: None, cancel: None }
        );
        is_unlimited && self.progress.is_none() && self.expansion.is_none()
    }

    /// Starts the clock.
    #[inline(always)]
    pub(crate) fn into_tracker(self) -> (&'a P, Tracker<'a, P::State>) {
        let (problem, mut tracker) = (self.problem, self.monitor().tracker);
        tracker.meter.start_turn();
        (problem, tracker)
    }

    #[inline(always)]
    fn monitor(self) -> Monitor<'a, P> {
        let Self { limits, progress, expansion, improvement, mut parallel, keeps_closest, .. } =
            self;
        if expansion.is_some() || keeps_closest {
            parallel = None;
        }
        let mut monitor = Monitor {
            tracker: Tracker::observed(Meter::unstarted(limits), progress, expansion),
            parallel,
            best: None,
            bound: None,
            improvement,
            closest: keeps_closest.then(Vec::new),
            choice: None,
            hints: Hints::default(),
        };
        monitor.tracker.meter.keeps_perimeter = self.keeps_perimeter;
        monitor
    }
}

impl<P: SearchProblem> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}
