//! The successor function of jump point search.
//!
//! On open ground many shortest paths differ only in the order of their steps, and plain A* expands
//! the cells of them all. Jump point search keeps only the paths that take their diagonal steps
//! first. Such a path needs to turn off a straight line only at a jump point, just past the corner
//! of an obstacle. So a node's successors are the next jump points, and the cells in between never
//! enter the open list.
//!
//! That moves the work from the open list into scanning the map, which three layers keep cheap.
//! `lines` makes a straight jump 64 cells at a time. `scanner` combines straight jumps into the
//! successors of a node. `cache` keeps those successors for later queries, and prunes dead-end
//! regions.

mod cache;
mod lines;
mod scanner;

pub(crate) use cache::JumpPointCache;
pub(crate) use scanner::Node;
