//! The Manhattan distance heuristic.

use std::sync::Arc;

use super::Incremental;
use crate::frame::SLOTS;
use crate::{Frame, Word};

/// The sum of the tiles' Manhattan distances from their cells in the goal.
#[derive(Clone, Debug)]
pub struct Manhattan<W>(Arc<Tables<W>>);

#[derive(Debug)]
struct Tables<W> {
    frame: Frame<W>,
    /// `distances[cell][tile]` is the tile's distance from its home when it is on that cell.
    distances: [[u8; SLOTS]; SLOTS],
    /// The summed distances for two consecutive cells, indexed by their bits in the packed board.
    /// This halves the lookups for a whole board.
    pairs: [[u8; SLOTS * SLOTS]; 13],
}

impl<W: Word> Manhattan<W> {
    /// The heuristic for boards in `frame`.
    pub fn new(frame: &Frame<W>) -> Self {
        Self::capped(frame, u8::MAX)
    }

    /// The weaker heuristic that counts the misplaced tiles: no tile's distance is taken for more than one.
    pub fn misplaced_tiles(frame: &Frame<W>) -> Self {
        Self::capped(frame, 1)
    }

    fn capped(frame: &Frame<W>, most: u8) -> Self {
        let distance = |cell: usize, tile: usize| {
            let ([row, column], home) = (frame.place(cell), frame.place(frame.homes[tile].into()));
            if tile == 0 {
                0
            } else {
                most.min((row.abs_diff(home[0]) + column.abs_diff(home[1])) as u8)
            }
        };
        let distances: [[u8; SLOTS]; SLOTS] =
            std::array::from_fn(|cell| std::array::from_fn(|tile| distance(cell, tile)));
        let pairs = std::array::from_fn(|pair| {
            std::array::from_fn(|bits| {
                distances[2 * pair][bits % (1 << W::BITS)]
                    + distances[2 * pair + 1][(bits >> W::BITS) % SLOTS]
            })
        });
        Self(Arc::new(Tables { frame: frame.clone(), distances, pairs }))
    }
}

impl<W: Word> Incremental<W> for Manhattan<W> {
    type Measure = u32;

    #[inline(always)]
    fn frame(&self) -> &Frame<W> {
        &self.0.frame
    }

    #[inline(always)]
    fn measure(&self, board: W) -> u32 {
        (0..W::CELLS.div_ceil(2))
            .map(|pair| u32::from(self.0.pairs[pair][board.field(2 * pair, 2)]))
            .sum()
    }

    #[inline(always)]
    fn after(&self, sum: u32, _: W, tile: usize, [from, to]: [usize; 2]) -> u32 {
        let distance = |cell: usize| u32::from(self.0.distances[cell % SLOTS][tile]);
        sum + distance(to) - distance(from)
    }

    #[inline(always)]
    fn value(sum: u32) -> u32 {
        sum
    }
}
