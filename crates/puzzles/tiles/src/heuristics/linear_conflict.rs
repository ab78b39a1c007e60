//! The linear-conflict heuristic.

use std::sync::Arc;

use super::{Incremental, Manhattan};
use crate::frame::SLOTS;
use crate::{Frame, Word};

/// [`Manhattan`] distance, plus two moves for each tile that must leave its home row or column to
/// let others there pass.
#[derive(Clone, Debug)]
pub struct LinearConflict<W> {
    manhattan: Manhattan<W>,
    /// The row and column of each cell, then of each tile's home. The blank's home is in no line.
    places: Arc<[[[u8; 2]; SLOTS]; 2]>,
}

impl<W: Word> LinearConflict<W> {
    /// The heuristic for boards in `frame`.
    pub fn new(frame: &Frame<W>) -> Self {
        let cells: [[u8; 2]; SLOTS] =
            std::array::from_fn(|cell| frame.place(cell).map(|line| line as u8));
        let mut homes = frame.homes.map(|home| cells[usize::from(home)]);
        homes[0] = [u8::MAX; 2];
        Self { manhattan: Manhattan::new(frame), places: Arc::new([cells, homes]) }
    }

    /// The moves that conflicts add in one row (`axis` 0) or column (`axis` 1): two for each tile
    /// in the smallest set that must leave the line so that the rest are in goal order.
    #[inline]
    fn conflict_moves(&self, board: W, axis: usize, line: usize) -> u32 {
        let Frame { rows, columns, .. } = *self.frame();
        let (first, stride, length) = [(line * columns, 1, columns), (line, columns, rows)][axis];
        // The tiles that may stay are a longest increasing subsequence of homes, found by patience
        // sorting. `ends` has a bit for the top of each pile. A tile that starts no new pile does
        // not lengthen the subsequence, so it adds two moves.
        let (mut ends, mut conflict_moves) = (0_u32, 0);
        for step in 0..length {
            let home = self.places[1][board.tile(first + step * stride)];
            if usize::from(home[axis]) == line {
                let later = ends & u32::MAX << home[1 - axis];
                ends ^= later & later.wrapping_neg() | 1 << home[1 - axis];
                conflict_moves += 2 * u32::from(later != 0);
            }
        }
        conflict_moves
    }
}

impl<W: Word> Incremental<W> for LinearConflict<W> {
    type Measure = u32;

    #[inline(always)]
    fn frame(&self) -> &Frame<W> {
        self.manhattan.frame()
    }

    fn measure(&self, board: W) -> u32 {
        let along = |axis: usize, lines: usize| {
            (0..lines).map(|line| self.conflict_moves(board, axis, line)).sum::<u32>()
        };
        self.manhattan.measure(board) + along(0, self.frame().rows) + along(1, self.frame().columns)
    }

    /// A move keeps the order of the tiles in the line along which it goes. So conflicts change
    /// only in the tile's home line at right angles to the move, and only if the tile enters or
    /// leaves it.
    #[inline]
    fn after(&self, sum: u32, board: W, tile: usize, cells: [usize; 2]) -> u32 {
        let sum = self.manhattan.after(sum, board, tile, cells);
        let [from, to] = cells.map(|cell| self.places[0][cell % SLOTS]);
        let axis = usize::from(from[0] == to[0]);
        let line = self.places[1][tile][axis];
        if line != from[axis] && line != to[axis] {
            return sum;
        }
        let moved = board.moved(tile, cells[0], cells[1]);
        sum + self.conflict_moves(moved, axis, line.into())
            - self.conflict_moves(board, axis, line.into())
    }

    #[inline(always)]
    fn value(sum: u32) -> u32 {
        sum
    }
}
