//! Perimeter tables in the cache. Only the largest level takes long enough to be worth a file.

use std::hash::Hash;
use std::path::PathBuf;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::cache::{CHUNK_BYTES, CacheFile, default_folder, fingerprint};
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::problem::Reversed;
use crate::problem::perimeter::{Extent, LEVELS, Level, MAX_DEPTH};
use crate::{Cost, Halt, Perimeter, SearchProblem};

const EXTENT_BYTES: usize = 5 * 8;

impl<S: Hash, C: Cost> Perimeter<S, C> {
    /// Keeps the table on disk once it has reached its full size, as
    /// [`Pattern::cached`](crate::Pattern::cached) does. Change `name` whenever the problem's steps
    /// change. It needs the `disk` feature.
    #[must_use]
    pub fn cached(self, name: &str) -> Self {
        Self { cache: default_folder().map(|folder| (folder, name.to_owned())), ..self }
    }

    /// Like [`cached`](Self::cached), in a folder of your choice.
    #[must_use]
    pub fn cached_in(self, folder: impl Into<PathBuf>, name: &str) -> Self {
        Self { cache: Some((folder.into(), name.to_owned())), ..self }
    }

    pub(super) fn cache_file(
        &self,
        problem: &impl SearchProblem,
        level: usize,
        meter: &mut Meter,
    ) -> Result<Option<CacheFile>, Halt> {
        let place = self.cache.as_ref().filter(|_| level == LEVELS - 1);
        let Some((place, reversed)) = place.zip(Reversed::new(problem, false)) else {
            return Ok(None);
        };
        let identity = hash_of(&(fingerprint(&reversed, meter)?, self.shared.bytes_of(level)));
        Ok(Some(CacheFile::new(place, ("perimeter table", 1, "perimeter"), identity)))
    }
}

pub(super) fn load(
    file: &CacheFile,
    length: usize,
    meter: &mut Meter,
) -> Result<Option<(Level, Extent)>, Halt> {
    let Some(mut bytes) = file.load(Some(length + EXTENT_BYTES), meter)? else { return Ok(None) };
    let number = |at: usize| u64::from_le_bytes(bytes[length..].as_chunks().0[at]);
    let extent = Extent {
        layers: number(0),
        walked: [number(1), number(2)],
        filled: [number(3), number(4)],
    };
    bytes.truncate(length);
    let level = Level::new(bytes.into_iter().map(AtomicU8::new).collect());
    Ok((1..=u64::from(MAX_DEPTH) + 1).contains(&extent.layers).then_some((level, extent)))
}

pub(super) fn save(file: &CacheFile, level: &Level, extent: &Extent, meter: &mut Meter) {
    let copy = |chunk: &[AtomicU8]| Vec::from_iter(chunk.iter().map(|byte| byte.load(Relaxed)));
    let numbers = [extent.layers].into_iter().chain(extent.walked).chain(extent.filled);
    let end = Vec::from_iter(numbers.flat_map(u64::to_le_bytes));
    file.save(level.bytes.chunks(CHUNK_BYTES).map(copy).chain([end]), meter);
}
