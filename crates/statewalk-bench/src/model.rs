//! Hands the same rules to both libraries.

use arrayvec::ArrayVec;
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

pub fn our_plan<P: SearchProblem>(
    problem: &P,
    strategy: impl Strategy<P>,
) -> Option<SolutionOf<P>> {
    match Search::new(problem).run(strategy).expect("the benchmark's problems are sound").outcome {
        statewalk::Outcome::Solved(plan) => Some(plan),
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

    /// The peer is spared the branch too.
    #[inline(always)]
    fn step_if(&mut self, possible: bool, action: A, next: S) {
        self.step(action, next);
        self.items.truncate(self.items.len() - usize::from(!possible));
    }

    fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        panic!("the benchmark's problems are sound: {}", error.into());
    }
}

#[inline(always)]
fn peer_successors<P: SearchProblem, T, const N: usize>(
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
