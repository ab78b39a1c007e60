//! A tour as the jumps at each square, so that a detour is a local change.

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

    /// Adds the jump between two squares, or takes it away.
    pub fn toggle(&mut self, from: Square, to: Square) {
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

    /// The jumps from `start` on, until the line ends; without end, if it is closed.
    pub fn walk(&self, start: Square) -> impl Iterator<Item = Jump> {
        let (mut slot, mut back) = (self.board.slot(start), 0);
        std::iter::from_fn(move || {
            let jump = *Jump::ALL.get((self.jumps[slot] & !back).trailing_zeros() as usize)?;
            (slot, back) = (self.board.after(slot, jump), 1 << jump.reversed().number());
            Some(jump)
        })
    }
}
