//! Dijkstra's algorithm inside a table of distances, for an index and whole costs.
//!
//! The table is the closed list and holds each state's g. If the index can be inverted, it is the
//! open list too: the states at one distance are found by scanning for that value, and no state is
//! stored. Two levels of summaries hold the least distance that is still open in each block and in
//! each group of blocks, so a thin layer skips nearly all of the table. Threads take a group at a
//! time. Entries only ever improve, so they need no lock.
//!
//! Without the inverse, the open states are kept in a list for each distance.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicUsize};

use super::entries::Entries;
use super::slots::Width;
use super::whole::exactly;
use crate::limits::{Intake, Meter, Tracker};
use crate::problem::all_starts;
use crate::problem::number_of;
use crate::{Error, Halt, SearchProblem, StateIndex, Stop, for_each_successor};

/// The entries of a block, and the blocks of a group.
const FAN_OUT: usize = 256;
/// The number of successors that are entered together, once their entries have loaded.
const BATCH: usize = 64;

pub(crate) struct InPlace {
    entries: Entries,
    /// The greatest nearness that is open in each block, and in each group.
    blocks: Vec<AtomicU16>,
    groups: Vec<AtomicU16>,
    /// The nearness of the layer that is being expanded, and the next group that no thread has taken.
    layer: u16,
    next_group: AtomicUsize,
    width: Width,
    /// Whether a step was seen whose cost has a fraction, which voids the table.
    has_fractions: AtomicBool,
}

#[inline(always)]
fn raise_summary(summary: &AtomicU16, nearness: u16) {
    if summary.load(SeqCst) < nearness {
        summary.fetch_max(nearness, SeqCst);
    }
}

/// Expands a layer, given an estimate of its size. Returns the size of the next, if it counts that.
type Sweep<'s> = &'s dyn Fn(&InPlace, u64, &mut Tracker<'_, ()>) -> Result<u64, Halt>;

/// The table of the distances from the starts of `problem`, or `None` if a cost has a fraction.
pub(super) fn table<P: SearchProblem<Cost: From<u8>>>(
    problem: &P,
    width: Width,
    sweep: Sweep<'_>,
    tracker: &mut Tracker<'_, ()>,
) -> Result<Option<Vec<u8>>, Halt> {
    let Some(index) = problem.index() else { return Ok(None) };
    let (held, starts) = (tracker.meter.memory.held(), Vec::from_iter(all_starts(problem)));
    let mut table = InPlace::new(index.size(), width, &mut tracker.meter)?;
    for start in &starts {
        table.enter(number_of(&index, start)?, width.cap(), false);
    }
    if index.state_at(index.index_of(&starts[0])).as_ref() == Some(&starts[0]) {
        table.search_by_scanning(sweep, tracker)?;
    } else {
        table.search_by_lists(problem, &index, starts, tracker)?;
    }
    if table.has_fractions.into_inner() {
        tracker.meter.release_to(held);
        return Ok(None);
    }
    Ok(Some(table.entries.into_bytes(&mut tracker.meter)?))
}

impl InPlace {
    fn new(size: usize, width: Width, meter: &mut Meter) -> Result<Self, Stop> {
        let entries = Entries::new(size, width, meter)?;
        let blocks = meter.memory.zeroed(size.div_ceil(FAN_OUT))?;
        let groups = meter.memory.zeroed(size.div_ceil(FAN_OUT * FAN_OUT))?;
        let (next_group, has_fractions) = (0.into(), false.into());
        Ok(Self { entries, blocks, groups, layer: 0, next_group, width, has_fractions })
    }

    #[inline(always)]
    fn enter(&self, number: usize, nearness: u16, is_shared: bool) {
        if self.entries.raise(number, nearness, is_shared) {
            raise_summary(&self.blocks[number / FAN_OUT], nearness);
            raise_summary(&self.groups[number / (FAN_OUT * FAN_OUT)], nearness);
        }
    }

    /// Calls `take` with each successor of a state of the layer, its number and its nearness.
    /// Returns how many there were.
    #[inline(always)]
    fn expand<P: SearchProblem<Cost: From<u8>>>(
        &self,
        problem: &P,
        index: &impl StateIndex<P::State>,
        state: &P::State,
        mut take: impl FnMut(P::State, usize, u16),
    ) -> Result<u64, Error> {
        let (mut generated, mut outside, size) = (0, None, index.size());
        for_each_successor(
            problem,
            state,
            #[inline(always)]
            |_, next, cost| {
                generated += 1;
                match (index.index_of(&next), exactly(cost, self.width.cap())) {
                    (number, _) if number >= size => outside = Some(number),
                    (_, None) => self.has_fractions.store(true, Relaxed),
                    (number, Some(step)) => take(next, number, self.layer.saturating_sub(step)),
                }
            },
        )?;
        outside.map_or(Ok(generated), |index| Err(Error::IndexOutOfRange { index, size }))
    }

    /// A free step opens the same layer again.
    fn search_by_scanning(
        &mut self,
        sweep: Sweep<'_>,
        tracker: &mut Tracker<'_, ()>,
    ) -> Result<(), Halt> {
        let mut last_size = 0;
        loop {
            self.layer = self.groups.iter_mut().map(|group| *group.get_mut()).max().unwrap_or(0);
            if self.layer == 0 || *self.has_fractions.get_mut() {
                return Ok(());
            }
            *self.next_group.get_mut() = 0;
            let before = tracker.meter.expanded;
            sweep(self, last_size, tracker)?;
            last_size = tracker.meter.expanded - before;
        }
    }

    /// Expands groups of the layer until none is left. `account` is called before each expansion,
    /// with the number of states generated since its last call.
    pub fn sweep<P: SearchProblem<Cost: From<u8>>>(
        &self,
        problem: &P,
        is_shared: bool,
        mut account: impl FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Halt> {
        let Some(index) = problem.index() else { return Ok(()) };
        let (mut found, mut generated) = (Vec::with_capacity(BATCH), 0);
        let enter_all = |found: &mut Vec<(usize, u16)>| {
            found.drain(..).for_each(|(number, nearness)| self.enter(number, nearness, is_shared));
        };
        let groups = std::iter::repeat_with(|| self.next_group.fetch_add(1, Relaxed));
        for group in groups.take_while(|&group| group < self.groups.len()) {
            let blocks = |block: usize| self.blocks[block].load(SeqCst);
            self.scan(&self.groups, group, (self.blocks.len(), blocks), |block| {
                let entries = (index.size(), |number| self.entries.get(number));
                self.scan(&self.blocks, block, entries, |number| {
                    let state = index.state_at(number).ok_or_else(|| {
                        Error::InvalidProblem(format!("state_at gives no state for {number}"))
                    })?;
                    account(std::mem::take(&mut generated))?;
                    generated = self.expand(problem, &index, &state, |_, number, nearness| {
                        self.entries.prefetch(number);
                        found.push((number, nearness));
                        if found.len() == BATCH {
                            enter_all(&mut found);
                        }
                    })?;
                    Ok(0)
                })?;
                Ok(self.blocks[block].load(SeqCst))
            })?;
        }
        enter_all(&mut found);
        Ok(())
    }

    /// If summary `at` has states of the layer, calls `visit` on each of its parts that has, and then
    /// makes it say what is left. `visit` returns what is left of a part.
    #[inline(always)]
    fn scan(
        &self,
        summaries: &[AtomicU16],
        at: usize,
        (parts, nearness_of): (usize, impl Fn(usize) -> u16),
        mut visit: impl FnMut(usize) -> Result<u16, Halt>,
    ) -> Result<(), Halt> {
        if summaries[at].load(SeqCst) != self.layer {
            return Ok(());
        }
        // It is cleared first, so that whatever another thread enters from now on raises it again.
        summaries[at].swap(0, SeqCst);
        let (mut left, end) = (0, parts.min((at + 1) * FAN_OUT));
        for first in (at * FAN_OUT..end).step_by(64) {
            // Collecting the layer's parts as bits spares a branch on each.
            let mut due = 0;
            for part in (first..end.min(first + 64)).rev() {
                let nearness = nearness_of(part);
                due = due << 1 | u64::from(nearness == self.layer);
                left = left.max(if nearness < self.layer { nearness } else { 0 });
            }
            for bit in crate::storage::set_bits(due) {
                left = left.max(visit(first + bit)?);
            }
        }
        raise_summary(&summaries[at], left);
        Ok(())
    }

    fn search_by_lists<P: SearchProblem<Cost: From<u8>>>(
        &mut self,
        problem: &P,
        index: &impl StateIndex<P::State>,
        starts: Vec<P::State>,
        tracker: &mut Tracker<'_, ()>,
    ) -> Result<(), Halt> {
        tracker.meter.memory.charge(starts.iter().map(|start| problem.heap_bytes(start)).sum());
        tracker.meter.memory.charge(starts.capacity() * size_of::<P::State>());
        // `BTreeMap::from` would compile a sort for this one entry.
        let mut open = BTreeMap::new();
        open.insert(self.width.cap(), starts);
        while let Some((layer, states)) = open.pop_last().filter(|_| !*self.has_fractions.get_mut())
        {
            self.layer = layer;
            let list_bytes = states.capacity() * size_of::<P::State>();
            for state in states {
                tracker.meter.memory.release(problem.heap_bytes(&state));
                if self.entries.get(index.index_of(&state)) != layer {
                    tracker.meter.pulse()?;
                    continue;
                }
                tracker.expand(&())?;
                let (mut intake, mut owned) = (Intake::new(&mut tracker.meter), 0);
                let generated = self.expand(problem, index, &state, |next, number, nearness| {
                    if self.entries.raise(number, nearness, false) {
                        owned += problem.heap_bytes(&next);
                        intake.push(open.entry(nearness).or_default(), next, |next| {
                            problem.heap_bytes(next)
                        });
                    }
                })?;
                intake.finish::<P::State>(generated as usize)?;
                tracker.meter.memory.claim(owned)?;
                tracker.meter.generated += generated;
            }
            tracker.meter.memory.release(list_bytes);
        }
        Ok(())
    }
}
