//! The statistics of a search.

use std::time::Duration;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were searched. A state expanded twice counts twice.
    pub expanded: u64,
    /// The start states, and every successor looked at, duplicates included.
    pub generated: u64,
    /// The most states held at once in a table, or on the path of a strategy that has none.
    pub stored: u64,
    /// The most states that waited at once to be expanded, in breadth-first or best-first search.
    pub frontier: u64,
    /// The most bytes held at once in states, tables and queues.
    pub peak_bytes: u64,
    /// The time spent searching.
    pub elapsed: Duration,
    /// States that were pruned because another [dominates](crate::Dominance) them.
    pub dominated: u64,
    /// How often the calling thread asked a [`PatternDatabase`](crate::PatternDatabase) about a
    /// state outside its table, and got zero. Any at all point to a wrong projection.
    pub outside_table: u64,
    /// How many threads worked on the search at once.
    pub threads: usize,
}
