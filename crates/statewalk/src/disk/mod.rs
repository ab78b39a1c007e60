//! Breadth-first search on disk.
//!
//! All layers so far stand in one file, sorted by state, each state with its depth. The next
//! layer's candidates are sorted into runs, and one merge with that file drops the known ones and
//! writes its successor. Every earlier layer takes part, so directed spaces come out right.

mod folder;
mod records;
mod sorter;

use std::path::{Path, PathBuf};

use folder::Folder;
use sorter::Sorter;

use crate::search::{Watch, stop_of};
use crate::{
    Encoding, Error, Exploration, Guarantee, Halt, Limits, Run, RunResult, Search, SearchProblem,
    Solution, Stop, Strategy, for_each_successor, space_identity, start_states,
};

/// Without a memory limit, candidates are sorted this much at a time.
const MAX_SORT_BYTES: usize = 512 << 20;

impl<P: SearchProblem> Search<'_, P> {
    /// Like [`explore`](Self::explore), with the states in `folder` and any amount of memory. If it
    /// is stopped or killed, the same call goes on from the last whole layer. It needs the `disk`
    /// feature and [`SearchProblem::encoding`], and touches no file in the folder but its own.
    ///
    /// # Errors
    /// If the problem misbehaves; [`Error::Io`] if the disk fails, or the folder is damaged,
    /// in use or another problem's.
    pub fn explore_on_disk(self, folder: impl AsRef<Path>) -> Result<Exploration, Error> {
        let (problem, mut watch) = self.into_watch();
        let mut spill = Spill::open(problem, folder.as_ref())?;
        let mut run = || {
            spill.folder.verify(&mut watch.meter)?;
            while spill.deepen(&mut watch)? {}
            Ok(())
        };
        let stop = stop_of(run())?;
        let mut per_depth = spill.folder.layers;
        per_depth
            .truncate(watch.meter.limits.depth.map_or(usize::MAX, |depth| depth.saturating_add(1)));
        Ok(Exploration { per_depth, stop, stats: watch.meter.stats() })
    }
}

/// Breadth-first search with its states in a folder, as in [`Search::explore_on_disk`]. It finds
/// a solution with the fewest steps, and needs the `disk` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskBfs {
    folder: PathBuf,
}

impl DiskBfs {
    /// The strategy that keeps its states in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }
}

impl<P: SearchProblem> Strategy<P> for DiskBfs {
    fn name(&self) -> String {
        "disk-bfs".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let mut spill = Spill::open(problem, &self.folder)?;
        Ok(Run::new(move |monitor| spill.shortest_solution(&mut monitor.watch)))
    }
}

struct Spill<'p, P, E> {
    problem: &'p P,
    encoding: E,
    folder: Folder,
}

impl<'p, P: SearchProblem> Spill<'p, P, ()> {
    fn open(
        problem: &'p P,
        path: &Path,
    ) -> Result<Spill<'p, P, impl Encoding<P::State> + use<'p, P>>, Error> {
        let identity = space_identity(problem)?;
        let encoding = problem
            .encoding()
            .ok_or_else(|| Error::Needs("an encoding on every call".to_owned()))?;
        Ok(Spill { problem, folder: Folder::open(path, identity, encoding.width())?, encoding })
    }
}

impl<P: SearchProblem, E: Encoding<P::State>> Spill<'_, P, E> {
    /// Adds a layer. False if there is none.
    fn deepen(&mut self, watch: &mut Watch<'_, P::State>) -> Result<bool, Halt> {
        let (depth, limits) = (self.folder.layers.len(), &watch.meter.limits);
        if let Some(limit) = limits.depth.filter(|&limit| limit < depth) {
            return Err(Stop::DepthLimit(limit).into());
        }
        let (held, budget) = (
            watch.meter.bytes(),
            limits.memory.map_or(MAX_SORT_BYTES, |limit| MAX_SORT_BYTES.min(limit / 2)),
        );
        let mut sorter = Sorter::new(&self.folder, budget);
        let mut gather = || {
            for start in start_states(self.problem).iter().filter(|_| depth == 0) {
                sorter.push(|bytes| self.encoding.encode(start, bytes));
                watch.meter.generated += 1;
            }
            let mut known = self.folder.reader()?;
            while let Some((bytes, at)) = known.next_state(&mut watch.meter)? {
                if at + 1 == depth {
                    let state = self.encoding.decode(bytes);
                    watch.expand(&state)?;
                    for_each_successor(self.problem, &state, |_, next, _| {
                        sorter.push(|bytes| self.encoding.encode(&next, bytes));
                        watch.meter.generated += 1;
                    })?;
                    sorter.make_room(&mut watch.meter)?;
                }
            }
            sorter.finish(&mut watch.meter)
        };
        let added =
            gather().and_then(|candidates| self.folder.add_layer(candidates, &mut watch.meter));
        watch.meter.release(watch.meter.bytes() - held);
        watch.meter.note_stored(self.folder.layers.iter().sum::<u64>() as usize);
        added
    }

    /// A state of the least depth among those in `depths` that pass `test`.
    fn find(
        &self,
        depths: std::ops::Range<usize>,
        watch: &mut Watch<'_, P::State>,
        mut test: impl FnMut(&P::State) -> Result<bool, Error>,
    ) -> Result<Option<(usize, P::State)>, Halt> {
        let (mut known, mut found) = (self.folder.reader()?, None::<(usize, P::State)>);
        while let Some((bytes, at)) = known.next_state(&mut watch.meter)? {
            if (depths.start..found.as_ref().map_or(depths.end, |found| found.0)).contains(&at) {
                let state = self.encoding.decode(bytes);
                found = if test(&state)? { Some((at, state)) } else { found };
            }
        }
        Ok(found)
    }

    fn shortest_solution(&mut self, watch: &mut Watch<'_, P::State>) -> RunResult<P> {
        self.folder.verify(&mut watch.meter)?;
        let (problem, mut searched) = (self.problem, 0);
        let (depth, goal) = loop {
            let known =
                self.folder.layers.len().min(
                    watch.meter.limits.depth.map_or(usize::MAX, |depth| depth.saturating_add(1)),
                );
            if let Some(goal) =
                self.find(searched..known, watch, |state| Ok(problem.is_goal(state)))?
            {
                break goal;
            }
            searched = known;
            if !self.deepen(watch)? {
                return Ok(None);
            }
        };
        let mut route = vec![goal];
        for depth in (0..depth).rev() {
            let leads_on = |state: &P::State| {
                let mut leads_on = false;
                for_each_successor(problem, state, |_, next, _| {
                    leads_on |= Some(&next) == route.last()
                })
                .map(|()| leads_on)
            };
            let parent = self.find(depth..depth + 1, watch, leads_on)?;
            route.extend(parent.map(|(_, state)| state));
        }
        Ok(Some(
            Solution::from_states(problem, route.into_iter().rev())?
                .with_guarantee(Guarantee::FewestSteps),
        ))
    }
}
