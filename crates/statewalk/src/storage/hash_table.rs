//! The hashed form of a node table: open addressing with linear probing over 32-bit slots.
//!
//! The table holds no states, only their ids, so sixteen slots fit a cache line and growing moves
//! little memory. A hash's low bits choose the *home* slot. Those bits then need not be stored, and
//! since a table has more slots than states, the id plus one fits in their place. The hash's other
//! bits stay as a tag, which rejects nearly all other states without loading them. Zero is empty.

use std::hash::Hash;

use super::{Id, Probe, is_light};
use crate::Stop;
use crate::hash::hash_of;
use crate::hints::prefetch;
use crate::limits::Meter;

const FIRST_SLOTS: usize = 1 << 10;
/// Tables below this size are kept sparse, since a collision costs more than an empty slot.
const SPARSE_SLOTS: usize = 1 << 20;
/// The same where memory counts for more.
const FRUGAL_SPARSE_SLOTS: usize = 1 << 16;
/// A rehash checks the clock after clearing so many slots, or after placing so many states.
const CLEARING_CHUNK: usize = 1 << 13;
const PLACING_CHUNK: usize = 128;

#[derive(Clone, Default)]
pub(super) struct HashTable {
    slots: Vec<u32>,
    /// How many states may be stored before the table must grow; zero during a rehash.
    room: usize,
    /// The number of slots, which `slots` lacks only while a rehash is clearing it.
    size: usize,
    /// How many states a rehash has placed.
    placed: usize,
    /// Each state's hash, kept only if states are not light.
    hashes: Vec<u32>,
}

/// The number of slots for so many `states`, from `least` up, and how many states they hold. The
/// load factor is 1/4 below `sparse_slots`, and 5/8 from there on.
fn size_for(states: usize, least: usize, sparse_slots: usize) -> (usize, usize) {
    let mut size = least.max(FIRST_SLOTS);
    loop {
        let (room, growth) = if size < sparse_slots { (size / 4, 4) } else { (size / 8 * 5, 2) };
        if room > states {
            return (size, room);
        }
        size *= growth;
    }
}

impl HashTable {
    /// A table that finds `states`, and will take no more.
    pub fn of<S: Hash>(states: &[S]) -> Self {
        let (size, room) = size_for(states.len(), 0, FRUGAL_SPARSE_SLOTS);
        let mut table = Self { slots: vec![0; size], room, size, ..Self::default() };
        for first in (0..states.len()).step_by(PLACING_CHUNK) {
            let ids = first..states.len().min(first + PLACING_CHUNK);
            table.place_all(ids, |_, id| hash_of(&states[id]) as u32);
        }
        table
    }

    /// False before the first `reserve`, and during a rehash.
    pub fn is_whole(&self) -> bool {
        self.room > 0
    }

    pub fn bytes(&self) -> usize {
        (self.slots.capacity() + self.hashes.capacity()) * size_of::<u32>()
    }

    pub fn find<S: Eq + Hash>(&self, state: &S, states: &[S]) -> Option<Id> {
        match (!states.is_empty()).then(|| self.probe(hash_of(state) as u32, state, states)) {
            Some(Probe::Found(id)) => Some(id),
            _ => None,
        }
    }

    #[inline]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, hash as usize & self.mask());
    }

    #[inline(always)]
    pub fn probe<S: Eq>(&self, hash: u32, state: &S, states: &[S]) -> Probe {
        debug_assert!(states.len() < self.room, "the table is whole, and has an empty slot");
        let mask = self.mask();
        let tag = hash & !(mask as u32);
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Probe::Vacant(place);
            }
            // If the tags differ, this is above every id, so the bounds check tests the tag too.
            let id = (slot ^ tag).wrapping_sub(1);
            if states.get(id as usize) == Some(state) {
                return Probe::Found(id);
            }
            place = (place + 1) & mask;
        }
    }

    /// Enters a state whose probe ended at the slot `vacant`. It takes its home slot from any older
    /// state there, because the newest are the likeliest to be met again.
    #[inline(always)]
    pub fn insert<S>(&mut self, vacant: usize, hash: u32, id: Id) {
        let mask = self.mask();
        let entry = hash & !(mask as u32) | (id + 1);
        self.slots[vacant] = self.slots[hash as usize & mask];
        self.slots[hash as usize & mask] = entry;
        if !is_light::<S>() {
            self.hashes.push(hash);
        }
    }

    /// A lookup without branches: it gives the id in a hash's home slot if the tags agree, or else
    /// a value above every id.
    #[inline]
    pub fn at_home(&self) -> impl Fn(u32) -> Id {
        let (slots, mask) = (&self.slots[..], self.mask());
        move |hash| (slots[hash as usize & mask] ^ (hash & !(mask as u32))).wrapping_sub(1)
    }

    /// Returns the id of `state`, or else inserts it as the next of `states`.
    #[inline(always)]
    pub fn find_or_insert<S: Eq>(&mut self, hash: u32, state: &S, states: &[S]) -> Option<Id> {
        match self.probe(hash, state, states) {
            Probe::Found(id) => return Some(id),
            Probe::Vacant(slot) => self.insert::<S>(slot, hash, states.len() as Id),
        }
        None
    }

    #[inline]
    fn hash_at<S: Hash>(&self, id: usize, states: &[S]) -> u32 {
        if is_light::<S>() { hash_of(&states[id]) as u32 } else { self.hashes[id] }
    }

    #[inline]
    pub fn reserve<S: Hash>(
        &mut self,
        states: &[S],
        additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if !is_light::<S>() {
            meter.memory.reserve(&mut self.hashes, additional)?;
        }
        if states.len() + additional >= self.room {
            self.grow(states, states.len() + additional, meter)?;
        }
        Ok(())
    }

    /// Rehashes from `states`, so the old table is freed before the new one is allocated, or else
    /// extended and cleared bit by bit. A rehash that a stop interrupts goes on at the next call.
    #[cold]
    fn grow<S: Hash>(
        &mut self,
        states: &[S],
        needed: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let sparse_slots = meter.memory.limit.map_or(SPARSE_SLOTS, |_| FRUGAL_SPARSE_SLOTS);
        let (size, room) = size_for(needed, self.size, sparse_slots);
        if size > self.size {
            let memory = &mut meter.memory;
            memory.afford(
                (size.saturating_sub(self.slots.capacity())).saturating_mul(size_of::<u32>()),
            )?;
            (self.size, self.room, self.placed) = (size, 0, 0);
            self.slots.clear();
            if !memory.avoids_pauses {
                memory.release(std::mem::take(&mut self.slots).capacity() * size_of::<u32>());
                self.slots = memory.zeroed(size)?;
            }
        }
        while self.slots.len() < size {
            let missing = size - self.slots.len();
            meter.memory.reserve(&mut self.slots, missing)?;
            self.slots.resize(size.min(self.slots.len() + CLEARING_CHUNK), 0);
            meter.clock.check()?;
        }
        while self.placed < states.len() {
            let end = states.len().min(self.placed + PLACING_CHUNK);
            self.place_all(self.placed..end, |table, id| table.hash_at(id, states));
            self.placed = end;
            if meter.clock.can_stop() {
                meter.clock.check()?;
            }
        }
        self.room = room;
        Ok(())
    }

    fn place_all(&mut self, ids: std::ops::Range<usize>, hash_at: impl Fn(&Self, usize) -> u32) {
        let mut hashes = [0; PLACING_CHUNK];
        for (hash, id) in hashes.iter_mut().zip(ids.clone()) {
            *hash = hash_at(self, id);
            self.prefetch(*hash);
        }
        let mask = self.mask();
        for (hash, id) in hashes.into_iter().zip(ids) {
            let mut place = hash as usize & mask;
            while self.slots[place] != 0 {
                place = (place + 1) & mask;
            }
            self.slots[place] = hash & !(mask as u32) | (id as Id + 1);
        }
    }
}
