//! Several strategies on one problem, side by side.

mod table;

use std::fmt;
use std::time::Duration;

pub use table::{ComparisonTable, Disagreement, Trial};

use crate::limits::limit_setters;
use crate::strategies::Builtin;
use crate::{CancelToken, Error, Limits, Outcome, Report, Search, SearchProblem, Stats, Strategy};

/// Quick runs are repeated until they have taken this long together.
const MEANINGFUL_TIME: Duration = Duration::from_millis(5);
const MAX_RUNS: usize = 200;
/// Replaying a longer solution may take far longer than finding it did.
const MAX_REPLAYED_STEPS: usize = 10_000;

type Progress<'a> = Box<dyn Fn(&str, &Stats) + 'a>;

/// Runs strategies in turn on one problem, each under the same limits.
///
/// ```
/// use statewalk::strategies::{Bfs, Dijkstra};
///
/// let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
/// let table = statewalk::Comparison::new(&line).with(Bfs).with(Dijkstra).run();
/// assert_eq!(table.trials.len(), 2);
/// assert!(table.disagreements().is_empty());
/// println!("{table}");
/// ```
#[must_use = "a comparison does nothing until it is run"]
pub struct Comparison<'a, P: SearchProblem> {
    problem: &'a P,
    limits: Limits,
    strategies: Vec<Box<dyn Strategy<P> + 'a>>,
    progress: Option<Progress<'a>>,
    max_runs: usize,
    max_replayed_steps: usize,
    pub(crate) parallel: Option<std::rc::Rc<dyn crate::search::ParallelBackend<P>>>,
}

impl<'a, P: SearchProblem> Comparison<'a, P> {
    /// A comparison with no strategies and no limits.
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            limits: Limits::default(),
            strategies: Vec::new(),
            progress: None,
            max_runs: MAX_RUNS,
            max_replayed_steps: MAX_REPLAYED_STEPS,
            parallel: None,
        }
    }

    /// Adds a strategy.
    pub fn with(mut self, strategy: impl Strategy<P> + 'a) -> Self {
        self.strategies.push(Box::new(strategy));
        self
    }

    /// Adds every built-in strategy. Set a time limit, since some may be hopeless on the problem.
    pub fn with_builtins(self) -> Self {
        Builtin::all().fold(self, Self::with)
    }

    /// Sets each limit that `limits` has, and keeps the others. Each strategy gets them afresh.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits.adopt(limits);
        self
    }

    limit_setters!(limits);

    /// Calls `observer` with the running strategy's name and work, about twenty times a second.
    pub fn on_progress(mut self, observer: impl Fn(&str, &Stats) + 'a) -> Self {
        self.progress = Some(Box::new(observer));
        self
    }

    /// Runs each strategy once, and replays solutions of any length.
    pub(crate) fn for_testing(self) -> Self {
        Self { max_runs: 1, max_replayed_steps: usize::MAX, ..self }
    }

    /// Runs the strategies. One that fails or does not apply is a row that says why. A solution of
    /// up to 10,000 steps is replayed, and fails its row if it breaks the rules.
    pub fn run(&self) -> ComparisonTable<P::Action, P::State, P::Cost> {
        let trials = self.strategies.iter().map(|strategy| {
            let name = strategy.name();
            let mut trial = Trial::measure(name.clone(), &self.limits, self.max_runs, || {
                let mut search = Search::new(self.problem).limits(self.limits.clone());
                search.parallel.clone_from(&self.parallel);
                match &self.progress {
                    Some(observer) => search.on_progress(|stats| observer(&name, stats)),
                    None => search,
                }
                .run(strategy)
            });
            let replayed = trial.solution().filter(|found| found.len() <= self.max_replayed_steps);
            if let Some(Err(error)) = replayed.map(|found| found.verify(self.problem)) {
                trial.result = Err(error);
            }
            trial
        });
        ComparisonTable { trials: trials.collect() }
    }
}

impl<P: SearchProblem> fmt::Debug for Comparison<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.strategies.iter().map(|strategy| strategy.name()).collect();
        f.debug_struct("Comparison").field("strategies", &names).finish_non_exhaustive()
    }
}

impl<A, S, C> Trial<A, S, C> {
    fn measure(
        strategy: String,
        limits: &Limits,
        max_runs: usize,
        search: impl Fn() -> Result<Report<A, S, C>, Error>,
    ) -> Self {
        let mut result = search();
        let mut times = Vec::new();
        if let Ok(Report { stats, outcome, .. }) = &mut result {
            times.push(stats.elapsed);
            while !matches!(outcome, Outcome::Stopped(_))
                && times.len() < max_runs
                && times.iter().sum::<Duration>() < MEANINGFUL_TIME
                && let Ok(again) = search()
                && !limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
            {
                times.push(again.stats.elapsed);
            }
            times.sort();
            stats.elapsed = times[(times.len() - 1) / 2];
        }
        Self { strategy, result, runs: times.len().max(1) }
    }
}
