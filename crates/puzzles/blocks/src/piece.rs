//! One piece, and the cells to which it can slide.
//!
//! A set of cells is a bitboard with eight bits a row. The board is narrower than that, so a step
//! off either side lands on an unused bit and not in the next row. A piece's corner is its top-left
//! cell.

pub(crate) const STRIDE: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub letter: char,
    /// Its cells when its corner is on cell zero.
    pub shape: u64,
    /// The cells on which its corner may lie.
    pub track: u64,
    /// The offsets in bits from its corner to the other cells of its first row, then of its first
    /// column. The last offset repeats to fill each array, so `free_corners` needs no branch.
    pub spans: [[u8; 4]; 2],
}

impl Piece {
    /// The cells of its track on which its corner can lie without the piece overlapping `others`.
    #[inline(always)]
    pub fn free_corners(&self, others: u64) -> u64 {
        let smear = |cells: u64, spans: [u8; 4]| {
            spans.iter().fold(cells, |smeared, &span| smeared | cells >> span)
        };
        self.track & !smear(smear(others, self.spans[0]), self.spans[1])
    }
}

/// The cells that share a side with any of `cells`.
#[inline(always)]
pub(crate) fn neighbours(cells: u64) -> u64 {
    cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE
}

/// Flood fill: `here` and the cells of `free_corners` that are connected to it.
#[inline]
pub(crate) fn flood_fill(mut here: u64, free_corners: u64) -> u64 {
    while neighbours(here) & free_corners & !here != 0 {
        here |= neighbours(here) & free_corners;
    }
    here
}

/// The cells of a rectangle in the top-left corner.
pub(crate) fn rectangle(height: usize, width: usize) -> u64 {
    (0..height).map(|row| ((1 << width) - 1) << (row * STRIDE)).sum()
}
