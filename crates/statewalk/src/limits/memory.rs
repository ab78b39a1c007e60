//! The memory limit. Every table, queue and buffer grows through a [`MemoryBudget`].

use std::collections::BinaryHeap;

use bytemuck::Zeroable;

use super::Stop;
use super::block::{Block, with_block};
use crate::hints::prefer_huge_pages;

/// What a search holds without a memory limit, if it can go on in less.
pub(crate) const DEFAULT_BYTES: usize = (2 << 30) - 1;
/// Vectors double up to this size and then grow by a quarter, to waste little of a large budget.
const DOUBLING_BYTES: usize = 1 << 20;
/// A vector's first capacity, which is all that a small search needs. Large items get only what is
/// asked for.
const FIRST_ITEMS: usize = 64;
const LARGE_ITEM_BYTES: usize = 256;
/// Copying or clearing less than this makes no pause worth avoiding.
pub(super) const QUICK_BYTES: usize = 256 << 10;
/// glibc gives a block of this size a mapping of its own, and the block keeps it when it shrinks.
/// Such a block starts out zeroed and grows without being copied.
const MAPPED_BYTES: usize = 33 << 20;

/// Counts the bytes that a search holds, and refuses those that would pass the limit.
#[derive(Debug, Default)]
pub(crate) struct MemoryBudget {
    /// What is enforced. It may be a share of the `stated` limit, which is the one that a stop
    /// names.
    pub limit: Option<usize>,
    pub(super) stated: usize,
    /// Whether the time limit is so short that no allocation may take a millisecond. That rules
    /// out huge pages, and copying, clearing or freeing a large block at once.
    pub avoids_pauses: bool,
    held: usize,
    peak: usize,
    /// The part of `held` that belongs to searches which are waiting for their turn.
    aside: usize,
}

impl MemoryBudget {
    #[inline]
    pub fn held(&self) -> usize {
        self.held.saturating_sub(self.aside)
    }

    /// Sets all but these `bytes` aside, for one of several searches that take turns. `held` and
    /// `release_to` then concern only that search, while the limit still covers all.
    #[inline]
    pub fn focus_on(&mut self, bytes: usize) {
        self.aside = self.held.saturating_sub(bytes);
    }

    /// Returns what that search now holds.
    #[inline]
    pub fn end_focus(&mut self) -> usize {
        self.held.saturating_sub(std::mem::take(&mut self.aside))
    }

    #[inline]
    pub fn peak(&self) -> usize {
        self.peak
    }

    /// What is left of the limit, if there is one.
    #[inline]
    pub fn spare(&self) -> Option<usize> {
        self.limit.map(|limit| limit.saturating_sub(self.held))
    }

    /// Fails if `bytes` more would pass the limit.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), Stop> {
        match self.limit {
            Some(limit) if self.held.saturating_add(bytes) > limit => {
                Err(Stop::MemoryLimit(self.stated))
            }
            _ => Ok(()),
        }
    }

    /// The stop of a search that has run out of this budget.
    pub fn exhausted(&self) -> Stop {
        if self.limit.is_some() { Stop::MemoryLimit(self.stated) } else { Stop::OutOfMemory }
    }

    /// Counts memory that is about to be allocated, if the limit allows it.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        self.afford(bytes).map(|()| self.charge(bytes))
    }

    /// Counts memory that is already allocated.
    #[inline]
    pub fn charge(&mut self, bytes: usize) {
        self.held = self.held.saturating_add(bytes);
        self.peak = self.peak.max(self.held);
    }

    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Releases all that was counted since [`held`](Self::held) returned `mark`.
    pub fn release_to(&mut self, mark: usize) {
        self.held = self.held.min(mark + self.aside);
    }

    /// Replaces the earlier charge in `account` by `bytes`.
    #[inline]
    pub fn recharge(&mut self, account: &mut usize, bytes: usize) {
        self.release(*account);
        self.charge(bytes);
        *account = bytes;
    }

    /// Makes room for `additional` more items, within the limit.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        if const { size_of::<T>() == 0 } || items.capacity() - items.len() >= additional {
            return Ok(());
        }
        let needed = items.len().saturating_add(additional);
        with_block(items, |block| self.grow(block, needed))
    }

    #[cold]
    fn grow(&mut self, block: &mut Block, needed: usize) -> Result<(), Stop> {
        let capacity = self.claim_capacity(block.capacity(), needed, block.item_bytes())?;
        self.allocate(block, capacity)
    }

    /// Like `grow`, for a vector of which only `room` items are counted. Returns the new room.
    pub(super) fn grow_room(
        &mut self,
        block: &mut Block,
        room: usize,
        needed: usize,
    ) -> Result<usize, Stop> {
        let room = self.claim_capacity(room, needed, block.item_bytes())?;
        if block.capacity() < room {
            self.allocate(block, room)?;
        }
        Ok(room)
    }

    /// Like `reserve`, for a heap.
    pub fn reserve_heap<T>(
        &mut self,
        heap: &mut BinaryHeap<T>,
        additional: usize,
    ) -> Result<(), Stop> {
        let (len, before) = (heap.len(), heap.capacity());
        if before - len < additional {
            let capacity = self.claim_capacity(before, len + additional, size_of::<T>())?;
            heap.try_reserve_exact(capacity - len).map_err(|_| Stop::OutOfMemory)?;
        }
        Ok(())
    }

    /// Returns the capacity to which a vector should grow that has `capacity` and needs `needed`
    /// items of `item_bytes` each, and counts the difference.
    #[inline]
    pub fn claim_capacity(
        &mut self,
        capacity: usize,
        needed: usize,
        item_bytes: usize,
    ) -> Result<usize, Stop> {
        let mut growth = match capacity * item_bytes {
            0 if item_bytes <= LARGE_ITEM_BYTES => FIRST_ITEMS,
            ..DOUBLING_BYTES => capacity,
            _ => capacity / 4,
        };
        if let Some(spare) = self.spare() {
            // Near the limit, leave room for the other vectors that grow beside this one.
            growth = growth.min(spare / item_bytes.max(1) / 8);
        }
        let grown = needed.max(capacity + growth);
        self.claim((grown - capacity).saturating_mul(item_bytes)).map(|()| grown)
    }

    /// Gives `block` a greater `capacity`, which is already counted.
    pub fn allocate(&self, block: &mut Block, capacity: usize) -> Result<(), Stop> {
        let size = block.item_bytes();
        let is_mapped = self.wants_mapping(block.capacity() * size, capacity.saturating_mul(size));
        if !block.grow(capacity, if is_mapped { MAPPED_BYTES / size } else { 0 }) {
            return Err(Stop::OutOfMemory);
        }
        if !self.avoids_pauses {
            block.prefer_huge_pages();
        }
        Ok(())
    }

    /// A zeroed table, whose pages the system provides as they are first touched.
    pub fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Stop> {
        let bytes = len.saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        let is_mapped = self.wants_mapping(0, bytes);
        let first_len = if is_mapped { MAPPED_BYTES / size_of::<T>() } else { len };
        let mut table: Vec<T> =
            bytemuck::try_zeroed_vec(first_len).map_err(|()| Stop::OutOfMemory)?;
        table.truncate(len);
        table.shrink_to_fit();
        if !self.avoids_pauses {
            prefer_huge_pages(table.as_mut_ptr().cast(), bytes);
        }
        self.charge(bytes);
        Ok(table)
    }

    /// Whether a block that grows from `old_bytes` to `bytes` should get a mapping of its own.
    fn wants_mapping(&self, old_bytes: usize, bytes: usize) -> bool {
        cfg!(target_env = "gnu")
            && self.avoids_pauses
            && old_bytes < QUICK_BYTES
            && (QUICK_BYTES..MAPPED_BYTES).contains(&bytes)
            && self.afford(MAPPED_BYTES + QUICK_BYTES).is_ok()
    }
}
