//! Breadth-first search on disk.
//!
//! All layers so far stand in one file, sorted by state, each state with its depth. The next
//! layer's candidates are sorted into runs, and one merge with that file drops the known ones and
//! writes its successor. Every earlier layer takes part, so directed spaces come out right.

mod bfs;
mod folder;
mod layers;
mod records;
mod sorter;
mod spill;

use std::path::Path;

pub use bfs::DiskBfs;

use crate::limits::stop_of;
use crate::{Error, Exploration, Halt, Search, SearchProblem};

/// A failure of the disk. The entry points add the folder's name.
fn failed(error: std::io::Error) -> Halt {
    Error::Io(error).into()
}

impl<P: SearchProblem> Search<'_, P> {
    /// Like [`explore`](Self::explore), with the states in `folder` and any amount of memory. If it
    /// is stopped or killed, the same call goes on from the last whole layer. It needs the `disk`
    /// feature and [`SearchProblem::encoding`], and touches no file in the folder but its own.
    ///
    /// # Errors
    /// If the problem misbehaves; [`Error::Io`] if the disk fails, or the folder is damaged,
    /// in use or another problem's.
    pub fn explore_on_disk(self, folder: impl AsRef<Path>) -> Result<Exploration, Error> {
        let (problem, mut tracker) = self.into_tracker();
        let mut spill = spill::open(problem, folder.as_ref(), false)?;
        let mut run = || {
            spill.verify(&mut tracker)?;
            while spill.deepen(&mut tracker)? {}
            Ok(())
        };
        let stop = stop_of(run().map_err(|halt| spill.folder.name_in(halt)))?;
        let mut per_depth = spill.folder.layers.clone();
        per_depth.truncate(
            tracker.meter.limits.depth.map_or(usize::MAX, |depth| depth.saturating_add(1)),
        );
        Ok(Exploration { per_depth, stop, stats: tracker.meter.stats() })
    }
}
