//! The ways in which strategies drive a depth-first search.

use super::{Measure, Paths, Remember, Steps, descent};
use crate::search::Watch;
use crate::{Cost, Error, Limits, Run, SearchProblem, SolutionOf};

/// One pass with no bound, to the first goal.
pub(crate) fn any_goal<'p, P: SearchProblem>(
    problem: &'p P,
    limits: &Limits,
    remember: Remember,
) -> Run<'p, P> {
    let mut paths = descent::<P, Steps>(problem, limits, remember);
    Box::new(move |monitor| {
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
    Box::new(move |monitor| {
        let watch = &mut monitor.watch;
        while !paths.next_goal(watch)? {
            if !paths.deepen() {
                return paths.omissions().conclude();
            }
        }
        let solution = final_solution(paths.as_ref(), watch)?;
        let beatable = paths.omissions().might_beat(paths.measure());
        Ok(Some(if beatable { solution } else { certify(solution) }))
    })
}

/// The plan that ends the search, whose later siblings were listed but will never be looked at.
fn final_solution<P: SearchProblem, V>(
    paths: &dyn Paths<P, V>,
    watch: &mut Watch<'_, P::State>,
) -> Result<SolutionOf<P>, Error> {
    watch.meter.generated -= paths.untried();
    paths.solution()
}
