//! More than one answer: listing and counting solutions.
//!
//! A solution here is loop-free and ends at its first goal. Two solutions differ if any of their
//! steps does, so parallel edges make different solutions, and symmetric solutions are told apart.

mod all_paths;
mod cheapest_count;
mod count;
mod counting;
mod layers;
mod ranking;
mod solutions;
mod spur;
mod spur_search;
mod tied_paths;

pub use count::Count;
pub use counting::Counted;
pub use solutions::Solutions;
