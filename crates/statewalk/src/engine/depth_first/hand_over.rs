//! Hands a subtree from the loop to the recursive fast path, and takes back what is left of it.

use super::cursor::Cursor;
use super::measure::Measure;
use super::recursion::{MAX_DEPTH, Recursion};
use super::threshold::Node;
use super::{DepthFirst, Level};
use crate::limits::{Tracker, WIDE};
use crate::problem::Validating;
use crate::{Halt, SearchProblem};

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// Whether nothing below the current node needs more than the recursion does.
    #[inline]
    pub(super) fn may_recurse(&self, tracker: &Tracker<'_, P::State>) -> bool {
        self.cursor.can_recurse()
            && self.table.is_none()
            && self.shuffler.is_none()
            && self.pause.after_expanded.is_none()
            // The loop expands a start itself, and so sees a problem that is wide from the outset.
            && self.current.depth >= self.pause.at_depth.unwrap_or(1)
            && !self.is_wide
            && tracker.meter.limits.depth.is_none()
            && tracker.expansion.is_none()
    }

    /// Searches below the current node. Afterwards the cursor stands where the recursion unwound,
    /// and the untried steps are on the stack, the next one first.
    ///
    /// Returns false, with the node still to be expanded, if there were too many of them. The
    /// recursion cannot wait for memory, so it would otherwise break the limit.
    pub(super) fn recurse(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<bool, Halt> {
        self.reserve(MAX_DEPTH, &mut tracker.meter)?;
        tracker.meter.memory.afford(0)?;
        let (root, base, capacity) = (self.current, self.stack.len(), self.stack.capacity());
        let allowance = tracker.allowance(|_| ())?;
        let mut granted = allowance;
        let mut renew = || {
            tracker.meter.expanded += granted;
            // The loop meets the same stop at its next check.
            granted = tracker.allowance(|_| ()).unwrap_or(0);
            granted
        };
        let mut recursion = Recursion {
            threshold: &mut self.threshold,
            allowance,
            renew: &mut renew,
            generated: 0,
            depth_cap: root.depth + MAX_DEPTH as u32,
            deepest: 0,
            untried: &mut self.stack,
            untried_cap: base + WIDE,
            path: Vec::new(),
            checks: Validating::new(()),
        };
        let successors = self.cursor.recurse::<M>(&mut recursion, root).unwrap_or(0);
        let Recursion { allowance: unused, generated, deepest, path, checks, .. } = recursion;
        let meter = &mut tracker.meter;
        meter.expanded += granted - unused;
        meter.generated += generated;
        meter.note_stored(deepest as usize + 1);
        meter
            .memory
            .charge((self.stack.capacity() - capacity) * size_of::<(K::Step, Node<M::Value>)>());
        checks.finish()?;
        if self.stack.len() >= base + WIDE {
            self.stack.truncate(base);
            self.is_wide = true;
            return Ok(false);
        }
        let depth = root.depth as usize;
        self.levels[depth] = Level { position: root.position, successors, heap_bytes: 0 };
        for (depth, (step, position, successors)) in (depth..).zip(path.into_iter().rev()) {
            self.cursor.take(depth, step);
            self.levels[depth + 1] = Level { position, successors, heap_bytes: 0 };
        }
        Ok(true)
    }
}
