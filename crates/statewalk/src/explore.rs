//! Every reachable state.

use petgraph::graph::DiGraph;

use crate::engine::breadth_first::BreadthFirst;
use crate::engine::two_bit;
use crate::explicit_graph::ExplicitGraph;
use crate::limits::{Tracker, stop_of};
use crate::problem::{WholeSpace, indexed};
use crate::search::{Help, forward_help, looking_ahead};
use crate::{Error, Halt, Search, SearchProblem, Stats, Stop};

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
    /// Counts every reachable state: past goals and dead ends, symmetric or not, and also if the
    /// problem is known to be unsolvable. With an [index](SearchProblem::index) that can be
    /// inverted, it takes two bits a number. [`reachable`](Self::reachable) gives the states themselves.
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
        let (parallel, mut per_depth) = (self.parallel(), Vec::new());
        let (problem, mut tracker) = self.into_tracker();
        let ended = if two_bit::suits(problem, &tracker.meter.limits) {
            two_bit::explore(problem, &mut tracker, &mut per_depth, |table, size, tracker| {
                let Some(parallel) =
                    parallel.as_ref().filter(|_| tracker.meter.is_worth_sharing(size))
                else {
                    return table.sweep::<P, false>(
                        problem,
                        |_| (),
                        |state, generated| {
                            tracker.meter.generated += generated;
                            state.map_or(Ok(()), |state| tracker.expand(state))
                        },
                    );
                };
                parallel.sweep(table, problem, tracker)
            })
        } else {
            let help = forward_help(parallel.as_deref(), problem);
            count_layers(&WholeSpace::new(problem), help, &mut per_depth, &mut tracker)
        };
        Ok(Exploration { per_depth, stop: stop_of(ended)?, stats: tracker.meter.stats() })
    }

    /// Like [`explore`](Self::explore), where the states that have one
    /// [`canonical`](SearchProblem::canonical) form count as one.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_unit_successors};
    ///
    /// let dice = from_unit_successors((0, 0), |&(a, b)| [((a + 1) % 6, b), (a, (b + 1) % 6)])
    ///     .with_symmetry(|&(a, b)| (a.min(b), a.max(b)));
    /// assert_eq!(Search::new(&dice).explore()?.states(), 36);
    /// assert_eq!(Search::new(&dice).explore_classes()?.states(), 21);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn explore_classes(self) -> Result<Exploration, Error> {
        let (parallel, (problem, mut tracker), mut per_depth) =
            (self.parallel(), self.into_tracker(), Vec::new());
        let help = forward_help(parallel.as_deref(), problem);
        let ended =
            count_layers(&WholeSpace::of_classes(problem), help, &mut per_depth, &mut tracker);
        Ok(Exploration { per_depth, stop: stop_of(ended)?, stats: tracker.meter.stats() })
    }

    /// Like [`explore`](Self::explore), and keeps what it visits as a `petgraph` graph.
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn explore_graph(self) -> Result<(Exploration, SpaceGraph<P>), Error> {
        let (problem, mut tracker) = self.into_tracker();
        // The graph is a second copy, and for small states a larger one.
        tracker.meter.memory.limit = tracker.meter.limits.memory.map(|limit| limit / 5 * 2);
        let (explicit, ended) = ExplicitGraph::build(problem, &mut tracker);
        let stop = stop_of(ended)?;
        let exploration =
            Exploration { per_depth: explicit.layers, stop, stats: tracker.meter.stats() };
        let (states, edges) = ({ explicit.nodes }.states.take(), { explicit.edges }.all);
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

fn count_layers<P: SearchProblem>(
    whole: &WholeSpace<'_, P>,
    help: Option<impl Help<P::Action, P::State, P::Cost>>,
    per_depth: &mut Vec<u64>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<(), Halt> {
    let space = indexed(whole);
    let mut search = BreadthFirst::exploring(space.index.as_ref(), &tracker.meter.limits);
    let ended = looking_ahead(help, tracker, |ahead, tracker| {
        search.run_with(&space, &mut (), usize::MAX, ahead, tracker)
    });
    *per_depth = search.layers();
    ended.map(drop)
}
