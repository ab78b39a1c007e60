//! Where the pieces are.

pub(crate) const BITS: usize = 6;
pub(crate) const PER_WORD: usize = 10;
/// No tray of either game holds more.
pub(crate) const MAX_PIECES: usize = 2 * PER_WORD;

/// The top-left cell of every piece. Pieces that are interchangeable are kept in the order of their
/// cells, so positions that look alike are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(u64, u64);

impl Position {
    pub(crate) fn new(cells: &[u8]) -> Self {
        (0..)
            .zip(cells)
            .fold(Self::default(), |position, (piece, &cell)| position.toggled(piece, cell))
    }

    #[inline(always)]
    pub(crate) fn cells(self) -> [u8; MAX_PIECES] {
        std::array::from_fn(|piece| self.cell(piece))
    }

    #[inline(always)]
    pub(crate) fn word(self, half: usize) -> u64 {
        if half == 0 { self.0 } else { self.1 }
    }

    #[inline(always)]
    pub(crate) fn cell(self, piece: usize) -> u8 {
        (self.word(piece / PER_WORD) >> (piece % PER_WORD * BITS)) as u8 % (1 << BITS)
    }

    /// With `bits` flipped in the cell of `piece`.
    #[inline(always)]
    pub(crate) fn toggled(self, piece: usize, bits: u8) -> Self {
        const UNITS: [(u64, u64); 32] = {
            let (mut units, mut piece) = ([(0, 0); 32], 0);
            while piece < PER_WORD {
                units[piece].0 = 1 << (piece * BITS);
                units[piece + PER_WORD].1 = 1 << (piece * BITS);
                piece += 1;
            }
            units
        };
        let (low, high) = UNITS[piece % 32];
        Self(self.0 ^ (low * u64::from(bits)), self.1 ^ (high * u64::from(bits)))
    }
}
