//! Where searches keep states. Each state is stored once, in a [`NodeTable`], and all else refers
//! to it by a 32-bit [`Id`].
//!
//! | Type | Holds | Bytes |
//! |---|---|---|
//! | [`NodeTable`] | the states, each with a loop's own data, and one of the next three | the size of both |
//! | `HashTable` | the hashed form: hash bits and an id in one slot | 6 to 13 a state; up to 64 below 4 MiB |
//! | `DenseIds` | the dense form: an id for each number of the problem's index | 4 a number |
//! | [`BitSet`] | the dense form where no id is needed: whether each number was seen | 1/8 a number |
//! | [`FrozenTable`] | a finished node table, which needs no problem | as for the hashed form |
//! | [`Fronts`] | for each key of a dominance, the states that none prunes | 8 a state, and 12 and a slot a key |
//! | [`ParentBits`] | the parents of a breadth-first search | 1/4 a state |
//! | [`PathSet`] | the states on a depth-first path | 16 to 40 a state, beside the state |
//! | [`OpenList`] | ids by priority | 8 an entry, and 20 a large priority |
//! | [`SuccessorBuffer`] | successors on their way into a node table | |

mod dense;
mod distinct_starts;
mod form;
mod fronts;
mod frozen;
mod hash_table;
mod masks;
mod node_table;
mod open_list;
mod parent_bits;
mod path_set;
mod successor_buffer;

pub(crate) use dense::BitSet;
pub(crate) use distinct_starts::DistinctStarts;
pub(crate) use fronts::{Arrival, Fronts, Place, Ties};
pub(crate) use frozen::FrozenTable;
pub(crate) use masks::set_bits;
pub(crate) use node_table::{CACHED_STATES, NodeTable};
pub(crate) use open_list::OpenList;
pub(crate) use parent_bits::ParentBits;
pub(crate) use path_set::PathSet;
pub(crate) use successor_buffer::SuccessorBuffer;

/// A state's position in its node table. Ids count from zero in order of insertion.
pub(crate) type Id = u32;

/// Ids stay below this, which leaves their top bit free for a flag.
const MAX_STATES: usize = (1 << 31) - 1;

/// The result of looking up a state.
#[derive(Clone, Copy)]
pub(crate) enum Probe {
    Found(Id),
    /// The state is new, and would go into this slot.
    Vacant(usize),
}

impl Probe {
    #[inline]
    pub fn found(self) -> Option<Id> {
        if let Self::Found(id) = self { Some(id) } else { None }
    }
}

/// Whether values are *light*: so cheap to copy, hash and compare that doing it again beats
/// branching or remembering the result.
pub(crate) const fn is_light<S>() -> bool {
    !std::mem::needs_drop::<S>() && size_of::<S>() <= 32
}
