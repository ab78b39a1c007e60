//! The search state: a partial tour.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::{Board, Jump, Square};

/// A word with the value 1 in each byte.
pub(crate) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The knight's square and those still to visit.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) slot: u32,
    pub(crate) remaining: u32,
    /// One bit for each slot of the board.
    pub(crate) unvisited: SmallVec<[u64; 2]>,
}

/// A derived clone would round the capacity up to a power of two, which on the largest boards
/// wastes megabytes in each state.
impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Self { unvisited: SmallVec::from_slice(&self.unvisited), ..*self }
    }
}

impl Position {
    pub(crate) fn new(board: &Board, start: Square) -> Self {
        let unvisited = smallvec![0; board.slot_count().div_ceil(64)];
        let mut position = Self { slot: 0, remaining: board.square_count() as u32, unvisited };
        // The limits are not checked during this loop, so it is kept short by setting a word at a
        // time.
        for Range { mut start, end } in board.row_slots() {
            while start < end {
                let count = (end - start).min(64 - start % 64);
                position.unvisited[start / 64] |= u64::MAX >> (64 - count) << (start % 64);
                start += count;
            }
        }
        board.hole_slots().for_each(|slot| position.toggle(slot));
        position.visit(board.slot(start));
        position
    }

    #[inline(always)]
    pub(crate) fn is_unvisited(&self, slot: usize) -> bool {
        self.unvisited[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn toggle(&mut self, slot: usize) {
        self.unvisited[slot / 64] ^= 1 << (slot % 64);
    }

    #[inline(always)]
    pub(crate) fn visit(&mut self, slot: usize) {
        self.toggle(slot);
        self.slot = slot as u32;
        self.remaining -= 1;
    }

    /// Spreads the bits of the eight slots from `first` on over eight bytes, lowest first. A byte
    /// is 1 if its slot is unvisited, and 0 otherwise.
    #[inline(always)]
    pub(crate) fn eight_unvisited(&self, first: usize) -> u64 {
        let word = |at: usize| u128::from(self.unvisited.get(at).copied().unwrap_or(0));
        let bits = ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u8;
        // The product copies the bits into every byte, and the mask keeps only bit i in byte i.
        // Adding 0x7f then sets the top bit of each byte that is not zero.
        let kept = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
        (kept + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
    }

    pub(crate) fn degree(&self, board: &Board, slot: usize) -> u8 {
        Jump::ALL.into_iter().filter(|&jump| self.is_unvisited(board.after(slot, jump))).count()
            as u8
    }

    /// How many unvisited squares the knight cannot reach through unvisited ones.
    pub(crate) fn unreachable_count(&self, board: &Board) -> u32 {
        let (mut flooded, mut frontier): (_, SmallVec<[usize; 64]>) =
            (self.clone(), smallvec![self.slot as usize]);
        while let Some(slot) = frontier.pop() {
            for next in Jump::ALL.into_iter().map(|jump| board.after(slot, jump)) {
                if flooded.is_unvisited(next) {
                    flooded.visit(next);
                    frontier.push(next);
                }
            }
        }
        flooded.remaining
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        if self.unvisited.spilled() { 8 * self.unvisited.capacity() + 16 } else { 0 }
    }
}
