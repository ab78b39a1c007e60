//! Where searches keep states. Each state is stored once, in an arena, behind a 32-bit [`Id`].
//!
//! | Type | Holds | Bytes |
//! |---|---|---|
//! | [`Store`] | the arena and one of the three lookups below | the state's size, each |
//! | `HashTable` | hash bits and an id in one slot, open addressing | 6 to 13 a state |
//! | `DenseIds` | an id for each number of a dense index | 4 a number |
//! | `BitSet` | whether each number of a dense index was seen | 1/8 a number |
//! | [`Lineage`] | the parents of a breadth-first search | 1/4 a state |
//! | [`OpenList`] | ids by priority, in buckets or a heap | 8 an entry, or two costs and 4 |

mod dense;
mod hash;
mod hash_table;
mod heap_bytes;
mod lineage;
mod prefetch;
mod queue;
mod store;

pub(crate) use hash::HashSet;
pub(crate) use heap_bytes::estimate_heap_bytes;
pub(crate) use lineage::Lineage;
pub(crate) use queue::OpenList;
pub(crate) use store::{Candidate, Lookups, Probe, Store};

/// A state's place in its arena.
pub(crate) type Id = u32;

/// Ids stay below this, which leaves a node's top bit for a flag.
pub(crate) const MAX_STATES: usize = (1 << 31) - 1;
