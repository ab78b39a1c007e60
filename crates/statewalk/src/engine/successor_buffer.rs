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
    /// A longer batch needs more room counted, or may come from a wide expansion.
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
        let first = self.len();
        self.batch.parent = parent;
        self.fill(problem, state, meter)?;
        meter.expanded += 1;
        meter.generated += self.reduce(problem, first) as u64;
        Ok(())
    }

    /// Adds the successors of `state` as the problem gives them, and counts no expansion.
    #[inline(always)]
    pub fn fill<P>(&mut self, problem: &P, state: &S, meter: &mut Meter) -> Result<(), Halt>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let first = self.len();
        self.batch.max_len = match meter.memory.spare() {
            None => usize::MAX,
            Some(spare) => {
                // A successor is taken to own as much as its parent.
                let owned = if const { needs_drop::<S>() } { problem.heap_bytes(state) } else { 0 };
                let unused = self.counted.saturating_sub(first) * Self::ITEM_BYTES;
                first + spare.saturating_add(unused) / Self::ITEM_BYTES.saturating_add(owned)
            }
        };
        fill_batch(problem, state, &mut self.batch);
        if self.len() > self.routine_len || self.batch.fault.is_some() {
            self.account(first, meter)?;
        }
        let new = &self.batch.successors[first..];
        if let Some(invalid) = new.iter().find(|successor| !cost::is_valid(successor.cost)) {
            let error = Error::invalid_cost(invalid.cost);
            self.batch.successors.truncate(first);
            return Err(error.into());
        }
        Ok(())
    }

    /// Counts the room that the batch has grown to, or drops the successors from `first` on.
    #[cold]
    fn account(&mut self, first: usize, meter: &mut Meter) -> Result<(), Halt> {
        let (len, max_len) = (self.len(), self.batch.max_len);
        let fault = self.batch.fault.take().or((len > max_len).then_some(Shortfall::Full));
        let result = count_room(&mut self.counted, fault, first..len, Self::ITEM_BYTES, meter);
        self.routine_len = self.counted.min(WIDE - 1);
        result.inspect_err(|_| self.batch.successors.truncate(first))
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
    /// The first pass overlaps the cache misses. Whether a state is known cannot be predicted, and a
    /// wrong guess costs more than a lookup, so the second pass has no such branch. Together they make
    /// large searches up to twice as fast, and small ones a tenth slower.
    #[inline(always)]
    pub fn prepare_lookups<D>(
        &mut self,
        (nodes, index): (&NodeTable<S, D>, Option<&impl StateIndex<S>>),
        suffices: Option<impl Fn(&Successor<A, S, C>, &D) -> bool>,
    ) -> Result<bool, Error> {
        let successors = &mut self.batch.successors;
        if successors.len() < MANY_SUCCESSORS && !nodes.is_dense(index) && !nodes.is_large() {
            return Ok(false);
        }
        nodes.set_keys(index, successors)?;
        if let Some(suffices) = suffices.filter(|_| const { is_light::<S>() && is_light::<A>() }) {
            let mut kept = 0;
            for at in 0..successors.len() {
                let next = successors[at].clone();
                let is_known =
                    nodes.surely_has(index, next.key, &next.state, |data| suffices(&next, data));
                successors[kept.min(at)] = next;
                kept += usize::from(!is_known);
            }
            successors.truncate(kept);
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
