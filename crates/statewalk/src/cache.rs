//! The tables of heuristics on disk.
//!
//! A file is a line of text that gives the kind of table, the format's version and the table's
//! identity, then the table, then the CRC-32 of both, least significant byte first.
//!
//! | Kind | Version | The table |
//! |---|--:|---|
//! | pattern database | 1; 2 if it is wide | as `pattern/slots.rs` has it |
//! | perimeter table | 1 | as `problem/perimeter.rs` has it |

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::hash::hash_of;
use crate::limits::{Intake, Meter};
use crate::{Error, Halt, SearchProblem, StateIndex, for_each_successor, start_states};

const MAGIC: &str = "statewalk ";
/// How many states' steps go into a fingerprint.
const SAMPLED_STATES: usize = 200;
/// The bytes that are read or written between two checks of the clock.
pub(crate) const CHUNK_BYTES: usize = 1 << 20;

pub(crate) fn default_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("STATEWALK_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("statewalk")))
}

/// The file of one table.
pub(crate) struct CacheFile {
    folder: PathBuf,
    name: String,
    header: String,
}

impl CacheFile {
    /// `format` is the kind of table, its version and the file's extension.
    pub fn new(
        (folder, name): &(PathBuf, String),
        (kind, version, extension): (&str, u32, &str),
        identity: u64,
    ) -> Self {
        let header = format!("{MAGIC}{kind} {version} {name:?} {identity:016x}\n");
        let stem = name.chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
        let sum = crc32fast::hash(header.as_bytes());
        let name = format!("{}-{sum:08x}.{extension}", String::from_iter(stem));
        Self { folder: folder.clone(), name, header }
    }

    /// The cache only saves time, so a failure to write it is no error.
    pub fn save(&self, chunks: impl Iterator<Item: AsRef<[u8]>>, meter: &mut Meter) {
        let _ = self.write(chunks, meter);
    }

    /// Renaming a whole file into place lets several processes build at once.
    fn write(&self, chunks: impl Iterator<Item: AsRef<[u8]>>, meter: &mut Meter) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        remove_abandoned_files(&self.folder)?;
        let (mut file, mut sum) =
            (tempfile::NamedTempFile::new_in(&self.folder)?, crc32fast::Hasher::new());
        // Where files cannot be locked, none is ever taken for abandoned either.
        let _ = file.as_file().try_lock();
        sum.update(self.header.as_bytes());
        file.write_all(self.header.as_bytes())?;
        for (number, chunk) in chunks.enumerate() {
            if number > 0 && meter.clock.check().is_err() {
                return Ok(());
            }
            sum.update(chunk.as_ref());
            file.write_all(chunk.as_ref())?;
        }
        file.write_all(&sum.finalize().to_le_bytes())?;
        file.persist(self.folder.join(&self.name))?;
        Ok(())
    }

    /// `None` if the file is missing, damaged or another table's. Without a `length`, the table's
    /// must be a power of two.
    pub fn load(&self, length: Option<usize>, meter: &mut Meter) -> Result<Option<Vec<u8>>, Halt> {
        let held = meter.memory.held();
        match self.read(length, meter) {
            Err(Halt::Failed(_)) => meter.release_to(held),
            loaded_or_stopped => return loaded_or_stopped.map(Some),
        }
        Ok(None)
    }

    fn read(&self, expected: Option<usize>, meter: &mut Meter) -> Result<Vec<u8>, Halt> {
        let require =
            |sound: bool| sound.then_some(()).ok_or(Error::Io(io::ErrorKind::InvalidData.into()));
        let (header, path) = (self.header.as_bytes(), self.folder.join(&self.name));
        let (mut file, mut found) = (File::open(path).map_err(Error::Io)?, vec![0; header.len()]);
        let length =
            file.metadata().map_err(Error::Io)?.len().saturating_sub(header.len() as u64 + 4);
        require(expected.map_or(length.is_power_of_two(), |expected| expected as u64 == length))?;
        require(file.read_exact(&mut found).is_ok() && found == header)?;
        let mut table = meter.memory.zeroed(usize::try_from(length).unwrap_or(usize::MAX))?;
        let (mut sum, mut stated) = (crc32fast::Hasher::new(), [0; 4]);
        sum.update(header);
        for chunk in table.chunks_mut(CHUNK_BYTES) {
            file.read_exact(chunk).map_err(Error::Io)?;
            sum.update(chunk);
            meter.clock.check()?;
        }
        require(file.read_exact(&mut stated).is_ok() && stated == sum.finalize().to_le_bytes())?;
        Ok(table)
    }
}

/// Removes the temporary files of processes that were killed while they wrote a table. A writer
/// locks its file before the first byte, and the lock ends with its process.
fn remove_abandoned_files(folder: &Path) -> io::Result<()> {
    let is_abandoned = |path: &Path| {
        let (mut file, mut magic) = (File::open(path)?, [0; MAGIC.len()]);
        file.read_exact(&mut magic)?;
        io::Result::Ok(magic == MAGIC.as_bytes() && file.try_lock().is_ok())
    };
    for entry in fs::read_dir(folder)?.flatten() {
        let is_temporary = entry.file_name().as_encoded_bytes().starts_with(b".tmp")
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_temporary && is_abandoned(&entry.path()).unwrap_or(false) {
            // Another process may have removed it first.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

/// A hash of the first states and steps, which tells apart most problems that share a name.
pub(crate) fn fingerprint<P: SearchProblem>(problem: &P, meter: &mut Meter) -> Result<u64, Halt> {
    let (index, mut states) = (problem.index(), start_states(problem));
    let (mut sum, held) = (hash_of(&states), meter.memory.held());
    for at in 0..SAMPLED_STATES {
        let Some(state) = states.get(at).cloned() else { break };
        let number = index.as_ref().map(|index| index.index_of(&state));
        sum = hash_of(&(sum, number, problem.is_goal(&state)));
        let mut intake = Intake::new(meter);
        for_each_successor(problem, &state, |_, next, cost| {
            sum = hash_of(&(sum, &next, format!("{cost:?}")));
            if states.len() < SAMPLED_STATES && !states.contains(&next) {
                intake.push(&mut states, next, |next| problem.heap_bytes(next));
            }
        })?;
        intake.finish::<P::State>(0)?;
        meter.memory.release_to(held);
        meter.memory.claim(states.iter().map(|state| problem.heap_bytes(state)).sum())?;
        meter.clock.check()?;
    }
    meter.memory.release_to(held);
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_temporary_files_of_dead_writers_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let files = [(".tmpDead", MAGIC), (".tmpLive", MAGIC), (".tmpOther", "another program's")];
        let paths = files.map(|(name, content)| {
            fs::write(folder.path().join(name), content).unwrap();
            folder.path().join(name)
        });
        let writer = File::open(&paths[1]).unwrap();
        writer.try_lock().unwrap();
        remove_abandoned_files(folder.path()).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
