//! Several strategies on one problem, side by side.

mod conclusion;
mod contestant;
mod recording;
mod score;
mod summary;
mod table;
mod text;

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use contestant::{AnyContestant, Contestant, Settings};
pub use recording::{Moment, Recording};
pub use score::Score;
pub use summary::{Quality, Standing, Summary};
pub use table::{ComparisonTable, Disagreement, Trial};

use crate::limits::limit_setters;
use crate::search::ParallelBackend;
use crate::strategies::Builtin;
use crate::{Limits, SearchProblem, Stats, Strategy};

/// Runs strategies in turn on one problem and its variants, each under the same limits. The table
/// that it gives opens with a conclusion. `statewalk-plugin` makes a web page or a CSV file of it.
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
    rows: Vec<Row<'a, P>>,
    settings: Settings<'a>,
    pub(crate) parallel: Option<Rc<dyn ParallelBackend<P>>>,
}

enum Row<'a, P: SearchProblem> {
    Own(Contestant<'a, P>),
    Variant(Box<dyn AnyContestant<P::Action, P::State, P::Cost> + 'a>),
}

impl<P: SearchProblem> Row<'_, P> {
    fn contestant(&self) -> &dyn AnyContestant<P::Action, P::State, P::Cost> {
        match self {
            Self::Own(contestant) => contestant,
            Self::Variant(contestant) => contestant.as_ref(),
        }
    }
}

impl<'a, P: SearchProblem> Comparison<'a, P> {
    /// A comparison with no strategies and no limits.
    pub fn new(problem: &'a P) -> Self {
        Self { problem, rows: Vec::new(), settings: Settings::default(), parallel: None }
    }

    #[doc(hidden)]
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    /// Adds a strategy.
    pub fn with(mut self, strategy: impl Strategy<P> + 'a) -> Self {
        self.rows.push(Row::Own(Contestant::new(None, self.problem, strategy)));
        self
    }

    /// Adds a strategy on a `variant` of the problem, such as one with another heuristic. It must
    /// have the same optimum, or the rows will [disagree](ComparisonTable::disagreements). A
    /// comparison with variants runs on one thread.
    ///
    /// ```
    /// use statewalk::{Comparison, SearchProblem, from_unit_successors, strategies::AStar};
    ///
    /// let field = || {
    ///     from_unit_successors((0_u32, 0_u32), |&(x, y)| [(x + 1, y), (x, y + 1)])
    ///         .with_goal(|&at| at == (30, 30))
    /// };
    /// let by_x = field().with_heuristic(|&(x, _)| x.abs_diff(30));
    /// let by_both = field().with_heuristic(|&(x, y)| x.abs_diff(30) + y.abs_diff(30));
    /// let table = Comparison::new(&by_x)
    ///     .with_variant("x alone", &by_x, AStar)
    ///     .with_variant("Manhattan", &by_both, AStar)
    ///     .run();
    /// assert_eq!(Vec::from_iter(table.trials.iter().flat_map(|trial| trial.start_estimate)), [30, 60]);
    /// assert!(table.trials[1].branching_factor() < table.trials[0].branching_factor());
    /// ```
    pub fn with_variant<Q>(
        mut self,
        name: impl Into<String>,
        variant: &'a Q,
        strategy: impl Strategy<Q> + 'a,
    ) -> Self
    where
        Q: SearchProblem<Action = P::Action, State = P::State, Cost = P::Cost>,
    {
        self.rows.push(Row::Variant(Box::new(Contestant::new(
            Some(name.into()),
            variant,
            strategy,
        ))));
        self
    }

    /// Adds every built-in strategy. Set a time limit, since some may be hopeless on the problem.
    pub fn with_builtins(self) -> Self {
        Builtin::all().fold(self, Self::with)
    }

    /// Sets each limit that `limits` has, and keeps the others. Each strategy gets them afresh.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.limits.adopt(limits);
        self
    }

    limit_setters!(settings.limits);

    /// Calls `observer` with the running strategy's name and work, about twenty times a second.
    pub fn on_progress(mut self, observer: impl Fn(&str, &Stats) + 'a) -> Self {
        self.settings.progress = Some(Box::new(observer));
        self
    }

    /// Runs each strategy once, and replays solutions of any length.
    pub(crate) fn for_testing(mut self) -> Self {
        self.settings.is_test = true;
        self
    }

    /// Runs the strategies. One that fails or does not apply is a row that says why. A solution of
    /// up to 10,000 steps is replayed, and fails its row if it breaks the rules.
    ///
    /// A [`Perimeter`](crate::Perimeter) is first deepened by an untimed search and then left as it
    /// is, so that every row has the same heuristic.
    pub fn run(&self) -> ComparisonTable<P::Action, P::State, P::Cost> {
        let has_variants = self.rows.iter().any(|row| matches!(row, Row::Variant(_)));
        let mut tables = Vec::new();
        let contestants = self.rows.iter().map(Row::contestant);
        let prepared =
            Vec::from_iter(contestants.map(|one| one.prepare(&self.settings, &mut tables)));
        let trials = self.rows.iter().zip(prepared).map(|(row, preparation)| {
            let mut trial = match row {
                Row::Own(own) if !has_variants => own.measure_on(&self.settings, &self.parallel),
                _ => row.contestant().measure(&self.settings),
            };
            trial.set_up += preparation;
            trial
        });
        ComparisonTable { trials: trials.collect() }
    }

    /// Runs row `number` again, on one thread. It shows `observer` the states that it expands, up to
    /// the number and the time in `most`.
    #[doc(hidden)]
    pub fn record(
        &self,
        number: usize,
        most: (u64, Option<Duration>),
        observer: &mut dyn FnMut(&P::State),
    ) -> Recording<P::Cost> {
        self.rows[number].contestant().record(&self.settings, most, observer)
    }

    /// What each row may spend.
    #[doc(hidden)]
    pub fn row_limits(&self) -> &Limits {
        &self.settings.limits
    }
}

impl<P: SearchProblem> fmt::Debug for Comparison<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.rows.iter().map(|row| row.contestant().name()).collect();
        f.debug_struct("Comparison").field("strategies", &names).finish_non_exhaustive()
    }
}
