//! A node table whose search is over, to be handed to the user.

use std::hash::Hash;
use std::sync::OnceLock;

use super::Id;
use super::slots::Slots;
use crate::hash::hash_of;

/// It finds states by hashing, because the index belongs to the problem. If the search left no
/// hashed slots, the first lookup builds them.
#[derive(Clone)]
pub(crate) struct FrozenTable<S, D> {
    pub states: Vec<S>,
    pub data: Vec<D>,
    slots: Option<Box<Slots>>,
    built_slots: OnceLock<Box<Slots>>,
}

impl<S: Eq + Hash, D> FrozenTable<S, D> {
    /// The most that building the slots takes for each state.
    pub const LOOKUP_BYTES: usize = 13;

    pub fn empty() -> Self {
        Self::with_slots(Vec::new(), Vec::new(), None)
    }

    pub(super) fn with_slots(states: Vec<S>, data: Vec<D>, slots: Option<Box<Slots>>) -> Self {
        Self { states, data, slots, built_slots: OnceLock::new() }
    }

    /// The same states with other `data`.
    pub fn with_data<E>(self, data: Vec<E>) -> FrozenTable<S, E> {
        FrozenTable::with_slots(self.states, data, self.slots)
    }

    pub fn find(&self, state: &S) -> Option<Id> {
        let fill = |first: usize, _, keys: &mut [u32]| {
            let pairs = keys.iter_mut().zip(&self.states[first..]);
            pairs.for_each(|(key, state)| *key = hash_of(state) as u32);
        };
        let build = || self.built_slots.get_or_init(|| Slots::of(self.states.len(), &fill).into());
        let is_state = |id| self.states.get(id as usize) == Some(state);
        self.slots
            .as_ref()
            .unwrap_or_else(build)
            .probe_hashed(hash_of(state) as u32, is_state)
            .found()
    }
}
