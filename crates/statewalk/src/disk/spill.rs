//! Adds one layer after another to a spill folder. Each phase can stop at any state and go on.

use std::collections::BTreeMap;
use std::path::Path;

use super::folder::{Contents, Folder};
use super::layers::{Known, LayerMerge};
use super::sorter::Sorter;
use crate::limits::{Tracker, WIDE};
use crate::problem::Starts;
use crate::{Encoding, Error, Halt, SearchProblem, Stop, for_each_successor, space_identity};

/// The work on the next layer.
enum Phase {
    /// Sorts the successors of the last layer. The number counts the current state's successors
    /// that are already in the sorter.
    Expanding(Known, Sorter, usize),
    Merging(LayerMerge),
}

pub(super) struct Spill<'p, P: SearchProblem, E> {
    pub problem: &'p P,
    pub encoding: E,
    starts: Starts<P::State>,
    /// What the files hold once a dead end is left out or symmetric states are merged. With
    /// `Contents::Whole`, neither is done.
    pruned_contents: Contents,
    /// What the next file will hold. It stays the whole space until a state is left out or merged.
    next_contents: Contents,
    /// The reading of an earlier run's layers, with their sizes so far.
    unverified: Option<(Known, BTreeMap<usize, u64>)>,
    /// With the bytes that were held before it.
    phase: Option<(Phase, usize)>,
    /// Last, so that the files are closed before the folder is given up.
    pub folder: Folder,
}

pub(super) fn open<'p, P: SearchProblem>(
    problem: &'p P,
    path: &Path,
    may_reduce: bool,
) -> Result<Spill<'p, P, impl Encoding<P::State> + use<'p, P>>, Error> {
    let identity = space_identity(problem)?;
    let missing = || Error::InvalidProblem("it has an encoding on some calls only".to_owned());
    let encoding = problem.encoding().ok_or_else(missing)?;
    let pruned_contents = match (may_reduce, encoding.rules_cover_pruning()) {
        (false, _) => Contents::Whole,
        (true, true) => Contents::Reduced,
        (true, false) => Contents::Scratch,
    };
    let folder = Folder::open(path, identity, encoding.width(), pruned_contents)?;
    let known = folder.reader().map_err(|error| folder.refusal(error))?;
    let (next_contents, unverified) = (folder.contents, Some((known, BTreeMap::new())));
    let starts = Starts::new();
    Ok(Spill {
        problem,
        encoding,
        starts,
        pruned_contents,
        next_contents,
        unverified,
        phase: None,
        folder,
    })
}

impl<P: SearchProblem, E: Encoding<P::State>> Spill<'_, P, E> {
    /// Reads the layers of an earlier run. No state is decoded before this has seen the checksum.
    pub fn verify(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<(), Halt> {
        let Some((known, sizes)) = &mut self.unverified else { return Ok(()) };
        while let Some((_, depth)) = known.current() {
            *sizes.entry(depth).or_insert(0) += 1;
            known.advance(&mut tracker.meter)?;
        }
        self.folder.layers = sizes.values().copied().collect();
        self.unverified = None;
        Ok(())
    }

    /// Adds a layer. False if there is none.
    #[inline(never)]
    pub fn deepen(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<bool, Halt> {
        let depth = self.folder.layers.len();
        if let Some(limit) = tracker.meter.limits.depth.filter(|&limit| limit < depth) {
            return Err(Stop::DepthLimit(limit).into());
        }
        loop {
            let (mut phase, held) = match self.phase.take() {
                Some(interrupted) => interrupted,
                None => {
                    let sorter = Sorter::new(&self.folder.path, self.encoding.width());
                    let known = self.folder.reader().map_err(super::failed)?;
                    (Phase::Expanding(known, sorter, 0), tracker.meter.memory.held())
                }
            };
            let ended = match &mut phase {
                Phase::Expanding(known, sorter, sorted) => {
                    self.expand(known, sorter, sorted, tracker)
                }
                Phase::Merging(merge) => merge.resume(&mut tracker.meter),
            };
            match (ended, phase) {
                (Err(halt), phase) => {
                    self.phase = Some((phase, held));
                    return Err(halt);
                }
                (Ok(()), Phase::Expanding(_, sorter, _)) => {
                    let merge = sorter.finish(&mut tracker.meter).and_then(|candidates| {
                        self.folder.begin_layer(candidates, self.next_contents)
                    });
                    self.phase = Some((Phase::Merging(merge.map_err(super::failed)?), held));
                }
                (Ok(()), Phase::Merging(merge)) => {
                    let added =
                        self.folder.end_layer(merge, self.next_contents).map_err(super::failed)?;
                    tracker.meter.release_to(held);
                    tracker.meter.note_stored(self.folder.layers.iter().sum::<u64>() as usize);
                    return Ok(added);
                }
            }
        }
    }

    /// Gives `sorter` the candidates for the next layer, except the first `sorted` of them, which
    /// it has already.
    fn expand(
        &mut self,
        known: &mut Known,
        sorter: &mut Sorter,
        sorted: &mut usize,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let (problem, depth) = (self.problem, self.folder.layers.len());
        sorter.resume(&mut tracker.meter)?;
        while depth == 0 && self.starts.remain(problem, &mut tracker.meter)? {
            if let Some(start) = self.starts.next() {
                self.offer(start, sorter, tracker)?;
            }
        }
        while let Some((bytes, at)) = known.current() {
            if at + 1 == depth {
                let state = self.encoding.decode(bytes);
                // An exploration's layers have dead ends in them.
                if !self.leaves_out(&state) {
                    tracker.allowance(|trace| trace(&state))?;
                    let (mut position, mut going) = (0, Ok(()));
                    for_each_successor(problem, &state, |_, next, _| {
                        position += 1;
                        if going.is_ok() && position > *sorted {
                            *sorted = position;
                            going = self.offer(next, sorter, tracker);
                        }
                    })?;
                    going?;
                    tracker.meter.expanded += 1;
                    if std::mem::take(sorted) >= WIDE {
                        // The next expansion may be as slow, so the clock is checked before it.
                        tracker.meter.next_check = 0;
                    }
                }
            }
            known.advance(&mut tracker.meter)?;
        }
        Ok(())
    }

    fn may_reduce(&self) -> bool {
        self.pruned_contents != Contents::Whole
    }

    fn leaves_out(&mut self, state: &P::State) -> bool {
        let leaves_out = self.may_reduce() && self.problem.is_dead_end(state);
        if leaves_out {
            self.next_contents = self.pruned_contents;
        }
        leaves_out
    }

    /// The state is taken in even if this stops.
    fn offer(
        &mut self,
        state: P::State,
        sorter: &mut Sorter,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        if self.leaves_out(&state) {
            return Ok(());
        }
        let canonical = self.may_reduce().then(|| self.problem.canonical(&state)).flatten();
        if canonical.as_ref().is_some_and(|canonical| *canonical != state) {
            self.next_contents = self.pruned_contents;
        }
        tracker.meter.generated += 1;
        let encode = |bytes: &mut [u8]| self.encoding.encode(&canonical.unwrap_or(state), bytes);
        sorter.push(encode, &mut tracker.meter)
    }
}
