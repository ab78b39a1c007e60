//! The files in a spill folder.
//!
//! `layers.statewalk` is a header line, then each state's bytes and its depth in four bytes, least
//! significant first, then a checksum. `reduced.statewalk` has the same form, and is a search's own
//! continuation from the first layer in which it merged symmetric states or left out a dead end.
//! A search whose pruning the problem's rules do not cover writes `scratch.statewalk` in its place,
//! which no later search reads, and removes it at its end.
//! The next version of any of these is written as `next.statewalk` and renamed over it, so a crash leaves
//! the old or the new one whole. `lock.statewalk` is empty, and locked while the folder is in use.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::layers::{Known, LayerMerge};
use super::records::Writer;
use super::sorter::Merge;
use crate::{Error, Halt};

const VERSION: u32 = 1;
const NEXT: &str = "next.statewalk";
const LOCK: &str = "lock.statewalk";

/// Which states a file of layers holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Contents {
    Whole,
    Reduced,
    /// Reduced, for this search alone.
    Scratch,
}

impl Contents {
    fn word(self) -> &'static str {
        match self {
            Self::Whole => "layers",
            Self::Reduced => "reduced",
            Self::Scratch => "scratch",
        }
    }

    fn magic(self) -> String {
        format!("statewalk {} ", self.word())
    }
}

pub(super) struct Folder {
    pub path: PathBuf,
    identity: u64,
    width: usize,
    /// The file that is in use.
    pub contents: Contents,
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
    /// `wanted` is the file that the search writes once it prunes a state.
    pub fn open(path: &Path, identity: u64, width: usize, wanted: Contents) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|error| refusal(path, error))?;
        // Windows cannot lock a file that is open only for appending.
        let lock = OpenOptions::new()
            .create(true)
            .write(true)
            .truncate(false)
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
        let is_ours = |found: &[u8]| {
            let magics =
                [Contents::Whole, Contents::Reduced, Contents::Scratch].map(Contents::magic);
            magics.iter().any(|magic| magic.bytes().zip(found).all(|(byte, &found)| byte == found))
        };
        for unfinished in unfinished_files(path) {
            let found = head(&unfinished, Contents::Reduced.magic().len())?;
            if found.is_some_and(|found| !is_ours(&found)) {
                let cause = "this file is damaged, or was not written by statewalk";
                return Err(foreign(&unfinished, cause));
            }
        }
        let exists = |contents| check_header(path, contents, identity);
        let (_, is_reduced) = (exists(Contents::Whole)?, exists(Contents::Reduced)?);
        let contents = if wanted == Contents::Reduced && is_reduced {
            Contents::Reduced
        } else {
            Contents::Whole
        };
        Ok(Self {
            path: path.to_owned(),
            identity,
            width,
            contents,
            layers: Vec::new(),
            _lock: lock,
        })
    }

    pub fn refusal(&self, cause: io::Error) -> Error {
        refusal(&self.path, cause)
    }

    /// Puts the folder's name in front of a failure of the disk.
    pub fn name_in(&self, halt: Halt) -> Halt {
        if let Halt::Failed(Error::Io(cause)) = halt { self.refusal(cause).into() } else { halt }
    }

    pub fn reader(&self) -> io::Result<Known> {
        match Known::open(
            &file(&self.path, self.contents),
            &header(self.contents, self.identity),
            self.width,
        ) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && self.layers.is_empty() => {
                Ok(Known::NONE)
            }
            known => known,
        }
    }

    /// Sets up the merge that makes the new ones of `candidates` the next layer of `contents`.
    pub fn begin_layer(&self, candidates: Merge, contents: Contents) -> io::Result<LayerMerge> {
        let out =
            Writer::new(File::create(self.path.join(NEXT))?, &header(contents, self.identity));
        Ok(LayerMerge { known: self.reader()?, candidates, out, depth: self.layers.len(), new: 0 })
    }

    /// Puts a finished merge in place. False if it found no new state.
    pub fn end_layer(&mut self, merge: LayerMerge, contents: Contents) -> io::Result<bool> {
        // Windows does not replace a file that is open.
        drop(merge.known);
        if merge.new > 0 {
            merge.out.finish()?.sync_data()?;
            fs::rename(self.path.join(NEXT), file(&self.path, contents))?;
            self.layers.push(merge.new);
            self.contents = contents;
        }
        Ok(merge.new > 0)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        for unfinished in unfinished_files(&self.path) {
            // If this fails, the next run overwrites the file.
            let _ = fs::remove_file(unfinished);
        }
    }
}

/// The files that are of no use once their search has ended.
fn unfinished_files(folder: &Path) -> [PathBuf; 2] {
    [folder.join(NEXT), file(folder, Contents::Scratch)]
}

fn file(folder: &Path, contents: Contents) -> PathBuf {
    folder.join(format!("{}.statewalk", contents.word()))
}

fn header(contents: Contents, identity: u64) -> String {
    format!("{}{VERSION} {identity:016x}\n", contents.magic())
}

/// Whether the file of `contents` exists. It is an error if it is not this problem's.
fn check_header(folder: &Path, contents: Contents, identity: u64) -> Result<bool, Error> {
    let (path, header) = (file(folder, contents), header(contents, identity));
    let cause = match head(&path, header.len())? {
        None => return Ok(false),
        Some(found) if found == header.as_bytes() => return Ok(true),
        Some(found) if found.starts_with(format!("{}{VERSION} ", contents.magic()).as_bytes()) => {
            "the folder holds another problem's layers, or a damaged file; use another folder"
        }
        Some(found) if found.starts_with(contents.magic().as_bytes()) => {
            "this file is damaged, or from a later release of statewalk"
        }
        Some(_) => "this file is damaged, or was not written by statewalk",
    };
    Err(foreign(&path, cause))
}
