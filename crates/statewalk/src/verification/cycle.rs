//! A reachable cycle, with the path to it.
//!
//! Depth-first search alone could run past a near cycle for ever. So breadth-first search writes out
//! the graph, and each time that has grown fourfold, depth-first search looks for a cycle in it.

use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::Meter;
use crate::storage::Id;
use crate::{Error, Halt, RunResult, Search, SearchProblem, Solution, SolutionOf, Stop, cost};

/// The number of expansions before the first look.
const FIRST_LOOK: usize = 64;

impl<P: SearchProblem> Search<'_, P> {
    /// A path from a start that ends at a state which it has visited before;
    /// [`cycle_start`](Solution::cycle_start) says where. `None` proves that no cycle can be reached. It
    /// goes on past goals and dead ends, and the space may have no end.
    ///
    /// It also shows the cycle behind an error. With [rewards](crate::maximise) it looks only for a cycle
    /// that gains, as in [`Error::RewardCycle`]. Otherwise, of the cycles that it
    /// has seen, it prefers one on a path to a goal, since those make [`count_paths`](Self::count_paths) fail.
    ///
    /// ```
    /// let needs = statewalk::from_unit_successors("app", |&package| match package {
    ///     "app" => vec!["log", "web"],
    ///     "web" => vec!["log", "tls"],
    ///     "tls" => vec!["web"],
    ///     _ => vec![],
    /// });
    /// let path = statewalk::Search::new(&needs).find_cycle()?.expect("web needs itself");
    /// assert_eq!(Vec::from_iter(path.states(&needs)), ["app", "web", "tls", "web"]);
    /// assert_eq!(path.cycle_start(), Some(1));
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached or the problem misbehaves.
    pub fn find_cycle(self) -> RunResult<P> {
        let ((problem, mut tracker), mut cycle) = (self.into_tracker(), Vec::new());
        let mut look = |graph: &ExplicitGraph<P>, meter: &mut Meter| {
            if cycle.is_empty() {
                let held = meter.memory.held();
                cycle = cycle_in(problem, graph, meter)?;
                meter.release_to(held);
            }
            Ok(!cycle.is_empty())
        };
        let (graph, ended) =
            ExplicitGraph::build_until(problem, &mut tracker, FIRST_LOOK, &mut look);
        let may_look =
            matches!(ended, Ok(()) | Err(Halt::Stopped(Stop::NodeLimit(_) | Stop::DepthLimit(_))));
        if !may_look || !look(&graph, &mut tracker.meter)? {
            return ended.map(|()| None);
        }
        let path = lasso(&graph, cycle)?;
        match tracker.meter.limits.depth {
            Some(limit) if path.len() > limit => Err(Stop::DepthLimit(limit).into()),
            _ => Ok(Some(path)),
        }
    }
}

/// The states of a cycle in order, or none.
fn cycle_in<P: SearchProblem>(
    problem: &P,
    graph: &ExplicitGraph<P>,
    meter: &mut Meter,
) -> Result<Vec<Id>, Halt> {
    if graph.edges.all.iter().all(|edge| edge.from < edge.to) {
        return Ok(Vec::new());
    }
    let forward = Adjacency::forward(graph, meter)?;
    let any = forward.find_cycle(&|_| true, meter)?;
    if any.is_empty() {
        return Ok(any);
    }
    if const { cost::maximises::<P::Cost>() } {
        return forward.find_gaining_cycle(meter);
    }
    let leads_to_goal = Adjacency::reverse(problem, graph, meter)?.reached(meter)?;
    let is_on_the_way =
        |id: Id| leads_to_goal[id as usize] && !problem.is_goal(&graph.states()[id as usize]);
    let preferred = forward.find_cycle(&is_on_the_way, meter)?;
    Ok(if preferred.is_empty() { any } else { preferred })
}

/// The shortest path to the `cycle`, and once round it by the cheapest steps.
fn lasso<P: SearchProblem>(
    graph: &ExplicitGraph<P>,
    mut cycle: Vec<Id>,
) -> Result<SolutionOf<P>, Error> {
    let nearest = (0..cycle.len()).min_by_key(|&place| cycle[place]).unwrap_or(0);
    cycle.rotate_left(nearest);
    cycle.push(cycle[0]);
    let mut edges = Vec::from_iter(graph.path_back(cycle[0]));
    edges.reverse();
    edges.extend(cycle.windows(2).filter_map(|ends| {
        let parallel = graph.edges_from(ends[0]).iter().filter(|edge| edge.to == ends[1]);
        parallel.reduce(|best, edge| if edge.cost < best.cost { edge } else { best })
    }));
    let state = |id: Id| graph.states()[id as usize].clone();
    let steps = edges.iter().map(|edge| (edge.action.clone(), state(edge.to), edge.cost));
    Solution::from_steps(state(edges[0].from), steps)
}
