//! Where searches keep states. Each state is stored once, in a [`NodeTable`], and all else refers
//! to it by a 32-bit [`Id`]. So the slots and the queue of keys are not generic.
//!
//! | Type | Holds | Bytes |
//! |---|---|---|
//! | [`NodeTable`] | the states, each with a loop's own data, and their slots | the size of both |
//! | `Slots`, hashed | hash bits and an id in one slot | 6 to 13 a state; up to 64 below 4 MiB |
//! | `Slots`, dense | an id for each number of the problem's index, or only whether it was seen | 4 or 1/8 a number |
//! | [`FrozenTable`] | a finished node table, which needs no problem | as for a hashed table |
//! | [`LastActions`] | the action that leads to each state | its size |
//! | [`Fronts`] | for each key of a dominance, the states that none prunes | 8 a state, and 12 and a slot a key |
//! | [`ParentBits`] | the parents of a breadth-first search | 1/4 a state |
//! | [`PathSet`] | the states on a depth-first path | 16 to 40 a state, beside the state |
//! | [`OpenList`] | ids by priority | 12 an entry, and 32 a priority |

mod fronts;
mod last_actions;
mod masks;
mod node_table;
mod open_list;
mod parent_bits;
mod path_set;

pub(crate) use fronts::{Contender, Fronts, Place, TieRule};
pub(crate) use last_actions::LastActions;
pub(crate) use masks::set_bits;
pub(crate) use node_table::NodeTable;
pub(crate) use open_list::{HeapEntry, OpenList};
pub(crate) use parent_bits::ParentBits;
pub(crate) use path_set::PathSet;

pub(crate) use crate::slots::{FrozenTable, Id, Probe};

/// The ids from the end of a path back to its start. The short paths of small searches allocate nothing.
pub(crate) type PathIds = smallvec::SmallVec<[Id; 28]>;

/// Ids stay below this, which leaves their top bit free for a flag.
pub(crate) const MAX_STATES: usize = crate::problem::NO_PARENT as usize;

/// Fewer hashed states than this fit the cache.
const CACHED_STATES: usize = 1 << 15;
