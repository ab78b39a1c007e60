//! What a comparison found, and how it prints.

use std::fmt;

use crate::cost::rounding::{Sum, is_below_estimate};
use crate::limits::Bytes;
use crate::{Cost, Error, Guarantee, Outcome, Report, Solution, cost};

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
    fn outcome(&self) -> Option<&Outcome<A, S, C>> {
        self.result.as_ref().ok().map(|report| &report.outcome)
    }

    pub(crate) fn solution(&self) -> Option<&Solution<A, S, C>> {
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
    /// Every outcome or guarantee that another row's solution proves false.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        let refuted = |(claimant, trial): (usize, &Trial<A, S, C>)| {
            let claim = trial.outcome()?;
            self.trials.iter().enumerate().find_map(|(witness, other)| {
                let solution = other.solution().filter(|solution| refutes(solution, claim))?;
                let (one, other) = (&trial.strategy, &other.strategy);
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
    let beats = |cost: C| is_below_estimate(cost, claimed.cost(), solution.len() + claimed.len());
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

impl<A, S, C: Cost> Trial<A, S, C> {
    fn fields(&self, precision: Option<usize>) -> [String; 8] {
        let (name, dash) = (self.strategy.clone(), || "-".to_owned());
        let Report { outcome, stats, best_bound, .. } = match &self.result {
            Ok(report) => report,
            Err(error) => {
                let status =
                    if matches!(error, Error::Needs(_)) { "not applicable" } else { "failed" };
                let mut fields = std::array::from_fn(|_| dash());
                (fields[0], fields[1], fields[7]) = (name, status.to_owned(), error.to_string());
                return fields;
            }
        };
        let show = |cost: C| match precision {
            Some(digits) => format!("{cost:.digits$?}"),
            None => format!("{cost:?}"),
        };
        let cost = self.solution().map_or_else(dash, |solution| show(solution.cost()));
        let note = match outcome {
            Outcome::Solved(solution) => solution.guarantee().to_string(),
            Outcome::Unsolvable(proof) => proof.to_string(),
            Outcome::Stopped(stop) => match best_bound {
                Some(bound) => format!("{stop}; best bound {}", show(*bound)),
                None => stop.to_string(),
            },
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
            "status",
            cost::noun::<C>(),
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
