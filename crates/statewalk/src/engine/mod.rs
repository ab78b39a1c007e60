//! The three search loops. Strategies are configurations of them.
//!
//! Each loop keeps all its progress in a struct and changes nothing before the memory for a step is
//! reserved, so that it can go on after any [`Stop`](crate::Stop).

mod atlas;
pub(crate) mod best_first;
pub(crate) mod breadth_first;
pub(crate) mod depth_first;
mod gather;
mod omissions;

pub(crate) use atlas::{Atlas, Incoming};
pub(crate) use gather::gather;
pub(crate) use omissions::Omissions;
