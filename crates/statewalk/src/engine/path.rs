//! From the ids on a path to its steps.

use std::hash::Hash;

use crate::solution::Retrace;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem};

/// The path along `ids`, which lead from its end back to a start. `step_to` gives the action and the
/// cost of a step, if they were kept. Those are of no use if the search `has_merged` symmetric states.
#[inline]
pub(super) fn retrace_along<A: Clone, S: Clone + Eq + Hash, C: Cost>(
    problem: &impl SearchProblem<Action = A, State = S, Cost = C>,
    ids: &[Id],
    (states, step_to): (&[S], impl Fn(Id) -> Option<(A, C)>),
    has_merged: bool,
) -> Result<Retrace<A, S, C>, Error> {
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
