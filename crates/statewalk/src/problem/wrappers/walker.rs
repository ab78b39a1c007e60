//! A problem's walker, brought into line with a wrapper around that problem.

use crate::{Actions, Cost, Walker};

/// What a wrapper changes about its problem, as far as a walker must know.
pub(super) trait Changes<S>: Copy {
    /// Whether the heuristic is the same, so that the walker's own estimates still hold.
    const KEEPS_ESTIMATES: bool = true;

    fn is_added_goal(self, _state: impl FnOnce() -> S) -> bool {
        false
    }

    fn is_added_dead_end(self, _state: impl FnOnce() -> S) -> bool {
        false
    }
}

pub(super) struct Adapted<W, K> {
    pub walker: W,
    pub changes: K,
}

#[derive(Clone, Copy)]
pub(super) struct OtherHeuristic;

impl<S> Changes<S> for OtherHeuristic {
    const KEEPS_ESTIMATES: bool = false;
}

/// For a wrapper that replaces the heuristic.
pub(super) fn without_estimates<W>(walker: W) -> Adapted<W, OtherHeuristic> {
    Adapted { walker, changes: OtherHeuristic }
}

impl<A, S, C: Cost, W: Walker<A, S, C>, K: Changes<S>> Walker<A, S, C> for Adapted<W, K> {
    fn can_revisit(&self) -> bool {
        self.walker.can_revisit()
    }

    #[inline]
    fn actions(&self, last: Option<&A>, out: &mut impl Actions<A, C>) {
        self.walker.actions(last, out);
    }

    #[inline]
    fn unrepeated_actions(&self, last: Option<&A>, out: &mut impl Actions<A, C>) {
        self.walker.unrepeated_actions(last, out);
    }

    #[inline]
    fn apply(&mut self, action: &A) {
        self.walker.apply(action);
    }

    #[inline]
    fn undo(&mut self, action: &A) {
        self.walker.undo(action);
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.walker.is_goal() || self.changes.is_added_goal(|| self.walker.state())
    }

    #[inline]
    fn state(&self) -> S {
        self.walker.state()
    }

    #[inline]
    fn estimate_after(&self, action: &A) -> Option<C> {
        K::KEEPS_ESTIMATES.then(|| self.walker.estimate_after(action))?
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.walker.is_dead_end() || self.changes.is_added_dead_end(|| self.walker.state())
    }

    fn owned_bytes(&self) -> usize {
        self.walker.owned_bytes()
    }

    #[inline]
    fn snapshot(&self) -> Option<Self> {
        self.walker.snapshot().map(|walker| Self { walker, changes: self.changes })
    }
}
