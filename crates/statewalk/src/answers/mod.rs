//! More than one answer: listing and counting solutions.
//!
//! A solution here is loop-free and ends at its first goal. Two solutions differ if any of their
//! steps does, so parallel edges make different solutions, and symmetric solutions are told apart.

mod acyclic;
pub(crate) mod all_paths;
mod arrivals;
mod cheapest;
mod count;
mod counting;
mod estimate;
mod layers;
mod ranking;
mod solutions;
mod spur;
mod spur_search;

pub use cheapest::{CheapestGraph, CheapestGraphOf};
pub use count::Count;
pub use counting::Counted;
pub use estimate::Estimate;
pub use solutions::Solutions;
