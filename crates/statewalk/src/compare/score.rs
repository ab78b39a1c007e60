//! A row without its problem's types, so that rows of many instances and variants can be added up.

use std::time::Duration;

use super::{ComparisonTable, Trial};
use crate::{Cost, Error, Guarantee, Outcome, Solution, Stats, cost};

/// One strategy's result on one instance.
#[derive(Clone, Debug)]
pub struct Score {
    /// The strategy, and the variant if there is one.
    pub name: String,
    /// The total of its solution as a number, if it is solved and the cost's type prints as one.
    pub total: Option<f64>,
    /// The same for the best solution of a search that was stopped.
    pub best_so_far: Option<f64>,
    /// The heuristic's value at the start, likewise.
    pub start_estimate: Option<f64>,
    /// As in [`Trial`].
    pub branching_factor: Option<f64>,
    /// As in [`Trial`].
    pub set_up: Duration,
    pub(super) verdict: Verdict,
    pub(super) stats: Stats,
    pub(super) is_reward: bool,
    /// Whether it only ran another strategy, as `auto` does.
    pub(super) has_chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    /// `is_beaten` by a solution of another row of its table.
    Solved {
        is_proven: bool,
        is_beaten: bool,
    },
    Unsolvable {
        is_refuted: bool,
    },
    Undecided,
    Inapplicable,
}

impl<A, S, C: Cost> ComparisonTable<A, S, C> {
    /// A score for each row.
    #[doc(hidden)]
    pub fn scores(&self) -> Vec<Score> {
        let solutions = || self.trials.iter().filter_map(Trial::solution);
        let mut step_costs = solutions().flat_map(Solution::step_costs);
        let has_equal_steps =
            step_costs.next().is_none_or(|first| step_costs.all(|cost| cost == first));
        let solved = |own: &Solution<A, S, C>| Verdict::Solved {
            is_proven: own.is_optimal()
                || has_equal_steps && own.guarantee() == Guarantee::FewestSteps,
            is_beaten: solutions().any(|other| own.is_beaten_by(other.cost(), other)),
        };
        let score = |trial: &Trial<A, S, C>| {
            let report = trial.result.as_ref().ok();
            let total = |solution: &Solution<A, S, C>| number(solution.cost());
            Score {
                name: trial.name(),
                total: report.and_then(|report| report.solution()).and_then(total),
                best_so_far: report.and_then(|report| report.best_so_far.as_ref()).and_then(total),
                start_estimate: trial.start_estimate.and_then(number),
                branching_factor: trial.branching_factor(),
                set_up: trial.set_up,
                verdict: match trial.outcome() {
                    Some(Outcome::Solved(solution)) => solved(solution),
                    Some(Outcome::Unsolvable(_)) => {
                        Verdict::Unsolvable { is_refuted: solutions().next().is_some() }
                    }
                    _ if matches!(trial.result, Err(Error::Needs(_))) => Verdict::Inapplicable,
                    _ => Verdict::Undecided,
                },
                stats: report.map(|report| report.stats).unwrap_or_default(),
                is_reward: cost::maximises::<C>(),
                has_chosen: report.is_some_and(|report| report.choice.is_some()),
            }
        };
        self.trials.iter().map(score).collect()
    }
}

/// `Cost` has no conversion to a number, but most costs print as one.
fn number<C: Cost>(cost: C) -> Option<f64> {
    format!("{cost:?}").parse().ok().filter(|number: &f64| number.is_finite())
}
