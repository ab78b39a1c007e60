//! Hands a subtree from the loop to the recursive fast path, and takes back what is left of it.

use super::cursor::Cursor;
use super::measure::Measure;
use super::recursion::{MAX_DEPTH, Recursion, Subtree};
use super::threshold::Node;
use super::{DepthFirst, Level};
use crate::limits::{Tracker, WIDE};
use crate::problem::Validating;
use crate::{Halt, SearchProblem};

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// Whether the recursion can take the current subtree. It cannot shuffle, pause, keep a depth
    /// limit or show states to an observer.
    #[inline]
    pub(super) fn may_recurse(&self, tracker: &Tracker<'_, P::State>) -> bool {
        self.cursor.can_recurse::<M>(self.table.as_ref())
            && self.shuffler.is_none()
            && self.pause.after_expanded.is_none()
            // The loop expands a start itself, and so sees a problem that is wide from the outset.
            && self.current.depth >= self.pause.at_depth.unwrap_or(1)
            && !self.needs_loop
            && tracker.meter.limits.depth.is_none()
            && tracker.expansion.is_none()
    }

    /// Searches below the current node. Afterwards the cursor stands where the recursion unwound,
    /// and the untried steps are on the stack, the next one first.
    ///
    /// Returns false, with the node still to be expanded, if the recursion declined it or left
    /// `WIDE` untried steps or more. That cap bounds its memory, which it cannot reserve.
    pub(super) fn recurse(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<bool, Halt> {
        self.reserve(MAX_DEPTH, &mut tracker.meter)?;
        if let Some(table) = &mut self.table {
            table.reserve_path(MAX_DEPTH, &mut tracker.meter)?;
        }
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
            has_given_up: false,
        };
        let subtree = self.cursor.recurse::<M>(&mut recursion, self.table.as_mut(), root);
        self.needs_loop = recursion.has_given_up;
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
            self.needs_loop = true;
            return Ok(false);
        }
        let successors = match subtree {
            Subtree::Done => 0,
            Subtree::Unwound(successors) => successors,
            Subtree::Untouched => return Ok(false),
        };
        self.levels[root.depth as usize] =
            Level { position: root.position, successors, heap_bytes: 0 };
        for (step, node, successors) in path.into_iter().rev() {
            let (depth, position) = (node.depth as usize, node.position);
            self.cursor.take(depth - 1, step);
            if let Some(table) = &mut self.table {
                // The recursion may have left the state out of the table.
                self.cursor.with_state(|state| table.visit(state, node, true, meter))?;
            }
            self.levels[depth] = Level { position, successors, heap_bytes: 0 };
        }
        Ok(true)
    }
}
