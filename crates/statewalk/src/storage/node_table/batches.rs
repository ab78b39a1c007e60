//! Lookups of many successors at once, whose cache misses then overlap.

use std::cell::Cell;
use std::hash::Hash;
use std::hint::select_unpredictable;

use super::NodeTable;
use crate::limits::Meter;
use crate::problem::{Successor, is_absent, number_of};
use crate::slots::word_and_bit;
use crate::storage::Id;
use crate::storage::masks::filter_to_front;
use crate::{Error, SearchProblem, StateIndex};

impl<S: Clone + Eq + Hash, D> NodeTable<S, D> {
    /// Gives each successor its key, and starts to load its slot. A large table spends most of its
    /// time waiting for memory, and this way the cache misses overlap.
    #[inline(always)]
    pub fn set_keys<A, C>(
        &self,
        index: Option<&impl StateIndex<S>>,
        successors: &mut [Successor<A, S, C>],
    ) -> Result<(), Error> {
        for successor in successors {
            successor.key = self.key(index, &successor.state)?;
            if self.dense(index).is_none() {
                self.slots.prefetch_hashed(successor.key);
            }
        }
        Ok(())
    }

    /// Gives the successors their keys, and moves to the front all that may be new or better than
    /// the stored state. Returns how many those are. `suffices` gets a successor, the data of the
    /// stored state, and the data of all states.
    ///
    /// Whether a state is known cannot be predicted, and a wrong guess costs more than a lookup, so
    /// this has no such branch. It therefore misses a hashed state that is not in its home slot.
    /// It is a function of its own so that the compiler keeps the table's fields in registers.
    #[inline(never)]
    pub fn sift<A: Clone, C: Copy, I: StateIndex<S>>(
        &self,
        index: Option<&I>,
        successors: &mut [Successor<A, S, C>],
        suffices: impl Fn(&Successor<A, S, C>, &D, &[D]) -> bool,
    ) -> Result<usize, Error> {
        let data = &self.data[..];
        let is_enough = |next: &_, id: Id| {
            let is_stored = (id as usize) < data.len();
            let known = data.get(select_unpredictable(is_stored, id as usize, 0));
            known.is_some_and(|known| is_stored & suffices(next, known, data))
        };
        if const { !is_absent::<I>() }
            && let Some(index) = self.dense(index)
        {
            debug_assert!(!Self::IS_BIT_SET, "a bit set has no ids, and uses `claim_new`");
            let may_be_better = |next: &mut Successor<A, S, C>| {
                next.key = number_of(index, &next.state)? as u32;
                Ok(!is_enough(next, self.slots.dense_id(next.key)))
            };
            return filter_to_front(successors, may_be_better, |_| true);
        }
        self.set_keys(index, successors)?;
        let may_be_better = |next: &mut Successor<A, S, C>| {
            let id = self.slots.id_at_home(next.key);
            let place = select_unpredictable((id as usize) < self.len(), id as usize, 0);
            let is_stored = self.states.get(place) == Some(&next.state);
            Ok(!(is_stored & (Self::IS_BIT_SET || is_enough(next, place as Id))))
        };
        filter_to_front(successors, may_be_better, |_| true)
    }

    /// The `sift` of a table that is using its `index` as a bit set. It sets the bits at once, so the
    /// successors at the front are all new and distinct, and must go to `insert_claimed`.
    #[inline(never)]
    pub fn claim_new<A: Clone, C: Copy>(
        &mut self,
        index: &impl StateIndex<S>,
        successors: &mut [Successor<A, S, C>],
    ) -> Result<usize, Error> {
        let words = Cell::from_mut(self.slots.bit_set()).as_slice_of_cells();
        let is_unseen = |next: &mut Successor<A, S, C>| {
            next.key = number_of(index, &next.state)? as u32;
            let (word, bit) = word_and_bit(next.key);
            Ok(words[word].get() & bit == 0)
        };
        filter_to_front(successors, is_unseen, |next| {
            let (word, bit) = word_and_bit(next.key);
            words[word].replace(words[word].get() | bit) & bit == 0
        })
    }

    /// Stores light states that `claim_new` has kept.
    #[inline(always)]
    pub fn insert_claimed<A, C>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        new: &[Successor<A, S, C>],
        meter: &mut Meter,
    ) {
        self.charge(new.iter().map(|next| problem.heap_bytes(&next.state)).sum(), meter);
        self.states.extend(new.iter().map(|next| next.state.clone()));
    }
}
