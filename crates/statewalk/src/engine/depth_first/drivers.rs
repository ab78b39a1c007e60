//! The ways in which strategies drive a depth-first search.

use super::{CostAndEstimate, Measure, Paths, Remember, Shuffler, Steps, descent};
use crate::search::Watch;
use crate::{Cost, Error, Guarantee, Halt, Limits, Run, SearchProblem, SolutionOf, Stats, Stop};

/// One pass with no bound, to the first goal.
pub(crate) fn any_goal<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
) -> Run<'p, P> {
    let mut paths = descent::<P, Steps>(problem, limits, remember);
    Run::new(move |monitor| {
        let watch = &mut monitor.watch;
        if paths.next_goal(watch)? {
            return Ok(Some(final_solution(paths.as_ref(), watch)?));
        }
        paths.omissions().conclude()
    })
}

/// Passes under a rising bound, to the first goal. `certify` adds the guarantee, unless the depth
/// limit has voided it.
pub(crate) fn deepening<'p, P: SearchProblem, M: Measure<P::Cost>>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
    certify: impl Fn(SolutionOf<P>) -> SolutionOf<P> + 'p,
) -> Run<'p, P> {
    let mut paths = descent::<P, M>(problem, limits, remember);
    paths.set_bound(Cost::ZERO);
    Run::new(move |monitor| {
        let watch = &mut monitor.watch;
        while !paths.next_goal(watch)? {
            let Some(bound) = paths.take_excess() else { return paths.omissions().conclude() };
            paths.set_bound(bound);
            paths.restart(None);
        }
        let solution = final_solution(paths.as_ref(), watch)?;
        let beatable = paths.omissions().might_beat(paths.measure());
        Ok(Some(if beatable { solution } else { certify(solution) }))
    })
}

/// One pass, whose bound falls to the cost of each solution that it finds.
pub(crate) fn tightening<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
) -> Run<'p, P> {
    let mut paths = descent::<P, CostAndEstimate<true>>(problem, limits, remember);
    let mut best = None;
    Run::new(move |monitor| {
        while paths.next_goal(&mut monitor.watch)? {
            paths.set_bound(paths.measure());
            monitor.report_improvement(best.insert(paths.solution()?).clone());
        }
        Ok(Some(match best.take() {
            None => return paths.omissions().conclude(),
            Some(solution) if paths.omissions().might_beat(solution.cost()) => solution,
            Some(solution) => solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest),
        }))
    })
}

/// Tries in varied orders, with budgets that follow Luby's series 1 1 2 1 1 2 4 and so grow without
/// end.
pub(crate) fn restarting<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
    seed: u64,
) -> Run<'p, P> {
    const UNIT: u64 = 256;
    let mut paths = descent::<P, Steps>(problem, limits, remember);
    let (mut attempt, mut round, mut units) = (1, 1_u64, 1);
    paths.restart(Some(Shuffler::new(seed, attempt, UNIT)));
    Run::new(move |monitor| {
        loop {
            match paths.next_goal(&mut monitor.watch) {
                Ok(true) => return Ok(Some(final_solution(paths.as_ref(), &mut monitor.watch)?)),
                Ok(false) => return paths.omissions().conclude(),
                Err(Halt::Stopped(Stop::Incomplete)) => attempt += 1,
                Err(halt) => return Err(halt),
            }
            (round, units) = if round & round.wrapping_neg() == units {
                (round + 1, 1)
            } else {
                (round, 2 * units)
            };
            // A try shorter than the deepest path so far could not even get there.
            let Stats { expanded, stored, .. } = monitor.stats();
            let until = expanded.saturating_add(units.saturating_mul(UNIT + stored));
            paths.restart(Some(Shuffler::new(seed, attempt, until)));
        }
    })
}

/// The solution that ends the search, whose later siblings were listed but will never be looked at.
fn final_solution<P: SearchProblem, V>(
    paths: &dyn Paths<P, V>,
    watch: &mut Watch<'_, P::State>,
) -> Result<SolutionOf<P>, Error> {
    watch.meter.generated -= paths.untried();
    paths.solution()
}
