//! The steps by which a search reached each label, and the labels on cheapest solutions.

use std::collections::VecDeque;

use crate::cost::rounding::Sum;
use crate::limits::Meter;
use crate::problem::NO_PARENT;
use crate::storage::Id;
use crate::{Cost, Stop};

const NONE: u32 = u32::MAX;

struct Arrival<C> {
    from: Id,
    /// The position of the arrival before it at the same label.
    earlier: u32,
    cost: C,
}

/// A linked list for each label. Every step is kept, because with floats it depends on the total
/// whether a step ties.
pub(super) struct Arrivals<C> {
    latest: Vec<u32>,
    all: Vec<Arrival<C>>,
}

impl<C: Cost> Arrivals<C> {
    #[inline]
    pub fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.all.len() + edges >= NONE as usize {
            return Err(Stop::OutOfMemory);
        }
        meter.memory.reserve(&mut self.latest, edges)?;
        meter.memory.reserve(&mut self.all, edges)
    }

    #[inline(always)]
    pub fn record(&mut self, from: Id, to: Id, cost: C) {
        if to as usize == self.latest.len() {
            self.latest.push(NONE);
        }
        if from != NO_PARENT {
            let earlier = std::mem::replace(&mut self.latest[to as usize], self.all.len() as u32);
            self.all.push(Arrival { from, earlier, cost });
        }
    }
}

/// A label from which a solution can go on to tie, with the least cost and the fewest steps of that.
#[derive(Clone, Copy)]
pub(super) struct Onward<C> {
    pub id: Id,
    pub rest: Sum<C>,
    pub steps: usize,
}

/// The labels on cheapest solutions.
pub(super) struct TiedLabels<C> {
    pub all: Vec<Onward<C>>,
    /// For each id, its position in `all` plus one, or zero.
    places: Vec<u32>,
}

impl<C: Cost> TiedLabels<C> {
    pub fn position(&self, id: Id) -> Option<usize> {
        (self.places[id as usize] as usize).checked_sub(1)
    }

    /// Returns the label's position if it is new or has improved.
    fn lower(&mut self, new: Onward<C>, meter: &mut Meter) -> Result<Option<usize>, Stop> {
        let Some(position) = self.position(new.id) else {
            meter.memory.reserve(&mut self.all, 1)?;
            self.all.push(new);
            self.places[new.id as usize] = self.all.len() as u32;
            return Ok(Some(self.all.len() - 1));
        };
        let known = &mut self.all[position];
        let has_improved = new.rest < known.rest || new.steps < known.steps;
        known.rest = if new.rest < known.rest { new.rest } else { known.rest };
        known.steps = known.steps.min(new.steps);
        Ok(has_improved.then_some(position))
    }
}

impl<C: Cost> Arrivals<C> {
    pub fn new() -> Self {
        Self { latest: Vec::new(), all: Vec::new() }
    }

    /// Walks back from the `goals`, over each step for which `ties(from, rest)` says that a
    /// solution ties which reaches `from` at its least cost and then pays `rest`.
    pub fn walk_back(
        &self,
        goals: &[Id],
        ties: impl Fn(Id, Sum<C>) -> bool,
        meter: &mut Meter,
    ) -> Result<TiedLabels<C>, Stop> {
        let mut tied =
            TiedLabels { all: Vec::new(), places: meter.memory.zeroed(self.latest.len())? };
        let mut queue = VecDeque::new();
        for &id in goals {
            queue.extend(tied.lower(Onward { id, rest: Sum::ZERO, steps: 0 }, meter)?);
            meter.pulse()?;
        }
        while let Some(position) = queue.pop_front() {
            let Onward { id, rest, steps } = tied.all[position];
            let mut next = self.latest[id as usize];
            while let Some(&Arrival { from, earlier, cost }) = self.all.get(next as usize) {
                if let Some(rest) = Sum::of_step(cost).checked_add(rest)
                    && ties(from, rest)
                {
                    queue.extend(tied.lower(Onward { id: from, rest, steps: steps + 1 }, meter)?);
                }
                next = earlier;
                meter.pulse()?;
            }
        }
        Ok(tied)
    }
}
