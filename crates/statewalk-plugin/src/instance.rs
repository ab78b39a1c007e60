//! A puzzle behind a `dyn`, so that the commands are compiled once for all puzzles.

use std::fmt;

use serde_json::Value;
use statewalk::strategies::Builtin;
use statewalk::{
    Comparison, Error, Guarantee, Limits, Outcome, ReportOf, Search, SolutionOf, Strategy,
};
use statewalk_baselines::Baseline;

use crate::commands::Job;
use crate::report::{Answer, Plan, Status};
use crate::{Picture, Puzzle};

/// One problem to run a command on, such as one board or one start square.
pub struct Instance {
    pub(crate) name: String,
    pub(crate) runner: Box<dyn Runner>,
    /// The cheapest cost that the input states, and by how much it may be off.
    pub(crate) stated: Option<(f64, f64)>,
}

impl Instance {
    /// `puzzle`, which the output calls `name`.
    pub fn new(name: impl ToString, puzzle: impl Puzzle) -> Self {
        Self { name: name.to_string(), runner: Box::new(puzzle), stated: None }
    }

    /// The same instance, whose input states its cheapest `cost`. `solve` says so if an exact
    /// strategy's answer differs by more than `tolerance`.
    #[must_use]
    pub fn stating(self, cost: f64, tolerance: f64) -> Self {
        Self { stated: Some((cost, tolerance)), ..self }
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.name).finish()
    }
}

pub(crate) trait Runner: Send + Sync {
    fn default_strategy(&self, limits: &Limits) -> &str;

    /// The puzzle's own strategies, the built-in ones, then the baselines.
    fn strategy_names(&self) -> Vec<String>;

    fn check_strategy(&self, name: &str) -> Result<(), Error>;

    fn solve(&self, strategy: &str, job: &Job<'_>) -> Answer<'_>;

    /// A row for each strategy, and their disagreements.
    fn compare(&self, strategies: &[String], job: &Job<'_>) -> (Vec<Answer<'_>>, Vec<String>);
}

impl<P: Puzzle> Runner for P {
    fn default_strategy(&self, limits: &Limits) -> &str {
        Puzzle::default_strategy(self, limits)
    }

    fn strategy_names(&self) -> Vec<String> {
        all_strategies::<P>().map(|strategy| strategy.name()).collect()
    }

    fn check_strategy(&self, name: &str) -> Result<(), Error> {
        strategy_named::<P>(name).map(drop)
    }

    fn solve(&self, strategy: &str, job: &Job<'_>) -> Answer<'_> {
        let result =
            strategy_named(strategy).and_then(|chosen| search(self, strategy, job).run(chosen));
        answer(self, strategy.to_owned(), result)
    }

    fn compare(&self, strategies: &[String], job: &Job<'_>) -> (Vec<Answer<'_>>, Vec<String>) {
        let mut comparison = Comparison::new(self).limits(job.limits.clone());
        if let Some(progress) = job.progress {
            comparison =
                comparison.on_progress(|name, stats| progress.show(job.instance, name, stats));
        }
        let chosen = strategies.iter().flat_map(|name| strategy_named::<P>(name));
        let table = chosen.fold(comparison, Comparison::with).run();
        let disagreements = table.disagreements().iter().map(ToString::to_string).collect();
        let rows = table.trials.into_iter().map(|trial| answer(self, trial.strategy, trial.result));
        (rows.collect(), disagreements)
    }
}

fn all_strategies<P: Puzzle>() -> impl Iterator<Item = Box<dyn Strategy<P>>> {
    let builtin = Builtin::all().map(|strategy| Box::new(strategy) as _);
    let baselines = Baseline::all().map(|strategy| Box::new(strategy) as _);
    P::strategies().into_iter().chain(builtin).chain(baselines)
}

fn strategy_named<P: Puzzle>(name: &str) -> Result<Box<dyn Strategy<P>>, Error> {
    match all_strategies::<P>().find(|strategy| strategy.name() == name) {
        Some(strategy) => Ok(strategy),
        None => Ok(Box::new(name.parse::<Builtin>()?)),
    }
}

fn search<'a, P: Puzzle>(puzzle: &'a P, work: &'a str, job: &'a Job<'_>) -> Search<'a, P> {
    let search = Search::new(puzzle).limits(job.limits.clone());
    match job.progress {
        Some(progress) => search.on_progress(move |stats| progress.show(job.instance, work, stats)),
        None => search,
    }
}

fn answer<P: Puzzle>(
    puzzle: &P,
    strategy: String,
    result: Result<ReportOf<P>, Error>,
) -> Answer<'_> {
    let report = match result {
        Ok(report) => report,
        Err(error) => return Answer::failure(strategy, &error),
    };
    let (status, reason, plan) = match report.outcome {
        Outcome::Solved(plan) => (Status::Solved, None, Some(plan)),
        Outcome::Unsolvable(proof) => (Status::Unsolvable, Some(proof.to_string()), None),
        Outcome::Stopped(stop) => (Status::Stopped, Some(stop.to_string()), report.best_so_far),
        other => (Status::Stopped, Some(other.to_string()), None),
    };
    let plan = plan.map(|solution| Box::new(Found { puzzle, solution }) as _);
    Answer { strategy, status, reason, plan, stats: report.stats }
}

struct Found<'p, P: Puzzle> {
    puzzle: &'p P,
    solution: SolutionOf<P>,
}

impl<P: Puzzle> Plan for Found<'_, P> {
    fn steps(&self) -> usize {
        self.solution.len()
    }

    fn cost(&self) -> Value {
        self.puzzle.show_cost(self.solution.cost())
    }

    fn guarantee(&self) -> Guarantee {
        self.solution.guarantee()
    }

    fn overestimated_at(&self) -> Option<usize> {
        self.solution.overestimated_at()
    }

    fn moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.puzzle.show_moves(&self.solution))
    }

    fn path(&self) -> Box<dyn Iterator<Item = Value> + '_> {
        Box::new(self.puzzle.show_path(&self.solution))
    }

    fn picture(&self) -> Option<Picture> {
        self.puzzle.draw_plan(&self.solution)
    }

    fn frames(&self) -> Box<dyn Iterator<Item = Picture> + '_> {
        Box::new(self.puzzle.draw_path(&self.solution))
    }
}
