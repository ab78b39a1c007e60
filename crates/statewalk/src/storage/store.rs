//! States that can be found again by id.

use super::Id;
use super::arena::Arena;
use super::dense::{DenseIds, dense_budget, number_of};
use super::hash::hash_of;
use super::hash_table::HashTable;
use crate::search::Meter;
use crate::{Error, Limits, SearchProblem, StateIndex, Stop};

/// Where a state is, or where it would go.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Found(Id),
    Vacant(usize),
}

enum Lookup<I> {
    Hashed(HashTable),
    Dense(I, DenseIds),
}

/// Holds each state once, in order of insertion. Call [`reserve`](Self::reserve) before looking
/// anything up.
pub(crate) struct Store<P: SearchProblem, I> {
    states: Arena<P>,
    lookup: Lookup<I>,
}

impl<P: SearchProblem, I: StateIndex<P::State>> Store<P, I> {
    pub fn new(problem: P, index: Option<I>, limits: &Limits) -> Self {
        let most = dense_budget(limits) / size_of::<Id>();
        let lookup = match index.filter(|index| index.size() <= most) {
            Some(index) => Lookup::Dense(index, DenseIds::default()),
            None => Lookup::Hashed(HashTable::default()),
        };
        Self { states: Arena::new(problem), lookup }
    }

    #[inline]
    pub fn states(&self) -> &[P::State] {
        &self.states
    }

    pub fn into_states(self) -> Vec<P::State> {
        self.states.into_vec()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.states.reserve(additional, meter)?;
        match &mut self.lookup {
            Lookup::Hashed(table) => table.reserve(&self.states, additional, meter),
            Lookup::Dense(index, ids) => ids.allocate(index.size(), meter),
        }
    }

    /// Where states are numbered, a lookup without branches: the id, or a value beyond every id.
    #[inline(always)]
    pub fn dense_lookup(&self) -> Option<impl Fn(&P::State) -> Id> {
        let Lookup::Dense(index, ids) = &self.lookup else { return None };
        let id_of = ids.lookup();
        Some(
            #[inline(always)]
            move |state: &P::State| id_of(index.index_of(state)),
        )
    }

    /// How many numbers there are, where states are numbered.
    pub fn dense_size(&self) -> Option<usize> {
        if let Lookup::Dense(index, _) = &self.lookup { Some(index.size()) } else { None }
    }

    /// The id of `state`, if it is stored.
    pub fn find(&self, state: &P::State) -> Option<Id> {
        match (!self.states.is_empty()).then(|| self.probe(self.key(state), state)) {
            Some(Ok(Probe::Found(id))) => Some(id),
            _ => None,
        }
    }

    /// The state's hash, where states are hashed. Starts loading its slot, so take the keys of a
    /// whole batch before probing for any of them.
    #[inline(always)]
    pub fn key(&self, state: &P::State) -> u32 {
        let Lookup::Hashed(table) = &self.lookup else { return 0 };
        let hash = hash_of(state) as u32;
        table.prefetch(hash);
        hash
    }

    #[inline(always)]
    pub fn probe(&self, key: u32, state: &P::State) -> Result<Probe, Error> {
        match &self.lookup {
            Lookup::Hashed(table) => Ok(table.probe(key, state, &self.states)),
            Lookup::Dense(index, ids) => Ok(ids.probe(number_of(index, state)?)),
        }
    }

    /// Stores `state` at the vacant `place` that `probe` just gave.
    #[inline(always)]
    pub fn insert(&mut self, place: usize, key: u32, state: P::State, meter: &mut Meter) -> Id {
        let id = self.len() as Id;
        match &mut self.lookup {
            Lookup::Hashed(table) => table.occupy::<P::State>(place, key, id),
            Lookup::Dense(_, ids) => ids.occupy(place, id),
        }
        self.states.push(state, meter);
        id
    }

    /// Removes the newest states until `len` are left.
    pub fn truncate(&mut self, len: usize, meter: &mut Meter) {
        while let Some(newest) = self.states.last().filter(|_| self.len() > len) {
            match &mut self.lookup {
                Lookup::Hashed(table) => table.remove_newest(&self.states),
                Lookup::Dense(index, ids) => ids.remove(index.index_of(newest)),
            }
            self.states.pop(meter);
        }
    }
}
