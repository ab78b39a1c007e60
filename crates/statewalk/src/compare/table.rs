//! What a comparison found.

use std::fmt;
use std::time::Duration;

use crate::cost::rounding::Sum;
use crate::{Cost, Error, Guarantee, Outcome, Report, Solution};

/// One strategy's row in a comparison.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trial<A, S, C> {
    /// The strategy's name.
    pub strategy: String,
    /// The name of the problem's [variant](crate::Comparison::with_variant), if it ran on one.
    pub variant: Option<String>,
    /// The first run's report. If the search was repeated, its time is the median of the repeats.
    pub result: Result<Report<A, S, C>, Error>,
    /// How often it ran. Runs too short to time are repeated.
    pub runs: usize,
    /// What a first search takes beyond the report's time: setting up the strategy, deepening a
    /// perimeter table, and filling any caches that the repeats found warm.
    pub set_up: Duration,
    /// The heuristic's value at the start, or the least of several. `None` for rewards with no bound.
    pub start_estimate: Option<C>,
}

/// What a row is called in messages.
pub(super) fn full_name(strategy: &str, variant: Option<&str>) -> String {
    variant.map_or(strategy.to_owned(), |variant| format!("{strategy} with {variant}"))
}

impl<A, S, C: Cost> Trial<A, S, C> {
    /// The effective branching factor: that of a uniform tree which is as deep as the solution and
    /// has as many nodes as the search generated. The nearer to 1, the better the search was guided.
    /// It is `None` unless the row is solved in one step or more.
    pub fn branching_factor(&self) -> Option<f64> {
        let report = self.result.as_ref().ok()?;
        let depth = report.solution().filter(|solution| !solution.is_empty())?.len() as f64;
        let nodes = report.stats.generated as f64;
        let (mut low, mut high) = (1.0, nodes.max(1.0).powf(depth.recip()));
        for _ in 0..50 {
            let factor = f64::midpoint(low, high);
            // 1 + b + .. + b^depth, which is NaN at b = 1.
            let is_too_large = (factor.powf(depth + 1.0) - 1.0) / (factor - 1.0) > nodes;
            (low, high) = if is_too_large { (low, factor) } else { (factor, high) };
        }
        Some(low)
    }

    pub(super) fn name(&self) -> String {
        full_name(&self.strategy, self.variant.as_deref())
    }

    pub(super) fn outcome(&self) -> Option<&Outcome<A, S, C>> {
        self.result.as_ref().ok().map(|report| &report.outcome)
    }

    pub(crate) fn solution(&self) -> Option<&Solution<A, S, C>> {
        let report = self.result.as_ref().ok()?;
        report.solution().or(report.best_so_far.as_ref())
    }
}

/// The rows of a comparison. It prints as its conclusion and a table.
#[derive(Debug)]
#[non_exhaustive]
pub struct ComparisonTable<A, S, C> {
    /// One row for each strategy, in the order added.
    pub trials: Vec<Trial<A, S, C>>,
}

/// One strategy's claim, refuted by another's solution. The problem or a strategy is wrong, most
/// often through a heuristic that overestimates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The place in [`ComparisonTable::trials`] of the one whose claim is false.
    pub claimant: usize,
    /// The place of the one whose solution shows that.
    pub witness: usize,
    message: String,
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<A, S, C: Cost> ComparisonTable<A, S, C> {
    /// A sentence or two: the fastest exact strategy, the leanest, and what a faster inexact one
    /// gives up. The wording may change.
    pub fn conclusion(&self) -> String {
        super::Summary::of(&self.scores()).conclusion()
    }

    /// Every outcome or guarantee that another row's solution proves false.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let refuted = |(claimant, trial): (usize, &Trial<A, S, C>)| {
            let claim = trial.outcome()?;
            self.trials.iter().enumerate().find_map(|(witness, other)| {
                let solution = other.solution().filter(|solution| refutes(solution, claim))?;
                let (one, other) = (trial.name(), other.name());
                let message = format!("{one} says \"{claim}\", but {other} found {solution}");
                Some(Disagreement { claimant, witness, message })
            })
        };
        self.trials.iter().enumerate().filter_map(refuted).collect()
    }
}

fn refutes<A, S, C: Cost>(solution: &Solution<A, S, C>, claim: &Outcome<A, S, C>) -> bool {
    let claimed = match claim {
        Outcome::Solved(claimed) => claimed,
        Outcome::Unsolvable(_) => return true,
        Outcome::Stopped(_) => return false,
    };
    // Rounded sums, and the estimates compared with them, may lead a strategy slightly astray.
    let beats = |cost: C| claimed.is_beaten_by(cost, solution);
    let is_exact = |solution: &Solution<A, S, C>| Sum::of_path(solution.step_costs()).is_exact();
    match claimed.guarantee() {
        Guarantee::Cheapest | Guarantee::Greatest if is_exact(solution) && is_exact(claimed) => {
            solution.cost() < claimed.cost()
        }
        Guarantee::Cheapest | Guarantee::Greatest => beats(solution.cost()),
        Guarantee::FewestSteps => solution.len() < claimed.len(),
        // Scaling rounds down, so the factor gets a hair more than it states.
        Guarantee::WithinFactor(factor) => solution.cost().scaled(factor + 1e-9).is_some_and(beats),
        Guarantee::Nothing => false,
    }
}
