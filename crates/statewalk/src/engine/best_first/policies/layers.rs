//! Takes all the states of one depth, in the search's order, before any of the next.
//!
//! With a width, that is beam search. Without one it is the Bellman-Ford algorithm, which suits
//! rewards that have no bound: where all paths to a state are equally long, it expands each once.

use super::Depths;
use crate::engine::best_first::{Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::BatchOf;
use crate::storage::{Id, OpenList};
use crate::{Cost, Error, Halt, SearchProblem, Stop, cost};

pub(crate) struct Layers<C> {
    pub depths: Depths,
    current: OpenList<C>,
    next: OpenList<C>,
    /// The depth of the states in `next`.
    next_depth: usize,
    /// The least f of the states that the width has discarded.
    pub least_discarded: Option<C>,
    has_discarded_in_layer: bool,
}

impl<C: Cost> Layers<C> {
    /// It expands up to `width` states of each layer.
    pub fn new(width: usize) -> Self {
        Self {
            depths: Depths::new(width),
            current: OpenList::new(),
            next: OpenList::new(),
            next_depth: 0,
            least_discarded: None,
            has_discarded_in_layer: false,
        }
    }
}

impl<P: SearchProblem> Policy<P> for Layers<P::Cost> {
    fn has_own_open_list(&self) -> bool {
        true
    }

    fn pop(&mut self, _: &TreeOf<P>, is_first: bool) -> Option<Id> {
        if !is_first {
            return None;
        }
        while let Some(id) = self.current.pop() {
            // A better and longer path may have moved the state on to the next layer.
            if self.depths.of(id) != self.next_depth {
                return Some(id);
            }
        }
        std::mem::swap(&mut self.current, &mut self.next);
        self.next_depth += 1;
        self.has_discarded_in_layer = false;
        self.current.pop()
    }

    fn admits_goal(&mut self, tree: &mut TreeOf<P>, goal: Id) -> bool {
        Policy::<P>::admits_goal(&mut self.depths, tree, goal)
    }

    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        let verdict = self.depths.judge(problem, tree, id, meter)?;
        let is_discarded =
            verdict == Verdict::Prune && self.depths.of(id) < tree.cutoffs.depth_limit;
        // A layer comes in order of f, so its first discard has the least.
        if is_discarded && !std::mem::replace(&mut self.has_discarded_in_layer, true) {
            cost::lower(&mut self.least_discarded, tree.f(problem, id)?);
        }
        Ok(verdict)
    }

    fn tier(&self, tree: &TreeOf<P>, id: Id) -> Option<u32> {
        Policy::<P>::tier(&self.depths, tree, id).map(|_| self.depths.of(id) as u32)
    }

    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        self.depths.prepare(problem, batch, meter)?;
        self.next.reserve(batch.offered(), &mut meter.memory)
    }

    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        rank: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        self.depths.queue(problem, tree, id, rank)?;
        self.next.push(rank, || 0, id);
        Ok(())
    }
}
