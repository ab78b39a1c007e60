//! All the cheapest solutions at once.
//!
//! | Stage | Does |
//! |---|---|
//! | `search` | closes every state whose f ties with the first solution, and notes each step |
//! | `../arrivals` | walks those steps back from the goals, to the states on cheapest solutions |
//! | `build`, `loops` | make the graph of those states, which `ties` holds |
//! | `count`, `walk` | count and list its paths |

mod build;
mod count;
mod listing;
mod loops;
mod search;
mod ties;
mod walk;

use std::fmt;

use petgraph::visit::EdgeRef;

pub(super) use listing::listing;
use search::tie_search;
use ties::Ties;
use walk::Walk;

use crate::limits::{Meter, Tracker};
use crate::solution::Draft;
use crate::{
    Cost, Count, Counted, Error, Halt, Limits, Search, SearchProblem, Solution, Stats, Stop,
};

impl<P: SearchProblem> Search<'_, P> {
    /// The graph of the solutions that [`cheapest_solutions`](Self::cheapest_solutions) lists. It
    /// takes about as long as finding one, however many there are.
    ///
    /// ```
    /// let blocks = statewalk::unit_problem(
    ///     (0, 0),
    ///     |&(east, north), out| {
    ///         out.step("east", (east + 1, north));
    ///         out.step("north", (east, north + 1));
    ///     },
    ///     |&corner| corner == (2, 1),
    /// );
    /// let graph = statewalk::Search::new(&blocks).cheapest_graph()?;
    /// assert_eq!((graph.cost(), graph.states().count(), graph.edges().count()), (Some(3), 6, 7));
    /// assert_eq!(graph.count().count, 3);
    /// let first = graph.solutions().next().expect("there are three")?;
    /// assert_eq!(first.actions(), ["east", "east", "north"]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count_cheapest`](Self::count_cheapest).
    pub fn cheapest_graph(self) -> Result<CheapestGraphOf<P>, Error> {
        Error::refuse_rewards::<P::Cost>()?;
        let (problem, mut tracker) = self.into_tracker();
        let (mut ties, mut stop) = (Ties::empty(), None);
        if problem.known_unsolvable().is_none() {
            let mut search = tie_search(problem, &tracker.meter.limits);
            let (found, extent) = search.advance(u64::MAX, &mut tracker)?;
            ties = found;
            stop = extent.stop();
        }
        if let Err(late) = loops::drop_unused(&mut ties, &mut tracker.meter) {
            ties = Ties::empty();
            stop = Some(late);
        }
        Ok(CheapestGraph { stop, stats: tracker.meter.stats(), ties, limits: tracker.meter.limits })
    }
}

#[inline(never)]
pub(super) fn count<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let (ties, extent) = tie_search(problem, &tracker.meter.limits).advance(u64::MAX, tracker)?;
    *count = count::count_paths(&ties, &mut tracker.meter)?;
    extent.stop().map_or(Ok(()), |stop| Err(stop.into()))
}

/// The [`CheapestGraph`] of problem `P`.
pub type CheapestGraphOf<P> = CheapestGraph<
    <P as SearchProblem>::Action,
    <P as SearchProblem>::State,
    <P as SearchProblem>::Cost,
>;

/// The states and steps of all the cheapest solutions, made by [`Search::cheapest_graph`]. It is
/// empty if there is no solution, and holds no reference to the problem.
///
/// A solution is loop-free and ends at its first goal. Parallel steps make different solutions,
/// symmetric states are told apart, and float costs [tie](crate::Cost#when-float-costs-tie) if they
/// differ only by rounding.
#[derive(Clone)]
pub struct CheapestGraph<A, S, C> {
    /// Why solutions may be missing, if they may.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
    ties: Ties<A, S, C>,
    limits: Limits,
}

impl<A: Clone, S: Clone, C: Cost> CheapestGraph<A, S, C> {
    /// What a cheapest solution costs, if one was found.
    pub fn cost(&self) -> Option<C> {
        (!self.ties.starts.is_empty()).then(|| self.ties.cheapest.rounded())
    }

    /// Each state that is on a cheapest solution, once.
    pub fn states(&self) -> impl Iterator<Item = &S> + Clone {
        let vertices = self.ties.graph.raw_nodes().iter().rev().map(|node| &node.weight);
        vertices.filter(|vertex| vertex.is_used).map(|vertex| &vertex.state)
    }

    /// Each step of a cheapest solution, once, as `(from, action, to, cost)`. Of a loop among these
    /// states that costs nothing, it has all the steps.
    pub fn edges(&self) -> impl Iterator<Item = (&S, &A, &S, C)> + Clone {
        let graph = &self.ties.graph;
        graph.edge_references().rev().map(|edge| {
            let (from, to) = (&graph[edge.source()].state, &graph[edge.target()].state);
            (from, &edge.weight().action, to, edge.weight().cost.rounded())
        })
    }

    /// The number of solutions, by adding up the paths through each state. Only loops that cost
    /// nothing are walked path by path. It gets the search's limits afresh.
    pub fn count(&self) -> Counted {
        let mut meter = Meter::new(self.limits.clone());
        let counted = count::count_paths(&self.ties, &mut meter);
        let stop = counted.as_ref().err().copied().or(self.stop);
        Counted { count: counted.unwrap_or_default(), stop, stats: meter.stats() }
    }

    /// The solutions, lazily. It gets the search's limits afresh. If the list is incomplete, its
    /// last item is a [`Halt`].
    pub fn solutions(&self) -> impl Iterator<Item = Result<Solution<A, S, C>, Halt>> {
        let (mut walk, mut meter) = (Some(Walk::new(&self.ties)), Meter::new(self.limits.clone()));
        let mut draft = Draft::new();
        std::iter::from_fn(move || {
            let going = walk.as_mut()?;
            let stop = match going.next_solution(&self.ties, &mut meter) {
                Ok(true) => return Some(Ok(going.solution(&self.ties, &mut draft))),
                Ok(false) => self.stop,
                Err(stop) => Some(stop),
            };
            walk = None;
            stop.map(|stop| Err(stop.into()))
        })
    }
}

impl<A: Clone, S: Clone, C: Cost> fmt::Debug for CheapestGraph<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheapestGraph")
            .field("cost", &self.cost())
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}
