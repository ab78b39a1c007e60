//! Flood fills: the states that can be reached, and the groups that they form.

mod components;
mod reachable;
mod small_set;

pub use components::Components;
pub use reachable::Reachable;
