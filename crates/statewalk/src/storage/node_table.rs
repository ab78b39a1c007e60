//! The one table of per-state data, which gives every loop its duplicate detection.
//!
//! States and their data lie in two vectors, by id. A state's id is found by hashing or, in the
//! dense form, by the number that the problem's index gives it. Callers do not know which,
//! and `form.rs` decides.
//!
//! The table is plain data. Each call that needs the problem or its index is handed a
//! [`Space`], so a table can outlive a borrow of the problem and move between threads.
//!
//! A large table spends most of its time waiting for memory. So successors arrive a buffer at a
//! time: all are hashed and their slots prefetched before the first is probed, and the cache misses
//! overlap.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::mem::needs_drop;

use super::dense::{BitSet, DenseForm, DenseIds};
use super::form::Form;
use super::frozen::FrozenTable;
use super::hash_table::HashTable;
use super::masks::{mask, set_bits};
use super::successor_buffer::SuccessorBuffer;
use super::{Id, MAX_STATES, Probe, is_light};
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::problem::{Space, number_of, unindexed};
use crate::{Error, Limits, SearchProblem, StateIndex, Stop};

/// A dense table that has outgrown the first of these sizes grows straight to the second.
const LIKELY_STATES: [usize; 2] = [1 << 11, 1 << 16];
/// From there it grows by this factor, up to the size of the index.
const DENSE_GROWTH: usize = 4;

/// Fewer hashed states than this fit the cache.
pub(crate) const CACHED_STATES: usize = 1 << 15;

/// `id` if it is below `len`, or else zero, so that a lookup can go on without a branch.
#[inline(always)]
fn or_first(id: Id, len: usize) -> usize {
    select_unpredictable((id as usize) < len, id as usize, 0)
}

/// Holds each state `S` once, with data `D`. `L` is the dense form, if it is used.
///
/// Insertions cannot fail: [`reserve`](Self::reserve) makes room for them beforehand, and must also
/// precede the first lookup.
pub(crate) struct NodeTable<S, D = (), L = DenseIds> {
    states: Vec<S>,
    pub data: Vec<D>,
    hashed: HashTable,
    form: Form<L>,
}

impl<S: Clone + Eq + Hash, D, L: DenseForm> NodeTable<S, D, L> {
    /// A table that uses the index, if there is one, where that pays.
    pub fn new(space: &impl Space<S>, limits: &Limits) -> Self {
        let form = space.index().map_or_else(Form::hashed, |index| Form::new(index.size(), limits));
        Self { form, ..Self::hashed() }
    }

    pub fn hashed() -> Self {
        let (hashed, form) = (HashTable::default(), Form::hashed());
        Self { states: Vec::new(), data: Vec::new(), hashed, form }
    }

    /// Whether a table of this many states is still to be hashed. Unlike the form in use, that
    /// depends on neither the memory that is left nor earlier searches.
    #[inline]
    pub fn is_due_to_be_hashed(&self) -> bool {
        self.len() < self.form.dense_from
    }

    /// Whether lookups miss the cache, so that they should be prefetched.
    #[inline]
    pub fn is_slow(&self) -> bool {
        self.len() >= CACHED_STATES && self.form.dense.is_none()
    }

    /// The table for lookups without the problem.
    pub fn freeze(self) -> FrozenTable<S, D> {
        let mut frozen = FrozenTable::new(self.states, self.data);
        if self.hashed.is_whole() {
            frozen.hashed = self.hashed.into();
        }
        frozen
    }

    #[inline]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub fn states_and_data(&mut self) -> (&[S], &mut [D]) {
        (&self.states, &mut self.data)
    }

    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Makes room for `additional` more states. After a stop, the table is usable again once a
    /// later call has succeeded.
    #[inline]
    pub fn reserve(
        &mut self,
        space: &impl Space<S>,
        mut additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.len() + additional > MAX_STATES {
            return Err(Stop::OutOfMemory);
        }
        // The memory that states own is charged as they arrive, so it may have passed the limit.
        meter.memory.afford(0)?;
        if let Some(index) = space.index().filter(|_| self.len() >= self.form.next_review) {
            self.form.review(index, &self.states, meter)?;
            if self.form.dense.is_some() {
                meter.memory.release(std::mem::take(&mut self.hashed).bytes());
            }
        }
        if let Some((index, _)) = self.dense(space) {
            // Growing in small steps would copy the states often, and make the allocator return and
            // refetch pages on every query.
            let likely = index
                .size()
                .min(LIKELY_STATES[1].max(DENSE_GROWTH * self.len()))
                .saturating_sub(self.len())
                + additional;
            if self.len() > LIKELY_STATES[0].max(self.form.dense_from)
                && self.states.capacity() - self.len() < additional
                && meter.memory.afford(4 * likely * size_of::<(S, D)>()).is_ok()
            {
                additional = likely;
            }
        } else {
            self.hashed.reserve(&self.states, additional, meter)?;
        }
        meter.memory.reserve(&mut self.states, additional)?;
        meter.memory.reserve(&mut self.data, additional)
    }

    /// The index and the dense form, if they are in use.
    #[inline]
    fn dense<'t>(&'t self, space: &'t impl Space<S>) -> Option<(&'t impl StateIndex<S>, &'t L)> {
        space.index().zip(self.form.dense.as_ref())
    }

    /// Fails on a state whose number is out of range, as the dense form would, while it is hashed.
    #[inline(always)]
    fn check_number(&self, space: &impl Space<S>, state: &S) -> Result<(), Error> {
        let index = space.index().filter(|_| self.form.may_move());
        index.map_or(Ok(()), |index| number_of(index, state).map(drop))
    }

    /// Hashes the states in `buffer` and prefetches their slots, where the form has a use for that.
    #[inline]
    pub fn prepare<N: Clone>(&self, space: &impl Space<S>, buffer: &mut SuccessorBuffer<S, N>) {
        match self.dense(space) {
            Some(_) => {}
            None if self.is_slow() => buffer.hash_all(|hash| self.hashed.prefetch(hash)),
            None => buffer.hash_all(|_| ()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        mut state: S,
        data: D,
        meter: &mut Meter,
    ) -> Id {
        debug_assert!(self.len() < self.states.capacity(), "room was reserved");
        let (id, owned) = (self.len() as Id, problem.heap_bytes(&state));
        if owned > 0 {
            meter.memory.charge(owned);
            if needs_drop::<S>() && meter.memory.limit.is_some() {
                // A clone has no spare capacity, which the count would miss.
                state = state.clone();
            }
        }
        self.states.push(state);
        self.data.push(data);
        id
    }

    /// A bit for each successor in a `chunk` of a prepared buffer. It is clear if the state is in its
    /// home slot, with data that `rejects` the successor's note. A dense table clears none.
    ///
    /// Whether a state is known cannot be predicted, and a wrong guess costs more than the lookup.
    /// So this pass has no branches, and only the few that it leaves are probed one by one.
    #[inline(always)]
    pub fn sift<N>(
        &self,
        chunk: &[(S, N)],
        hashes: &[u32],
        rejects: impl Fn(&D, &N) -> bool,
    ) -> u64 {
        if self.form.dense.is_some() {
            return u64::MAX >> (64 - chunk.len());
        }
        let (states, at_home) = (&self.states[..], self.hashed.at_home());
        let data = &self.data[..states.len()];
        let hashes = &hashes[..chunk.len()];
        mask(chunk, |at, (state, note)| {
            let id = or_first(at_home(hashes[at]), states.len());
            id >= states.len() || !((states[id] == *state) & rejects(&data[id], note))
        })
    }

    /// The id of `state` in a hashed table, if it is stored.
    pub fn find_hashed(&self, state: &S) -> Option<Id> {
        debug_assert!(self.form.dense.is_none());
        self.hashed.find(state, &self.states)
    }

    /// Empties `buffer` into a hashed table. `visit` gets each state's id, whether the state is
    /// new, its data and its note.
    #[inline]
    pub fn insert_all<N: Clone>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        buffer: &mut SuccessorBuffer<S, N>,
        meter: &mut Meter,
        mut visit: impl FnMut(Id, bool, &mut D, N),
    ) where
        D: Default,
    {
        self.prepare(&unindexed(problem), buffer);
        let Ok(()) = buffer.try_drain(|hash, state, note| {
            let known = self.hashed.find_or_insert(hash, &state, &self.states);
            let id = known.unwrap_or_else(|| self.push(problem, state, D::default(), meter));
            visit(id, known.is_none(), &mut self.data[id as usize], note);
            Ok::<_, std::convert::Infallible>(())
        });
    }
}

/// Lookups one state at a time, for loops that keep data on states that they meet again.
impl<S: Clone + Eq + Hash, D> NodeTable<S, D> {
    /// `hash` comes from a prepared buffer.
    #[inline(always)]
    pub fn probe_with(&self, space: &impl Space<S>, hash: u32, state: &S) -> Result<Probe, Error> {
        match self.dense(space) {
            Some((index, ids)) => Ok(ids.probe(number_of(index, state)?)),
            None => match self.hashed.probe(hash, state, &self.states) {
                vacant @ Probe::Vacant(_) => self.check_number(space, state).map(|()| vacant),
                found => Ok(found),
            },
        }
    }

    /// Also returns the hash that `insert` needs.
    #[inline]
    pub fn probe(&self, space: &impl Space<S>, state: &S) -> Result<(Probe, u32), Error> {
        let hash = self.hash(space, state);
        Ok((self.probe_with(space, hash, state)?, hash))
    }

    /// The hash of `state`, or zero if the form needs none.
    #[inline(always)]
    pub fn hash(&self, space: &impl Space<S>, state: &S) -> u32 {
        if self.dense(space).is_some() { 0 } else { hash_of(state) as u32 }
    }

    /// The id of `state`, if it is stored.
    pub fn find(&self, space: &impl Space<S>, state: &S) -> Option<Id> {
        match self.dense(space) {
            Some((index, ids)) => {
                Some(ids.get(index.index_of(state))).filter(|&id| (id as usize) < self.len())
            }
            None => self.find_hashed(state),
        }
    }

    /// The data of `state`, if it is stored and finding it is nearly free.
    #[inline(always)]
    pub fn quick_lookup(&self, space: &impl Space<S>, state: &S) -> Option<&D> {
        let (index, ids) = self.dense(space)?;
        self.data.get(ids.get(index.index_of(state)) as usize)
    }

    /// Stores a state in the vacant `slot` that the latest probe gave for it.
    #[inline(always)]
    pub fn insert(
        &mut self,
        space: &impl Space<S>,
        (slot, hash): (usize, u32),
        state: S,
        data: D,
        meter: &mut Meter,
    ) -> Id {
        let id = self.len() as Id;
        match space.index().and(self.form.dense.as_mut()) {
            Some(ids) => ids.occupy(slot, id),
            None => self.hashed.insert::<S>(slot, hash, id),
        }
        self.push(space.problem(), state, data, meter)
    }
}

/// A closed list that only says whether a state is new.
impl<S: Clone + Eq + Hash> NodeTable<S, (), BitSet> {
    /// Stores `state` and returns its id, unless it is known.
    #[inline(always)]
    pub fn insert_one(
        &mut self,
        space: &impl Space<S>,
        state: S,
        meter: &mut Meter,
    ) -> Result<Option<Id>, Error> {
        let is_new = match space.index().zip(self.form.dense.as_mut()) {
            Some((index, bits)) => bits.insert(number_of(index, &state)?),
            None => {
                self.check_number(space, &state)?;
                self.hashed.find_or_insert(hash_of(&state) as u32, &state, &self.states).is_none()
            }
        };
        Ok(is_new.then(|| self.push(space.problem(), state, (), meter)))
    }

    /// Stores the new states of `buffer`, in order, and calls `visit` with the id and note of each.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert_new<N: Clone>(
        &mut self,
        space: &impl Space<S>,
        buffer: &mut SuccessorBuffer<S, N>,
        meter: &mut Meter,
        mut visit: impl FnMut(Id, N),
    ) -> Result<(), Error> {
        let (problem, index) =
            (space.problem(), space.index().filter(|_| self.form.dense.is_some()));
        let first_new = self.len();
        let check_numbers = |table: &Self| {
            table.states[first_new..].iter().try_for_each(|state| table.check_number(space, state))
        };
        if index.is_none() && !is_light::<S>() {
            self.insert_all(problem, buffer, meter, |id, is_new, (), note| {
                if is_new {
                    visit(id, note);
                }
            });
            return check_numbers(self);
        }
        self.prepare(space, buffer);
        for (chunk, hashes) in buffer.chunks() {
            if let Some((index, bits)) = index.zip(self.form.dense.as_mut()) {
                for (state, note) in set_bits(bits.insert_all(index, chunk)?).map(|at| &chunk[at]) {
                    visit(self.push(problem, state.clone(), (), meter), note.clone());
                }
                continue;
            }
            for at in set_bits(self.sift(chunk, hashes, |(), _| true)) {
                let (state, note) = &chunk[at];
                if self.hashed.find_or_insert(hashes[at], state, &self.states).is_none() {
                    visit(self.push(problem, state.clone(), (), meter), note.clone());
                }
            }
        }
        if index.is_none() { check_numbers(self) } else { Ok(()) }
    }
}
