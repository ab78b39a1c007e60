//! A set of states that is filled a batch at a time.

use super::arena::Arena;
use super::dense::{BitSet, dense_budget};
use super::hash_table::HashTable;
use super::masks::set_bits;
use super::{Candidates, is_light};
use crate::search::Meter;
use crate::{Error, Limits, SearchProblem, StateIndex, Stop};

enum Lookup<I> {
    Hashed(HashTable),
    Bits(I, BitSet),
}

/// Holds each state once, in order of insertion, and cannot find it again.
pub(crate) struct Visited<'p, P: SearchProblem, I> {
    states: Arena<&'p P>,
    lookup: Lookup<I>,
    hashes: Vec<u32>,
}

impl<'p, P: SearchProblem, I: StateIndex<P::State>> Visited<'p, P, I> {
    pub fn new(problem: &'p P, index: Option<I>, limits: &Limits) -> Self {
        let lookup = match index.filter(|index| index.size() / 8 <= dense_budget(limits)) {
            Some(index) => Lookup::Bits(index, BitSet::default()),
            None => Lookup::Hashed(HashTable::default()),
        };
        Self { states: Arena::new(problem), lookup, hashes: Vec::with_capacity(64) }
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
        self.states.reserve(additional, meter)?;
        match &mut self.lookup {
            Lookup::Hashed(table) => table.reserve(&self.states, additional, meter),
            Lookup::Bits(index, bits) => bits.allocate(index.size(), meter),
        }
    }

    /// Stores the new states of `batch`, for which there must be room, and calls `stored` with the
    /// id and the note of each. What is left in the batch is unspecified.
    #[inline(always)]
    pub fn insert_new(
        &mut self,
        batch: &mut Candidates<P::State, u32>,
        meter: &mut Meter,
        mut stored: impl FnMut(usize, u32),
    ) -> Result<(), Error> {
        let Self { states, lookup, hashes } = self;
        let mut store = |states: &mut Arena<&'p P>, state, note| {
            stored(states.len(), note);
            states.push(state, meter);
        };
        // Whether a state is known cannot be predicted. For light states, a first pass that
        // neither branches nor writes sets most known ones aside, and its cache misses overlap.
        match lookup {
            Lookup::Hashed(table) if is_light::<P::State>() => {
                table.hash_all(batch.as_slice(), hashes);
                for (chunk, hashes) in batch.as_slice().chunks(64).zip(hashes.chunks(64)) {
                    let known = chunk
                        .iter()
                        .zip(hashes)
                        .rev()
                        .map(|((state, _), &hash)| table.holds_at_home(hash, state, states));
                    for at in set_bits(known.fold(0, |mask, known| mask * 2 + u64::from(!known))) {
                        let (state, note) = &chunk[at];
                        if table.claim(hashes[at], state, states) {
                            store(states, state.clone(), *note);
                        }
                    }
                }
            }
            Lookup::Hashed(table) => {
                table.hash_all(batch.as_slice(), hashes);
                let mut hashes = hashes.iter();
                batch.try_drain(|state, note| {
                    if hashes.next().is_some_and(|&hash| table.claim(hash, &state, states)) {
                        store(states, state, note);
                    }
                    Ok::<_, Error>(())
                })?;
            }
            Lookup::Bits(index, bits) => {
                for chunk in batch.as_slice().chunks(64) {
                    let new = bits.insert_all(index, chunk)?;
                    set_bits(new).for_each(|at| store(states, chunk[at].0.clone(), chunk[at].1));
                }
            }
        }
        Ok(())
    }
}
