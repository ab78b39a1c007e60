//! A node table whose search is over, to be handed to the user.

use std::hash::Hash;
use std::sync::OnceLock;

use super::{Id, Probe, Slots};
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

    pub(crate) fn with_slots(states: Vec<S>, data: Vec<D>, slots: Option<Box<Slots>>) -> Self {
        Self { states, data, slots, built_slots: OnceLock::new() }
    }

    /// The same states with other `data`.
    pub fn with_data<E>(self, data: Vec<E>) -> FrozenTable<S, E> {
        FrozenTable::with_slots(self.states, data, self.slots)
    }

    #[inline]
    pub fn find(&self, state: &S) -> Option<Id> {
        let build = || self.built_slots.get_or_init(|| slots_for(&self.states, self.states.len()));
        let is_state = |id| self.states.get(id as usize) == Some(state);
        let slots = self.slots.as_ref().unwrap_or_else(build);
        slots.probe_hashed(hash_of(state) as u32, is_state).found()
    }

    /// Adds a state that the table lacks.
    pub fn push(&mut self, state: S, data: D) -> Id {
        let (id, hash) = (self.states.len(), hash_of(&state) as u32);
        let roomy =
            self.slots.take().or_else(|| self.built_slots.take()).filter(|slots| id < slots.room);
        let slots =
            self.slots.insert(roomy.unwrap_or_else(|| slots_for(&self.states, id + id / 2 + 1)));
        if let Probe::Vacant(vacant) = slots.probe_hashed(hash, |_| false) {
            slots.insert_hashed(vacant, hash, id as Id);
        }
        self.states.push(state);
        self.data.push(data);
        id as Id
    }
}

/// Slots that find the `states`, with `room` for that many in all.
fn slots_for<S: Hash>(states: &[S], room: usize) -> Box<Slots> {
    let fill = |first: usize, _, keys: &mut [u32]| {
        let pairs = keys.iter_mut().zip(&states[first..]);
        pairs.for_each(|(key, state)| *key = hash_of(state) as u32);
    };
    Slots::of(states.len(), room, &fill).into()
}
