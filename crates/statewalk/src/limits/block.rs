//! A vector's allocation without its type, so that the code which grows vectors is compiled once, and
//! not for each type of state, action and cost.
#![allow(unsafe_code, reason = "no safe call takes the type off a vector's allocation")]

use std::alloc::{Layout, alloc, realloc};
use std::mem::ManuallyDrop;

use crate::hints::prefer_huge_pages;

/// Room for `capacity` items from the global allocator, or nothing if that is zero. An item's
/// size is not zero.
pub(crate) struct Block {
    start: *mut u8,
    capacity: usize,
    item: Layout,
}

impl Block {
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline]
    pub fn item_bytes(&self) -> usize {
        self.item.size()
    }

    #[inline]
    fn layout(&self, capacity: usize) -> Option<Layout> {
        Layout::from_size_align(capacity.checked_mul(self.item.size())?, self.item.align()).ok()
    }

    /// Grows to exactly `capacity` items, by way of `detour` items if that is more and possible.
    /// Returns false, with nothing changed, if the system has no memory.
    pub fn grow(&mut self, capacity: usize, detour: usize) -> bool {
        if capacity <= self.capacity {
            return true;
        }
        if detour > capacity {
            self.reallocate(detour);
        }
        self.reallocate(capacity) || self.capacity >= capacity
    }

    /// `capacity` is above the one that the block's vector had.
    fn reallocate(&mut self, capacity: usize) -> bool {
        let Some((old, new)) = self.layout(self.capacity).zip(self.layout(capacity)) else {
            return false;
        };
        // SAFETY: `new` has a size above zero, and the block was allocated with `old` unless empty.
        let start = unsafe {
            if self.capacity == 0 { alloc(new) } else { realloc(self.start, old, new.size()) }
        };
        if !start.is_null() {
            self.start = start;
            self.capacity = capacity;
        }
        !start.is_null()
    }

    pub fn prefer_huge_pages(&self) {
        prefer_huge_pages(self.start, self.capacity * self.item.size());
    }
}

/// Lets `work` enlarge the allocation of `items`, whose type must have a size. If `work` panics, the
/// items are leaked.
#[inline(always)]
pub(crate) fn with_block<T, R>(items: &mut Vec<T>, work: impl FnOnce(&mut Block) -> R) -> R {
    assert!(size_of::<T>() > 0);
    let mut taken = ManuallyDrop::new(std::mem::take(items));
    let (start, capacity) = (taken.as_mut_ptr().cast(), taken.capacity());
    let mut block = Block { start, capacity, item: Layout::new::<T>() };
    let result = work(&mut block);
    // SAFETY: a block's methods keep its layout and its contents, and never lower its capacity. An
    // empty one still has the vector's dangling pointer. What is overwritten owns no memory.
    unsafe {
        std::ptr::write(items, Vec::from_raw_parts(block.start.cast(), taken.len(), block.capacity))
    };
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_keeps_the_items_also_when_it_fails() {
        let mut words = vec!["one".to_owned(), "two".to_owned()];
        assert!(with_block(&mut words, |block| block.grow(10, 1000)));
        assert!(!with_block(&mut words, |block| block.grow(usize::MAX / 2, 0)));
        assert_eq!((words.capacity(), words.join(" ")), (10, "one two".to_owned()));
    }
}
