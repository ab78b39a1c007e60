//! Where a table keeps a state's distance.
//!
//! With an index, a table is one distance for each number. Without, it is a hash table of eight-byte
//! entries, each the distance and then the top of its state's hash. A distance takes one byte, or
//! two in a wide table. All numbers have their least significant byte first.

use crate::hash::hash_of;

pub(super) const ENTRY_BYTES: usize = 8;

/// The bytes of a distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Width {
    Narrow = 1,
    Wide = 2,
}

impl Width {
    /// The greatest distance.
    pub fn cap(self) -> u16 {
        u16::MAX >> (16 - self.bits())
    }

    fn bits(self) -> u32 {
        8 * self as u32
    }

    /// The distance with this `number` in an indexed table.
    #[inline(always)]
    pub fn get(self, table: &[u8], number: usize) -> Option<u16> {
        match self {
            Self::Narrow => table.get(number).map(|&distance| distance.into()),
            Self::Wide => table.as_chunks().0.get(number).map(|&bytes| u16::from_le_bytes(bytes)),
        }
    }

    pub fn set(self, table: &mut [u8], number: usize, distance: u16) {
        let bytes = self as usize;
        table[number * bytes..][..bytes].copy_from_slice(&distance.to_le_bytes()[..bytes]);
    }

    /// Returns the position of the entry for `state`, or else of the empty one that it would get,
    /// with that entry, and the state's tag: the entry without its distance.
    #[inline]
    fn probe(self, table: &[u8], state: &impl std::hash::Hash) -> Option<(usize, u64, u64)> {
        let (entries, hash) = (table.as_chunks::<ENTRY_BYTES>().0, hash_of(state));
        // One bit is always set, since zero is empty.
        let tag = hash >> self.bits() | 1;
        let places =
            (0..entries.len()).map(|step| (hash as usize).wrapping_add(step) & (entries.len() - 1));
        let mut probes = places.map(|place| (place, u64::from_le_bytes(entries[place]), tag));
        probes.find(|(_, entry, _)| [0, tag].contains(&(entry >> self.bits())))
    }

    #[inline]
    pub fn get_hashed(self, table: &[u8], state: &impl std::hash::Hash) -> Option<u16> {
        let (_, entry, _) = self.probe(table, state)?;
        (entry != 0).then_some(entry as u16 & self.cap())
    }

    /// States whose whole hashes collide share the least of their distances.
    pub fn enter_hashed(self, table: &mut [u8], state: &impl std::hash::Hash, distance: u16) {
        if let Some((place, known, tag)) = self.probe(table, state) {
            let entry = tag << self.bits() | u64::from(distance);
            let least = if known == 0 { entry } else { entry.min(known) };
            table.as_chunks_mut().0[place] = least.to_le_bytes();
        }
    }
}
