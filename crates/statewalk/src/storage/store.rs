//! The arena of states, with the lookup that suits the problem.

use std::mem::needs_drop;

use super::dense::{BitSet, DenseIds};
use super::hash::hash_of;
use super::hash_table::HashTable;
use super::{Id, MAX_STATES};
use crate::search::Meter;
use crate::{Error, Limits, SearchProblem, StateIndex, Stop};

/// Above this a dense table is likelier to be mostly empty than to pay.
const MAX_DENSE_BYTES: usize = 256 << 20;

/// What a store will be asked.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lookups {
    /// Only [`Store::insert_new`].
    Membership,
    /// Also [`Store::probe`].
    Ids,
}

/// Where a state is, or where it would go.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Found(Id),
    Vacant(usize),
}

/// A state that may or may not be new, with its [`Store::key`] and a note of the caller's.
pub(crate) struct Candidate<S> {
    pub state: S,
    pub key: u32,
    pub note: u32,
}

enum Lookup<I> {
    Hashed(HashTable),
    Dense(I, DenseIds),
    Bits(I, BitSet),
}

/// Holds each state once, in order of insertion. Call [`reserve`](Self::reserve) before looking
/// anything up.
pub(crate) struct Store<'p, P: SearchProblem, I> {
    problem: &'p P,
    states: Vec<P::State>,
    lookup: Lookup<I>,
}

impl<'p, P: SearchProblem, I: StateIndex<P::State>> Store<'p, P, I> {
    pub fn new(problem: &'p P, index: Option<I>, lookups: Lookups, limits: &Limits) -> Self {
        let budget = limits.memory.map_or(MAX_DENSE_BYTES, |limit| MAX_DENSE_BYTES.min(limit / 2));
        let lookup = match index {
            Some(index) if lookups == Lookups::Membership && index.size() / 8 <= budget => {
                Lookup::Bits(index, BitSet::default())
            }
            Some(index) if index.size() <= budget / size_of::<Id>() => {
                Lookup::Dense(index, DenseIds::default())
            }
            _ => Lookup::Hashed(HashTable::default()),
        };
        Self { problem, states: Vec::new(), lookup }
    }

    #[inline]
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.len() + additional > MAX_STATES {
            return Err(Stop::OutOfMemory);
        }
        // The memory that states own is counted as they arrive, so it may have passed the limit.
        meter.afford(0)?;
        meter.reserve(&mut self.states, additional)?;
        match &mut self.lookup {
            Lookup::Hashed(table) => table.reserve(&self.states, additional, meter),
            Lookup::Dense(index, ids) => ids.allocate(index.size(), meter),
            Lookup::Bits(index, bits) => bits.allocate(index.size(), meter),
        }
    }

    /// The state's hash or number. Starts loading its slot, so take the keys of a whole batch
    /// before probing for any of them.
    #[inline(always)]
    pub fn key(&self, state: &P::State) -> u32 {
        // Saturating keeps a wild number out of range, where `probe` reports it.
        let narrow = |index: &I| u32::try_from(index.index_of(state)).unwrap_or(u32::MAX);
        match &self.lookup {
            Lookup::Hashed(table) => {
                let hash = hash_of(state) as u32;
                table.prefetch(hash);
                hash
            }
            Lookup::Dense(index, ids) => {
                let number = narrow(index);
                ids.prefetch(number as usize);
                number
            }
            Lookup::Bits(index, _) => narrow(index),
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u32, state: &P::State) -> Result<Probe, Error> {
        match &self.lookup {
            Lookup::Hashed(table) => Ok(table.probe(key, state, &self.states)),
            Lookup::Dense(index, ids) => Ok(ids.probe(in_range(index, key, state)?)),
            Lookup::Bits(..) => unreachable!("a store made for membership has no ids"),
        }
    }

    /// Stores `state` at the vacant `place` that `probe` just gave.
    #[inline(always)]
    pub fn insert(&mut self, place: usize, key: u32, state: P::State, meter: &mut Meter) -> Id {
        let id = self.len() as Id;
        match &mut self.lookup {
            Lookup::Hashed(table) => table.occupy::<P::State>(place, key, id),
            Lookup::Dense(_, ids) => ids.occupy(place, id),
            Lookup::Bits(..) => unreachable!("a store made for membership has no ids"),
        }
        self.states.push(account_for(self.problem, state, meter));
        id
    }

    /// Empties `batch` into the store, and lists the notes of the states that were new.
    #[inline]
    pub fn insert_new(
        &mut self,
        batch: &mut Vec<Candidate<P::State>>,
        notes: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        notes.clear();
        if let Lookup::Bits(index, bits) = &mut self.lookup {
            // Whether a state is new cannot be predicted, so the new ones move to the front of the
            // batch without a branch.
            let mut kept = 0;
            for position in 0..batch.len() {
                let Candidate { state, key, .. } = &batch[position];
                let new = bits.insert(in_range(index, *key, state)?);
                batch.swap(kept, position);
                kept += usize::from(new);
            }
            batch.truncate(kept);
            notes.extend(batch.iter().map(|candidate| candidate.note));
            let problem = self.problem;
            self.states.extend(batch.drain(..).map(|new| account_for(problem, new.state, meter)));
            return Ok(());
        }
        for Candidate { state, key, note } in batch.drain(..) {
            if let Probe::Vacant(place) = self.probe(key, &state)? {
                self.insert(place, key, state, meter);
                notes.push(note);
            }
        }
        Ok(())
    }

    /// Removes the newest states until `len` are left.
    pub fn truncate(&mut self, len: usize, meter: &mut Meter) {
        while let Some(newest) = self.states.last().filter(|_| self.len() > len) {
            meter.release(self.problem.heap_bytes(newest));
            match &mut self.lookup {
                Lookup::Hashed(table) => table.remove_newest(&self.states),
                Lookup::Dense(index, ids) => ids.remove(index.index_of(newest)),
                Lookup::Bits(..) => unreachable!("a store made for membership only grows"),
            }
            self.states.pop();
        }
    }
}

#[inline(always)]
fn in_range<S>(index: &impl StateIndex<S>, key: u32, state: &S) -> Result<usize, Error> {
    if (key as usize) < index.size() {
        return Ok(key as usize);
    }
    Err(Error::IndexOutOfRange { index: index.index_of(state), size: index.size() })
}

/// Counts the memory that a state owns as it enters the arena.
#[inline(always)]
fn account_for<P: SearchProblem>(problem: &P, state: P::State, meter: &mut Meter) -> P::State {
    let owned = problem.heap_bytes(&state);
    if owned == 0 {
        return state;
    }
    meter.charge(owned);
    // A clone has no spare capacity, which the count would miss.
    if needs_drop::<P::State>() && meter.limits.memory.is_some() { state.clone() } else { state }
}
