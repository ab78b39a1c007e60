//! Running a strategy on a problem.

mod budget;
mod clock;
mod guarantee;
mod limits;
mod meter;
mod monitor;
mod paused;
mod report;
mod solution;
mod strategy;
mod team;
mod watch;

use std::fmt;
use std::rc::Rc;

pub(crate) use budget::MemoryBudget;
pub use guarantee::Guarantee;
pub(crate) use limits::limit_setters;
pub use limits::{CancelToken, Limits};
pub(crate) use meter::Meter;
pub use monitor::Monitor;
pub use paused::Paused;
pub(crate) use report::Bytes;
pub use report::{Outcome, Proof, Report, ReportOf, Stats, Stop};
pub(crate) use solution::Retrace;
pub use solution::{Solution, SolutionOf};
pub(crate) use strategy::stop_of;
pub use strategy::{Halt, Run, RunResult, Strategy};
pub(crate) use team::Team;
pub(crate) use watch::{Observer, Watch};

use crate::{Error, SearchProblem};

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
    watch: Watch<'a, P::State>,
    improvement: Observer<'a, SolutionOf<P>>,
    pub(crate) team: Option<Rc<dyn Team<P>>>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    /// A search of `problem` with no limits.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, watch: Watch::new(Limits::default()), improvement: None, team: None }
    }

    /// The problem that is to be searched.
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    /// A search of another problem, with the same limits and progress observer, on one thread.
    pub fn for_problem<Q: SearchProblem>(mut self, problem: &'a Q) -> Search<'a, Q> {
        let mut search = Search::new(problem);
        self.watch.swap(&mut search.watch);
        search
    }

    /// Sets each limit that `limits` has, and keeps the others.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.watch.meter.limits.adopt(limits);
        self
    }

    limit_setters!(watch.meter.limits);

    /// Calls `observer` as the search begins and about twenty times a second from then on.
    pub fn on_progress(mut self, observer: impl FnMut(&Stats) + 'a) -> Self {
        self.watch.progress = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with every state that is expanded, in order.
    pub fn on_expand(mut self, observer: impl FnMut(&P::State) + 'a) -> Self {
        self.watch.expansion = Some(Box::new(observer));
        self
    }

    /// Calls `observer` with each better solution that a strategy finds on its way to the best.
    pub fn on_improvement(mut self, observer: impl FnMut(&SolutionOf<P>) + 'a) -> Self {
        self.improvement = Some(Box::new(observer));
        self
    }

    /// Searches for one solution.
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
        // Threads cannot take up their work again.
        Self { team: None, ..self }.set_up(strategy)
    }

    fn set_up(self, strategy: impl Strategy<P>) -> Result<Paused<'a, P>, Error> {
        let run = strategy.begin(self.problem, &self.watch.meter.limits)?;
        Ok(Paused::new(self.problem, run, self.monitor()))
    }

    /// Runs work of your own under the limits and observers, for a search whose result is
    /// something other than a solution.
    pub fn monitored<T>(mut self, work: impl FnOnce(&'a P, &mut Monitor<'_, P>) -> T) -> T {
        self.watch.meter.start_turn();
        work(self.problem, &mut self.monitor())
    }

    /// Tracing follows one order of expansions, so it does without the threads.
    pub(crate) fn team(&self) -> Option<Rc<dyn Team<P>>> {
        self.team.clone().filter(|_| self.watch.expansion.is_none())
    }

    /// Starts the clock.
    pub(crate) fn into_watch(mut self) -> (&'a P, Watch<'a, P::State>) {
        self.watch.meter.start_turn();
        (self.problem, self.watch)
    }

    fn monitor(self) -> Monitor<'a, P> {
        Monitor { team: self.team(), watch: self.watch, best: None, improvement: self.improvement }
    }
}

impl<P: SearchProblem> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.watch.meter.limits).finish_non_exhaustive()
    }
}
