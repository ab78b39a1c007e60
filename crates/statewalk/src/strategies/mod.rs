//! The built-in strategies. Every one runs on any problem.
//!
//! | Strategy | Guarantee | Memory |
//! |---|---|---|
//! | [`Dfs`] | none | every state seen |
//! | [`Backtracking`] | none | one path |
//! | [`Iddfs`] | fewest steps | one path and a bounded table |
//! | [`Bfs`] | fewest steps | every state seen |
//! | [`Dijkstra`] | cheapest | every state seen |
//! | [`AStar`] | cheapest | every state seen |
//! | [`WeightedAStar`] | within its weight | every state seen |
//! | [`Greedy`] | none | every state seen |
//! | [`IdaStar`] | cheapest | one path and a bounded table |
//!
//! [`Builtin`] picks one by name at run time.

mod best_first;
mod bfs;
mod builtin;
mod depth_first;

pub use best_first::{AStar, Dijkstra, Greedy, WeightedAStar};
pub use bfs::Bfs;
pub use builtin::Builtin;
pub use depth_first::{Backtracking, Dfs, IdaStar, Iddfs};
