//! Empty allocations that a thread keeps from one search for the next.
//!
//! A small search would otherwise spend much of its time in the allocator, and a medium one in page
//! faults. There is one block for each [`Role`], of at most [`MAX_BYTES`]. A block holds no values,
//! so it can serve any type of the same layout, and it cannot change a result.
#![allow(unsafe_code, reason = "no safe call gives a vector's allocation to another type")]

use std::alloc::Layout;
use std::cell::Cell;
use std::mem::ManuallyDrop;

const MAX_BYTES: usize = 2 << 20;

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
    QueueEntries,
    QueueBuckets,
    QueueHeap,
    QueueCache,
}

const ROLES: usize = Role::QueueCache as usize + 1;

/// The allocation of an empty vector of `capacity` items. Its size is not zero.
struct Block {
    start: *mut u8,
    capacity: usize,
    item: Layout,
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: a `Vec` allocated the block with this layout, and gave up its ownership.
        unsafe {
            let bytes = self.capacity * self.item.size();
            let layout = Layout::from_size_align_unchecked(bytes, self.item.align());
            std::alloc::dealloc(self.start, layout);
        }
    }
}

thread_local! {
    static BLOCKS: [Cell<Option<Block>>; ROLES] = const { [const { Cell::new(None) }; ROLES] };
}

/// An empty vector, with the capacity of the block that is kept for `role` if that suits `T`.
#[inline]
pub(crate) fn take<T>(role: Role) -> Vec<T> {
    match take_block(role, Layout::new::<T>()) {
        (_, 0) => Vec::new(),
        // SAFETY: a `Vec` allocated the block for `capacity` items of the size and alignment of `T`,
        // nothing else owns it now, and a length of zero needs no initialised values.
        (start, capacity) => unsafe { Vec::from_raw_parts(start.cast(), 0, capacity) },
    }
}

/// Drops the `items`, and keeps their allocation for the next vector of this `role`.
#[inline]
pub(crate) fn keep<T>(role: Role, mut items: Vec<T>) {
    items.clear();
    if size_of::<T>() > 0 && items.capacity() > 0 {
        let mut items = ManuallyDrop::new(items);
        let (start, capacity) = (items.as_mut_ptr().cast(), items.capacity());
        keep_block(role, Block { start, capacity, item: Layout::new::<T>() });
    }
}

/// Returns the block's start and capacity, or a capacity of zero. The caller owns the block.
fn take_block(role: Role, item: Layout) -> (*mut u8, usize) {
    // A thread that is ending has no blocks.
    let block = BLOCKS.try_with(|blocks| blocks[role as usize].take()).ok().flatten();
    let block = block.filter(|block| block.item == item).map(ManuallyDrop::new);
    block.map_or((std::ptr::null_mut(), 0), |block| (block.start, block.capacity))
}

fn keep_block(role: Role, block: Block) {
    if block.capacity * block.item.size() <= MAX_BYTES {
        let _ = BLOCKS.try_with(|blocks| blocks[role as usize].set(Some(block)));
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
        keep(Role::States, items);
        assert_eq!(std::rc::Rc::strong_count(&shared), 1);
        let reused = take::<usize>(Role::States);
        assert_eq!((reused.capacity(), take::<usize>(Role::States).capacity()), (100, 0));
        keep(Role::States, reused);
        assert_eq!(take::<[u8; 8]>(Role::States).capacity(), 0);
        keep(Role::States, vec![0_u8; MAX_BYTES + 1]);
        assert_eq!(take::<u8>(Role::States).capacity(), 0);
    }
}
