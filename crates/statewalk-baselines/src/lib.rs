//! The [`pathfinding`] crate's algorithms as statewalk strategies, so that you can compare the two
//! libraries on your own problem.
//!
//! ```
//! use statewalk::{Comparison, strategies::Bfs, unit_problem};
//! use statewalk_baselines::Baseline;
//!
//! let line = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
//! let table = Comparison::new(&line).with(Bfs).with(Baseline::Bfs).run();
//! assert!(table.disagreements().is_empty());
//! ```
//!
//! They obey every limit. Their memory use is calculated from the number of states alive and the
//! layout of `pathfinding`'s tables. They ignore a problem's index, walker and canonical key.
//!
//! They cannot pause, so resuming one starts it again from the beginning. After a stop at a time or
//! node limit, the next turn needs a larger limit. Otherwise it could get no further, and it fails
//! with [`Error::Needs`].

mod bridge;
mod node;
mod sum;
mod turns;

use statewalk::{Error, Limits, Run, SearchProblem, Strategy};

use turns::Turns;

/// One of `pathfinding`'s algorithms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Baseline {
    /// `pathfinding-bfs`
    Bfs,
    /// `pathfinding-dijkstra`
    Dijkstra,
    /// `pathfinding-astar`
    AStar,
    /// `pathfinding-idastar`
    IdaStar,
}

impl Baseline {
    /// Every baseline.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Bfs, Self::Dijkstra, Self::AStar, Self::IdaStar].into_iter()
    }
}

impl std::fmt::Display for Baseline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Bfs => "pathfinding-bfs",
            Self::Dijkstra => "pathfinding-dijkstra",
            Self::AStar => "pathfinding-astar",
            Self::IdaStar => "pathfinding-idastar",
        })
    }
}

impl<P: SearchProblem> Strategy<P> for Baseline {
    fn name(&self) -> String {
        self.to_string()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        if statewalk::start_states(problem).len() > 1 {
            return Err(Error::Needs("a single start state".to_owned()));
        }
        let (baseline, depth_limit, mut turns) = (*self, limits.depth, Turns::default());
        Ok(Run::new(move |monitor| {
            turns.admit(baseline, monitor.limits())?;
            // Without a depth limit, states carry no depth and stay as small as the user made them.
            match depth_limit {
                Some(limit) => bridge::search::<P, u32>(baseline, problem, limit, monitor),
                None => bridge::search::<P, ()>(baseline, problem, usize::MAX, monitor),
            }
            .inspect_err(|halt| turns.record(halt))
        }))
    }
}
