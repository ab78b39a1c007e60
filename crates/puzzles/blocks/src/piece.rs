//! One piece, and the cells to which it can slide. Sets of cells are bits, eight to a row, so that
//! a step off either side of the tray lands on no cell.

pub(crate) const STRIDE: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub letter: char,
    /// Its cells when its corner is on cell zero.
    pub shape: u64,
    /// The cells on which its corner may lie.
    pub track: u64,
    /// How far from its corner the rest of its first row, and of its first column, lie. A shorter
    /// piece repeats its last cell.
    pub spans: [[u8; 4]; 2],
}

impl Piece {
    /// The cells of its track on which it would touch nothing in `others`.
    #[inline(always)]
    pub fn room(&self, others: u64) -> u64 {
        let smear = |cells: u64, spans: [u8; 4]| {
            spans.iter().fold(cells, |smeared, &span| smeared | cells >> span)
        };
        self.track & !smear(smear(others, self.spans[0]), self.spans[1])
    }
}

#[inline(always)]
pub(crate) fn beside(cells: u64) -> u64 {
    cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE
}

/// The cells of `room` that are joined to `here`.
#[inline]
pub(crate) fn flood(mut here: u64, room: u64) -> u64 {
    while beside(here) & room & !here != 0 {
        here |= beside(here) & room;
    }
    here
}
