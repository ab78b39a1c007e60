//! The one table of states, which gives every loop its duplicate detection.
//!
//! States and their data lie in two vectors, by id. The [`Slots`] lead from a state's key, which is
//! its hash or its number in the problem's index, to its id.
//!
//! The table is plain data. Each call that needs the problem or its index is handed a [`Space`], so
//! a table can outlive a borrow of the problem and move between threads.

mod batches;

use std::hash::Hash;
use std::mem::needs_drop;

use super::{CACHED_STATES, Id, MAX_STATES, Probe};
use crate::hash::hash_of;
use crate::limits::{Column, MemoryBudget, Meter};
use crate::problem::{Space, is_absent, is_light, number_of};
use crate::scratch::{Reusable, Reused, bytes_of};
use crate::slots::{DenseForm, FrozenTable, Slots};
use crate::{Error, Limits, SearchProblem, StateIndex, Stop};

/// A copy of a larger table would add more to the peak memory than it saves in time.
const MAX_COPIED_BYTES: usize = 4 << 20;

/// Holds each state `S` once, with data `D`. Without data, a dense table keeps only a bit for each
/// number, so it knows whether it has a state but not the state's id.
///
/// [`reserve`](Self::reserve) makes room for insertions, and must also precede the first lookup.
pub(crate) struct NodeTable<S, D = ()> {
    pub states: Column<S>,
    pub data: Column<D>,
    /// Each state's hash, so that a rebuild need not hash again. It is empty for light states, and
    /// unread once the table is dense.
    hashes: Column<u32>,
    slots: Slots,
    /// How many states there may be before `grow` is due.
    room: usize,
    /// How many states `freeze` has taken out.
    frozen: usize,
}

impl<S: Clone + Eq + Hash, D> NodeTable<S, D> {
    const IS_BIT_SET: bool = size_of::<D>() == 0;

    /// A table that uses the `index`, if there is one, where that pays. It begins with the memory of an
    /// earlier table, if the thread has kept one.
    #[inline]
    pub fn reused(index: Option<&impl StateIndex<S>>, limits: &Limits) -> Reused<Self> {
        let mut table = Reused::new(limits.most_reused_bytes(), || Self::hashed().into());
        table.use_index(index, limits);
        table
    }

    /// Call this only while the table is empty.
    #[inline]
    pub fn use_index(&mut self, index: Option<&impl StateIndex<S>>, limits: &Limits) {
        if let Some(index) = index {
            self.slots.dense_form = DenseForm::new(index.size(), Self::IS_BIT_SET, limits);
        }
    }

    #[inline]
    pub fn hashed() -> Self {
        let (states, data, hashes) = (Column::new(), Column::new(), Column::new());
        Self { states, data, hashes, slots: Slots::default(), room: 0, frozen: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether the table has outgrown the cache and is not due to be dense, so that many lookups
    /// should be made together. It ignores the form in use, which may depend on earlier searches.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.len() >= CACHED_STATES && self.slots.is_due_to_be_hashed(self.len())
    }

    #[inline]
    pub fn has_room(&self, additional: usize) -> bool {
        self.len() + additional <= self.room
    }

    /// How many states there is room for in all.
    #[inline]
    pub fn room(&self) -> usize {
        self.room
    }

    /// Lowers the room, for an owner whose own vectors have less.
    #[inline]
    pub fn limit_room(&mut self, room: usize) {
        self.room = self.room.min(room);
    }

    /// Makes room for `additional` more states. After a stop, the table is usable again once a
    /// later call has succeeded.
    #[inline]
    pub fn reserve(
        &mut self,
        index: Option<&impl StateIndex<S>>,
        additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.room > 0 && self.has_room(additional) {
            return Ok(());
        }
        self.grow(index, additional, meter)
    }

    #[inline(never)]
    fn grow(
        &mut self,
        index: Option<&impl StateIndex<S>>,
        additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let needed = (self.len() + additional).max(1);
        if needed > MAX_STATES {
            return Err(Stop::OutOfMemory);
        }
        self.room = 0;
        let memory = &mut meter.memory;
        memory.afford(0)?;
        let mut room = self.states.reserve(needed, memory)?;
        room = room.min(self.data.reserve(needed, memory)?);
        if const { !is_light::<S>() } {
            room = room.min(self.hashes.reserve(needed, memory)?);
        }
        let fill = |first: usize, is_dense: bool, keys: &mut [u32]| {
            for (key, id) in keys.iter_mut().zip(first..) {
                *key = match index {
                    Some(index) if is_dense => index.index_of(&self.states[id]) as u32,
                    _ if const { is_light::<S>() } => hash_of(&self.states[id]) as u32,
                    _ => self.hashes[id],
                };
            }
        };
        if needed > self.slots.room {
            self.slots.grow((self.states.len(), needed), &fill, meter)?;
        }
        self.room = room.min(self.slots.room).min(MAX_STATES);
        Ok(())
    }

    /// The index, if the slots use it.
    #[inline(always)]
    pub fn dense<'i, I>(&self, index: Option<&'i I>) -> Option<&'i I> {
        if const { !is_absent::<I>() } && self.slots.is_dense { index } else { None }
    }

    /// The key of `state`. It holds until the next `reserve`.
    #[inline(always)]
    pub fn key(&self, index: Option<&impl StateIndex<S>>, state: &S) -> Result<u32, Error> {
        match self.dense(index) {
            Some(index) => number_of(index, state).map(|number| number as u32),
            None => Ok(hash_of(state) as u32),
        }
    }

    #[inline(always)]
    pub fn is_dense<I>(&self, index: Option<&I>) -> bool {
        self.dense(index).is_some()
    }

    /// Starts to load the slot of `state`.
    #[inline(always)]
    pub fn prefetch<I>(&self, index: Option<&I>, state: &S) {
        if self.dense(index).is_none() {
            self.slots.prefetch_hashed(hash_of(state) as u32);
        }
    }

    #[inline(always)]
    pub fn probe<I>(&self, index: Option<&I>, key: u32, state: &S) -> Probe {
        let id = match self.dense(index) {
            None => return self.probe_hashed(key, state),
            Some(_) if Self::IS_BIT_SET => Id::from(self.slots.has_bit(key)).wrapping_sub(1),
            Some(_) => self.slots.dense_id(key),
        };
        if (id as usize) < self.len() { Probe::Found(id) } else { Probe::Vacant(0) }
    }

    #[inline(always)]
    fn probe_hashed(&self, hash: u32, state: &S) -> Probe {
        self.slots.probe_hashed(hash, |id| self.states.get(id as usize) == Some(state))
    }

    /// Counts the memory that states own.
    #[inline(always)]
    fn charge(&mut self, owned: usize, meter: &mut Meter) {
        if owned > 0 {
            meter.memory.charge(owned);
            if meter.memory.afford(0).is_err() {
                // The next `reserve` then stops the search.
                self.room = 0;
            }
        }
    }

    /// In a table that is using its index, the data of the state with this `number`.
    #[inline(always)]
    pub fn data_at(&self, number: usize) -> Option<&D> {
        self.data.get(self.slots.checked_dense_id(number)? as usize)
    }

    /// The id of `state`, if it is stored.
    pub fn find(&self, index: Option<&impl StateIndex<S>>, state: &S) -> Option<Id> {
        if self.len() == 0 {
            return None;
        }
        self.probe(index, self.key(index, state).ok()?, state).found()
    }

    /// The id of `state` in a table that has no index, if it is stored.
    pub fn find_hashed(&self, state: &S) -> Option<Id> {
        self.find(None::<&crate::problem::Absent>, state)
    }

    /// Stores a state in the `vacant` slot that the latest probe gave for its `key`.
    #[inline(always)]
    pub fn insert(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        (vacant, key): (usize, u32),
        mut state: S,
        data: D,
        meter: &mut Meter,
    ) -> Result<Id, Error> {
        if let Some(index) = &space.index
            && self.slots.may_become_dense()
        {
            number_of(index, &state)?;
        }
        let owned = space.problem.heap_bytes(&state);
        self.charge(owned, meter);
        if const { needs_drop::<S>() } && owned > 0 && meter.memory.limit.is_some() {
            // A clone has no spare capacity, which the count would miss.
            state = state.clone();
        }
        let id = self.len() as Id;
        match self.dense(space.index.as_ref()) {
            None => self.slots.insert_hashed(vacant, key, id),
            Some(_) if Self::IS_BIT_SET => self.slots.set_bit(key),
            Some(_) => self.slots.set_dense_id(key, id),
        }
        if const { !is_light::<S>() } {
            self.hashes.push_reserved(key);
        }
        self.states.push_reserved(state);
        if const { !Self::IS_BIT_SET } {
            self.data.push_reserved(data);
        }
        Ok(id)
    }

    /// Returns the id of `state` and whether it is new. A new one gets the default data.
    #[inline]
    pub fn intern(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        key: u32,
        state: S,
        meter: &mut Meter,
    ) -> Result<(Id, bool), Error>
    where
        D: Default,
    {
        Ok(match self.probe(space.index.as_ref(), key, &state) {
            Probe::Found(id) => (id, false),
            Probe::Vacant(at) => (self.insert(space, (at, key), state, D::default(), meter)?, true),
        })
    }

    /// Drops the states whose ids are not to be `kept`. The others move down, and are found again
    /// after the next `reserve`. The table must not be a bit set.
    pub fn retain(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        is_kept: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) {
        let mut len = 0;
        for id in 0..self.len() {
            if !is_kept(id) {
                meter.memory.release(problem.heap_bytes(&self.states[id]));
                continue;
            }
            self.states.swap(len, id);
            self.data.swap(len, id);
            if const { !is_light::<S>() } {
                self.hashes.swap(len, id);
            }
            len += 1;
        }
        self.slots.forget(self.states.len());
        self.states.truncate(len);
        self.data.truncate(len);
        self.hashes.truncate(len);
        self.room = 0;
    }

    /// Takes the states out, as a table for lookups without the problem. This table's memory goes with
    /// them, so the result keeps the sparse slots, in which lookups are quickest.
    #[inline]
    pub fn freeze(&mut self) -> FrozenTable<S, D> {
        self.frozen = self.len();
        let slots = self.slots.can_be_kept().then(|| std::mem::take(&mut self.slots).into());
        FrozenTable::with_slots(self.states.take(), self.data.take(), slots)
    }

    /// Like `freeze`, for a call that is often repeated. A small table gives a copy and keeps its
    /// memory, so that the next search need not grow it again. That halves the time of repeated
    /// `distances` over 20,000 states. Under a memory limit or in short turns, nothing extra is copied.
    #[inline]
    pub fn freeze_for_reuse(&mut self, memory: &MemoryBudget) -> FrozenTable<S, D> {
        if memory.limit.is_some() || memory.avoids_pauses || self.bytes() > MAX_COPIED_BYTES {
            return self.freeze();
        }
        self.frozen = self.len();
        FrozenTable::with_slots(self.states.move_out(), self.data.move_out(), None)
    }
}

#[allow(unsafe_code)]
// SAFETY: the states and their data are dropped.
unsafe impl<S, D> Reusable for NodeTable<S, D> {
    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.states) + bytes_of(&self.data) + bytes_of(&self.hashes) + self.slots.bytes()
    }

    /// Makes it an empty table without an index.
    #[inline]
    fn clear(&mut self) {
        self.room = 0;
        self.slots.clear(self.states.len().max(self.frozen));
        self.frozen = 0;
        self.states.reset();
        self.data.reset();
        self.hashes.reset();
    }
}
