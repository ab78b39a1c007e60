//! Memory that a thread keeps from one search for the next, and the growth of vectors.
//!
//! A small search would otherwise spend much of its time in the allocator, and a medium one in page
//! faults. A thread keeps one empty allocation for each [`Role`], of at most [`MAX_BYTES`]. It holds
//! no values, so it can serve any type of the same layout, and it cannot change a result.
//!
//! Everything here works on a [`Block`], which is a vector's allocation without its type. So it is
//! compiled once, and not for each type of state, action and cost.
#![allow(unsafe_code, reason = "no safe call takes the type off a vector's allocation")]

use std::alloc::{Layout, alloc, dealloc, realloc};
use std::cell::Cell;
use std::mem::ManuallyDrop;

use crate::hints::prefer_huge_pages;

pub(crate) const MAX_BYTES: usize = 4 << 20;

/// What a vector is for. Vectors of one role tend to have the same layout and size in each search.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Successors,
    States,
    Nodes,
    Hashes,
    Slots,
    Actions,
    Costs,
    RoundingErrors,
    Parents,
    Layers,
}

const ROLES: usize = Role::Layers as usize + 1;

thread_local! {
    static KEPT: [Cell<Option<Block>>; ROLES] = const { [const { Cell::new(None) }; ROLES] };
}

/// Owns room for `capacity` items from the global allocator, or nothing if that is zero. An item's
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

    /// If this block is empty, it becomes the one that is kept for `role`, unless that has another
    /// layout or more than `max_bytes`.
    #[inline]
    pub fn reuse(&mut self, role: Role, max_bytes: usize) {
        // A thread that is ending keeps nothing.
        if self.capacity == 0
            && let Ok(Some(kept)) = KEPT.try_with(|kept| kept[role as usize].take())
            && kept.item == self.item
            && kept.capacity * kept.item.size() <= max_bytes
        {
            *self = kept;
        }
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

impl Drop for Block {
    #[inline]
    fn drop(&mut self) {
        if let Some(layout) = self.layout(self.capacity).filter(|_| self.capacity > 0) {
            // SAFETY: the block owns an allocation of this layout.
            unsafe { dealloc(self.start, layout) }
        }
    }
}

/// Lets `work` enlarge the allocation of `items`, whose type must have a size. If `work` panics, the
/// items are leaked.
#[inline(always)]
pub(crate) fn with_block<T, R>(items: &mut Vec<T>, work: impl FnOnce(&mut Block) -> R) -> R {
    let (len, mut block) = (items.len(), ManuallyDrop::new(into_block(std::mem::take(items))));
    let result = work(&mut block);
    // SAFETY: a block's methods keep its layout and its contents, and never lower its capacity. An
    // empty one still has the vector's own dangling pointer.
    unsafe { std::ptr::write(items, Vec::from_raw_parts(block.start.cast(), len, block.capacity)) };
    result
}

/// Leaks any items.
#[inline(always)]
fn into_block<T>(items: Vec<T>) -> Block {
    assert!(size_of::<T>() > 0);
    let mut items = ManuallyDrop::new(items);
    Block { start: items.as_mut_ptr().cast(), capacity: items.capacity(), item: Layout::new::<T>() }
}

/// An empty vector, with the allocation that is kept for `role` if that suits `T`.
#[inline]
pub(crate) fn take<T>(role: Role) -> Vec<T> {
    let mut items = Vec::new();
    with_block(&mut items, |block| take_block(block, role));
    items
}

fn take_block(block: &mut Block, role: Role) {
    block.reuse(role, MAX_BYTES);
}

/// Drops the `items`, and keeps their allocation for the next vector of this `role`.
#[inline]
pub(crate) fn keep<T>(role: Role, items: &mut Vec<T>) {
    items.clear();
    if const { size_of::<T>() > 0 } && items.capacity() > 0 {
        keep_block(role, into_block(std::mem::take(items)));
    }
}

fn keep_block(role: Role, block: Block) {
    if block.capacity * block.item.size() <= MAX_BYTES {
        let _ = KEPT.try_with(|kept| kept[role as usize].set(Some(block)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_serves_one_vector_of_the_same_layout() {
        let shared = std::rc::Rc::new(());
        let mut items = Vec::with_capacity(100);
        items.push(shared.clone());
        keep(Role::States, &mut items);
        assert_eq!(std::rc::Rc::strong_count(&shared), 1);
        let mut reused = take::<usize>(Role::States);
        assert_eq!((reused.capacity(), take::<usize>(Role::States).capacity()), (100, 0));
        keep(Role::States, &mut reused);
        assert_eq!(take::<[u8; 8]>(Role::States).capacity(), 0);
        keep(Role::States, &mut vec![0_u8; MAX_BYTES + 1]);
        assert_eq!(take::<u8>(Role::States).capacity(), 0);
    }

    #[test]
    fn growth_keeps_the_items_also_when_it_fails() {
        let mut words = vec!["one".to_owned(), "two".to_owned()];
        assert!(with_block(&mut words, |block| block.grow(10, 1000)));
        assert!(!with_block(&mut words, |block| block.grow(usize::MAX / 2, 0)));
        assert_eq!((words.capacity(), words.join(" ")), (10, "one two".to_owned()));
    }
}
