//! Where searches keep states. Each state is stored once, in an arena, behind a 32-bit [`Id`].
//!
//! | Type | Holds | Bytes |
//! |---|---|---|
//! | `Arena` | the states | the state's size, each |
//! | [`Store`] | an arena with a `HashTable` or `DenseIds` | |
//! | [`Visited`] | an arena with a `HashTable` or a `BitSet` | |
//! | `HashTable` | hash bits and an id in one slot, open addressing | 6 to 13 a state |
//! | `DenseIds` | an id for each number of a dense index | 4 a number |
//! | `BitSet` | whether each number of a dense index was seen | 1/8 a number |
//! | [`Lineage`] | the parents of a breadth-first search | 1/4 a state |
//! | [`OpenList`] | ids by priority, in buckets, groups or a heap | 8 an entry, and 20 a large priority |

mod arena;
mod candidates;
mod dense;
mod hash;
mod hash_table;
mod heap_bytes;
mod hints;
mod intake;
mod lineage;
mod masks;
mod queue;
mod store;
mod visited;

pub(crate) use candidates::Candidates;
pub(crate) use dense::number_of;
pub(crate) use hash::{HashMap, HashSet, hash_of};
pub(crate) use heap_bytes::estimate_heap_bytes;
pub(crate) use hints::{prefer_huge_pages, prefetch};
pub(crate) use intake::{Intake, WIDE};
pub(crate) use lineage::Lineage;
pub(crate) use masks::set_bits;
pub(crate) use queue::OpenList;
pub(crate) use store::{Probe, Store};
pub(crate) use visited::Visited;

/// A state's place in its arena.
pub(crate) type Id = u32;

/// Ids stay below this, which leaves a node's top bit for a flag.
pub(crate) const MAX_STATES: usize = (1 << 31) - 1;

/// Whether states cost next to nothing to copy, hash and compare.
pub(crate) const fn is_light<S>() -> bool {
    !std::mem::needs_drop::<S>() && size_of::<S>() <= 32
}
