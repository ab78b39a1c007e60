//! The first states of a flood. The set has a fixed size and keeps no limits, so it needs no set-up, and
//! takes each successor as the problem gives it. Floods of up to a few thousand states are then twice as
//! fast as in the breadth-first loop.

use std::hash::Hash;

use crate::error::Cause;
use crate::hash::hash_of;
use crate::scratch::{Reusable, bytes_of};
use crate::{Batch, Cost, Error, Successors, cost};

const CAPACITY: usize = 1 << 12;
const SLOTS: usize = 4 * CAPACITY;

pub(super) struct SmallSet<A, S, C> {
    /// In the order of their arrival. Once the set is full, further states may be repeats.
    pub states: Vec<S>,
    /// The first fault of the problem.
    pub fault: Option<Box<Error>>,
    /// An open-addressing table of positions in `states`, plus one. Zero is empty.
    slots: Box<[u16; SLOTS]>,
    /// The slots in use, so that only those need to be cleared.
    used: Vec<u16>,
    /// For closures, which can only write to a batch.
    batch: Option<Box<Batch<A, S, C>>>,
}

impl<A, S: Eq + Hash, C> SmallSet<A, S, C> {
    pub fn new() -> Box<Self> {
        let slots = Box::new([0; SLOTS]);
        Box::new(Self { states: Vec::new(), fault: None, slots, used: Vec::new(), batch: None })
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.states.len() >= CAPACITY
    }

    #[inline(always)]
    pub fn insert(&mut self, state: S) {
        let mut place = hash_of(&state) as usize % SLOTS;
        while let Some(position) = self.slots[place].checked_sub(1) {
            if self.states[usize::from(position)] == state {
                return;
            }
            place = (place + 1) % SLOTS;
        }
        if !self.is_full() {
            self.slots[place] = self.states.len() as u16 + 1;
            self.used.push(place as u16);
        }
        self.states.push(state);
    }
}

impl<A, S: Eq + Hash, C: Cost> Successors<A, S, C> for SmallSet<A, S, C> {
    #[inline(always)]
    fn push(&mut self, _: A, next: S, cost: C) {
        if !cost::is_valid(cost) {
            self.fault.get_or_insert_with(|| Error::invalid_cost(cost).into());
        }
        self.insert(next);
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        self.fault.get_or_insert(Error::Successors(error.into()).into());
    }

    #[inline(always)]
    fn fill_as_batch(&mut self, fill: impl FnOnce(&mut Batch<A, S, C>)) {
        let mut batch = self.batch.take().unwrap_or_else(|| Batch::new().into());
        fill(&mut batch);
        batch.drain_into(self);
        self.batch = Some(batch);
    }
}

#[allow(unsafe_code)]
// SAFETY: the states are cleared, and the batch is only ever put back empty.
unsafe impl<A, S, C> Reusable for SmallSet<A, S, C> {
    #[inline]
    fn bytes(&self) -> usize {
        let batch = self.batch.as_ref().map_or(0, |batch| batch.bytes());
        bytes_of(&self.states) + size_of_val(&*self.slots) + bytes_of(&self.used) + batch
    }

    #[inline]
    fn clear(&mut self) {
        self.states.clear();
        self.fault = None;
        for place in self.used.drain(..) {
            self.slots[usize::from(place) % SLOTS] = 0;
        }
    }
}
