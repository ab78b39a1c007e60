//! Problems made of closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use smallvec::SmallVec;

use super::{SearchProblem, Successors};
use crate::Cost;
use crate::error::Cause;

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

/// The problem that [`problem`] and [`unit_problem`] make.
#[derive(Clone)]
pub struct FnProblem<A, S, C, N, G> {
    start: S,
    successors: N,
    is_goal: G,
    types: PhantomData<fn() -> (A, C)>,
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

    #[inline]
    fn successors(&self, state: &S, out: &mut impl Successors<A, S, C>) {
        let mut batch = Batch { steps: SmallVec::new(), failure: None };
        (self.successors)(state, &mut batch);
        for (action, next, cost) in batch.steps.drain(..) {
            out.push(action, next, cost);
        }
        if let Some(cause) = batch.failure {
            out.fail(cause);
        }
    }
}

/// Collects the successors that a closure gives. It has the methods of [`Successors`], with no
/// need to import that trait.
#[derive(Debug)]
pub struct Batch<A, S, C> {
    steps: SmallVec<[(A, S, C); 8]>,
    failure: Option<Cause>,
}

impl<A, S, C: Cost> Batch<A, S, C> {
    /// `action` leads to `next` for `cost`, which must be zero or more.
    #[inline]
    pub fn push(&mut self, action: A, next: S, cost: C) {
        self.steps.push((action, next, cost));
    }

    /// `action` leads to `next` for a cost of one.
    #[inline]
    pub fn step(&mut self, action: A, next: S) {
        self.push(action, next, C::ONE);
    }

    /// A [`push`](Self::push) if `possible`.
    #[inline]
    pub fn push_if(&mut self, possible: bool, action: A, next: S, cost: C) {
        Successors::push_if(self, possible, action, next, cost);
    }

    /// A [`step`](Self::step) if `possible`.
    #[inline]
    pub fn step_if(&mut self, possible: bool, action: A, next: S) {
        Successors::step_if(self, possible, action, next);
    }

    /// The successors cannot be given. The search ends with
    /// [`Error::Successors`](crate::Error::Successors).
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure.get_or_insert_with(|| error.into());
    }
}

impl<A, S, C: Cost> Successors<A, S, C> for Batch<A, S, C> {
    #[inline]
    fn push(&mut self, action: A, next: S, cost: C) {
        Batch::push(self, action, next, cost);
    }

    fn fail(&mut self, error: impl Into<Cause>) {
        Batch::fail(self, error);
    }
}
