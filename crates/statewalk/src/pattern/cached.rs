//! Pattern databases in the cache.

use std::path::PathBuf;

use super::slots::Width;
use super::{Pattern, build};
use crate::cache::{CHUNK_BYTES, CacheFile, fingerprint};
use crate::hash::hash_of;
use crate::limits::Tracker;
use crate::problem::Reversed;
use crate::{Halt, SearchProblem, StateIndex};

pub(super) fn table<A: SearchProblem<Cost: From<u8>>>(
    pattern: &Pattern<A>,
    place: &(PathBuf, String),
    tracker: &mut Tracker<'_, A::State>,
) -> Result<Vec<u8>, Halt> {
    let &Pattern { ref abstraction, merged_bits, width, .. } = pattern;
    let reversed = Reversed::new(abstraction, false);
    let sample = match &reversed {
        Some(reversed) => fingerprint(reversed, &mut tracker.meter)?,
        None => fingerprint(abstraction, &mut tracker.meter)?,
    };
    let size = abstraction.index().map(|index| index.size());
    let identity = hash_of(&(sample, size, merged_bits, reversed.is_some()));
    let version = if width == Width::Wide { 2 } else { 1 };
    let file = CacheFile::new(place, ("pattern database", version, "pdb"), identity);
    let length = size.map(|size| size.div_ceil(1 << merged_bits).saturating_mul(width as usize));
    if let Some(table) = file.load(length, &mut tracker.meter)? {
        return Ok(table);
    }
    let table = build::table(pattern, tracker)?;
    file.save(table.chunks(CHUNK_BYTES), &mut tracker.meter);
    Ok(table)
}
