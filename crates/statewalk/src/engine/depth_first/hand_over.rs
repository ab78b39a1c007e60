//! Hands a subtree from the loop to the recursive fast path, and takes back what is left of it.

use std::mem::needs_drop;

use super::cursor::Cursor;
use super::measure::Measure;
use super::recursion::{MAX_DEPTH, Recursion, Subtree};
use super::threshold::Node;
use super::{DepthFirst, Level};
use crate::limits::{Meter, Tracker, WIDE};
use crate::problem::Validating;
use crate::{Halt, SearchProblem};

impl<P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'_, P, M, K> {
    /// Whether the recursion can take the current subtree. It cannot shuffle, pause or show states
    /// to an observer, and only the one in place keeps a depth limit.
    #[inline]
    pub(super) fn may_recurse(&self, tracker: &Tracker<'_, P::State>) -> bool {
        self.cursor.can_recurse::<M>(self.table.as_ref())
            && self.shuffler.is_none()
            && self.pause.after_expanded.is_none()
            // The loop expands a start itself, and so sees a problem that is wide from the outset.
            && self.current.depth >= self.pause.at_depth.unwrap_or(1)
            && !self.needs_loop
            && (P::IS_IN_PLACE || tracker.meter.limits.depth.is_none())
            && tracker.expansion.is_none()
    }

    /// Searches below the current node. Afterwards the cursor stands where the recursion unwound,
    /// and the untried steps are on the stack, the next one first.
    ///
    /// Returns false, with the node still to be expanded, if the recursion declined it or left
    /// too many untried steps. That cap bounds its memory, which it cannot reserve.
    pub(super) fn recurse(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<bool, Halt> {
        self.reserve(MAX_DEPTH, &mut tracker.meter)?;
        if let Some(table) = &mut self.table {
            table.reserve_path(MAX_DEPTH, &mut tracker.meter)?;
        }
        tracker.meter.memory.afford(0)?;
        let (root, base, capacity) = (self.current, self.stack.len(), self.stack.capacity());
        let most_untried = self.most_untried(&tracker.meter);
        if most_untried == 0 {
            return Ok(false);
        }
        let allowance = tracker.allowance(|_| ())?;
        let mut granted = allowance;
        let mut renew = || {
            tracker.meter.expanded += granted;
            // The loop meets the same stop at its next check.
            granted = tracker.allowance(|_| ()).unwrap_or(0);
            granted
        };
        let mut recursion = Recursion {
            has_threshold: self.threshold.current.is_some(),
            threshold: &mut self.threshold,
            spare_goals: self.spare_goals,
            allowance,
            renew: &mut renew,
            generated: 0,
            depth_cap: root.depth + MAX_DEPTH as u32,
            deepest: 0,
            routine_depth: 0,
            untried: &mut self.stack,
            untried_cap: base + most_untried,
            path: Vec::new(),
            checks: Validating::new(()),
            has_given_up: false,
        };
        let subtree = self.cursor.recurse::<M>(&mut recursion, self.table.as_mut(), root);
        self.needs_loop = recursion.has_given_up;
        let Recursion { allowance: unused, generated, deepest, path, checks, spare_goals, .. } =
            recursion;
        let meter = &mut tracker.meter;
        meter.expanded += granted - unused;
        meter.generated += generated;
        meter.note_stored(deepest as usize + 1);
        meter
            .memory
            .charge((self.stack.capacity() - capacity) * size_of::<(K::Step, Node<M::Value>)>());
        checks.finish()?;
        if self.stack.len() >= base + most_untried {
            self.stack.truncate(base);
            self.needs_loop = true;
            return Ok(false);
        }
        self.spare_goals = spare_goals;
        let successors = match subtree {
            Subtree::Done => 0,
            Subtree::Unwound(successors) => successors,
            Subtree::Untouched => return Ok(false),
        };
        // Each successor of a state on the path is taken to own as much as the root.
        let owned = self.owned_by_state();
        let mut heap_bytes =
            self.levels[root.depth as usize - 1].heap_bytes + owned * successors as usize;
        self.levels[root.depth as usize] =
            Level { position: root.position, successors, heap_bytes };
        for (step, node, successors) in path.into_iter().rev() {
            let (depth, position) = (node.depth as usize, node.position);
            self.cursor.take(depth - 1, step);
            if let Some(table) = &mut self.table {
                // The recursion may have left the state out of the table.
                self.cursor.with_state(|state| table.visit(state, node, true, meter))?;
            }
            heap_bytes += owned * successors as usize;
            self.levels[depth] = Level { position, successors, heap_bytes };
        }
        meter.memory.recharge(&mut self.heap_bytes, heap_bytes);
        Ok(true)
    }

    /// What the current state owns, if the recursion leaves states that may own memory.
    fn owned_by_state(&self) -> usize {
        if const { !P::IS_IN_PLACE || !needs_drop::<P::State>() } {
            return 0;
        }
        self.cursor.with_state(|state| self.problem.heap_bytes(state))
    }

    /// Deep and wide trees are common in place, so there the cap is only what the memory allows.
    fn most_untried(&self, meter: &Meter) -> usize {
        if const { !P::IS_IN_PLACE } {
            return WIDE;
        }
        let bytes = || 2 * size_of::<(K::Step, Node<M::Value>)>() + self.owned_by_state();
        meter
            .memory
            .spare()
            .map_or(usize::MAX / 2, |spare| (spare / bytes()).saturating_sub(MAX_DEPTH))
    }
}
