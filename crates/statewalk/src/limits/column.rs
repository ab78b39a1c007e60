//! A vector that is counted against the memory limit, and may be left from an earlier search.

use std::ops::{Deref, DerefMut};

use super::{MemoryBudget, Stop, with_block};

/// A copy of this many items is quicker than allocating their vector afresh in the next search.
const SMALL_ROOM: usize = 256;

/// Its capacity may be more than this search has asked for. Only `room` is counted, so the statistics
/// do not depend on the searches before.
#[derive(Clone, Debug)]
pub(crate) struct Column<T> {
    items: Vec<T>,
    room: usize,
}

impl<T> Column<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), room: 0 }
    }

    /// Makes room for `len` items in all. Returns how many there is room for.
    #[inline]
    pub fn reserve(&mut self, len: usize, memory: &mut MemoryBudget) -> Result<usize, Stop> {
        if const { size_of::<T>() == 0 } {
            return Ok(usize::MAX);
        }
        if len > self.room {
            self.room =
                with_block(&mut self.items, |block| memory.grow_room(block, self.room, len))?;
        }
        Ok(self.room)
    }

    /// Adds an item for which room was reserved. Unlike `Vec::push` it cannot move the items, so a
    /// loop need not load their address again afterwards.
    #[inline(always)]
    pub fn push_reserved(&mut self, item: T) {
        assert!(self.items.len() != self.items.capacity());
        self.items.push(item);
    }

    /// Drops the items for a new search, which has counted nothing yet.
    #[inline]
    pub fn reset(&mut self) {
        self.items.clear();
        self.room = 0;
    }

    /// Takes the items, to be kept beyond the search. They take no far larger allocation with them.
    pub fn take(&mut self) -> Vec<T> {
        if self.items.capacity() <= self.room && self.room > SMALL_ROOM {
            self.room = 0;
            return std::mem::take(&mut self.items);
        }
        self.move_out()
    }

    /// Moves the items into a new vector of their size, and keeps the allocation.
    pub fn move_out(&mut self) -> Vec<T> {
        let mut items = Vec::with_capacity(self.items.len());
        items.append(&mut self.items);
        items
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Column<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
