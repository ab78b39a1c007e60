//! What a best-first search has found so far.

use super::{BestFirst, CLOSED, NO_PARENT, Order};
use crate::search::Meter;
use crate::storage::Id;
use crate::{Cost, Error, Halt, SearchProblem, StateIndex, cost};

impl<P: SearchProblem + Copy, I: StateIndex<P::State>, O: Order> BestFirst<P, I, O> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn find(&self, state: &P::State) -> Option<Id> {
        self.store.find(state)
    }

    #[inline(always)]
    pub fn state(&self, id: Id) -> &P::State {
        &self.store.states()[id as usize]
    }

    /// The cost of the cheapest known way to `id`.
    pub fn cost(&self, id: Id) -> P::Cost {
        self.nodes[id as usize].cost
    }

    /// That cost plus the estimate.
    pub fn total(&self, id: Id) -> Result<P::Cost, Error> {
        Ok(self.cost(id).checked_add(self.estimate(self.state(id))?).unwrap_or(self.cost(id)))
    }

    pub fn is_closed(&self, id: Id) -> bool {
        self.nodes[id as usize].link & CLOSED != 0
    }

    /// The least total of the states in the queue, below which no solution that is still to come
    /// lies.
    pub fn least_open(&self, meter: &mut Meter) -> Result<Option<P::Cost>, Halt> {
        let mut least = None;
        for id in 0..self.len() as Id {
            if !self.is_closed(id) {
                cost::lower(&mut least, self.total(id)?);
            }
            meter.pulse()?;
        }
        Ok(least)
    }

    /// Every state stored, with the cost of the cheapest known way to it.
    pub fn costs(&self) -> impl Iterator<Item = (&P::State, P::Cost)> {
        self.store.states().iter().zip(self.nodes.iter().map(|node| node.cost))
    }

    /// The states from `id` back to a start.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = &P::State> {
        let parent =
            |&id: &Id| Some(self.nodes[id as usize].link & !CLOSED).filter(|&id| id != NO_PARENT);
        std::iter::successors(Some(id), parent).map(|id| self.state(id))
    }
}
