//! One test for every puzzle.

use crate::strategies::Builtin;
use crate::{Comparison, Error, Guarantee, Limits, Outcome, Search, SearchProblem};

/// What each strategy may spend, so that the hopeless ones end soon.
const NODE_LIMIT: u64 = 200_000;
const CHECKED_STATES: u64 = 20_000;
const MEMORY_LIMIT: usize = 256 << 20;

/// Runs every built-in strategy on `problem`, replays each solution, and checks each outcome and
/// guarantee against all the other solutions. First it runs the [checker](Search::check). Returns
/// the cheapest cost or the greatest reward, or `None` if there is no solution.
///
/// Call it from your puzzle's tests, on instances that some exact strategy decides within 200,000
/// expansions.
///
/// # Errors
/// [`Error::Nonconforming`] if a strategy fails, a solution does not replay, two strategies
/// disagree, the checker finds a fault, or no exact strategy finishes.
///
/// ```
/// let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
/// assert_eq!(statewalk::conformance(&line)?, Some(9));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn conformance<P: SearchProblem>(problem: &P) -> Result<Option<P::Cost>, Error> {
    let checkup =
        Search::new(problem).node_limit(CHECKED_STATES).memory_limit(MEMORY_LIMIT).check()?;
    if let Some(finding) = checkup.findings.iter().find(|finding| !finding.kind.is_warning()) {
        let (kind, steps, message) = (finding.kind, finding.actions.len(), &finding.message);
        return Err(Error::Nonconforming(format!("{kind}, after {steps} steps: {message}")));
    }
    let limits = Limits::new().node_limit(NODE_LIMIT).memory_limit(MEMORY_LIMIT);
    let table = Comparison::new(problem).with_builtins().limits(limits).for_testing().run();
    let mut outcome = None;
    for (trial, strategy) in table.trials.iter().zip(Builtin::all()) {
        let fault = |cause: String| Error::Nonconforming(format!("{}: {cause}", trial.strategy));
        let report = match &trial.result {
            Ok(report) => report,
            Err(Error::Needs(_)) if Search::new(problem).begin(strategy).is_err() => continue,
            Err(error) => return Err(fault(error.to_string())),
        };
        if let Some(solution) = trial.solution().filter(|found| found.overestimated_at().is_some())
        {
            return Err(fault(solution.to_string()));
        }
        match &report.outcome {
            Outcome::Solved(solution)
                if solution.guarantee() == Guarantee::optimal::<P::Cost>() =>
            {
                outcome = Some(Some(solution.cost()))
            }
            Outcome::Unsolvable(_) => outcome = Some(None),
            _ => {}
        }
    }
    if let Some(disagreement) = table.disagreements().first() {
        return Err(Error::Nonconforming(disagreement.to_string()));
    }
    outcome.ok_or_else(|| {
        Error::Nonconforming(format!("no exact strategy ends within {NODE_LIMIT} expansions"))
    })
}
