//! The closures that `pathfinding` calls. Its searches cannot be interrupted, so after a halt these
//! report every state as a goal without successors, which makes the search return.

use std::cell::{Cell, RefCell};

use pathfinding::prelude::{astar, bfs, dijkstra, idastar};
use smallvec::SmallVec;
use statewalk::{
    Cost, Error, Guarantee, Halt, Monitor, RunResult, SearchProblem, Solution, Stop,
    for_each_successor,
};

use crate::Baseline;
use crate::node::{Depth, Node, alive};
use crate::sum::{Sum, take_overflow};

#[inline(never)]
pub fn search<P: SearchProblem, D: Depth>(
    baseline: Baseline,
    problem: &P,
    depth_limit: usize,
    monitor: &mut Monitor<'_, P>,
) -> RunResult<P> {
    monitor.add_generated(1);
    let bridge = Bridge {
        baseline,
        problem,
        depth_limit,
        alive_before: alive(),
        monitor: RefCell::new(monitor),
        claimed: Cell::new(0),
        halted: Cell::new(false),
        halt: Cell::new(None),
        cut_short: Cell::new(false),
    };
    let path = bridge.run::<D>();
    bridge.monitor.borrow_mut().release_bytes(bridge.claimed.get());
    if let Some(halt) = take_overflow().map(Halt::from).or(bridge.halt.take()) {
        return Err(halt);
    }
    let too_deep = Stop::DepthLimit(depth_limit).into();
    let Some(path) = path else {
        return if bridge.cut_short.get() { Err(too_deep) } else { Ok(None) };
    };
    let states = path.iter().map(|node| node.state.clone());
    let solution = Solution::from_states(problem, states).map_err(|error| match error {
        // These states came from the problem itself.
        Error::InvalidSolution(flaw) => Error::ProblemChanged(format!("on the path found, {flaw}")),
        other => other,
    })?;
    Ok(Some(match baseline {
        _ if solution.len() > depth_limit => return Err(too_deep),
        Baseline::Bfs => solution.with_guarantee(Guarantee::FewestSteps),
        _ if bridge.cut_short.get() => solution,
        Baseline::Dijkstra => solution.with_guarantee(Guarantee::Cheapest),
        _ => solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest),
    }))
}

struct Bridge<'b, 'o, P: SearchProblem> {
    baseline: Baseline,
    problem: &'b P,
    depth_limit: usize,
    alive_before: usize,
    monitor: RefCell<&'b mut Monitor<'o, P>>,
    claimed: Cell<usize>,
    halted: Cell<bool>,
    halt: Cell<Option<Halt>>,
    /// Whether some node was left unexpanded, at the depth limit or after a halt.
    cut_short: Cell<bool>,
}

impl<P: SearchProblem> Bridge<'_, '_, P> {
    #[inline(never)]
    fn run<D: Depth>(&self) -> Option<Vec<Node<P::State, D>>> {
        let start = Node::new(self.problem.start(), D::default());
        let is_goal = |node: &Node<_, D>| self.halted.get() || self.problem.is_goal(&node.state);
        let weighted = |node: &Node<_, D>| self.successors(node, |next, cost| (next, Sum(cost)));
        let estimate = |node: &Node<_, D>| Sum(self.estimate(&node.state));
        let found = match self.baseline {
            Baseline::Bfs => {
                return bfs(&start, |node| self.successors(node, |next, _| next), is_goal);
            }
            Baseline::Dijkstra => dijkstra(&start, weighted, is_goal),
            Baseline::AStar => astar(&start, weighted, estimate, is_goal),
            Baseline::IdaStar => idastar(&start, weighted, estimate, is_goal),
        };
        found.map(|(path, _)| path)
    }

    #[cold]
    fn stop(&self, halt: Halt) {
        if !self.halted.replace(true) {
            self.halt.set(Some(halt));
        }
    }

    #[inline]
    fn estimate(&self, state: &P::State) -> P::Cost {
        let estimate = self.problem.heuristic(state);
        if estimate >= Cost::ZERO {
            // An infinite h cannot be added to g, so it is replaced by zero, which is admissible
            // too.
            return estimate.checked_add(Cost::ZERO).unwrap_or(Cost::ZERO);
        }
        self.stop(Error::InvalidEstimate(format!("{estimate:?}")).into());
        Cost::ZERO
    }

    #[inline]
    fn successors<D: Depth, T>(
        &self,
        node: &Node<P::State, D>,
        item: impl Fn(Node<P::State, D>, P::Cost) -> T,
    ) -> SmallVec<[T; 8]> {
        let mut items = SmallVec::new();
        if self.halted.get() || node.depth.steps() >= self.depth_limit {
            self.cut_short.set(true);
            return items;
        }
        let monitor = &mut **self.monitor.borrow_mut();
        let listed = monitor.expand(&node.state).map_err(Halt::from).and_then(|()| {
            for_each_successor(self.problem, &node.state, |_, next, cost| {
                if !self.problem.is_dead_end(&next) {
                    items.push(item(Node::new(next, node.depth.deeper()), cost));
                }
            })?;
            monitor.add_generated(items.len());
            Ok(self.claim_memory(node, monitor)?)
        });
        listed.unwrap_or_else(|halt| self.stop(halt));
        items
    }

    /// Claims the memory that `pathfinding` will hold once it has stored all the nodes now alive.
    #[inline]
    fn claim_memory<D>(
        &self,
        node: &Node<P::State, D>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Stop> {
        let nodes = alive() - self.alive_before;
        monitor.note_stored(nodes);
        // Its index map doubles when it is seven eighths full. A bucket holds a control byte and an
        // index. An entry holds a hash, the node, its parent and its g. An entry of the open list
        // holds f, g and an index.
        let buckets = (nodes + nodes / 7 + 1).next_power_of_two();
        let entry = size_of::<(u64, Node<P::State, D>, usize, P::Cost)>();
        let beside_map = match self.baseline {
            Baseline::Bfs => 0,
            Baseline::Dijkstra | Baseline::AStar => size_of::<(P::Cost, P::Cost, usize)>(),
            // At worst each node is on the path. It then has a frame, whose list of successors has
            // room for at least four.
            Baseline::IdaStar => {
                size_of::<(std::vec::IntoIter<()>, P::Cost, Option<P::Cost>)>()
                    + 4 * size_of::<(Node<P::State, D>, P::Cost, P::Cost)>()
            }
        };
        let bytes = (buckets.saturating_mul(9))
            .saturating_add((buckets / 8 * 7).saturating_mul(entry))
            .saturating_add(
                nodes.saturating_mul(beside_map + self.problem.heap_bytes(&node.state)),
            );
        if bytes > self.claimed.get() {
            monitor.claim_bytes(bytes - self.claimed.get())?;
            self.claimed.set(bytes);
        }
        Ok(())
    }
}
