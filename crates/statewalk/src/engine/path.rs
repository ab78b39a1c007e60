//! From the ids on a path to its steps.

use crate::solution::Retrace;
use crate::storage::Id;
use crate::{Error, SearchProblem};

/// The path along `ids`, which lead from its end back to a start. `step_to` gives the action and the
/// cost of a step, if they were kept. Those are of no use if the search `has_merged` symmetric states.
#[inline]
pub(super) fn retrace_along<P: SearchProblem>(
    problem: &P,
    ids: &[Id],
    (states, step_to): (&[P::State], impl Fn(Id) -> Option<(P::Action, P::Cost)>),
    has_merged: bool,
) -> Result<Retrace<P::Action, P::State, P::Cost>, Error> {
    let mut retrace = Retrace::with_capacity(ids.len());
    let mut has_steps = !has_merged;
    for (position, &id) in ids.iter().rev().enumerate() {
        retrace.add_state(states[id as usize].clone());
        if position > 0 && has_steps {
            match step_to(id) {
                Some((action, cost)) => retrace.add_known_step(action, cost),
                None => has_steps = false,
            }
        }
    }
    if has_merged {
        retrace.anchor(problem)?;
    }
    Ok(retrace)
}
