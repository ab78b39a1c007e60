//! Every reachable state.

mod two_bit;
mod unbounded;

use petgraph::graph::DiGraph;

pub(crate) use two_bit::TwoBits;
pub(crate) use unbounded::Unbounded;

use crate::engine::Atlas;
use crate::engine::breadth_first::breadth_first;
use crate::search::stop_of;
use crate::{Error, Limits, Search, SearchProblem, Stats, Stop};

/// The states of problem `P` with every step between them. The nodes are in breadth-first order.
pub type SpaceGraph<P> = DiGraph<
    <P as SearchProblem>::State,
    (<P as SearchProblem>::Action, <P as SearchProblem>::Cost),
>;

/// How many states are reachable, by their fewest steps from a start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exploration {
    /// The number of states at depth 0, 1, 2 and so on. After a stop, only whole layers are here.
    pub per_depth: Vec<u64>,
    /// Why the exploration is incomplete, if it is.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
}

impl Exploration {
    /// The sum of the layers.
    pub fn states(&self) -> u64 {
        self.per_depth.iter().sum()
    }
}

impl<P: SearchProblem> Search<'_, P> {
    /// Visits every reachable state: past goals and dead ends, symmetric or not, and also if the
    /// problem is known to be unsolvable. With an [index](SearchProblem::index) that can be
    /// inverted, it takes two bits a number.
    ///
    /// ```
    /// let clock = statewalk::unit_problem(
    ///     0,
    ///     |&hour, out| [1, 11].into_iter().for_each(|by| out.step(by, (hour + by) % 12)),
    ///     |_| false,
    /// );
    /// assert_eq!(statewalk::Search::new(&clock).explore()?.per_depth, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn explore(self) -> Result<Exploration, Error> {
        let (team, mut per_depth) = (self.team(), Vec::new());
        let (problem, mut watch) = self.into_watch();
        let ended = match (two_bit::suits(problem, &watch.meter.limits), team) {
            (true, None) => {
                two_bit::explore(problem, &mut watch, &mut per_depth, &two_bit::sweep_alone)
            }
            (true, Some(team)) => {
                two_bit::explore(problem, &mut watch, &mut per_depth, &|problem, table, watch| {
                    team.sweep(problem, table, watch)
                })
            }
            (false, Some(team)) => team.explore(problem, &mut watch, &mut per_depth),
            (false, None) => {
                let space = Unbounded(problem);
                let mut search = breadth_first(&space, &watch.meter.limits);
                let ended = search.find_goal(&mut watch).map(drop);
                per_depth = search.layers();
                ended
            }
        };
        Ok(Exploration { per_depth, stop: stop_of(ended)?, stats: watch.meter.stats() })
    }

    /// Like [`explore`](Self::explore), and keeps what it visits as a `petgraph` graph.
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn explore_graph(self) -> Result<(Exploration, SpaceGraph<P>), Error> {
        let (problem, mut watch) = self.into_watch();
        // The graph is a second copy, and for small states a larger one.
        let limits = watch.meter.limits.clone();
        watch.meter.set_limits(Limits {
            memory: limits.memory.map(|limit| limit / 5 * 2),
            ..limits.clone()
        });
        let mut atlas = Atlas::new(problem);
        let stop = stop_of(atlas.chart(&mut watch))?.map(|stop| limits.restate(stop));
        let exploration =
            Exploration { per_depth: atlas.layers(), stop, stats: watch.meter.stats() };
        let (states, edges) = atlas.into_parts();
        let mut graph = DiGraph::with_capacity(states.len(), edges.len());
        for state in states {
            graph.add_node(state);
        }
        for edge in edges {
            graph.add_edge(edge.from.into(), edge.to.into(), (edge.action, edge.cost));
        }
        Ok((exploration, graph))
    }
}
