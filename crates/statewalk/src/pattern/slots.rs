//! Where a table keeps a state's distance.
//!
//! With an index, a table is one byte for each number. Without, it is a hash table of eight-byte
//! entries, each the distance and then the top of its state's hash, least significant first.

use crate::hash::hash_of;

pub(super) const ENTRY_BYTES: usize = 8;

/// Returns the offset of the entry for `state`, or else of the empty one that it would get, and the
/// state's tag: the entry without its distance.
#[inline]
fn probe(table: &[u8], state: &impl std::hash::Hash) -> Option<(usize, u64)> {
    let (entries, hash) = (table.as_chunks::<ENTRY_BYTES>().0, hash_of(state));
    // One bit is always set, since zero is empty.
    let tag = hash >> 8 | 1;
    let mut places =
        (0..entries.len()).map(|step| (hash as usize).wrapping_add(step) & (entries.len() - 1));
    let place =
        places.find(|&place| [0, tag].contains(&(u64::from_le_bytes(entries[place]) >> 8)))?;
    Some((place * ENTRY_BYTES, tag))
}

#[inline]
pub(super) fn hashed_distance(table: &[u8], state: &impl std::hash::Hash) -> Option<u8> {
    distance_at(table, probe(table, state)?.0)
}

/// `None` if the entry is empty.
#[inline]
fn distance_at(table: &[u8], at: usize) -> Option<u8> {
    (table[at + 1] != 0).then_some(table[at])
}

/// States whose whole hashes collide share the least of their distances.
pub(super) fn enter_hashed(table: &mut [u8], state: &impl std::hash::Hash, distance: u8) {
    if let Some((at, tag)) = probe(table, state) {
        let least = distance_at(table, at).map_or(distance, |known| known.min(distance));
        table[at..at + ENTRY_BYTES].copy_from_slice(&(tag << 8 | u64::from(least)).to_le_bytes());
    }
}
