//! Pattern databases on disk.
//!
//! A file is a line of text that gives the format's version and the table's identity, then the
//! table as `slots.rs` has it, then the CRC-32 of both, least significant byte first. A table of
//! one-byte distances is version 1, and a wide one version 2.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Pattern;
use super::slots::Width;
use crate::hash::hash_of;
use crate::limits::{Intake, Meter, Tracker};
use crate::problem::Reversed;
use crate::{Error, Halt, SearchProblem, StateIndex, for_each_successor, start_states};

/// How many states' steps go into a fingerprint.
const SAMPLED_STATES: usize = 200;

pub(super) fn default_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("STATEWALK_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("statewalk")))
}

pub(super) struct Place {
    pub folder: PathBuf,
    pub name: String,
}

impl Place {
    pub fn load_or_build<A: SearchProblem>(
        &self,
        &Pattern { ref abstraction, merged_bits, width, .. }: &Pattern<A>,
        tracker: &mut Tracker<'_, A::State>,
        build: impl FnOnce(&mut Tracker<'_, A::State>) -> Result<Vec<u8>, Halt>,
    ) -> Result<Vec<u8>, Halt> {
        let reversed = Reversed::new(abstraction, false);
        let sample = match &reversed {
            Some(reversed) => fingerprint(reversed, &mut tracker.meter)?,
            None => fingerprint(abstraction, &mut tracker.meter)?,
        };
        let size = abstraction.index().map(|index| index.size());
        let identity = hash_of(&(sample, size, merged_bits, reversed.is_some()));
        let version = if width == Width::Wide { 2 } else { 1 };
        let header =
            format!("statewalk pattern database {version} {:?} {identity:016x}\n", self.name);
        let stem =
            self.name.chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
        let name =
            format!("{}-{:08x}.pdb", String::from_iter(stem), crc32fast::hash(header.as_bytes()));
        let path = self.folder.join(name);
        let (slots, held) = (
            size.map(|size| size.div_ceil(1 << merged_bits).saturating_mul(width as usize)),
            tracker.meter.memory.held(),
        );
        match load(&path, &header, slots, &mut tracker.meter) {
            Err(Halt::Failed(_)) => tracker.meter.release_to(held),
            loaded_or_stopped => return loaded_or_stopped,
        }
        let table = build(tracker)?;
        // The cache only saves time, so a failure to write it is no error.
        let _ = self.save(&path, &header, &table);
        Ok(table)
    }

    /// Renaming a whole file into place lets several processes build at once.
    fn save(&self, path: &Path, header: &str, table: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        [header.as_bytes(), table, &checksum(header, table)]
            .into_iter()
            .try_for_each(|part| file.write_all(part))?;
        file.persist(path)?;
        Ok(())
    }
}

fn checksum(header: &str, table: &[u8]) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new();
    sum.update(header.as_bytes());
    sum.update(table);
    sum.finalize().to_le_bytes()
}

/// Fails if the file is missing, damaged or another table's.
fn load(
    path: &Path,
    header: &str,
    slots: Option<usize>,
    meter: &mut Meter,
) -> Result<Vec<u8>, Halt> {
    let require =
        |sound: bool| sound.then_some(()).ok_or(Error::Io(io::ErrorKind::InvalidData.into()));
    let (mut file, mut found) = (File::open(path).map_err(Error::Io)?, vec![0; header.len()]);
    let length = file.metadata().map_err(Error::Io)?.len().saturating_sub(header.len() as u64 + 4);
    require(slots.map_or(length.is_power_of_two(), |slots| slots as u64 == length))?;
    require(file.read_exact(&mut found).is_ok() && found == header.as_bytes())?;
    let mut table = meter.memory.zeroed(usize::try_from(length).unwrap_or(usize::MAX))?;
    let (mut sum, mut stated) = (crc32fast::Hasher::new(), [0; 4]);
    sum.update(header.as_bytes());
    for chunk in table.chunks_mut(1 << 20) {
        file.read_exact(chunk).map_err(Error::Io)?;
        sum.update(chunk);
        meter.clock.check()?;
    }
    require(file.read_exact(&mut stated).is_ok() && stated == sum.finalize().to_le_bytes())?;
    Ok(table)
}

/// A hash of the first states and steps, which tells apart most abstractions that share a name.
fn fingerprint<P: SearchProblem>(problem: &P, meter: &mut Meter) -> Result<u64, Halt> {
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
