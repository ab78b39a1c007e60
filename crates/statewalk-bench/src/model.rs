//! Gives the same rules to statewalk and to `pathfinding`, which the benchmark calls the peer.

use arrayvec::ArrayVec;
use pathfinding::num_traits::Zero;
use statewalk::{Cost, Search, SearchProblem, SolutionOf, Strategy, Successors};

/// A problem stripped to its three required methods.
pub struct ThreeMethods<'p, P>(pub &'p P);

impl<P: SearchProblem> SearchProblem for ThreeMethods<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        self.0.successors(state, out);
    }
}

pub fn our_solution<P: SearchProblem>(
    problem: &P,
    strategy: impl Strategy<P>,
) -> Option<SolutionOf<P>> {
    match Search::new(problem).run(strategy).expect("the benchmark's problems are sound").outcome {
        statewalk::Outcome::Solved(solution) => Some(solution),
        _ => None,
    }
}

/// Successors in an array on the stack with room for `N`, so the peer allocates nothing.
struct Stacked<T, F, const N: usize> {
    items: ArrayVec<T, N>,
    item: F,
}

impl<A, S, C: Cost, T, F: Fn(S, C) -> T, const N: usize> Successors<A, S, C> for Stacked<T, F, N> {
    #[inline(always)]
    fn push(&mut self, _: A, next: S, cost: C) {
        self.items.push((self.item)(next, cost));
    }

    /// Branch-free, so that the peer gains from `push_if` as statewalk does.
    #[inline(always)]
    fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        self.push(action, next, cost);
        self.items.truncate(self.items.len() - usize::from(!possible));
    }

    fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        panic!("the benchmark's problems are sound: {}", error.into());
    }
}

#[inline(always)]
pub fn peer_successors<P: SearchProblem, T, const N: usize>(
    problem: &P,
    state: &P::State,
    item: impl Fn(P::State, P::Cost) -> T,
) -> ArrayVec<T, N> {
    let mut out = Stacked { items: ArrayVec::new(), item };
    problem.successors(state, &mut out);
    out.items
}

/// The fewest steps by the peer's breadth-first search.
pub fn peer_bfs<P: SearchProblem, const N: usize>(problem: &P) -> Option<usize> {
    let successors = |state: &P::State| peer_successors::<P, _, N>(problem, state, |next, _| next);
    let path =
        pathfinding::prelude::bfs(&problem.start(), successors, |state| problem.is_goal(state));
    path.map(|path| path.len() - 1)
}

/// The cheapest cost by the peer's A*. `key` turns a cost into one that the peer can order.
pub fn peer_astar<P: SearchProblem, K: Zero + Ord + Copy, const N: usize>(
    problem: &P,
    key: impl Fn(P::Cost) -> K,
) -> Option<K> {
    let path = pathfinding::prelude::astar(
        &problem.start(),
        |state| peer_successors::<P, _, N>(problem, state, |next, cost| (next, key(cost))),
        |state| key(problem.heuristic(state)),
        |state| problem.is_goal(state),
    );
    path.map(|(_, cost)| cost)
}

/// The cheapest cost by the peer's IDA*.
pub fn peer_idastar<P: SearchProblem<Cost = u32>, const N: usize>(problem: &P) -> Option<u32> {
    let path = pathfinding::prelude::idastar(
        &problem.start(),
        |state| peer_successors::<P, _, N>(problem, state, |next, cost| (next, cost)),
        |state| problem.heuristic(state),
        |state| problem.is_goal(state),
    );
    path.map(|(_, cost)| cost)
}

/// How many states the peer's breadth-first search reaches.
pub fn peer_reach<P: SearchProblem, const N: usize>(problem: &P) -> u64 {
    let successors = |state: &P::State| peer_successors::<P, _, N>(problem, state, |next, _| next);
    pathfinding::prelude::bfs_reach(problem.start(), successors).count() as u64
}
