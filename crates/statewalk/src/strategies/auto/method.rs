//! What `solve` and `find_any` can run.

use crate::Choice;

/// A strategy, with the reason for it where there can be several.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// It gives up at a step that does not cost 1.
    UnitBfs,
    Dijkstra(&'static str),
    Bidirectional,
    AStar(&'static str),
    IdaStar(&'static str),
    /// It gives up at a cycle.
    Memoised,
    /// With no table.
    BranchAndBound(&'static str),
    /// IDA*, or for rewards branch and bound, with as large a table as fits.
    LowMemory,
    /// A beam of this width. For rewards it widens by itself.
    Beam(usize),
    /// These three end at any goal.
    Dfs,
    Bfs,
    WeightedAStar,
}

impl Method {
    #[inline]
    pub fn choice(self, maximises: bool) -> Choice {
        const FIRST: &str = "it ended first";
        let (strategy, reason) = match self {
            Self::UnitBfs => ("bfs", "there is no heuristic and every step seen costs 1"),
            Self::Dijkstra(reason) => ("dijkstra", reason),
            Self::Bidirectional => {
                ("bidirectional", "there is no heuristic and the states multiply with each step")
            }
            Self::AStar(reason) => ("astar", reason),
            Self::IdaStar(reason) => ("idastar", reason),
            Self::Memoised => ("dynamic-programming", "nothing prunes and no cycle was met"),
            Self::BranchAndBound(reason) => ("branch-and-bound", reason),
            Self::LowMemory => {
                let strategy = if maximises { "branch-and-bound" } else { "idastar" };
                (strategy, "the states did not fit in memory")
            }
            Self::Beam(_) => (if maximises { "cabs" } else { "beam" }, FIRST),
            Self::Dfs => ("dfs", "a goal may lie deep"),
            Self::Bfs => ("bfs", "a goal may be near"),
            Self::WeightedAStar => ("weighted-astar", "there is a heuristic"),
        };
        Choice { strategy, reason }
    }
}
