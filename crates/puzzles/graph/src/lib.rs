//! Any [`petgraph`] graph as a search problem.
//!
//! ```
//! use petgraph::Graph;
//! use statewalk::{Search, strategies::Dijkstra};
//! use statewalk_graph::GraphProblem;
//!
//! let roads: Graph<(), f64> = Graph::from_edges([(0, 1, 1.5), (1, 2, 1.0), (0, 2, 3.0)]);
//! let trip = GraphProblem::new(&roads, 0.into(), [2.into()], |road| *road.weight());
//! let report = Search::new(&trip).run(Dijkstra)?;
//! assert_eq!(report.solution().map(|solution| solution.cost()), Some(2.5));
//! # Ok::<(), statewalk::Error>(())
//! ```

#[cfg(feature = "plugin")]
mod plugin;
mod problem;

pub use petgraph;
#[cfg(feature = "plugin")]
pub use plugin::NamedGraph;
pub use problem::GraphProblem;
