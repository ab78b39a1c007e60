//! The built-in strategies. They run on any problem, except that [`Bidirectional`] needs
//! `backward`, `DiskBfs` an encoding, and the weighted ones a cost that [can be
//! scaled](crate::Cost::scaled).
//!
//! | Strategy | Guarantee | Memory |
//! |---|---|---|
//! | [`Auto`], which picks one of the others | cheapest | what that one needs |
//! | [`Dfs`], [`Greedy`] | none | every state seen |
//! | [`Backtracking`], [`Restarts`] | none | one path |
//! | [`Discrepancy`] | none | one path and a bounded table |
//! | [`Beam`] | none; may miss every solution | its width for each depth |
//! | [`Bfs`] | fewest steps | every state seen |
//! | [`Iddfs`] | fewest steps | one path and a bounded table |
//! | [`WeightedAStar`] | within its weight | every state seen |
//! | [`Dijkstra`], [`Bidirectional`], [`AStar`], [`AnytimeAStar`] | cheapest | every state seen |
//! | [`DynamicProgramming`] | cheapest | every state |
//! | [`Cabs`] | cheapest | its latest width for each depth |
//! | [`IdaStar`], [`BranchAndBound`] | cheapest | one path and a bounded table |
//!
//! [`Auto`], [`AStar`], [`Cabs`], [`BranchAndBound`] and [`DynamicProgramming`] also
//! [maximise](crate::maximise). [`Builtin`] picks one by name at run time.

mod anytime;
mod auto;
mod best_first;
mod bfs;
mod bidirectional;
mod builtin;
mod deepening;
mod depth_first;
mod dynamic_programming;
mod first_goal;
mod improving;
mod passes;
mod thresholds;

pub use anytime::{AnytimeAStar, Cabs};
pub use auto::Auto;
pub use best_first::{AStar, Beam, Dijkstra, Greedy, WeightedAStar};
pub use bfs::Bfs;
pub(crate) use bfs::FewestSteps;
pub use bidirectional::Bidirectional;
pub use builtin::Builtin;
pub(crate) use builtin::BuiltinKind;
pub use depth_first::{
    Backtracking, BranchAndBound, Dfs, Discrepancy, IdaStar, Iddfs, Restarts, WithTable,
};
pub use dynamic_programming::DynamicProgramming;
pub(crate) use first_goal::FirstGoal;
pub(crate) use improving::{Improvement, Improving};

#[cfg(feature = "disk")]
pub use crate::disk::DiskBfs;

/// A strategy's name, with its parameter unless that is the default.
fn with_parameter<T: std::fmt::Display + PartialEq>(name: &str, value: T, default: T) -> String {
    if value == default { name.to_owned() } else { format!("{name}:{value}") }
}
