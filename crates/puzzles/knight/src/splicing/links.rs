//! A tour stored as the set of jumps at each square, so that splicing in a detour changes only the
//! squares involved.

use crate::{Board, Jump, Square};

pub(super) struct Links<'b> {
    board: &'b Board,
    /// For each slot, one bit for each jump that the tour makes to or from it.
    jumps: Vec<u8>,
}

impl<'b> Links<'b> {
    pub fn new(board: &'b Board) -> Self {
        Self { board, jumps: vec![0; board.slot_count()] }
    }

    /// Adds the jump between two squares, or removes it if it is already there.
    pub fn toggle(&mut self, from: Square, to: Square) {
        debug_assert!(Jump::between(from, to).is_some(), "the squares must be one jump apart");
        if let Some(jump) = Jump::between(from, to) {
            self.jumps[self.board.slot(from)] ^= 1 << jump.number();
            self.jumps[self.board.slot(to)] ^= 1 << jump.reversed().number();
        }
    }

    pub fn add_path(&mut self, squares: impl Iterator<Item = Square>) {
        squares.reduce(|from, to| {
            self.toggle(from, to);
            to
        });
    }

    /// Moves the links into a walk from `start`, and leaves none.
    pub fn take_walk(&mut self, start: Square) -> Walk<'b> {
        let links = Self { board: self.board, jumps: std::mem::take(&mut self.jumps) };
        Walk { links, slot: self.board.slot(start), back: 0 }
    }
}

/// Follows the links and yields each jump. On a closed tour it never ends.
pub(super) struct Walk<'b> {
    links: Links<'b>,
    slot: usize,
    /// The bit of the jump back to the previous square, or zero at the start.
    back: u8,
}

impl Iterator for Walk<'_> {
    type Item = Jump;

    #[inline]
    fn next(&mut self) -> Option<Jump> {
        let onward = self.links.jumps[self.slot] & !self.back;
        let jump = *Jump::ALL.get(onward.trailing_zeros() as usize)?;
        self.slot = self.links.board.after(self.slot, jump);
        self.back = 1 << jump.reversed().number();
        Some(jump)
    }
}
