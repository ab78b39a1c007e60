//! A bucket queue over 64-bit keys. It is not generic, so it is compiled once.
//!
//! A binary heap of states spends most of its time on comparisons that cannot be predicted. But
//! priorities mostly repeat, and equal ones need no order among them. So ids lie on stacks, one
//! *bucket* for each key, and only the buckets are in a heap. A cache finds a key's bucket again.
//!
//! Most buckets have only a few entries, whose order hardly matters, and those come newest first. A
//! bucket that lasts longer is a plateau, on which the tie-breaker can save most of the work. Its
//! newest entries are then sorted.

use crate::Stop;
use crate::limits::{Column, MemoryBudget};
use crate::scratch::Role;
use crate::storage::Id;

/// The end of a linked list.
const END: u32 = u32::MAX;
const FIRST_CACHE_PLACES: usize = 64;
const MAX_CACHE_PLACES: usize = 1 << 14;
/// A bucket is sorted after this many pops, and again whenever their number has doubled.
const PLATEAU_POPS: u32 = 4;
/// One sort takes at most this many entries, so that it makes no pause.
const MAX_SORTED: usize = 1024;

/// All stacks are linked within one vector, so that a new bucket allocates nothing.
#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    tie_breaker: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct Bucket {
    key: u64,
    /// Its newest entry, or the next unused bucket.
    top: u32,
    is_used: bool,
}

pub(super) struct BucketQueue {
    entries: Column<Entry>,
    unused_entries: u32,
    buckets: Column<Bucket>,
    unused_buckets: u32,
    /// A binary heap of keys, each with the number of its bucket.
    heap: Column<(u64, u32)>,
    /// Direct-mapped from keys to buckets. After a miss, a key merely has two buckets.
    cache: Column<u32>,
    /// How many more pushes there is room for.
    pub room: usize,
    /// The pops since a bucket was last emptied.
    streak: u32,
    has_tie_breakers: bool,
    /// The entries that are being sorted.
    sorted: Vec<(u32, Id)>,
}

impl BucketQueue {
    #[inline]
    pub fn new() -> Self {
        Self {
            entries: Column::new(),
            unused_entries: END,
            buckets: Column::new(),
            unused_buckets: END,
            heap: Column::new(),
            cache: Column::new(),
            room: 0,
            streak: 0,
            has_tie_breakers: false,
            sorted: Vec::new(),
        }
    }

    /// Makes room for `pushes` more entries, each of which may need a bucket.
    pub fn grow(&mut self, pushes: usize, memory: &mut MemoryBudget) -> Result<(), Stop> {
        let (entries, buckets) = (self.entries.len(), self.buckets.len());
        if entries + pushes >= END as usize {
            return Err(Stop::OutOfMemory);
        }
        // The margin keeps these calls rare while few entries and buckets are in use.
        let more = pushes + (entries / 4).min(256);
        let for_entries = self.entries.reserve(entries + more, Role::QueueEntries, memory)?;
        let for_buckets = self.buckets.reserve(buckets + more, Role::QueueBuckets, memory)?;
        self.heap.reserve(for_buckets, Role::QueueHeap, memory)?;
        // The cache's size decides the order of equal keys, so it must not depend on when this runs.
        // Only its room is made here.
        let places = for_buckets.saturating_mul(8).min(MAX_CACHE_PLACES);
        self.cache.reserve(places.max(FIRST_CACHE_PLACES), Role::QueueCache, memory)?;
        if self.cache.is_empty() {
            self.cache.resize(FIRST_CACHE_PLACES, END);
        }
        self.room = (for_entries - entries).min(for_buckets - buckets);
        Ok(())
    }

    /// The key of the latest pop, or a lower one that was pushed since.
    #[inline]
    pub fn lowest(&self) -> Option<u64> {
        self.heap.first().map(|&(key, _)| key)
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.cache.len() as u64) >> 32) as usize
    }

    pub fn push(&mut self, key: u64, tie_breaker: u32, id: Id) {
        self.room = self.room.saturating_sub(1);
        self.has_tie_breakers |= tie_breaker != 0;
        let cached = self.cache[self.place(key)];
        let bucket = match self.buckets.get(cached as usize) {
            Some(bucket) if bucket.key == key && bucket.is_used => cached,
            _ => self.add_bucket(key),
        };
        let top = &mut self.buckets[bucket as usize].top;
        let entry = Entry { id, tie_breaker, next: *top };
        if let Some(unused) = self.entries.get_mut(self.unused_entries as usize) {
            *top = self.unused_entries;
            self.unused_entries = std::mem::replace(unused, entry).next;
        } else {
            *top = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    #[inline]
    fn add_bucket(&mut self, key: u64) -> u32 {
        let (bucket, mut number) = (Bucket { key, top: END, is_used: true }, self.unused_buckets);
        if let Some(unused) = self.buckets.get_mut(number as usize) {
            self.unused_buckets = std::mem::replace(unused, bucket).top;
        } else {
            number = self.buckets.len() as u32;
            self.buckets.push(bucket);
            if self.cache.len() < MAX_CACHE_PLACES.min(4 * self.buckets.len()) {
                self.double_cache();
            }
        }
        let place = self.place(key);
        self.cache[place] = number;
        self.heap.push((key, number));
        let last = self.heap.len() - 1;
        sift_up(&mut self.heap, last, (key, number));
        number
    }

    #[cold]
    fn double_cache(&mut self) {
        let places = 2 * self.cache.len();
        self.cache.resize(places, END);
        for &(key, bucket) in self.heap.iter() {
            let place = self.place(key);
            self.cache[place] = bucket;
        }
    }

    /// An emptied bucket stays until the next call, since its last state's successors often join it.
    pub fn pop(&mut self) -> Option<Id> {
        loop {
            let &(_, number) = self.heap.first()?;
            let bucket = &mut self.buckets[number as usize];
            if bucket.top != END {
                return self.pop_from(number);
            }
            bucket.is_used = false;
            bucket.top = std::mem::replace(&mut self.unused_buckets, number);
            self.streak = 0;
            remove_first(&mut self.heap);
        }
    }

    /// Pops an entry with the key of the latest pop, if there is one.
    pub fn pop_tie(&mut self) -> Option<Id> {
        self.pop_from(self.heap.first()?.1)
    }

    #[inline(always)]
    fn pop_from(&mut self, number: u32) -> Option<Id> {
        self.streak = self.streak.wrapping_add(self.has_tie_breakers.into());
        if self.streak >= PLATEAU_POPS && self.streak & (self.streak - 1) == 0 {
            self.sort(number);
        }
        let top = &mut self.buckets[number as usize].top;
        let entry = self.entries.get_mut(*top as usize)?;
        let next = std::mem::replace(&mut entry.next, self.unused_entries);
        self.unused_entries = std::mem::replace(top, next);
        Some(entry.id)
    }

    /// Puts the newest entries of a bucket in the order of their tie-breakers.
    #[cold]
    fn sort(&mut self, number: u32) {
        let top = self.buckets[number as usize].top;
        let below = |entry: &&Entry| self.entries.get(entry.next as usize);
        let newest = std::iter::successors(self.entries.get(top as usize), below).take(MAX_SORTED);
        self.sorted.clear();
        self.sorted.extend(newest.map(|entry| (entry.tie_breaker, entry.id)));
        self.sorted.sort_by_key(|&(tie_breaker, _)| tie_breaker);
        let mut place = top;
        for &(tie_breaker, id) in &self.sorted {
            let entry = &mut self.entries[place as usize];
            *entry = Entry { id, tie_breaker, ..*entry };
            place = entry.next;
        }
    }
}

impl Drop for BucketQueue {
    fn drop(&mut self) {
        self.entries.recycle(Role::QueueEntries);
        self.buckets.recycle(Role::QueueBuckets);
        self.heap.recycle(Role::QueueHeap);
        self.cache.recycle(Role::QueueCache);
    }
}

/// Puts `item` into the heap at `hole` or above it. `BinaryHeap` cannot use a [`Column`].
#[inline]
fn sift_up(heap: &mut [(u64, u32)], mut hole: usize, item: (u64, u32)) {
    while hole > 0 && heap[(hole - 1) / 2].0 > item.0 {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = item;
}

/// Moves the hole down to a leaf, which needs no unpredictable branch, and fills it from the end.
#[inline]
fn remove_first(heap: &mut Vec<(u64, u32)>) {
    let Some(last) = heap.pop().filter(|_| !heap.is_empty()) else { return };
    let mut hole = 0;
    while let Some(&[left, right]) = heap.get(2 * hole + 1..2 * hole + 3) {
        let child = 2 * hole + 1 + usize::from(right.0 < left.0);
        heap[hole] = heap[child];
        hole = child;
    }
    if let Some(&only_child) = heap.get(2 * hole + 1) {
        heap[hole] = only_child;
        hole = 2 * hole + 1;
    }
    sift_up(heap, hole, last);
}
