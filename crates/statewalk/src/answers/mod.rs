//! More than one answer: listing and counting solutions.
//!
//! A solution here is loop-free and ends at its first goal. Two solutions differ if any of their
//! steps does, so parallel edges make different solutions, and symmetric solutions are told apart.

mod cheapest_count;
mod count;
mod counting;
mod layers;
mod ranking;
mod solutions;
mod spur;

pub use count::Count;
pub use counting::Counted;
pub use solutions::Solutions;

/// For how many additions' rounding, beyond a solution's own steps, two costs still count as equal.
const ROUNDING_MARGIN: usize = 8;
