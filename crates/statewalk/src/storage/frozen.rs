//! A node table whose search is over, to be handed to the user.

use std::hash::Hash;
use std::sync::OnceLock;

use super::Id;
use super::hash_table::HashTable;

/// It finds states by hashing, because the index belongs to the problem. If the search had no hash
/// table, or was stopped in a rehash, the first lookup builds one.
#[derive(Clone)]
pub(crate) struct FrozenTable<S, D> {
    pub states: Vec<S>,
    pub data: Vec<D>,
    pub(super) hashed: OnceLock<HashTable>,
}

impl<S: Eq + Hash, D> FrozenTable<S, D> {
    /// The most that building the hash table takes for each state.
    pub const LOOKUP_BYTES: usize = 13;

    pub fn new(states: Vec<S>, data: Vec<D>) -> Self {
        Self { states, data, hashed: OnceLock::new() }
    }

    pub fn find(&self, state: &S) -> Option<Id> {
        self.hashed.get_or_init(|| HashTable::of(&self.states)).find(state, &self.states)
    }
}
