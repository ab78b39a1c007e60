//! Finds a state's id by its hash.

use std::hash::Hash;
use std::hint::select_unpredictable;

use super::hash::hash_of;
use super::hints::prefetch;
use super::{Id, Probe, is_light};
use crate::Stop;
use crate::search::Meter;

const FIRST_SLOTS: usize = 1 << 10;
/// Tables below this size fit the cache, where a collision costs more than an empty slot.
const SPARSE_SLOTS: usize = 1 << 16;
/// A rehash checks the clock after clearing so many slots, or after placing so many states.
const CLEARING_CHUNK: usize = 1 << 13;
const PLACING_CHUNK: usize = 128;

/// Linear probing over 32-bit slots. A hash's low bits choose the slot, which then holds its
/// remaining bits above the id plus one. Zero is empty.
#[derive(Default)]
pub(super) struct HashTable {
    slots: Vec<u32>,
    /// How many states may be stored before the table must grow; zero while it is being rebuilt.
    room: usize,
    /// The number of slots, which `slots` lacks only while a rehash is clearing it.
    size: usize,
    /// How many of the arena's states a rebuild has placed.
    rebuilt: usize,
    /// Kept only for states that are slow to hash again.
    hashes: Vec<u32>,
}

fn room_in(slots: usize) -> usize {
    if slots < SPARSE_SLOTS { slots / 4 } else { slots / 8 * 5 }
}

impl HashTable {
    #[inline]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    /// Hashes a batch, and starts loading its slots if the table has outgrown the cache.
    #[inline(always)]
    pub fn hash_all<S: Hash, N>(&self, batch: &[(S, N)], hashes: &mut Vec<u32>) {
        hashes.clear();
        hashes.extend(batch.iter().map(|(state, _)| hash_of(state) as u32));
        if self.slots.len() > SPARSE_SLOTS {
            hashes.iter().for_each(|&hash| self.prefetch(hash));
        }
    }

    #[inline]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, hash as usize & self.mask());
    }

    /// Needs an earlier `reserve`.
    #[inline(always)]
    pub fn probe<S: Eq>(&self, hash: u32, state: &S, states: &[S]) -> Probe {
        let mask = self.mask();
        let tag = hash & !(mask as u32);
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                return Probe::Vacant(place);
            }
            // With other hash bits this is past the arena's end, so one comparison tests both.
            let id = (slot ^ tag).wrapping_sub(1);
            if states.get(id as usize) == Some(state) {
                return Probe::Found(id);
            }
            place = (place + 1) & mask;
        }
    }

    #[inline(always)]
    pub fn occupy<S>(&mut self, place: usize, hash: u32, id: Id) {
        self.slots[place] = hash & !(self.mask() as u32) | (id + 1);
        if !is_light::<S>() {
            self.hashes.push(hash);
        }
    }

    /// Whether `state` is in the first slot that a probe would try. Compiles without a branch.
    #[inline(always)]
    pub fn holds_at_home<S: Eq>(&self, hash: u32, state: &S, states: &[S]) -> bool {
        let mask = self.mask();
        let id = (self.slots[hash as usize & mask] ^ (hash & !(mask as u32))).wrapping_sub(1);
        states.get(select_unpredictable((id as usize) < states.len(), id as usize, 0))
            == Some(state)
    }

    /// Enters `state` as the next of `states` if it is new. It takes its home slot from any older
    /// state there, because the newest states are the likeliest to be met again.
    #[inline(always)]
    pub fn claim<S: Eq>(&mut self, hash: u32, state: &S, states: &[S]) -> bool {
        let Probe::Vacant(place) = self.probe(hash, state, states) else { return false };
        let home = hash as usize & self.mask();
        self.slots[place] = self.slots[home];
        self.occupy::<S>(home, hash, states.len() as Id);
        true
    }

    /// Removes the last of `states`, which came by `occupy`. No older state lies beyond its slot,
    /// so emptying it hides nothing.
    pub fn remove_newest<S: Hash>(&mut self, states: &[S]) {
        let (newest, mask) = (states.len() - 1, self.mask());
        let home = self.hash_at(newest, states) as usize;
        let mut places = (0..=mask).map(|step| home.wrapping_add(step) & mask);
        if let Some(place) = places.find(|&place| self.slots[place] as usize & mask == newest + 1) {
            self.slots[place] = 0;
        }
        self.hashes.truncate(newest);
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

    /// Rehashes from the arena, so the old table is freed before the new one is allocated, or else
    /// extended and cleared bit by bit. A rehash that a stop interrupts goes on at the next call.
    #[cold]
    fn grow<S: Hash>(
        &mut self,
        states: &[S],
        needed: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut size = self.size.max(FIRST_SLOTS);
        while room_in(size) <= needed {
            size *= if size < SPARSE_SLOTS { 4 } else { 2 };
        }
        if size > self.size {
            let memory = &mut meter.memory;
            memory.afford(
                (size.saturating_sub(self.slots.capacity())).saturating_mul(size_of::<u32>()),
            )?;
            (self.size, self.room, self.rebuilt) = (size, 0, 0);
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
        while self.rebuilt < states.len() {
            let end = states.len().min(self.rebuilt + PLACING_CHUNK);
            self.place_all(self.rebuilt..end, states);
            self.rebuilt = end;
            if meter.clock.can_stop() {
                meter.clock.check()?;
            }
        }
        self.room = room_in(size);
        Ok(())
    }

    fn place_all<S: Hash>(&mut self, ids: std::ops::Range<usize>, states: &[S]) {
        let mut hashes = [0; PLACING_CHUNK];
        for (hash, id) in hashes.iter_mut().zip(ids.clone()) {
            *hash = self.hash_at(id, states);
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
