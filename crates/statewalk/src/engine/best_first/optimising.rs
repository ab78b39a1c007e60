//! What best-first search needs in order to optimise: dominance, an incumbent, bounds, layers and
//! restarts.

use std::hash::Hash;

use super::{BestFirst, Order, Pruning};
use crate::limits::Meter;
use crate::problem::Space;
use crate::storage::{Fronts, Id, OpenList, Ties};
use crate::{Cost, Error, Halt, SearchProblem, cost};

/// Makes a search take all the states of one depth, in its order, before any of the next.
///
/// With a width, that is beam search. Without one it is the Bellman-Ford algorithm, which suits
/// rewards that have no bound: where all paths to a state are equally long, it expands each once.
pub(super) struct Layers<C> {
    next: OpenList<C>,
    /// The depth of the states in `next`.
    next_depth: usize,
}

impl<C> Layers<C> {
    /// The list that successors go into.
    #[inline(always)]
    pub fn queue<'l>(
        layers: &'l mut Option<Box<Self>>,
        open: &'l mut OpenList<C>,
    ) -> &'l mut OpenList<C> {
        layers.as_mut().map_or(open, |layers| &mut layers.next)
    }
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> BestFirst<S, C, O> {
    /// Makes a search that has not begun use the problem's dominance, if it has any. Under a depth
    /// limit it does not, since the better state may need more steps.
    pub fn use_dominance(&mut self, problem: &impl SearchProblem<State = S>) {
        let applies = problem.dominance().is_some() && self.cutoffs.depth_limit == usize::MAX;
        self.tree.fronts = applies.then(|| Fronts::new(Ties::default()).into());
    }

    /// Makes a search that has not begun keep the closest approach, which may be a dominated state.
    #[inline]
    pub fn keep_closest(&mut self) {
        if self.closest.is_none() {
            (self.closest, self.tree.fronts) = (Some(super::Closest::new()), None);
        }
    }

    /// Makes a search that has not begun go by [`Layers`], and expand up to `width` states of each.
    pub fn use_layers(&mut self, width: usize) {
        let next = OpenList::new(self.order.is_informed());
        self.layers = Some(Layers { next, next_depth: 0 }.into());
        (self.pruning.width, self.tree.depths) = (Some(width), Some(Vec::new()));
    }

    pub fn width(&self) -> Option<usize> {
        self.pruning.width
    }

    /// Begins the next layer, if the search has layers, and pops its first entry.
    #[cold]
    pub(super) fn next_layer(&mut self) -> Option<Id> {
        let layers = self.layers.as_mut()?;
        std::mem::swap(&mut self.open, &mut layers.next);
        (layers.next_depth, self.room) = (layers.next_depth + 1, 0);
        self.open.pop()
    }

    /// Whether a better and longer path has moved `id` on from the current layer.
    #[inline(always)]
    pub(super) fn is_in_next_layer(&self, id: Id) -> bool {
        self.layers.as_ref().is_some_and(|layers| self.tree.depth(id) == Some(layers.next_depth))
    }

    pub fn is_by_f(&self) -> bool {
        self.order.ranks_by_f() && self.layers.is_none()
    }

    pub fn set_incumbent(&mut self, cost: C) {
        self.pruning.set_incumbent(cost, self.tree.nodes.len());
    }

    #[inline]
    pub(super) fn is_unsound(&self) -> bool {
        self.tree.fronts.as_ref().is_some_and(|fronts| fronts.ties.need_restart())
    }

    /// Drops all states. It keeps the incumbent, the width and what is known about ties.
    #[cold]
    pub fn restart(&mut self, space: &impl Space<S>, meter: &mut Meter) {
        let mut fresh = Self::new(space, self.order, &meter.limits);
        fresh.pruning = Pruning::new(self.pruning.width, self.pruning.incumbent());
        let ties = self.tree.fronts.as_ref().map(|fronts| fronts.ties.restarted());
        fresh.tree.fronts = ties.map(|ties| Fronts::new(ties).into());
        if let Some(width) = self.pruning.width.filter(|_| self.layers.is_some()) {
            fresh.use_layers(width);
        }
        self.held_before.into_iter().for_each(|held| meter.release_to(held));
        *self = fresh;
    }

    /// Fails on a sum of rewards that overflowed, or on a cycle that gains. Going round such a cycle
    /// joins its parents up, so the ancestors of `id` are walked whenever the work has doubled.
    #[inline]
    pub(super) fn check_rewards(&mut self, id: Id, meter: &Meter) -> Result<(), Error> {
        if cost::maximises::<C>() && meter.expanded >= self.next_cycle_check {
            self.next_cycle_check = 2 * meter.expanded + 1;
            self.tree.check_ancestors(id)?;
        }
        self.cutoffs.check_rewards()
    }

    /// A total that no solution beats, if that is known without a look at every open state.
    pub fn quick_bound(
        &self,
        problem: &impl SearchProblem<State = S, Cost = C>,
    ) -> Result<Option<C>, Error> {
        let Some(id) = self.selected.filter(|&id| self.is_by_f() && !self.tree.is_closed(id))
        else {
            return Ok(None);
        };
        Ok(self.bound_beside(Some(self.tree.f(problem, id)?)))
    }

    /// A total that no solution beats. It asks the heuristic about every open state.
    pub fn bound(
        &self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<C>, Halt> {
        Ok(self.bound_beside(self.tree.least_open_f(problem, meter)?))
    }

    /// The least of `least_open_f`, the incumbent, and the f of all that was cut off.
    pub fn bound_beside(&self, least_open_f: Option<C>) -> Option<C> {
        let mut bound = least_open_f;
        let others = [self.pruning.incumbent(), self.pruning.least_discarded()];
        others.into_iter().flatten().for_each(|other| cost::lower(&mut bound, other));
        self.cutoffs.extend_bound(&mut bound);
        bound.filter(|_| self.has_started && !self.is_unsound())
    }
}
