//! A state, packed into one byte for each slot.
//!
//! The distinct piece numbers of a set are its *kinds*. A byte is the piece's kind plus its
//! orientation times the number of kinds, so a twist is an addition. A piece whose orientation does
//! not matter is its kind plus [`CODES`].

use std::hash::{Hash, Hasher};

use crate::definition::{Definition, Piece, Set};

/// The number of bytes that stand for pieces with an orientation.
pub(crate) const CODES: usize = 128;

/// The pieces in up to `N` slots. [`Rules::pieces`](crate::Rules::pieces) reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize = 32>(pub(crate) [u8; N]);

impl<const N: usize> Hash for Position<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (words, rest) = self.0.as_chunks();
        words.iter().for_each(|&word| hasher.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| hasher.write_u8(byte));
    }
}

impl Definition {
    /// The piece numbers of `set`, each once and in order.
    pub(crate) fn kinds(&self, set: &Set) -> Vec<u8> {
        let mut kinds =
            Vec::from_iter(self.solved[set.slots.clone()].iter().map(|piece| piece.number));
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    pub(crate) fn solved_position<const N: usize>(&self) -> Position<N> {
        let mut position = [0; N];
        for (slot, piece) in self.solved.iter().enumerate() {
            let kinds = self.kinds(self.set_of(slot));
            let base = piece.orientation.map_or(CODES, |turned| usize::from(turned) * kinds.len());
            position[slot] = (base + kinds.partition_point(|&kind| kind < piece.number)) as u8;
        }
        Position(position)
    }
}

/// The piece that `byte` stands for, in a set of these `kinds`.
pub(crate) fn piece_of(byte: u8, kinds: &[u8]) -> Piece {
    let (code, is_oriented) = (usize::from(byte) % CODES, usize::from(byte) < CODES);
    Piece {
        number: kinds[code % kinds.len()],
        orientation: is_oriented.then_some((code / kinds.len()) as u8),
    }
}
