//! Sorts more states than memory holds. Its runs are files without names, which vanish with the
//! process.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io;

use super::folder::Folder;
use super::records::{BUFFER_BYTES, Reader, Writer};
use crate::Halt;
use crate::search::Meter;

/// With so many runs, they are merged into one, which bounds the open files and their buffers.
const MAX_RUNS: usize = 64;
/// More would keep the clock from being read.
const MAX_RUN_STATES: usize = 1 << 22;

/// A state's first eight bytes as a number, and its place in the buffer.
type Key = (u64, u32);

pub(super) struct Sorter<'f> {
    folder: &'f Folder,
    bytes: Vec<u8>,
    keys: Vec<Key>,
    capacity: usize,
    charged: usize,
    runs: Vec<File>,
}

impl<'f> Sorter<'f> {
    pub fn new(folder: &'f Folder, budget: usize) -> Self {
        // Vectors double, and may then be half empty.
        let capacity = (budget / 2 / (folder.width + size_of::<Key>())).clamp(1, MAX_RUN_STATES);
        Self { folder, bytes: Vec::new(), keys: Vec::new(), capacity, charged: 0, runs: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, encode: impl FnOnce(&mut [u8])) {
        let at = self.bytes.len();
        self.bytes.resize(at + self.folder.width, 0);
        encode(&mut self.bytes[at..]);
        let prefix =
            self.bytes[at..].iter().take(8).fold(0, |prefix, &byte| prefix << 8 | u64::from(byte));
        self.keys.push((prefix, self.keys.len() as u32));
    }

    #[inline]
    pub fn make_room(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        if self.keys.len() >= self.capacity { self.write_run(meter) } else { Ok(()) }
    }

    fn write_run(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let Self { folder, bytes, keys, runs, .. } = self;
        let held =
            bytes.capacity() + keys.capacity() * size_of::<Key>() + (runs.len() + 3) * BUFFER_BYTES;
        meter.settle(&mut self.charged, held);
        let state = |key: &Key| &bytes[key.1 as usize * folder.width..][..folder.width];
        let order = |one: &Key, other: &Key| {
            one.0.cmp(&other.0).then_with(|| state(one).get(8..).cmp(&state(other).get(8..)))
        };
        keys.sort_unstable_by(order);
        keys.dedup_by(|one, other| order(one, other).is_eq());
        let mut run = folder.scratch()?;
        keys.iter().try_for_each(|key| run.write(state(key))).map_err(folder.failure())?;
        runs.push(run.finish().map_err(folder.failure())?);
        keys.clear();
        bytes.clear();
        if runs.len()
            >= MAX_RUNS
                .min(meter.limits.memory.map_or(MAX_RUNS, |limit| limit / 4 / BUFFER_BYTES).max(2))
        {
            let mut merge =
                Merge::new(std::mem::take(runs), folder.width).map_err(folder.failure())?;
            let mut run: Writer = folder.scratch()?;
            while let Some(state) = merge.next_state().map_err(folder.failure())? {
                meter.pulse()?;
                run.write(state).map_err(folder.failure())?;
            }
            runs.push(run.finish().map_err(folder.failure())?);
        }
        Ok(())
    }

    pub fn finish(&mut self, meter: &mut Meter) -> Result<Merge, Halt> {
        self.write_run(meter)?;
        Ok(Merge::new(std::mem::take(&mut self.runs), self.folder.width)
            .map_err(self.folder.failure())?)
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

    pub fn next_state(&mut self) -> io::Result<Option<&[u8]>> {
        while let Some(mut least) = self.heads.peek_mut() {
            let Reverse((state, number)) = &mut *least;
            let (is_new, run) = (*state != self.last, &mut self.runs[*number]);
            self.last.clone_from(state);
            run.advance()?;
            match run.current() {
                Some(next) => state.copy_from_slice(next),
                None => drop(PeekMut::pop(least)),
            }
            if is_new {
                return Ok(Some(&self.last));
            }
        }
        Ok(None)
    }
}
