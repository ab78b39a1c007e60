//! Dijkstra's algorithm without a goal. A state is *settled* when it is selected: its g is then
//! final.

use std::hash::Hash;

use crate::engine::best_first::{Admission, BestFirst, Node, UniformCost};
use crate::limits::{Meter, Tracker};
use crate::problem::Space;
use crate::storage::{FrozenTable, Id};
use crate::{Cost, Error, Halt, Limits, Stop};

pub(super) type Nodes<S, C> = FrozenTable<S, Node<C>>;

/// The ids of the settled states, cheapest first.
struct Settled<C> {
    ids: Vec<Id>,
    /// No state that costs more is settled.
    radius: Option<C>,
}

impl<C: Cost> Admission<C> for Settled<C> {
    #[inline]
    fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.ids, states)
    }

    #[inline]
    fn admits(&self, g: C) -> bool {
        self.radius.is_none_or(|radius| g <= radius)
    }

    #[inline]
    fn add(&mut self, id: Id) {
        self.ids.push(id);
    }
}

pub(super) struct Settler<S, C> {
    search: BestFirst<S, C, UniformCost>,
}

impl<S: Clone + Eq + Hash, C: Cost> Settler<S, C> {
    pub fn new(space: &impl Space<S>, limits: &Limits) -> Self {
        Self { search: BestFirst::new(space, UniformCost, limits) }
    }

    pub fn state_and_cost(&self, id: Id) -> (&S, C) {
        (self.search.tree.state(id), self.search.tree.g(id))
    }

    /// Settles the next state, or returns `None` if there is none.
    #[inline(always)]
    pub fn select(
        &mut self,
        space: &impl Space<S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Halt> {
        let next = self.search.select(space, meter)?;
        // A path that was cut off might be the cheapest to any state that costs more.
        let is_certain = |&id: &Id| !self.search.cutoffs.might_beat(self.search.tree.g(id));
        next.filter(is_certain).map_or_else(|| self.search.cutoffs.conclude(), |id| Ok(Some(id)))
    }

    /// Expands the state that `select` gave.
    #[inline(always)]
    pub fn expand(
        &mut self,
        space: &impl Space<S, Cost = C>,
        id: Id,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        self.search.expand(space, id, tracker, &mut ())
    }

    /// Settles every state within `radius`. Returns the table, in which those states are closed,
    /// their ids, and how the search ended.
    pub fn settle_all(
        mut self,
        space: &impl Space<S, Cost = C>,
        radius: Option<C>,
        tracker: &mut Tracker<'_, S>,
    ) -> (Nodes<S, C>, Vec<Id>, Result<(), Halt>) {
        let mut settled = Settled { ids: Vec::new(), radius };
        let mut ended = self.settle(space, &mut settled, tracker);
        if self.search.cutoffs.has_cut(|_| false) {
            ended = self.search.cutoffs.conclude::<()>().map(drop);
        } else if radius.is_some() && matches!(ended, Err(Halt::Failed(Error::CostOverflow { .. })))
        {
            // A number that overflows is beyond any radius.
            let cutoffs = &self.search.cutoffs;
            let too_deep = Stop::DepthLimit(cutoffs.depth_limit);
            ended = if cutoffs.has_cut(|_| true) { Err(too_deep.into()) } else { Ok(()) };
        }
        // A stop may have come between settling the last state and expanding it.
        settled.ids.last().into_iter().for_each(|&id| self.search.tree.close(id));
        (self.search.tree.nodes.freeze(), settled.ids, ended)
    }

    fn settle(
        &mut self,
        space: &impl Space<S, Cost = C>,
        settled: &mut Settled<C>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let mut lookup_bytes = 0;
        loop {
            self.search.expand_quickly(space, tracker, settled, &mut ())?;
            let Some(id) = self.select(space, &mut tracker.meter)? else { return Ok(()) };
            if !settled.admits(self.search.tree.g(id)) {
                return Ok(());
            }
            settled.reserve(1, &mut tracker.meter)?;
            settled.add(id);
            self.expand(space, id, tracker)?;
            if space.index().is_some() && tracker.meter.memory.limit.is_some() {
                let bytes = self.search.tree.nodes.len() * FrozenTable::<S, C>::LOOKUP_BYTES;
                tracker.meter.memory.recharge(&mut lookup_bytes, bytes);
            }
        }
    }
}
