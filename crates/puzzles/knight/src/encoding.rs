//! A position as bytes, for the disk and for a cluster.

use smallvec::SmallVec;
use statewalk::Encoding;

use crate::{Knight, Position};

impl Encoding<Position> for Knight {
    fn width(&self) -> usize {
        4 + 8 * self.board().slot_count().div_ceil(64)
    }

    fn encode(&self, position: &Position, bytes: &mut [u8]) {
        let words = position.unvisited.iter().flat_map(|word| word.to_le_bytes());
        bytes
            .iter_mut()
            .zip(position.slot.to_le_bytes().into_iter().chain(words))
            .for_each(|(byte, value)| *byte = value);
    }

    fn decode(&self, bytes: &[u8]) -> Position {
        let unvisited: SmallVec<[u64; 2]> =
            bytes[4..].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let remaining = unvisited.iter().map(|word| word.count_ones()).sum();
        Position {
            slot: bytes.first_chunk().map_or(0, |&slot| u32::from_le_bytes(slot)),
            remaining,
            unvisited,
        }
    }

    /// The holes are left out, because the start state already records them.
    fn rules(&self) -> Vec<u8> {
        let end = self.fixed_end().map_or(0, |end| self.board().slot(end));
        format!("knight {}x{} to {end}", self.board().rows(), self.board().columns()).into_bytes()
    }
}
