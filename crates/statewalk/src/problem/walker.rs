//! A position that changes in place.

use super::successors::Validating;
use crate::error::Cause;
use crate::{Cost, Error};

/// A position that is changed in place, returned by
/// [`SearchProblem::walker`](super::SearchProblem::walker).
///
/// It must describe the same space as the problem's `successors` and `is_goal`. With one, `iddfs`
/// and `idastar` keep no table, so offer one only where few paths lead to the same state.
pub trait Walker<A, S, C: Cost> {
    /// Whether some series of moves returns to a state on its own path. If so, strategies that
    /// need loop-free paths check for it themselves.
    fn can_revisit(&self) -> bool;

    /// Hands `out` the moves from here, the most promising first. `last` is the move that led
    /// here; the move that takes it straight back may be left out, as may moves into dead ends.
    fn moves(&self, last: Option<&A>, out: &mut impl Moves<A, C>);

    /// Makes a move that [`moves`](Self::moves) offered here.
    fn apply(&mut self, action: &A);

    /// Takes back `action`, the latest move applied.
    fn undo(&mut self, action: &A);

    /// Whether the current position is a goal.
    fn is_goal(&self) -> bool;

    /// The current position as a state.
    fn state(&self) -> S;

    /// The problem's heuristic after `action`, worked out without making the move. With the
    /// default, `None`, the search makes the move and asks the problem.
    fn estimate_after(&self, action: &A) -> Option<C> {
        let _ = action;
        None
    }

    /// Whether it is certain that no goal lies at or beyond the current position.
    fn is_dead_end(&self) -> bool {
        false
    }

    /// A copy, if the walker is only a few words. The search then moves copies and undoes nothing,
    /// which is about twice as fast.
    fn snapshot(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// Receives the moves of a [`Walker`]: for each an action `A` and a cost `C`.
pub trait Moves<A, C: Cost> {
    /// `action` is possible for `cost`, which must be zero or more.
    fn push(&mut self, action: A, cost: C);

    /// `action` is possible for a cost of one.
    #[inline(always)]
    fn step(&mut self, action: A) {
        self.push(action, C::ONE);
    }

    /// The moves cannot be given. The search ends with [`Error::Successors`].
    fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>);
}

impl<A, C: Cost, F: FnMut(A, C)> Moves<A, C> for Validating<F> {
    #[inline(always)]
    fn push(&mut self, action: A, cost: C) {
        if self.accepts(cost) {
            (self.visit)(action, cost);
        }
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.failed(error.into());
    }
}

#[inline(always)]
pub(crate) fn for_each_move<A, S, C: Cost>(
    walker: &impl Walker<A, S, C>,
    last: Option<&A>,
    visit: impl FnMut(A, C),
) -> Result<(), Error> {
    let mut out = Validating::new(visit);
    walker.moves(last, &mut out);
    out.finish()
}
