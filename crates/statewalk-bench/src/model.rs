//! Hands the same rules to both libraries.

use arrayvec::ArrayVec;
use statewalk::{Search, SearchProblem, SolutionOf, Strategy, Successors, for_each_successor};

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

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        self.0.successors(state, out);
    }
}

pub fn our_plan<P: SearchProblem>(
    problem: &P,
    strategy: impl Strategy<P>,
) -> Option<SolutionOf<P>> {
    match Search::new(problem).run(strategy).expect("the benchmark's problems are sound").outcome {
        statewalk::Outcome::Solved(plan) => Some(plan),
        _ => None,
    }
}

/// The successors in an array on the stack with room for `N`, so the peer allocates nothing.
#[inline(always)]
fn peer_successors<P: SearchProblem, T, const N: usize>(
    problem: &P,
    state: &P::State,
    item: impl Fn(P::State, P::Cost) -> T,
) -> ArrayVec<T, N> {
    let mut items = ArrayVec::new();
    for_each_successor(problem, state, |_, next, cost| items.push(item(next, cost)))
        .expect("the benchmark's problems are sound");
    items
}

/// The fewest steps by the peer's breadth-first search.
pub fn peer_bfs<P: SearchProblem, const N: usize>(problem: &P) -> Option<usize> {
    let successors = |state: &P::State| peer_successors::<P, _, N>(problem, state, |next, _| next);
    let path =
        pathfinding::prelude::bfs(&problem.start(), successors, |state| problem.is_goal(state));
    path.map(|path| path.len() - 1)
}
