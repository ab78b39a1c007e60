//! Problems whose closure returns the successors, as those written for `pathfinding` do.

use std::fmt;
use std::hash::Hash;

use super::{SearchProblem, Successors};
use crate::Cost;

/// A problem from its start and a closure that returns `(next, cost)` pairs. Its actions are `()`,
/// and it has no goal until [`with_goal`](IterProblem::with_goal) gives one.
///
/// ```
/// use statewalk::{Search, from_successors, strategies::Dijkstra};
///
/// let fares = from_successors(0, |&stop| [(stop + 1, 2), (stop + 3, 5)]).with_goal(|&stop| stop == 7);
/// assert_eq!(Search::new(&fares).run(Dijkstra)?.solution().map(|trip| trip.cost()), Some(12));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn from_successors<S, C, N, I>(start: S, successors: N) -> IterProblem<S, N>
where
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    IterProblem { start, successors, is_goal: |_| false, has_only_unit_steps: false }
}

/// Like [`from_successors`], for a closure that returns bare states. Each step costs one.
///
/// ```
/// use statewalk::{Search, from_unit_successors, strategies::Bfs};
///
/// let doubling = from_unit_successors(1, |&n| [n * 2, n + 1]).with_goal(|&n| n == 100);
/// assert_eq!(Search::new(&doubling).run(Bfs)?.solution().map(|path| path.len()), Some(8));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn from_unit_successors<S, N, I>(
    start: S,
    successors: N,
) -> IterProblem<S, impl Fn(&S) -> std::iter::Zip<I::IntoIter, std::iter::Repeat<u32>>>
where
    S: Clone + Eq + Hash,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    let steps = move |state: &S| successors(state).into_iter().zip(std::iter::repeat(1));
    IterProblem { has_only_unit_steps: true, ..from_successors(start, steps) }
}

/// The problem that [`from_successors`] and [`from_unit_successors`] make.
#[derive(Clone)]
pub struct IterProblem<S, N, G = fn(&S) -> bool> {
    start: S,
    successors: N,
    is_goal: G,
    has_only_unit_steps: bool,
}

impl<S, N, G> IterProblem<S, N, G> {
    /// The same start and successors with this goal test.
    pub fn with_goal<T: Fn(&S) -> bool>(self, is_goal: T) -> IterProblem<S, N, T> {
        let Self { start, successors, has_only_unit_steps, .. } = self;
        IterProblem { start, successors, is_goal, has_only_unit_steps }
    }
}

impl<S: fmt::Debug, N, G> fmt::Debug for IterProblem<S, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IterProblem").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<S, C, N, I, G> SearchProblem for IterProblem<S, N, G>
where
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = ();
    type Cost = C;

    fn has_only_unit_steps(&self) -> bool {
        self.has_only_unit_steps
    }

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<(), S, C>) {
        for (next, cost) in (self.successors)(state) {
            out.push((), next, cost);
        }
    }
}
