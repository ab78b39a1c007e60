//! From the ids on a path to its steps.

use crate::solution::Retrace;
use crate::storage::{Id, LastSteps};
use crate::{Error, SearchProblem};

/// The path along `ids`, which lead from its end back to a start, with the steps that were kept.
/// None of them counts if the search `has_merged` symmetric states.
#[inline(never)]
pub(super) fn retrace_along<P: SearchProblem>(
    problem: &P,
    ids: &[Id],
    (states, steps): (&[P::State], &LastSteps<P::Action, P::Cost>),
    has_merged: bool,
) -> Result<Retrace<P::Action, P::State, P::Cost>, Error> {
    let path = ids.iter().rev().map(|&id| states[id as usize].clone()).collect();
    let mut retrace = Retrace::from_canonical_states(path);
    if has_merged {
        retrace.anchor(problem)?;
    } else {
        for (action, cost) in ids.iter().rev().skip(1).map_while(|&id| steps.get(id)) {
            retrace.add_known_step(action, cost);
        }
    }
    Ok(retrace)
}
