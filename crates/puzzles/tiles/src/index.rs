//! Numbers the boards of one parity without gaps.

use statewalk::StateIndex;

use crate::{Frame, Word};

/// A list of 0 to 15 in four bits each.
const ASCENDING: u64 = 0xfedc_ba98_7654_3210;
const ONES: u64 = 0x1111_1111_1111_1111;

/// A board's number is its tiles' place in dictionary order, then the blank's cell. Parity decides
/// the order of the last two tiles, so they are left out.
pub(crate) struct Rank {
    cells: usize,
    size: usize,
    /// One bit for each cell of the blank: whether the tiles' inversions are then odd.
    odd_at: u32,
}

impl Rank {
    pub fn new<W: Word>(frame: &Frame<W>, start: W) -> Option<Self> {
        let cells = Some(frame.cells()).filter(|cells| W::BITS == 4 && *cells >= 3)?;
        let size = (3..=cells).try_fold(1, usize::checked_mul)?;
        let parity = frame.parity(start);
        let odd = |blank: usize| {
            ((parity + blank / frame.columns * (frame.columns - 1)) as u32 % 2) << blank
        };
        Some(Self { cells, size, odd_at: (0..cells).map(odd).sum() })
    }
}

impl<W: Word> StateIndex<W> for Rank {
    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn index_of(&self, board: &W) -> usize {
        let blank = board.blank();
        // For each tile, how many smaller ones are still to come.
        let (mut rank, mut smaller) = (0, ASCENDING << 4);
        for place in 0..self.cells - 3 {
            let shift = 4 * board.tile(place + usize::from(place >= blank));
            rank = rank * (self.cells - 1 - place) + (smaller >> shift & 0xf) as usize;
            smaller = smaller.wrapping_sub(ONES << 4 << shift);
        }
        rank * self.cells + blank
    }

    fn state_at(&self, index: usize) -> Option<W> {
        let (mut rank, blank) = (index / self.cells, index % self.cells);
        let mut skips = [0; 16];
        for place in (0..self.cells - 3).rev() {
            let choices = self.cells - 1 - place;
            (rank, skips[place]) = (rank / choices, rank % choices);
        }
        skips[self.cells - 3] = (skips.iter().sum::<usize>() + (self.odd_at >> blank) as usize) % 2;
        let (mut board, mut left) = (W::default(), ASCENDING >> 4);
        for (place, skip) in skips[..self.cells - 1].iter().enumerate() {
            board = board
                .toggled(place + usize::from(place >= blank), (left >> (4 * skip) & 0xf) as usize);
            let before = (1 << (4 * skip)) - 1;
            left = left & before | left >> 4 & !before;
        }
        (rank == 0).then_some(board)
    }
}
