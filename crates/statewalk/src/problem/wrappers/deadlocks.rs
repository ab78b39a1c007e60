//! Turns a deadlock into a fault. A search stops at the state whose successors fail, so it need not
//! know about deadlocks.

use std::fmt;

use super::{forward, unless_listed};
use crate::{SearchProblem, Successors};

/// The fault of a state that is no goal and has no successors.
#[derive(Debug)]
pub(crate) struct Deadlock;

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("deadlock")
    }
}

impl std::error::Error for Deadlock {}

pub(crate) struct FailsAtDeadlock<'p, P>(pub &'p P);

impl<P: SearchProblem> SearchProblem for FailsAtDeadlock<'_, P> {
    forward!(self => self.0, except successors walker);

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        out.fill_as_batch(|batch| {
            let before = batch.offered();
            self.0.successors(state, batch);
            if batch.offered() == before && batch.fault.is_none() && !self.0.is_goal(state) {
                batch.fail(Deadlock);
            }
        });
    }
}
