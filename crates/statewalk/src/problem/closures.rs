//! Problems made of closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{Batch, SearchProblem, Successors};
use crate::Cost;

/// A problem from its start, a closure that gives successors with their costs, and a goal test.
///
/// ```
/// use statewalk::{Search, SearchProblem, problem, strategies::AStar};
///
/// let walk = problem(
///     0_i32,
///     |&at, out| {
///         out.push("walk", at + 1, 1.0);
///         out.push("ride", at + 4, 2.5);
///     },
///     |&at| at == 9,
/// )
/// .with_heuristic(|&at| f64::from((9 - at).max(0)) / 2.0);
/// let report = Search::new(&walk).run(AStar)?;
/// assert_eq!(report.solution().map(|solution| solution.cost()), Some(6.0));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn problem<A, S, C, N, G>(start: S, successors: N, is_goal: G) -> FnProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S, &mut Batch<A, S, C>),
    G: Fn(&S) -> bool,
{
    FnProblem { start, successors, is_goal, types: PhantomData }
}

/// Like [`problem`], for closures that only call [`step`](Batch::step) and so name no cost type.
/// The [crate's front page](crate) has an example.
pub fn unit_problem<A, S, N, G>(start: S, successors: N, is_goal: G) -> FnProblem<A, S, u32, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    N: Fn(&S, &mut Batch<A, S, u32>),
    G: Fn(&S) -> bool,
{
    problem(start, successors, is_goal)
}

/// Like [`problem`] with no goal, for questions such as [`distances`](crate::Search::distances).
///
/// ```
/// let line = statewalk::space(0, |&n, out| out.push_if(n < 9, "on", n + 1, 0.5));
/// assert_eq!(statewalk::Search::new(&line).distances()?.cost(&9), Some(4.5));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn space<A, S, C, N>(start: S, successors: N) -> FnProblem<A, S, C, N>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S, &mut Batch<A, S, C>),
{
    problem(start, successors, |_| false)
}

/// Like [`unit_problem`] with no goal. [`SearchProblem::with_index`] has an example.
pub fn unit_space<A, S, N>(start: S, successors: N) -> FnProblem<A, S, u32, N>
where
    A: Clone,
    S: Clone + Eq + Hash,
    N: Fn(&S, &mut Batch<A, S, u32>),
{
    space(start, successors)
}

/// The problem that [`problem`], [`unit_problem`], [`space`] and [`unit_space`] make.
#[derive(Clone)]
pub struct FnProblem<A, S, C, N, G = fn(&S) -> bool> {
    start: S,
    successors: N,
    is_goal: G,
    types: PhantomData<fn() -> (A, C)>,
}

impl<A, S, C, N, G> FnProblem<A, S, C, N, G> {
    /// The same start and successors with this goal test.
    pub fn with_goal<T: Fn(&S) -> bool>(self, is_goal: T) -> FnProblem<A, S, C, N, T> {
        FnProblem { start: self.start, successors: self.successors, is_goal, types: PhantomData }
    }
}

impl<A, S: fmt::Debug, C, N, G> fmt::Debug for FnProblem<A, S, C, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnProblem").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<A, S, C, N, G> SearchProblem for FnProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&S, &mut Batch<A, S, C>),
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = A;
    type Cost = C;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<A, S, C>) {
        out.fill_as_batch(|batch| (self.successors)(state, batch));
    }
}
