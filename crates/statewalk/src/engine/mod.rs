//! The search loops. A strategy is a configuration of one of the first four.
//!
//! | Loop | Why it is a loop of its own |
//! |---|---|
//! | [`best_first`] | It orders states by priority, and reopens them. |
//! | [`breadth_first`] | Its node table is its queue, so it needs no open list and no g. |
//! | [`depth_first`] | It holds one path, and may move a walker in place of states. |
//! | [`memoised`] | It works out totals from the goals backward, as its recursion returns. |
//! | [`two_bit`] | It stores no states, only two bits for each number of an index. |
//!
//! Four more go layer by layer. Each keeps its states where `breadth_first` cannot:
//!
//! | Loop | Why |
//! |---|---|
//! | `answers/layers.rs` | It forgets earlier layers, since a state is counted anew at each depth. |
//! | `disk/spill.rs` | It detects duplicates late, by sorting and merging files. |
//! | `pattern/in_place.rs` | Its table of distances is both its open and its closed list. |
//! | `statewalk-cluster` | It sends encoded states to the processes that own them. |
//!
//! **Invariant.** The first four keep all their progress in a struct, and reserve memory before any
//! change that they could not repeat. So they can go on after any [`Stop`](crate::Stop).
//!
//! Throughout, g is the cost of the path to a state, h the heuristic's estimate of the rest, and
//! f their sum.

pub(crate) mod best_first;
pub(crate) mod breadth_first;
mod cutoffs;
pub(crate) mod depth_first;
mod distinct_starts;
pub(crate) mod lookahead;
pub(crate) mod memoised;
mod path;
mod successor_buffer;
pub(crate) mod two_bit;

pub(crate) use cutoffs::Cutoffs;
pub(crate) use distinct_starts::DistinctStarts;
pub(crate) use successor_buffer::SuccessorBuffer;
