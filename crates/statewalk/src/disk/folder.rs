//! The files in a spill folder.
//!
//! `layers.statewalk` is a header line, then each state's bytes and its depth in four bytes, least
//! significant first, then a checksum. The next version is written as `next.statewalk` and renamed
//! over it, so a crash leaves one or the other whole. `lock.statewalk` is empty, and locked while
//! the folder is in use.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::records::{Reader, Writer};
use super::sorter::Merge;
use crate::search::Meter;
use crate::{Error, Halt};

const MAGIC: &str = "statewalk layers ";
const VERSION: u32 = 1;
const LAYERS: &str = "layers.statewalk";
const NEXT: &str = "next.statewalk";
const LOCK: &str = "lock.statewalk";

pub(super) struct Folder {
    path: PathBuf,
    header: String,
    pub width: usize,
    /// The number of states at each depth.
    pub layers: Vec<u64>,
    _lock: File,
}

fn refusal(path: &Path, cause: io::Error) -> Error {
    Error::Io(io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
}

fn foreign(path: &Path, cause: &str) -> Error {
    refusal(path, io::Error::new(io::ErrorKind::InvalidData, cause))
}

/// The first bytes of a file, if it exists.
fn head(path: &Path, length: usize) -> Result<Option<Vec<u8>>, Error> {
    let mut head = Vec::new();
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(foreign(path, "this is not a plain file")),
        _ => File::open(path)
            .and_then(|file| file.take(length as u64).read_to_end(&mut head))
            .map(|_| Some(head))
            .map_err(|error| refusal(path, error)),
    }
}

impl Folder {
    pub fn open(path: &Path, identity: u64, width: usize) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|error| refusal(path, error))?;
        let lock = OpenOptions::new()
            .create(true)
            .append(true)
            .open(path.join(LOCK))
            .map_err(|error| refusal(path, error))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal(
                path,
                io::Error::new(
                    io::ErrorKind::ResourceBusy,
                    "the folder is in use by another search",
                ),
            ),
            TryLockError::Error(error) => refusal(path, error),
        })?;
        let version = format!("{MAGIC}{VERSION} ");
        let header = format!("{version}{identity:016x}\n");
        let (layers, next) = (path.join(LAYERS), path.join(NEXT));
        if let Some(found) = head(&layers, header.len())?.filter(|found| found != header.as_bytes())
        {
            return Err(foreign(
                &layers,
                match found {
                    _ if found.starts_with(version.as_bytes()) => {
                        "the folder holds another problem's layers, or a damaged file; use another folder"
                    }
                    _ if found.starts_with(MAGIC.as_bytes()) => {
                        "this file is damaged, or from a later release of statewalk"
                    }
                    _ => "this file is damaged, or was not written by statewalk",
                },
            ));
        }
        if head(&next, MAGIC.len())?.is_some_and(|found| !MAGIC.as_bytes().starts_with(&found)) {
            return Err(foreign(&next, "this file is damaged, or was not written by statewalk"));
        }
        Ok(Self { path: path.to_owned(), header, width, layers: Vec::new(), _lock: lock })
    }

    pub fn failure(&self) -> impl Fn(io::Error) -> Error {
        |error| refusal(&self.path, error)
    }

    pub fn scratch(&self) -> Result<Writer, Error> {
        Ok(Writer::new(tempfile::tempfile_in(&self.path).map_err(self.failure())?, ""))
    }

    pub fn reader(&self) -> Result<Known<'_>, Error> {
        let reader = match File::open(self.path.join(LAYERS)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && self.layers.is_empty() => None,
            file => Some(
                file.and_then(|file| Reader::new(file, &self.header, self.width + 4))
                    .map_err(self.failure())?,
            ),
        };
        Ok(Known { folder: self, reader, is_fresh: true })
    }

    /// Reads the layers of an earlier run. No state is decoded before this has seen the checksum.
    pub fn verify(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let (mut known, mut sizes) = (self.reader()?, std::collections::BTreeMap::new());
        while let Some((_, depth)) = known.next_state(meter)? {
            *sizes.entry(depth).or_insert(0) += 1;
        }
        self.layers = sizes.into_values().collect();
        Ok(())
    }

    /// Makes the new ones of `candidates` the next layer. False if there are none.
    pub fn add_layer(&mut self, candidates: Merge, meter: &mut Meter) -> Result<bool, Halt> {
        let next = self.path.join(NEXT);
        let merged = self.merge(candidates, &next, meter);
        if !matches!(merged, Ok(1..)) {
            // The next run would overwrite it anyway.
            let _ = fs::remove_file(&next);
            return merged.map(|_| false);
        }
        fs::rename(next, self.path.join(LAYERS)).map_err(self.failure())?;
        self.layers.push(merged?);
        Ok(true)
    }

    fn merge(&self, mut candidates: Merge, path: &Path, meter: &mut Meter) -> Result<u64, Halt> {
        let failure = self.failure();
        let mut out = Writer::new(File::create(path).map_err(&failure)?, &self.header);
        let mut write = |state: &[u8], depth: usize| {
            out.write(state)
                .and_then(|()| out.write(&(depth as u32).to_le_bytes()))
                .map_err(&failure)
        };
        let (mut known, mut new) = (self.reader()?, 0);
        let mut old = known.next_state(meter)?;
        loop {
            let candidate = candidates.next_state().map_err(&failure)?;
            while let Some((state, depth)) =
                old.filter(|old| candidate.is_none_or(|candidate| old.0 < candidate))
            {
                write(state, depth)?;
                old = known.next_state(meter)?;
            }
            let Some(candidate) = candidate else { break };
            meter.pulse()?;
            if old.is_none_or(|old| old.0 != candidate) {
                write(candidate, self.layers.len())?;
                new += 1;
            }
        }
        out.finish().and_then(|file| file.sync_data()).map_err(&failure)?;
        Ok(new)
    }
}

/// The states of all layers, in order.
pub(super) struct Known<'f> {
    folder: &'f Folder,
    reader: Option<Reader>,
    is_fresh: bool,
}

impl Known<'_> {
    /// The next state, with its depth.
    #[inline]
    pub fn next_state(&mut self, meter: &mut Meter) -> Result<Option<(&[u8], usize)>, Halt> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        meter.pulse()?;
        if !std::mem::take(&mut self.is_fresh) {
            reader.advance().map_err(self.folder.failure())?;
        }
        let record = reader.current().and_then(<[u8]>::split_last_chunk);
        Ok(record.map(|(state, depth)| (state, u32::from_le_bytes(*depth) as usize)))
    }
}
