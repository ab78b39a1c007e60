//! Successors on their way from the problem into a table: checked, canonical, without dead ends,
//! and counted against the memory limit.

use std::hash::Hash;
use std::mem::needs_drop;

use crate::limits::{Meter, WIDE};
use crate::problem::{Batch, Shortfall, Starts, Successor, fill_batch, is_light};
use crate::scratch::Reusable;
use crate::storage::{Id, NodeTable};
use crate::{Cost, Error, Halt, SearchProblem, StateIndex, cost};

/// The starts go into a table this many at a time.
const STARTS_AT_ONCE: usize = 64;
const MANY_SUCCESSORS: usize = 24;
/// Room for this many bytes of successors is not counted, so a small search need not stop for that.
const UNCOUNTED_BYTES: usize = 1024;

pub(crate) struct SuccessorBuffer<A, S, C> {
    pub batch: Batch<A, S, C>,
    /// Whether some state was replaced by its canonical form. A stored action may then not be the
    /// one that a real path takes.
    pub has_merged: bool,
    starts: Starts<S>,
    pub has_starts_left: bool,
    /// For how many successors the memory budget counts room.
    counted: usize,
    /// The longest batch that can skip `account`.
    routine_len: usize,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> SuccessorBuffer<A, S, C> {
    const ITEM_BYTES: usize = size_of::<Successor<A, S, C>>();

    #[inline]
    pub fn new() -> Self {
        Self {
            batch: Batch::new(),
            has_merged: false,
            starts: Starts::new(),
            has_starts_left: true,
            counted: UNCOUNTED_BYTES / Self::ITEM_BYTES,
            routine_len: UNCOUNTED_BYTES / Self::ITEM_BYTES,
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.batch.clear();
        self.has_merged = false;
        self.starts = Starts::new();
        self.has_starts_left = true;
        self.counted = UNCOUNTED_BYTES / Self::ITEM_BYTES;
        self.routine_len = self.counted;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.batch.successors.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.batch.successors.is_empty()
    }

    /// Adds some of the starts that are left. After a stop, the next call goes on.
    #[inline(never)]
    pub fn add_starts<P>(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        while self.has_starts_left && self.len() < STARTS_AT_ONCE {
            self.has_starts_left = self.starts.remain(problem, meter)?;
            if let Some(start) = self.starts.next() {
                self.batch.add_start(start, C::ZERO);
                meter.generated += self.reduce(problem, self.len() - 1) as u64;
            }
        }
        Ok(())
    }

    /// Adds the successors of `state`, whose id is `parent`, and counts the expansion. After a halt,
    /// the buffer is as it was.
    #[inline(always)]
    pub fn expand<P>(
        &mut self,
        problem: &P,
        state: &S,
        parent: Id,
        meter: &mut Meter,
    ) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.expand_by(|batch| fill_batch(problem, state, batch), problem, (state, parent), meter)
    }

    /// Like `expand`, with a `generate` that asks the problem for the successors.
    #[inline(always)]
    pub fn expand_by(
        &mut self,
        generate: impl FnOnce(&mut Batch<A, S, C>),
        problem: &impl SearchProblem<State = S>,
        (state, parent): (&S, Id),
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (first, skipped) = (self.len(), self.batch.skipped);
        self.batch.parent = parent;
        self.fill_by(generate, problem, state, meter)?;
        meter.expanded += 1;
        meter.generated += (self.reduce(problem, first) + self.batch.skipped - skipped) as u64;
        Ok(())
    }

    /// Adds the successors of `state` as the problem gives them, and counts no expansion.
    #[inline(always)]
    pub fn fill<P>(&mut self, problem: &P, state: &S, meter: &mut Meter) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        self.fill_by(|batch| fill_batch(problem, state, batch), problem, state, meter)
    }

    #[inline(always)]
    fn fill_by(
        &mut self,
        generate: impl FnOnce(&mut Batch<A, S, C>),
        problem: &impl SearchProblem<State = S>,
        state: &S,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (first, skipped) = (self.len(), self.batch.skipped);
        self.batch.max_len = match meter.memory.spare() {
            None => usize::MAX,
            Some(spare) => {
                // A successor is taken to own as much as its parent.
                let owned = if const { needs_drop::<S>() } { problem.heap_bytes(state) } else { 0 };
                let unused = self.counted.saturating_sub(first + skipped) * Self::ITEM_BYTES;
                first + spare.saturating_add(unused) / Self::ITEM_BYTES.saturating_add(owned)
            }
        };
        generate(&mut self.batch);
        if self.batch.offered() > self.routine_len || self.batch.fault.is_some() {
            self.account(first, skipped, meter)?;
        }
        let new = &self.batch.successors[first..];
        if let Some(invalid) = new.iter().find(|successor| !cost::is_valid(successor.cost)) {
            let error = Error::invalid_cost(invalid.cost);
            self.batch.successors.truncate(first);
            return Err(error.into());
        }
        Ok(())
    }

    /// Counts the room that the batch has grown to, or drops the latest expansion. Before that, the
    /// batch had `first` successors and had `skipped` others.
    #[cold]
    fn account(&mut self, first: usize, skipped: usize, meter: &mut Meter) -> Result<(), Halt> {
        let new = first + skipped..self.batch.offered();
        let is_full = new.end - skipped > self.batch.max_len;
        let fault = self.batch.fault.take().or(is_full.then_some(Shortfall::Full));
        let result = count_room(&mut self.counted, fault, new, Self::ITEM_BYTES, meter);
        self.routine_len = self.counted.min(WIDE - 1);
        if result.is_err() {
            self.batch.successors.truncate(first);
            self.batch.skipped = skipped;
        }
        result
    }

    /// Drops the dead ends from `first` on, and makes the rest canonical. Returns how many are left.
    /// With the problem's default methods, the loop compiles to nothing.
    #[inline(always)]
    pub fn reduce(&mut self, problem: &impl SearchProblem<State = S>, first: usize) -> usize {
        let (new, mut dead_ends) = (&mut self.batch.successors[first..], 0);
        for at in 0..new.len() {
            if problem.is_dead_end(&new[at].state) {
                dead_ends += 1;
                continue;
            }
            if let Some(canonical) = problem.canonical(&new[at].state) {
                new[at].state = canonical;
                self.has_merged = true;
            }
            if dead_ends > 0 {
                new.swap(at - dead_ends, at);
            }
        }
        let kept = new.len() - dead_ends;
        self.batch.successors.truncate(first + kept);
        kept
    }

    /// Where that pays, gives the successors their keys, and drops most of those that are stored
    /// already with data that `suffices`. Returns whether they have their keys.
    ///
    /// That makes large searches up to twice as fast, and would make small ones a tenth slower.
    #[inline(always)]
    pub fn prepare_lookups<D>(
        &mut self,
        (nodes, index): (&NodeTable<S, D>, Option<&impl StateIndex<S>>),
        suffices: Option<impl Fn(&Successor<A, S, C>, &D, &[D]) -> bool>,
    ) -> Result<bool, Error> {
        let Batch { successors, skipped, .. } = &mut self.batch;
        let is_worth_sifting = successors.len() >= MANY_SUCCESSORS || nodes.is_large();
        if !is_worth_sifting && !nodes.is_dense(index) {
            return Ok(false);
        }
        if const { is_light::<S>() && is_light::<A>() }
            && is_worth_sifting
            && *skipped == 0
            && let Some(suffices) = suffices
        {
            let kept = nodes.sift(index, successors, suffices)?;
            successors.truncate(kept);
        } else {
            nodes.set_keys(index, successors)?;
        }
        Ok(true)
    }
}

/// `new` are the positions of the latest expansion's successors.
fn count_room(
    counted: &mut usize,
    fault: Option<Shortfall>,
    new: std::ops::Range<usize>,
    item_bytes: usize,
    meter: &mut Meter,
) -> Result<(), Halt> {
    match fault {
        Some(Shortfall::Failed(cause)) => return Err(Error::Successors(cause).into()),
        Some(Shortfall::Full) => return Err(meter.memory.exhausted().into()),
        None => {}
    }
    if new.end > *counted {
        let affordable = meter.memory.spare().unwrap_or(usize::MAX) / item_bytes;
        let room = new.end.next_power_of_two().max(16).min(counted.saturating_add(affordable));
        meter.memory.charge((room - *counted) * item_bytes);
        *counted = room;
    }
    if new.len() >= WIDE {
        meter.note_wide_expansion(new.len() * item_bytes)?;
    }
    Ok(())
}
