//! A tour in the making.

use smallvec::{SmallVec, smallvec};

use crate::{Board, Jump, Square};

/// The knight's square and those still to visit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) slot: u32,
    pub(crate) remaining: u32,
    /// One bit for each slot of the board.
    unvisited: SmallVec<[u64; 2]>,
}

impl Position {
    pub(crate) fn new(board: &Board, start: Square) -> Self {
        let unvisited = smallvec![0; board.slot_count().div_ceil(64)];
        let mut position = Self { slot: 0, remaining: board.square_count() as u32, unvisited };
        board.squares().for_each(|square| position.toggle(board.slot(square)));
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

    pub(crate) fn count_exits(&self, board: &Board, slot: usize) -> u8 {
        Jump::ALL.into_iter().filter(|&jump| self.is_unvisited(board.after(slot, jump))).count()
            as u8
    }

    /// How many unvisited squares the knight cannot reach through unvisited ones.
    pub(crate) fn cut_off(&self, board: &Board) -> u32 {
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
