//! One process's shard of the visited states, with duplicate detection.
//!
//! What runs for each state is `#[inline]`, so that it is optimised with the problem even where this
//! crate is not.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use statewalk::Stop;

use crate::trace::Place;

/// The ids are spread over this many hash tables. Rehashing a single large one would keep the
/// process silent for too long.
const TABLES: usize = 64;
/// A slot and its control byte, in a table that may be less than half full.
const TABLE_BYTES_PER_STATE: usize = 12;

/// The process that owns a state. Unlike the tables' hash, this one must be the same in every
/// process.
#[inline]
pub fn owner(state: &[u8], processes: usize) -> usize {
    let mix = |hash: u64, &byte: &u8| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    };
    ((u128::from(mix(state.iter().fold(0, mix), &0).rotate_right(29)) * processes as u128) >> 64)
        as usize
}

/// Distinct encoded states in order of arrival, so each layer is a contiguous range of ids.
pub struct Shard {
    width: usize,
    bytes: Vec<u8>,
    /// Where each state's parent is, if a solution is wanted.
    pub parents: Option<Vec<Place>>,
    tables: Vec<HashTable<u32>>,
    hasher: DefaultHashBuilder,
}

impl Shard {
    pub fn new(width: usize, keeps_parents: bool) -> Self {
        Self {
            width,
            bytes: Vec::new(),
            parents: keeps_parents.then(Vec::new),
            tables: vec![HashTable::new(); TABLES],
            hasher: Default::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    #[inline]
    pub fn get(&self, id: usize) -> &[u8] {
        &self.bytes[id * self.width..][..self.width]
    }

    pub fn bytes_per_state(&self) -> usize {
        self.width + TABLE_BYTES_PER_STATE + self.parents.as_ref().map_or(0, |_| size_of::<Place>())
    }

    /// The bytes of a state in a message, with its parent's id if that is kept.
    #[inline]
    pub fn message_width(&self) -> usize {
        self.width + self.parents.as_ref().map_or(0, |_| size_of::<u32>())
    }

    #[inline]
    pub fn insert_all(&mut self, states: &[u8], sender: u32) -> Result<(), Stop> {
        let entries = states.chunks_exact(self.message_width());
        let Self { width, bytes, parents, tables, hasher } = self;
        parents
            .iter_mut()
            .try_for_each(|parents| parents.try_reserve(entries.len()))
            .map_err(|_| Stop::OutOfMemory)?;
        bytes.try_reserve(states.len()).map_err(|_| Stop::OutOfMemory)?;
        for (state, parent) in entries.map(|entry| entry.split_at(*width)) {
            let (hash, stored) =
                (hasher.hash_one(state), |&id: &u32| &bytes[id as usize * *width..][..*width]);
            let table = &mut tables[(hash >> 32) as usize % TABLES];
            if table.find(hash, |id| stored(id) == state).is_none() {
                let id = u32::try_from(bytes.len() / *width).map_err(|_| Stop::OutOfMemory)?;
                table
                    .try_reserve(1, |id| hasher.hash_one(stored(id)))
                    .map_err(|_| Stop::OutOfMemory)?;
                table.insert_unique(hash, id, |id| hasher.hash_one(stored(id)));
                bytes.extend_from_slice(state);
                if let Some((parents, &id)) = parents.as_mut().zip(parent.first_chunk()) {
                    parents.push(Place { process: sender, id: u32::from_le_bytes(id) });
                }
            }
        }
        Ok(())
    }
}
