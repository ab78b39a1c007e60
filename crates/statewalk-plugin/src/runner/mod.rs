//! A type-erased puzzle, so that the commands are compiled once and not for each puzzle.

mod answers;
mod dot;
mod expansions;
mod strategies;

use std::io::{self, Write};

use serde_json::Value;
use statewalk::{
    Checkup, Comparison, Cost, Counted, Error, Estimate, Exploration, Fault, Limits, Search, Stats,
    Stop,
};

use answers::{answer, listed};
use dot::LabelledGraph;
pub(crate) use expansions::{Expansion, MAX_EXPANSIONS};
use strategies::{all_strategies, strategy_named};

use crate::draw::PictureBudget;
use crate::escape::printable;
use crate::job::{Ending, Forecast, Job, PROBES, Probe};
use crate::report::{Answer, Row, Status, Trace, TraceBudget, plain};
use crate::{Picture, Puzzle};

/// The storage back end in which an exploration keeps its states.
pub(crate) enum StorageBackend {
    Memory,
    /// In memory, with symmetric states as one.
    Classes,
    Disk(std::path::PathBuf),
}

/// Writes the contents of a file when called.
pub(crate) type Writer<'w> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + 'w>;

/// A [`Checkup`] whose states and actions the puzzle has formatted.
pub(crate) struct CheckReport {
    /// For each finding: its kind, its message, and the moves and states of the path to it.
    pub findings: Vec<(Fault, String, Vec<String>, Vec<Value>)>,
    pub states: u64,
    pub stop: Option<Stop>,
    pub stats: Stats,
}

/// A [`statewalk::Difficulty`] that the puzzle has formatted.
#[derive(serde::Serialize)]
pub(crate) struct DifficultyReport {
    /// A hardest start, in a form that `solve` reads.
    pub hardest: Option<String>,
    pub cost: Option<Value>,
    pub per_cost: Vec<(Value, u64)>,
    pub states: u64,
    pub unsolvable: u64,
    #[serde(skip)]
    pub ending: Ending,
}

/// The result of several strategies on one instance.
#[derive(Default)]
pub(crate) struct Compared<'p> {
    pub rows: Vec<Row>,
    /// One for each row.
    pub answers: Vec<Answer<'p>>,
    pub disagreements: Vec<String>,
}

pub(crate) trait Runner: Send + Sync {
    fn default_strategy(&self, limits: &Limits) -> String;

    /// The puzzle's own strategies, the built-in ones, then the baselines.
    fn strategy_names(&self) -> Vec<String>;

    fn check_strategy(&self, name: &str) -> Result<(), Error>;

    fn solve(&self, strategy: &str, job: &Job<'_>) -> Answer<'_>;

    /// Passes up to `count` solutions to `take`, cheapest first. If the search stops, fails or
    /// finds no solution at all, a last answer says so.
    fn best<'p>(&'p self, count: usize, job: &Job<'_>, take: &mut dyn FnMut(Answer<'p>));

    fn compare(&self, strategies: &[String], job: &Job<'_>) -> Compared<'_>;

    /// Runs `strategy` once more, and watches it. `None` if there is no such strategy.
    fn trace(&self, strategy: &str, limits: &Limits, budget: TraceBudget) -> Option<Trace>;

    /// Runs the start of `strategy` once more, and lists what it expands.
    fn expansions(&self, strategy: &str, limits: &Limits) -> Vec<Expansion>;

    fn draw_start(&self, budget: PictureBudget) -> Option<Picture>;

    fn count(&self, only_cheapest: bool, job: &Job<'_>) -> Result<Counted, Error>;

    fn estimate(&self, job: &Job<'_>) -> Result<Estimate, Error>;

    fn explore(&self, storage: &StorageBackend, job: &Job<'_>) -> Result<Exploration, Error>;

    /// Explores in memory, and also returns a writer of the state space in the DOT language.
    fn explore_graph(&self, job: &Job<'_>) -> Result<(Exploration, Writer<'_>), Error>;

    fn difficulty(&self, job: &Job<'_>) -> Result<DifficultyReport, Error>;

    fn check(&self, job: &Job<'_>) -> Result<CheckReport, Error>;
}

impl<P: Puzzle> Runner for P {
    fn default_strategy(&self, limits: &Limits) -> String {
        Puzzle::default_strategy(self, limits)
    }

    fn strategy_names(&self) -> Vec<String> {
        all_strategies::<P>().map(|strategy| strategy.name()).collect()
    }

    fn check_strategy(&self, name: &str) -> Result<(), Error> {
        strategy_named::<P>(name).map(drop)
    }

    fn solve(&self, strategy: &str, job: &Job<'_>) -> Answer<'_> {
        let probe = |limits, probes| Search::new(self).limits(limits).estimate(probes).ok();
        let backtracks = strategy.split(':').next() == Some("backtracking");
        let search = forecasting(self, strategy, job, backtracks.then_some(&probe)).on_improvement(
            |solution| {
                let message = format!(
                    "{}: found {} {}, {}",
                    job.instance,
                    if P::Cost::LEAST.is_some() { "reward" } else { "cost" },
                    plain(&self.show_cost(solution.cost())),
                    solution.guarantee()
                );
                job.tell(&printable(&message));
            },
        );
        let result = strategy_named(strategy).and_then(|chosen| {
            #[cfg(feature = "cluster")]
            if let Some(cluster) = job.cluster {
                return cluster.run(search, strategies::builtin_named::<P>(strategy)?);
            }
            if !job.may_leak || job.threads > 1 {
                return search.run(chosen);
            }
            let mut search = search.begin(chosen)?;
            let report = search.resume();
            std::mem::forget(search);
            report
        });
        let mut answer = answer(self, strategy.to_owned(), result, job);
        if self.should_be_unique() && answer.status == Status::Solved {
            let counted =
                forecasting(self, "a second solution", job, Some(&probe)).count_up_to(2).ok();
            answer.unique = Some(
                counted.filter(|counted| counted.stop.is_none()).map(|counted| counted.count == 1),
            );
        }
        answer
    }

    fn best<'p>(&'p self, count: usize, job: &Job<'_>, take: &mut dyn FnMut(Answer<'p>)) {
        listed(self, search(self, "best", job).best_solutions(), count, job, take);
    }

    fn compare(&self, strategies: &[String], job: &Job<'_>) -> Compared<'_> {
        let mut comparison = Comparison::new(self).limits(job.limits.clone()).threads(job.threads);
        if let Some(progress) = job.progress {
            comparison =
                comparison.on_progress(|name, stats| progress.show(job.instance, name, stats, ""));
        }
        let chosen = strategies.iter().flat_map(|name| strategy_named::<P>(name));
        let table = chosen.fold(comparison, Comparison::with).run();
        let disagreements = table.disagreements().iter().map(ToString::to_string).collect();
        let row = |scored| {
            Row::new(job.instance, scored, |cost| self.show_cost(cost), |stop| job.reason(stop))
        };
        let rows = table.trials.iter().zip(table.scores()).map(row).collect();
        let answers =
            table.trials.into_iter().map(|trial| answer(self, trial.strategy, trial.result, job));
        Compared { rows, answers: answers.collect(), disagreements }
    }

    fn trace(&self, strategy: &str, limits: &Limits, budget: TraceBudget) -> Option<Trace> {
        let alone =
            Comparison::new(self).limits(limits.clone()).with(strategy_named(strategy).ok()?);
        Some(Trace::record(
            (&alone, 0),
            budget,
            |state, mark| self.board_cells(state).into_iter().for_each(mark),
            |cost| self.show_cost(cost),
        ))
    }

    fn expansions(&self, strategy: &str, limits: &Limits) -> Vec<Expansion> {
        strategy_named(strategy)
            .map_or(Vec::new(), |strategy| expansions::list(self, &*strategy, limits))
    }

    fn draw_start(&self, budget: PictureBudget) -> Option<Picture> {
        budget.apply_to(|| self.draw(&self.start()))
    }

    fn count(&self, only_cheapest: bool, job: &Job<'_>) -> Result<Counted, Error> {
        #[cfg(feature = "cluster")]
        if let Some(cluster) = job.cluster {
            // This fails where the puzzle's count is not that of its solutions by backtracking.
            self.estimate_count(Search::new(self).node_limit(1), 1)?;
            return cluster.count(search(self, "count", job));
        }
        let count = if only_cheapest { P::count_cheapest } else { Puzzle::count };
        let probe =
            |limits, probes| self.estimate_count(Search::new(self).limits(limits), probes).ok();
        count(self, forecasting(self, "count", job, (!only_cheapest).then_some(&probe)))
    }

    fn estimate(&self, job: &Job<'_>) -> Result<Estimate, Error> {
        self.estimate_count(search(self, "estimate", job), PROBES)
    }

    fn explore(&self, storage: &StorageBackend, job: &Job<'_>) -> Result<Exploration, Error> {
        let search = search(self, "explore", job);
        #[cfg(feature = "cluster")]
        if let Some(cluster) = job.cluster {
            return cluster.explore(search);
        }
        match storage {
            StorageBackend::Memory => search.explore(),
            StorageBackend::Classes => search.explore_classes(),
            StorageBackend::Disk(folder) => search.explore_on_disk(folder),
        }
    }

    fn explore_graph(&self, job: &Job<'_>) -> Result<(Exploration, Writer<'_>), Error> {
        let (exploration, graph) = search(self, "explore", job).explore_graph()?;
        let graph = LabelledGraph { puzzle: self, graph };
        let write = move |out: &mut dyn Write| write!(out, "{graph}");
        Ok((exploration, Box::new(write)))
    }

    fn difficulty(&self, job: &Job<'_>) -> Result<DifficultyReport, Error> {
        let difficulty = search(self, "explore", job).difficulty()?;
        let (distances, unsolvable) = (&difficulty.distances, difficulty.unsolvable().count());
        let solution = match difficulty.hardest() {
            Some((start, _)) => distances.solution(self, start)?,
            None => None,
        };
        let per_cost = difficulty.per_cost().into_iter();
        Ok(DifficultyReport {
            hardest: solution.as_ref().map(|solution| self.show_as_input(solution)),
            cost: solution.map(|solution| self.show_cost(solution.cost())),
            per_cost: per_cost.map(|(cost, count)| (self.show_cost(cost), count)).collect(),
            states: (distances.len() + unsolvable) as u64,
            unsolvable: unsolvable as u64,
            ending: job.ending(distances.stop, distances.stats),
        })
    }

    fn check(&self, job: &Job<'_>) -> Result<CheckReport, Error> {
        let Checkup { findings, states, stop, stats, .. } = search(self, "check", job).check()?;
        let findings = findings.into_iter().map(|finding| {
            let moves = finding.actions.iter().map(|action| self.show_action(action)).collect();
            (
                finding.kind,
                finding.message,
                moves,
                finding.states.iter().map(|state| self.show_state(state)).collect(),
            )
        });
        Ok(CheckReport { findings: findings.collect(), states, stop, stats })
    }
}

fn search<'a, P: Puzzle>(puzzle: &'a P, work: &'a str, job: &'a Job<'_>) -> Search<'a, P> {
    forecasting(puzzle, work, job, None)
}

/// A search whose progress line shows the time that is left, if there is a `probe` for its tree.
fn forecasting<'a, P: Puzzle>(
    puzzle: &'a P,
    work: &'a str,
    job: &'a Job<'_>,
    probe: Option<Probe<'a>>,
) -> Search<'a, P> {
    let search = Search::new(puzzle).limits(job.limits.clone()).threads(job.threads);
    let Some(progress) = job.progress else { return search };
    let mut forecast = Forecast::new(probe, job.limits);
    search.on_progress(move |stats| progress.show(job.instance, work, stats, &forecast.text(stats)))
}
