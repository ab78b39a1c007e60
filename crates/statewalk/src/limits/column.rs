//! A vector that is counted against the memory limit, and reuses a thread's scratch memory.

use std::ops::{Deref, DerefMut};

use super::{MemoryBudget, Stop};
use crate::scratch::{self, Block, Role};

/// A copy of up to this many items is quicker than allocating their vector afresh in the next search.
const SMALL_ROOM: usize = 256;

/// A block from an earlier search may be larger than what this search asks for. Only `room` is
/// counted, so the statistics do not depend on the searches before.
///
/// It has no `Drop`, which would make the borrow checker stricter with the public types that hold
/// one. Its owner calls [`recycle`](Self::recycle) instead.
#[derive(Clone, Debug)]
pub(crate) struct Column<T> {
    items: Vec<T>,
    /// The capacity that is counted.
    room: usize,
}

impl<T> Column<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), room: 0 }
    }

    /// Makes room for `len` items in all. Returns how many there is room for.
    #[inline]
    pub fn reserve(
        &mut self,
        len: usize,
        role: Role,
        memory: &mut MemoryBudget,
    ) -> Result<usize, Stop> {
        if const { size_of::<T>() == 0 } {
            return Ok(usize::MAX);
        }
        if len > self.room {
            let grow = |block: &mut Block| memory.grow_reusing(block, (self.room, len), role);
            self.room = scratch::with_block(&mut self.items, grow)?;
        }
        Ok(self.room)
    }

    /// Drops the items, and leaves their memory to the thread's next search.
    #[inline]
    pub fn recycle(&mut self, role: Role) {
        self.room = 0;
        scratch::keep(role, &mut self.items);
    }

    /// The items, to be kept beyond the search. They do not take a far larger block with them.
    pub fn into_vec(mut self, role: Role) -> Vec<T> {
        if self.items.capacity() <= self.room && self.room > SMALL_ROOM {
            return self.items;
        }
        let mut items = Vec::with_capacity(self.items.len());
        items.append(&mut self.items);
        self.recycle(role);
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
