//! The benchmark's cases.

mod robot;

use std::path::PathBuf;

use crate::measure::Contest;

pub struct Inputs {
    pub runs: usize,
    pub data: Option<PathBuf>,
}

/// The contest, or why it was skipped.
pub type Held = Result<Contest, Box<dyn std::error::Error>>;
type Case = fn(&Inputs) -> Held;

pub const CASES: &[(&str, Case)] = &[
    ("robot BFS 2000x2000, dense index", robot::large_dense),
    ("robot BFS 2000x2000, three methods", robot::large_hashed),
    ("robot BFS 100x100, three methods, 200 boards", robot::small_hashed),
];
