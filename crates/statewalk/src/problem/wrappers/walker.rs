//! A problem's walker, brought into line with a wrapper around that problem.

use crate::{Actions, Cost, Walker};

/// Has the further dead ends that `is_dead_end` tells, if any. Its own estimate is hidden unless
/// `ESTIMATES`, since that belongs to a heuristic that may have been replaced.
pub(super) struct Adapted<W, F, const ESTIMATES: bool> {
    pub walker: W,
    pub is_dead_end: F,
}

/// For a wrapper that replaces the heuristic.
pub(super) fn without_estimates<W>(walker: W) -> Adapted<W, impl Fn(&W) -> bool + Copy, false> {
    Adapted { walker, is_dead_end: |_: &W| false }
}

impl<A, S, C, W, F, const ESTIMATES: bool> Walker<A, S, C> for Adapted<W, F, ESTIMATES>
where
    C: Cost,
    W: Walker<A, S, C>,
    F: Fn(&W) -> bool + Copy,
{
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
        self.walker.is_goal()
    }

    #[inline]
    fn state(&self) -> S {
        self.walker.state()
    }

    #[inline]
    fn estimate_after(&self, action: &A) -> Option<C> {
        ESTIMATES.then(|| self.walker.estimate_after(action))?
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.walker.is_dead_end() || (self.is_dead_end)(&self.walker)
    }

    fn owned_bytes(&self) -> usize {
        self.walker.owned_bytes()
    }

    #[inline]
    fn snapshot(&self) -> Option<Self> {
        self.walker.snapshot().map(|walker| Self { walker, is_dead_end: self.is_dead_end })
    }
}
