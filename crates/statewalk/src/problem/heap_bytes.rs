//! Estimates the memory that a state owns, from what it feeds to `Hash`.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

/// An allocator's header and rounding.
const ALLOCATION_OVERHEAD: usize = 24;

#[inline]
pub(crate) fn estimate_heap_bytes<S: Hash>(state: &S) -> usize {
    if !needs_drop::<S>() {
        return 0;
    }
    let mut counter = ByteCounter::default();
    state.hash(&mut counter);
    // Collections that do not fit in the state itself sit inside one another.
    let nested_headers =
        (counter.collections * size_of::<Vec<u8>>()).saturating_sub(size_of::<S>());
    counter.bytes + counter.collections.max(1) * ALLOCATION_OVERHEAD + nested_headers
}

/// Counts what is hashed. Slices of integers and strings arrive in one `write`.
#[derive(Default)]
struct ByteCounter {
    bytes: usize,
    collections: usize,
}

macro_rules! count_integers {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.bytes += size_of::<$integer>();
        }
    )*};
}

impl Hasher for ByteCounter {
    fn finish(&self) -> u64 {
        0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.collections += 1;
    }

    count_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128);
    count_integers!(write_usize usize);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_cover_the_contents_without_doubling_them() {
        assert_eq!(estimate_heap_bytes(&[7_u8; 100]), 0);
        assert!((1000..1100).contains(&estimate_heap_bytes(&"x".repeat(1000))));
        assert!((4000..4100).contains(&estimate_heap_bytes(&vec![1_u32; 1000])));
        assert!((2000..2100).contains(&estimate_heap_bytes(&vec![(1_u8, true); 1000])));
        assert!((5600..7000).contains(&estimate_heap_bytes(&vec![vec![1_u8; 8]; 100])));
    }
}
