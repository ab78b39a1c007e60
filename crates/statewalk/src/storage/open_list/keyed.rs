//! A priority queue over 64-bit keys. It is not generic, so it is compiled once.
//!
//! Each key has a stack of ids, in the [`Ring`] or among the [`Buckets`]. Most stacks have only a few
//! entries, whose order hardly matters. One that lasts longer is sorted, as a [`Plateau`].

use super::buckets::Buckets;
use super::plateau::{MARKER, Plateau};
use super::ring::Ring;
use super::stacks::{END, Entry, Stacks};
use crate::Stop;
use crate::limits::MemoryBudget;
use crate::limits::with_block;
use crate::storage::Id;

/// A new queue has room for this many entries and buckets. Like the ring, they are not counted
/// against the memory limit, so a small search never has to reserve.
const FIRST_ROOM: usize = 128;
/// Entries are initialised this many at a time, which makes no pause.
const ENTRIES_AT_ONCE: usize = 4096;
/// A stack that has lasted for this many pops is a plateau.
const PLATEAU_POPS: usize = 32;

pub(super) struct KeyQueue {
    stacks: Stacks,
    buckets: Buckets,
    /// How many entries may be used before `grow` is due, and how many the memory budget counts.
    ready_entries: usize,
    counted_entries: usize,
    counted_buckets: usize,
    /// The most entries for which room was made.
    most_entries: usize,
    /// Whether the latest pop was from the ring.
    is_in_ring: bool,
    /// The pops since a stack was last found empty.
    streak: usize,
    plateau: Plateau,
    ring: Ring,
}

impl KeyQueue {
    pub fn new() -> Box<Self> {
        let mut stacks = Stacks::new();
        stacks.extend_to(FIRST_ROOM);
        Box::new(Self {
            stacks,
            buckets: Buckets::new(),
            ready_entries: FIRST_ROOM,
            counted_entries: FIRST_ROOM,
            counted_buckets: FIRST_ROOM,
            most_entries: 0,
            is_in_ring: false,
            streak: 0,
            plateau: Plateau::new(),
            ring: Ring::new(),
        })
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.stacks.entries.capacity() * size_of::<Entry>()
            + self.buckets.all.capacity() * Buckets::BYTES
    }

    pub fn clear(&mut self) {
        self.stacks.clear(std::mem::take(&mut self.most_entries));
        self.buckets.clear();
        self.ring.clear();
        self.ready_entries = FIRST_ROOM;
        self.counted_entries = FIRST_ROOM;
        self.counted_buckets = FIRST_ROOM;
        self.streak = 0;
        if !self.plateau.is_empty() {
            self.plateau = Plateau::new();
        }
    }

    /// Makes room for `pushes` more entries, each of which may need a bucket.
    #[inline(always)]
    pub fn reserve(&mut self, pushes: usize, memory: &mut MemoryBudget) -> Result<(), Stop> {
        let (entries, buckets) = (self.stacks.len + pushes, self.buckets.all.len() + pushes);
        self.most_entries = self.most_entries.max(entries);
        if entries <= self.ready_entries && buckets <= self.counted_buckets {
            return Ok(());
        }
        self.grow(entries, buckets, memory)
    }

    #[cold]
    fn grow(
        &mut self,
        entries: usize,
        buckets: usize,
        memory: &mut MemoryBudget,
    ) -> Result<(), Stop> {
        if entries >= END as usize / 2 {
            return Err(Stop::OutOfMemory);
        }
        if entries > self.counted_entries {
            let room = memory.claim_capacity(self.counted_entries, entries, size_of::<Entry>())?;
            with_block(&mut self.stacks.entries, |block| memory.allocate(block, room))?;
            self.counted_entries = room;
        }
        self.ready_entries = self.counted_entries.min(entries + ENTRIES_AT_ONCE);
        self.stacks.extend_to(self.ready_entries);
        if buckets > self.counted_buckets {
            let room = memory.claim_capacity(self.counted_buckets, buckets, Buckets::BYTES)?;
            memory.charge(Buckets::cache_bytes(room) - Buckets::cache_bytes(self.counted_buckets));
            with_block(&mut self.buckets.all, |block| memory.allocate(block, room))?;
            with_block(&mut self.buckets.heap, |block| memory.allocate(block, room))?;
            self.counted_buckets = room;
        }
        Ok(())
    }

    /// For keys that may lie close together.
    #[inline(always)]
    pub fn push_near(&mut self, key: u64, tie_breaker: f32, id: Id) {
        if self.ring.covers(key) {
            self.stacks.push(self.ring.top_for_push(key), tie_breaker, id);
        } else {
            self.push_far(key, tie_breaker, id);
        }
    }

    #[inline(never)]
    fn push_far(&mut self, key: u64, tie_breaker: f32, id: Id) {
        self.push(key, tie_breaker, id);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, tie_breaker: f32, id: Id) {
        self.stacks.push(self.buckets.top_for_push(key), tie_breaker, id);
    }

    /// The lowest key outside the ring. Its bucket may be empty, since it stays until the next pop.
    #[inline(always)]
    pub fn lowest(&self) -> Option<u64> {
        self.buckets.lowest_key()
    }

    /// Pops from a queue that has had calls of `push_near`.
    #[inline(always)]
    pub fn pop_near(&mut self) -> Option<Id> {
        if self.is_in_ring && *self.ring.top(self.ring.base) != END && self.buckets.heap.is_empty()
        {
            return self.pop_tie();
        }
        self.find_and_pop()
    }

    fn find_and_pop(&mut self) -> Option<Id> {
        let base = self.ring.base;
        let mut near = Some(base);
        if *self.ring.top(base) == END {
            near = self.ring.next_key();
            if self.is_in_ring {
                self.streak = 0;
            }
        }
        if !self.buckets.heap.is_empty() {
            self.remove_empty_buckets();
            if let Some(far) = self.lowest().filter(|&far| near.is_none_or(|near| far < near)) {
                self.ring.base = base.max(far);
                self.is_in_ring = false;
                return self.pop_tie();
            }
        }
        self.ring.base = near?;
        self.is_in_ring = true;
        self.pop_tie()
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        self.remove_empty_buckets();
        self.is_in_ring = false;
        self.pop_tie()
    }

    /// An emptied bucket stays until the next pop, since its last state's successors often join it.
    #[inline(always)]
    fn remove_empty_buckets(&mut self) {
        while self.buckets.first().is_some_and(|(_, top)| *top == END) {
            self.buckets.remove_first();
            self.streak = 0;
        }
    }

    /// Pops an entry with the key of the latest pop, if there is one.
    #[inline(always)]
    pub fn pop_tie(&mut self) -> Option<Id> {
        let top =
            if self.is_in_ring { self.ring.top(self.ring.base) } else { self.buckets.first()?.1 };
        let id = self.stacks.pop(top)?;
        self.streak += 1;
        if id == MARKER {
            return self.plateau.pop(&mut self.stacks, top);
        }
        // A stack that was nearly empty at one time may be long at the next, so each doubling tries anew.
        if self.streak >= PLATEAU_POPS && self.streak.is_power_of_two() {
            self.plateau.begin(&mut self.stacks, top);
        }
        Some(id)
    }
}
