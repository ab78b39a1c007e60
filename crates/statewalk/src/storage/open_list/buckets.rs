//! The stacks for keys of any size, such as those of floats.
//!
//! A binary heap of states spends most of its time on comparisons that cannot be predicted. But
//! priorities mostly repeat. So there is one *bucket* for each key, and only the buckets are in a
//! heap. A cache finds a key's bucket again.

use super::stacks::END;

const FIRST_CACHE_PLACES: usize = 64;
const MAX_CACHE_PLACES: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) struct Bucket {
    key: u64,
    /// The top of its stack, or the next unused bucket.
    top: u32,
    is_used: bool,
}

pub(super) struct Buckets {
    pub all: Vec<Bucket>,
    unused: u32,
    /// A binary heap of keys, each with the number of its bucket.
    pub heap: Vec<(u64, u32)>,
    /// Direct-mapped from keys to buckets. After a miss, a key merely has two buckets.
    cache: Vec<u32>,
}

impl Buckets {
    /// What a bucket takes, with its entry in the heap.
    pub const BYTES: usize = size_of::<(Bucket, (u64, u32))>();

    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            unused: END,
            heap: Vec::new(),
            cache: vec![END; FIRST_CACHE_PLACES],
        }
    }

    /// What the cache takes at most, beside this many buckets.
    pub fn cache_bytes(buckets: usize) -> usize {
        MAX_CACHE_PLACES.min(8 * buckets) * size_of::<u32>()
    }

    pub fn clear(&mut self) {
        if !self.all.is_empty() {
            self.all.clear();
            self.unused = END;
            self.heap.clear();
            self.cache.truncate(FIRST_CACHE_PLACES);
            self.cache.fill(END);
        }
    }

    /// The lowest key and the top of its stack, which may be empty.
    #[inline(always)]
    pub fn first(&mut self) -> Option<(u64, &mut u32)> {
        let &(key, number) = self.heap.first()?;
        Some((key, &mut self.all[number as usize].top))
    }

    #[inline(always)]
    pub fn lowest_key(&self) -> Option<u64> {
        self.heap.first().map(|&(key, _)| key)
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.cache.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn top_for_push(&mut self, key: u64) -> &mut u32 {
        let cached = self.cache[self.place(key)];
        let number = match self.all.get(cached as usize) {
            Some(bucket) if bucket.key == key && bucket.is_used => cached,
            _ => self.add(key),
        };
        &mut self.all[number as usize].top
    }

    #[inline(never)]
    fn add(&mut self, key: u64) -> u32 {
        let (bucket, mut number) = (Bucket { key, top: END, is_used: true }, self.unused);
        if let Some(unused) = self.all.get_mut(number as usize) {
            self.unused = std::mem::replace(unused, bucket).top;
        } else {
            number = self.all.len() as u32;
            self.all.push(bucket);
            if self.cache.len() < MAX_CACHE_PLACES.min(4 * self.all.len()) {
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
        self.cache.resize(2 * self.cache.len(), END);
        for &(key, bucket) in &self.heap {
            let place = self.place(key);
            self.cache[place] = bucket;
        }
    }

    /// Removes the bucket of the lowest key. The hole moves down to a leaf, which needs no
    /// unpredictable branch, and is filled from the end.
    pub fn remove_first(&mut self) {
        let (heap, mut hole) = (&mut self.heap, 0);
        let bucket = &mut self.all[heap[0].1 as usize];
        bucket.is_used = false;
        bucket.top = std::mem::replace(&mut self.unused, heap[0].1);
        let Some(last) = heap.pop().filter(|_| !heap.is_empty()) else { return };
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
}

/// Puts `item` into the heap at `hole` or above it.
#[inline]
fn sift_up(heap: &mut [(u64, u32)], mut hole: usize, item: (u64, u32)) {
    while hole > 0 && heap[(hole - 1) / 2].0 > item.0 {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = item;
}
