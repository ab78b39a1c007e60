//! A minimal perfect hash of the boards of one parity, so that searches can use arrays and bit sets
//! instead of hash tables.
//!
//! A board's index combines the blank's cell with the lexicographic rank of the other tiles. The
//! last two tiles are left out of the rank, because parity decides their order. That halves the
//! range, and leaves no index unused.
//!
//! The rank is a Lehmer code: each tile's digit is the number of smaller tiles after it. Counting
//! those directly would take quadratic time. Instead one word holds a four-bit counter for every
//! tile, and a single subtraction decrements the counters of all larger tiles, so ranking takes
//! linear time. Sixteen counters fill the word, so larger boards have no index.

use statewalk::StateIndex;

use crate::{Frame, Word};

/// The numbers 0 to 15 in four bits each, lowest first.
const ASCENDING: u64 = 0xfedc_ba98_7654_3210;
const ONES: u64 = 0x1111_1111_1111_1111;

/// The index `rank * cells + blank`, for the boards that have the start's parity.
pub(crate) struct Rank {
    cells: usize,
    size: usize,
    /// Bit n is set if the tiles have an odd number of inversions when the blank is on cell n.
    odd_at: u32,
}

impl Rank {
    pub fn new<W: Word>(frame: &Frame<W>, start: W) -> Option<Self> {
        let cells = Some(frame.cells()).filter(|cells| W::BITS == 4 && *cells >= 3)?;
        let size = (3..=cells).try_fold(1, usize::checked_mul)?;
        debug_assert!(cells <= 16, "each tile needs a four-bit counter in one word");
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
        // Counter t of `smaller` is the number of tiles below t that have not been seen yet.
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
        // The digits add up to the number of inversions, so parity gives the missing one.
        skips[self.cells - 3] = (skips.iter().sum::<usize>() + (self.odd_at >> blank) as usize) % 2;
        // `left` lists the unplaced tiles in ascending order. Each digit picks one and removes it.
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
