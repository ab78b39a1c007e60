//! Estimates the memory that a state owns, from what it feeds to `Hash`.
//!
//! A string or a slice of integers is hashed in one `write`, so its size is known. Any other
//! collection is hashed as a length and then element by element, and nothing tells a `Vec` from a
//! `BTreeMap`. Such elements are taken to lie in a B-tree, the more wasteful of the two.

use std::any::type_name;
use std::hash::{Hash, Hasher};
use std::mem::{needs_drop, take};

/// An allocator's header and rounding.
pub(crate) const ALLOCATION_OVERHEAD: usize = 24;
/// The size of a `Vec` or a `String` itself.
const HEADER_BYTES: usize = size_of::<Vec<u8>>();
/// A B-tree's node has 11 slots and a header, and all nodes but the root use at least 5.
const NODE_SLOTS: usize = 12;
const LEAST_USED_SLOTS: usize = 5;
/// The largest element that is assumed, since what looks like a short length may be any number.
const MAX_ELEMENT_BYTES: usize = 64;
/// The guess for a state that hashes only a digest of its contents.
const HIDDEN_BYTES: usize = 1024;

#[inline]
pub(crate) fn estimate_heap_bytes<S: Hash>(state: &S) -> usize {
    if !needs_drop::<S>() {
        return 0;
    }
    let mut counter = ByteCounter::default();
    state.hash(&mut counter);
    counter.estimate(size_of::<S>(), type_name::<S>().starts_with("alloc::vec::Vec<"))
}

#[derive(Default)]
struct ByteCounter {
    /// The strings and slices, and their bytes.
    slices: usize,
    slice_bytes: usize,
    /// The bytes of the integers that were hashed singly, lengths included.
    scalar_bytes: usize,
    /// The first `usize`, which may be the length of the outermost collection.
    first_length: Option<usize>,
    /// Whether the latest write was a later `usize`, which may be the length of an inner one.
    follows_length: bool,
    /// One node for each collection that seems to be an inner one.
    inner_bytes: usize,
}

impl ByteCounter {
    #[inline]
    fn estimate(&self, state_bytes: usize, is_vec: bool) -> usize {
        let slices = self.slice_bytes + self.slices * ALLOCATION_OVERHEAD;
        // A slice's header includes its length, which is among the scalars.
        let fields = self.scalar_bytes + self.slices * (HEADER_BYTES - size_of::<usize>());
        let length = match self.first_length {
            _ if self.slices > 0 && fields <= state_bytes => return slices,
            None if self.slices == 0 && state_bytes > HEADER_BYTES => return HIDDEN_BYTES,
            length => length.unwrap_or(usize::MAX).max(1),
        };
        // A string hashes no length, so its header is still a word short.
        let elements = fields + self.slices * size_of::<usize>();
        let root = (elements / length).min(MAX_ELEMENT_BYTES) * NODE_SLOTS;
        let tree = root.max(elements * NODE_SLOTS / LEAST_USED_SLOTS);
        slices + self.inner_bytes + ALLOCATION_OVERHEAD + if is_vec { elements } else { tree }
    }

    #[inline]
    fn add_scalar(&mut self, bytes: usize) {
        self.scalar_bytes += bytes;
        if take(&mut self.follows_length) {
            self.inner_bytes += HEADER_BYTES + ALLOCATION_OVERHEAD + NODE_SLOTS * bytes;
        }
    }
}

macro_rules! count_integers {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.add_scalar(size_of::<$integer>());
        }
    )*};
}

impl Hasher for ByteCounter {
    fn finish(&self) -> u64 {
        0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.slice_bytes += bytes.len();
        self.slices += 1;
        self.follows_length = false;
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.scalar_bytes += size_of::<usize>();
        self.follows_length = self.first_length.is_some();
        self.first_length.get_or_insert(number);
    }

    count_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128);
    count_integers!(write_isize isize);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_of_vectors_cover_the_contents_without_doubling_them() {
        assert_eq!(estimate_heap_bytes(&[7_u8; 100]), 0);
        assert!((1000..1100).contains(&estimate_heap_bytes(&"x".repeat(1000))));
        assert!((4000..4100).contains(&estimate_heap_bytes(&(vec![1_u32; 1000], 5_u8))));
        assert!((2000..2100).contains(&estimate_heap_bytes(&vec![(1_u8, true); 1000])));
        assert!((5600..7000).contains(&estimate_heap_bytes(&vec![vec![1_u8; 8]; 100])));
    }
}
