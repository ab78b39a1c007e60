//! Several strategies on one problem, side by side.

use std::fmt;
use std::time::Duration;

use crate::search::Bytes;
use crate::strategies::Builtin;
use crate::{
    CancelToken, Cost, Error, Guarantee, Limits, Outcome, Report, Search, SearchProblem, Solution,
    Stats, Strategy,
};

/// Quick runs are repeated until they have taken this long together.
const MEANINGFUL_TIME: Duration = Duration::from_millis(5);
const MAX_RUNS: usize = 200;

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
    pub(crate) team: Option<std::rc::Rc<dyn crate::search::Team<P>>>,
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
            team: None,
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

    /// Replaces all limits at once. Each strategy gets them afresh.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Stops each strategy after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops each strategy after expanding this many states.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.limits.nodes = Some(limit);
        self
    }

    /// Stops each strategy before it takes more than this many bytes.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Calls `observer` with the running strategy's name and work, about twenty times a second.
    pub fn on_progress(mut self, observer: impl Fn(&str, &Stats) + 'a) -> Self {
        self.progress = Some(Box::new(observer));
        self
    }

    /// Does without meaningful times.
    pub(crate) fn once(self) -> Self {
        Self { max_runs: 1, ..self }
    }

    /// Runs the strategies. One that fails or does not apply is a row that says why.
    pub fn run(&self) -> ComparisonTable<P::Action, P::State, P::Cost> {
        let trials = self.strategies.iter().map(|strategy| {
            let name = strategy.name();
            Trial::measure(name.clone(), &self.limits, self.max_runs, || {
                let mut search = Search::new(self.problem).limits(self.limits.clone());
                search.team.clone_from(&self.team);
                match &self.progress {
                    Some(observer) => search.on_progress(|stats| observer(&name, stats)),
                    None => search,
                }
                .run(strategy)
            })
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

/// One strategy's row in a comparison.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial<A, S, C> {
    /// The strategy's name.
    pub strategy: String,
    /// The first run's report, with the median time of all runs.
    pub result: Result<Report<A, S, C>, Error>,
    /// How often it ran. Runs too short to time are repeated.
    pub runs: usize,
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

    fn outcome(&self) -> Option<&Outcome<A, S, C>> {
        self.result.as_ref().ok().map(|report| &report.outcome)
    }

    fn plan(&self) -> Option<&Solution<A, S, C>> {
        let report = self.result.as_ref().ok()?;
        report.solution().or(report.best_so_far.as_ref())
    }
}

/// The rows of a comparison. It prints as a table.
#[derive(Debug)]
#[non_exhaustive]
pub struct ComparisonTable<A, S, C> {
    /// One row for each strategy, in the order added.
    pub trials: Vec<Trial<A, S, C>>,
}

/// One strategy's claim, refuted by another's plan. The problem or a strategy is wrong, most often
/// through a heuristic that overestimates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement(String);

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<A, S, C: Cost> ComparisonTable<A, S, C> {
    /// Every verdict or guarantee that another row's plan proves false.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let refuted = |claimant: &Trial<A, S, C>| {
            let claim = claimant.outcome()?;
            self.trials.iter().find_map(|witness| {
                let plan = witness.plan().filter(|plan| refutes(plan, claim))?;
                let (claimant, witness) = (&claimant.strategy, &witness.strategy);
                Some(Disagreement(format!(
                    "{claimant} says \"{claim}\", but {witness} found {plan}"
                )))
            })
        };
        self.trials.iter().filter_map(refuted).collect()
    }
}

fn refutes<A, S, C: Cost>(plan: &Solution<A, S, C>, claim: &Outcome<A, S, C>) -> bool {
    let claimed = match claim {
        Outcome::Solved(claimed) => claimed,
        Outcome::Unsolvable(_) => return true,
        Outcome::Stopped(_) => return false,
    };
    let beats = |cost: C| cost.is_clearly_below(claimed.cost(), plan.len() + claimed.len() + 8);
    match claimed.guarantee() {
        Guarantee::Cheapest => beats(plan.cost()),
        Guarantee::FewestSteps => plan.len() < claimed.len(),
        // Scaling rounds down, so the factor gets a hair more than it states.
        Guarantee::WithinFactor(factor) => plan.cost().scaled(factor + 1e-9).is_some_and(beats),
        Guarantee::Nothing => false,
    }
}

impl<A, S, C: Cost> Trial<A, S, C> {
    fn fields(&self, precision: Option<usize>) -> [String; 8] {
        let (name, dash) = (self.strategy.clone(), || "-".to_owned());
        let Report { outcome, stats, .. } = match &self.result {
            Ok(report) => report,
            Err(error) => {
                let verdict =
                    if matches!(error, Error::Needs(_)) { "not applicable" } else { "failed" };
                return [
                    name,
                    verdict.to_owned(),
                    dash(),
                    dash(),
                    dash(),
                    dash(),
                    dash(),
                    error.to_string(),
                ];
            }
        };
        let cost = self.plan().map_or_else(dash, |plan| match precision {
            Some(digits) => format!("{:.digits$?}", plan.cost()),
            None => format!("{:?}", plan.cost()),
        });
        let note = match outcome {
            Outcome::Solved(plan) => plan.guarantee().to_string(),
            Outcome::Unsolvable(proof) => proof.to_string(),
            Outcome::Stopped(stop) => stop.to_string(),
        };
        let (memory, time) =
            (Bytes(stats.peak_bytes as usize).to_string(), format!("{:.1?}", stats.elapsed));
        [
            name,
            outcome.status().to_owned(),
            cost,
            stats.expanded.to_string(),
            stats.generated.to_string(),
            memory,
            time,
            note,
        ]
    }
}

/// A precision, as in `{:.2}`, applies to the costs.
impl<A, S, C: Cost> fmt::Display for ComparisonTable<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = [
            "strategy",
            "verdict",
            "cost",
            "expanded",
            "generated",
            "memory",
            "time",
            "guarantee or reason",
        ];
        let mut rows = vec![header.map(String::from)];
        rows.extend(self.trials.iter().map(|trial| trial.fields(f.precision())));
        for row in &rows {
            for (column, field) in row[..7].iter().enumerate() {
                let width = rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
                if column < 2 {
                    write!(f, "{field:<width$}  ")
                } else {
                    write!(f, "{field:>width$}  ")
                }?;
            }
            writeln!(f, "{}", row[7])?;
        }
        self.disagreements().iter().try_for_each(|conflict| writeln!(f, "DISAGREEMENT: {conflict}"))
    }
}
