//! The memory limit. Every table, queue and buffer grows through a [`MemoryBudget`].

use std::collections::BinaryHeap;

use bytemuck::Zeroable;

use super::Stop;
use crate::hints::{keep_freed_memory, prefer_huge_pages};

/// Vectors double up to this size and then grow by a quarter, to waste little of a large budget.
const DOUBLING_BYTES: usize = 1 << 20;
/// A vector's first allocation, which is the only one that a small search needs.
const FIRST_BYTES: usize = 1024;
/// Copying or clearing less than this makes no pause worth avoiding.
const QUICK_BYTES: usize = 256 << 10;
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
}

impl MemoryBudget {
    pub fn held(&self) -> usize {
        self.held
    }

    pub fn peak(&self) -> usize {
        self.peak
    }

    /// What is left of the limit, if there is one.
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
        self.held = self.held.min(mark);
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
        if items.capacity() - items.len() >= additional {
            return Ok(());
        }
        self.grow(items, additional)
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        let (size, before) = (size_of::<T>().max(1), items.capacity());
        let capacity = self.next_capacity::<T>(before, items.len().saturating_add(additional))?;
        if before * size < QUICK_BYTES && self.wants_mapping(capacity.saturating_mul(size)) {
            // If this fails, the vector only goes without a mapping.
            let _ = items.try_reserve_exact(MAPPED_BYTES / size);
            items.shrink_to(capacity);
        }
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Stop::OutOfMemory)?;
        self.advise(items);
        self.charge((items.capacity() - before) * size);
        Ok(())
    }

    /// Like `reserve`, for a heap.
    pub fn reserve_heap<T>(
        &mut self,
        heap: &mut BinaryHeap<T>,
        additional: usize,
    ) -> Result<(), Stop> {
        let (len, before) = (heap.len(), heap.capacity());
        if before - len < additional {
            let capacity = self.next_capacity::<T>(before, len + additional)?;
            heap.try_reserve_exact(capacity - len).map_err(|_| Stop::OutOfMemory)?;
            self.charge((heap.capacity() - before) * size_of::<T>());
        }
        Ok(())
    }

    /// The capacity to which a collection should grow that has `capacity` and needs `needed`.
    fn next_capacity<T>(&self, capacity: usize, needed: usize) -> Result<usize, Stop> {
        let size = size_of::<T>().max(1);
        self.afford((needed - capacity).saturating_mul(size))?;
        let usual = if capacity * size < DOUBLING_BYTES { capacity } else { capacity / 4 };
        // Near the limit, leave room for the other vectors that grow beside this one.
        let most = self.spare().unwrap_or(usize::MAX) / size / 4;
        Ok(needed.max(capacity + usual.max(FIRST_BYTES / size).min(most)))
    }

    /// A zeroed table, whose pages the system provides as they are first touched.
    pub fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Stop> {
        let bytes = len.saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        let first_len = if self.wants_mapping(bytes) { MAPPED_BYTES / size_of::<T>() } else { len };
        let mut table = bytemuck::try_zeroed_vec(first_len).map_err(|()| Stop::OutOfMemory)?;
        table.truncate(len);
        table.shrink_to_fit();
        self.advise(&mut table);
        self.charge(bytes);
        Ok(table)
    }

    fn wants_mapping(&self, bytes: usize) -> bool {
        cfg!(target_env = "gnu")
            && self.avoids_pauses
            && (QUICK_BYTES..MAPPED_BYTES).contains(&bytes)
            && self.afford(MAPPED_BYTES + QUICK_BYTES).is_ok()
    }

    fn advise<T>(&self, items: &mut Vec<T>) {
        if self.limit.is_none() && self.held > QUICK_BYTES {
            keep_freed_memory();
        }
        if !self.avoids_pauses {
            prefer_huge_pages(items);
        }
    }
}
