//! Sorts more states than memory holds. Its runs are files without names, which vanish with the
//! process.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::failed;
use super::records::{BUFFER_BYTES, Reader, Writer};
use crate::Halt;
use crate::limits::Meter;

/// At this number, the runs are merged into one. That bounds the open files and their buffers.
const MAX_RUNS: usize = 64;
/// Sorting a run cannot be interrupted, so its length is bounded. Under a time limit, a run is also
/// no longer than can be sorted in a part of that time.
const MAX_RUN_STATES: usize = 1 << 22;
const NANOSECONDS_PER_STATE: u128 = 500;
const MIN_TIMED_RUN_STATES: u128 = 1024;
/// Without a memory limit, a run takes at most this much.
const MAX_RUN_BYTES: usize = 512 << 20;

/// A state's first eight bytes as a number, and its place in the buffer.
type Key = (u64, u32);

pub(super) struct Sorter {
    folder: PathBuf,
    width: usize,
    bytes: Vec<u8>,
    keys: Vec<Key>,
    /// How many states make a run. `resume` sets it.
    capacity: usize,
    charged: usize,
    runs: Vec<File>,
    /// The merging of many runs into one, if a stop interrupted it.
    compaction: Option<(Merge, Writer)>,
}

impl Sorter {
    pub fn new(folder: &Path, width: usize) -> Self {
        let (folder, bytes, keys, runs) = (folder.to_owned(), Vec::new(), Vec::new(), Vec::new());
        Self { folder, width, bytes, keys, capacity: 0, charged: 0, runs, compaction: None }
    }

    fn run_capacity(&self, meter: &Meter) -> usize {
        // However low the limit, a run may be as large as a file's buffer, or each state would get a file.
        let half = meter.limits.memory.unwrap_or(usize::MAX) / 2;
        let budget = half.clamp(BUFFER_BYTES, MAX_RUN_BYTES);
        let in_time =
            meter.limits.time.map_or(u128::MAX, |limit| limit.as_nanos() / NANOSECONDS_PER_STATE);
        let most = in_time.clamp(MIN_TIMED_RUN_STATES, MAX_RUN_STATES as u128) as usize;
        // Vectors double, and may then be half empty.
        (budget / 2 / (self.width + size_of::<Key>())).clamp(1, most)
    }

    /// Adds a state. It is in even if this stops, and `resume` must then come before the next.
    #[inline]
    pub fn push(&mut self, encode: impl FnOnce(&mut [u8]), meter: &mut Meter) -> Result<(), Halt> {
        let at = self.bytes.len();
        self.bytes.resize(at + self.width, 0);
        encode(&mut self.bytes[at..]);
        let prefix =
            self.bytes[at..].iter().take(8).fold(0, |prefix, &byte| prefix << 8 | u64::from(byte));
        self.keys.push((prefix, self.keys.len() as u32));
        if self.keys.len() < self.capacity {
            return Ok(());
        }
        self.write_run(meter).map_err(failed)?;
        let most = meter.limits.memory.map_or(MAX_RUNS, |limit| limit / 4 / BUFFER_BYTES);
        if self.runs.len() >= most.clamp(2, MAX_RUNS) {
            let merge = Merge::new(std::mem::take(&mut self.runs), self.width).map_err(failed)?;
            self.compaction = Some((merge, self.scratch().map_err(failed)?));
        }
        self.resume(meter)?;
        Ok(meter.clock.check()?)
    }

    /// Takes up the limits of this turn, and finishes any merging of runs.
    pub fn resume(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.capacity = self.run_capacity(meter);
        while let Some((merge, run)) = &mut self.compaction
            && let Some(state) = merge.current()
        {
            run.write(state).map_err(failed)?;
            merge.advance(meter)?;
        }
        if let Some((_, run)) = self.compaction.take() {
            self.runs.push(run.finish().map_err(failed)?);
        }
        Ok(())
    }

    fn scratch(&self) -> io::Result<Writer> {
        Ok(Writer::new(tempfile::tempfile_in(&self.folder)?, ""))
    }

    fn write_run(&mut self, meter: &mut Meter) -> io::Result<()> {
        let mut run = self.scratch()?;
        let Self { width, bytes, keys, runs, .. } = self;
        let held =
            bytes.capacity() + keys.capacity() * size_of::<Key>() + (runs.len() + 3) * BUFFER_BYTES;
        meter.memory.recharge(&mut self.charged, held);
        let state = |key: &Key| &bytes[key.1 as usize * *width..][..*width];
        let order = |one: &Key, other: &Key| {
            one.0.cmp(&other.0).then_with(|| state(one).get(8..).cmp(&state(other).get(8..)))
        };
        keys.sort_unstable_by(order);
        keys.dedup_by(|one, other| order(one, other).is_eq());
        keys.iter().try_for_each(|key| run.write(state(key)))?;
        runs.push(run.finish()?);
        keys.clear();
        bytes.clear();
        Ok(())
    }

    pub fn finish(mut self, meter: &mut Meter) -> io::Result<Merge> {
        self.write_run(meter)?;
        Merge::new(self.runs, self.width)
    }
}

/// The states of several runs in order, each once.
pub(super) struct Merge {
    runs: Vec<Reader>,
    /// Each run's current state, and its number.
    heads: BinaryHeap<Reverse<(Vec<u8>, usize)>>,
    last: Vec<u8>,
}

impl Merge {
    fn new(files: Vec<File>, width: usize) -> io::Result<Self> {
        let runs = files
            .into_iter()
            .map(|file| Reader::new(file, "", width))
            .collect::<io::Result<Vec<_>>>()?;
        let heads = runs
            .iter()
            .enumerate()
            .filter_map(|(number, run)| Some(Reverse((run.current()?.to_vec(), number))))
            .collect();
        Ok(Self { runs, heads, last: Vec::new() })
    }

    pub fn current(&self) -> Option<&[u8]> {
        self.heads.peek().map(|Reverse((state, _))| &state[..])
    }

    /// Moves every run past the current state.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.last.clear();
        self.last.extend(self.heads.peek().iter().flat_map(|Reverse((state, _))| state));
        while let Some(mut least) = self.heads.peek_mut().filter(|least| least.0.0 == self.last) {
            let Reverse((state, number)) = &mut *least;
            let run = &mut self.runs[*number];
            run.advance().map_err(failed)?;
            match run.current() {
                Some(next) => state.copy_from_slice(next),
                None => drop(PeekMut::pop(least)),
            }
        }
        Ok(meter.pulse()?)
    }
}
