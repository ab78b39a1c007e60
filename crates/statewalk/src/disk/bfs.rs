//! The strategy that searches on disk.

use std::ops::Range;
use std::path::PathBuf;

use super::layers::Known;
use super::spill::{self, Spill};
use crate::limits::Tracker;
use crate::problem::representative;
use crate::solution::Retrace;
use crate::{
    Encoding, Error, Guarantee, Halt, Limits, Run, RunResult, SearchProblem, Strategy,
    for_each_successor,
};

/// Breadth-first search with its states in a folder, as in
/// [`Search::explore_on_disk`](crate::Search::explore_on_disk). It finds a solution with the fewest
/// steps, and needs the `disk` feature.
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
        let spill = spill::open(problem, &self.folder, true)?;
        let mut search = DiskSearch { scan: None, searched: 0, path: Vec::new(), spill };
        Ok(Run::new(move |monitor| {
            search.resume(&mut monitor.tracker).map_err(|halt| search.spill.folder.name_in(halt))
        }))
    }
}

/// A state and its depth.
type Found<P> = Option<(<P as SearchProblem>::State, usize)>;

struct DiskSearch<'p, P: SearchProblem, E> {
    /// A pass over the layers that a stop interrupted, and its best find so far.
    scan: Option<(Known, Found<P>)>,
    /// The number of layers that are known to hold no goal.
    searched: usize,
    /// The canonical states from the goal back towards a start, each with its depth.
    path: Vec<(P::State, usize)>,
    spill: Spill<'p, P, E>,
}

impl<P: SearchProblem, E: Encoding<P::State>> DiskSearch<'_, P, E> {
    fn resume(&mut self, tracker: &mut Tracker<'_, P::State>) -> RunResult<P> {
        let problem = self.spill.problem;
        self.spill.verify(tracker)?;
        let most_layers =
            tracker.meter.limits.depth.map_or(usize::MAX, |depth| depth.saturating_add(1));
        while self.path.is_empty() {
            let layers = self.spill.folder.layers.len().min(most_layers);
            if self.searched < layers {
                let goal =
                    self.find(self.searched..layers, tracker, |state| Ok(problem.is_goal(state)))?;
                self.path.extend(goal);
                self.searched = layers;
            } else if !self.spill.deepen(tracker)? {
                return Ok(None);
            }
        }
        // The file holds no parents, so each is found by expanding the layer before.
        while let Some((child, depth @ 1..)) = self.path.last().cloned() {
            let parent = self.find(depth - 1..depth, tracker, |state| {
                let mut leads_on = false;
                if !problem.is_dead_end(state) {
                    for_each_successor(problem, state, |_, next, _| {
                        leads_on |= representative(problem, next) == child
                    })?;
                }
                Ok(leads_on)
            })?;
            let lost = || {
                Error::InvalidProblem("its successors differ from those in the folder".to_owned())
            };
            self.path.push(parent.ok_or_else(lost)?);
        }
        let retrace = Retrace::from_path(
            problem,
            self.path.iter().rev().map(|step| step.0.clone()).collect(),
        )?;
        Ok(Some(retrace.into_solution(problem)?.with_guarantee(Guarantee::FewestSteps)))
    }

    /// A state of the least depth among those in `depths` that pass `test`, in canonical form.
    fn find(
        &mut self,
        depths: Range<usize>,
        tracker: &mut Tracker<'_, P::State>,
        test: impl Fn(&P::State) -> Result<bool, Error>,
    ) -> Result<Found<P>, Halt> {
        let (known, found) = match &mut self.scan {
            Some(scan) => scan,
            none => none.insert((self.spill.folder.reader().map_err(super::failed)?, None)),
        };
        while let Some((bytes, depth)) = known.current() {
            if (depths.start..found.as_ref().map_or(depths.end, |found| found.1)).contains(&depth) {
                let state = self.spill.encoding.decode(bytes);
                if test(&state)? {
                    *found = Some((representative(self.spill.problem, state), depth));
                }
            }
            known.advance(&mut tracker.meter)?;
        }
        Ok(self.scan.take().and_then(|(_, found)| found))
    }
}
