//! Pruning by the number of steps: the depth limit, and a beam's width at each depth.

use crate::engine::best_first::{Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::BatchOf;
use crate::storage::Id;
use crate::{Error, Halt, Limits, SearchProblem, Stop, cost};

pub(crate) struct Depths {
    /// Each state's number of steps.
    of_state: Vec<u32>,
    /// How many states may be expanded at each depth, and how many were.
    pub width: usize,
    expanded: Vec<usize>,
}

impl Depths {
    pub fn new(width: usize) -> Self {
        Self { of_state: Vec::new(), width, expanded: Vec::new() }
    }

    /// `None` if there is neither a depth limit nor a `width`.
    pub fn if_needed(limits: &Limits, width: Option<usize>) -> Option<Box<Self>> {
        limits.depth.or(width).map(|_| Self::new(width.unwrap_or(usize::MAX)).into())
    }

    #[inline]
    pub fn of(&self, id: Id) -> usize {
        self.of_state[id as usize] as usize
    }

    fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.of_state, states)
    }

    fn record(&mut self, id: Id, parent: Option<Id>) {
        let depth = parent.map_or(0, |parent| self.of_state[parent as usize] + 1);
        match self.of_state.get_mut(id as usize) {
            Some(known) => *known = depth,
            None => self.of_state.push(depth),
        }
    }

    /// Counts an expansion at `depth`, unless the width is used up.
    fn take_place(&mut self, depth: usize) -> bool {
        if self.width == usize::MAX {
            return true;
        }
        self.expanded.resize(self.expanded.len().max(depth + 1), 0);
        self.expanded[depth] += 1;
        self.expanded[depth] <= self.width
    }
}

impl<P: SearchProblem> Policy<P> for Depths {
    #[inline(never)]
    fn admits_goal(&mut self, tree: &mut TreeOf<P>, goal: Id) -> bool {
        // An ancestor that was reopened since may have made the path longer than its depth says.
        let most_steps = tree.cutoffs.depth_limit;
        let is_too_long =
            most_steps != usize::MAX && tree.ancestors(goal).nth(most_steps + 1).is_some();
        if is_too_long {
            tree.cutoffs.note_too_deep(cost::least());
        }
        !is_too_long
    }

    #[inline(never)]
    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        _: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if self.of(id) >= tree.cutoffs.depth_limit {
            tree.cutoffs.note_too_deep(tree.f(problem, id)?);
        } else if self.take_place(self.of(id)) {
            return Ok(Verdict::Expand);
        } else {
            tree.cutoffs.has_discarded = true;
        }
        Ok(Verdict::Prune)
    }

    fn tier(&self, tree: &TreeOf<P>, id: Id) -> Option<u32> {
        let has_place =
            self.expanded.get(self.of(id)).is_none_or(|&expanded| expanded < self.width);
        (has_place && self.of(id) < tree.cutoffs.depth_limit).then_some(0)
    }

    #[inline(never)]
    fn prepare(&mut self, _: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        self.reserve(batch.offered(), meter)
    }

    #[inline(never)]
    fn queue(
        &mut self,
        _: &P,
        tree: &TreeOf<P>,
        id: Id,
        _: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        self.record(id, tree.parent(id));
        Ok(())
    }
}
