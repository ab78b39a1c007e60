//! More than one answer: listing and counting plans.
//!
//! A plan here is loop-free and ends at its first goal. Two plans differ if any of their steps
//! does, so parallel edges make different plans, and symmetric plans are told apart.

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

/// For how many additions' rounding, beyond a plan's own steps, two costs still count as equal.
const ROUNDING_MARGIN: usize = 8;
