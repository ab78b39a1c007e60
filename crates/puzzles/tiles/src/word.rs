//! A board packed into one integer.
//!
//! Each cell is a field of four bits, or five on boards of more than 16 cells, that holds its tile.
//! Copying, comparing and hashing a state are then operations on one integer, and a stored
//! 15-puzzle takes eight bytes. The blank is zero, so a move is two XORs of the moving tile. The
//! blank's cell is not stored: a few arithmetic operations find the lowest zero field, without a
//! loop.

use std::fmt::Debug;
use std::hash::Hash;

/// The integer that holds a board: `u64` for up to 16 cells, `u128` for up to 25. It is sealed,
/// and its supertrait is not part of the API.
pub trait Word: Packing {}

impl Word for u64 {}
impl Word for u128 {}

/// Cell 0 is in the lowest bits. Bits past the last cell are zero.
pub trait Packing: Copy + Default + Eq + Hash + Debug + Send + Sync + 'static {
    const BITS: usize;
    const CELLS: usize;

    /// The bits of `count` cells from `cell` on.
    fn field(self, cell: usize, count: usize) -> usize;

    /// This word with `tile` XORed into `cell`, which puts the tile on an empty cell or removes it.
    fn toggled(self, cell: usize, tile: usize) -> Self;

    /// The first cell that holds zero.
    fn blank(self) -> usize;

    fn widened(self) -> u128;

    fn narrowed(wide: u128) -> Self;

    #[inline(always)]
    fn tile(self, cell: usize) -> usize {
        self.field(cell, 1)
    }

    #[inline(always)]
    fn moved(self, tile: usize, from: usize, to: usize) -> Self {
        self.toggled(from, tile).toggled(to, tile)
    }
}

macro_rules! packing {
    ($word:ty, $bits:literal) => {
        impl Packing for $word {
            const BITS: usize = $bits;
            const CELLS: usize = <$word>::BITS as usize / $bits;

            #[inline(always)]
            fn field(self, cell: usize, count: usize) -> usize {
                (self >> (cell * $bits)) as usize & ((1 << (count * $bits)) - 1)
            }

            #[inline(always)]
            fn toggled(self, cell: usize, tile: usize) -> Self {
                self ^ (tile as Self) << (cell * $bits)
            }

            #[inline]
            fn widened(self) -> u128 {
                self.into()
            }

            #[inline]
            fn narrowed(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn blank(self) -> usize {
                // Subtract one from every field. The lowest zero field is the first whose top bit
                // goes from clear to set.
                let ones = const { (Self::MAX >> (<$word>::BITS % $bits)) / ((1 << $bits) - 1) };
                (self.wrapping_sub(ones) & !self & ones << ($bits - 1)).trailing_zeros() as usize
                    / $bits
            }
        }
    };
}

packing!(u64, 4);
packing!(u128, 5);
