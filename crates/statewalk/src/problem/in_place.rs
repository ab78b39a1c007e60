//! Problems whose closure changes one state, recurses and undoes the change.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{SearchProblem, Successors};
use crate::{Cost, Reward};

/// A problem written as backtracking is: `steps` changes the state, calls [`next.step`](Next::step),
/// and undoes the change.
///
/// Every strategy and wrapper works on it. Under `count`, `solutions`, `find_any`, backtracking, branch
/// and bound and IDA*, `next.step` recurses, so states are neither cloned nor hashed. Elsewhere it
/// clones the state. The recursion stays shallow, however long a path is.
///
/// `steps` must leave the state as it found it, and no path may return to a state. A search that sees
/// either fault ends with an error, and [`check`](crate::Search::check) looks for both.
///
/// ```
/// use statewalk::{Search, in_place};
///
/// // Eight queens. A state has the column of the queen in each row so far.
/// let queens = in_place(
///     Vec::<usize>::new(),
///     |placed, next| {
///         for column in 0..8 {
///             let mut above = placed.iter().rev().zip(1..);
///             if above.all(|(&other, rows)| other != column && other.abs_diff(column) != rows) {
///                 placed.push(column);
///                 next.step(column, placed);
///                 placed.pop();
///             }
///         }
///     },
///     |placed| placed.len() == 8,
/// );
/// assert_eq!(Search::new(&queens).count()?.count, 92);
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn in_place<A, S, N, G>(start: S, steps: N, is_goal: G) -> InPlaceProblem<A, S, u32, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    N: Fn(&mut S, &mut Next<'_, A, S>),
    G: Fn(&S) -> bool,
{
    minimise_in_place(start, steps, is_goal)
}

/// Like [`in_place`], with costs of any type, which [`next.push`](Next::push) takes. Give a lower bound
/// on the cost that is left through [`with_heuristic`](SearchProblem::with_heuristic).
///
/// ```
/// use statewalk::{Search, minimise_in_place, strategies::BranchAndBound};
///
/// // Each worker takes another task.
/// let hours = [[4.0, 1.5, 3.0], [2.0, 0.5, 5.0], [3.0, 2.0, 2.0]];
/// let rota = minimise_in_place(
///     Vec::<usize>::new(),
///     |tasks, next| {
///         for (task, &time) in hours[tasks.len()].iter().enumerate() {
///             if !tasks.contains(&task) {
///                 tasks.push(task);
///                 next.push(task, tasks, time);
///                 tasks.pop();
///             }
///         }
///     },
///     |tasks| tasks.len() == 3,
/// );
/// assert_eq!(Search::new(&rota).run(BranchAndBound)?.solution().map(|best| best.cost()), Some(5.5));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn minimise_in_place<A, S, C, N, G>(
    start: S,
    steps: N,
    is_goal: G,
) -> InPlaceProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&mut S, &mut Next<'_, A, S, C>),
    G: Fn(&S) -> bool,
{
    InPlaceProblem { start, steps, is_goal, types: PhantomData }
}

/// Like [`in_place`], for the greatest total reward, as in [`maximise`](crate::maximise). Give an upper
/// bound on what is still to be gained through [`with_bound`](SearchProblem::with_bound).
///
/// ```
/// use statewalk::{Search, maximise_in_place};
///
/// // The longest chain of words in which each begins as the last has ended.
/// let words = ["dog", "goat", "toad", "tiger", "rat"];
/// let chains = maximise_in_place(
///     vec!["bird"],
///     |chain, next| {
///         for word in words {
///             if chain[chain.len() - 1].ends_with(&word[..1]) && !chain.contains(&word) {
///                 chain.push(word);
///                 next.push(word, chain, word.len());
///                 chain.pop();
///             }
///         }
///     },
///     |_| true,
/// );
/// assert_eq!(Search::new(&chains).solve()?.solution().map(|best| best.reward()), Some(19));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[expect(clippy::type_complexity, reason = "the closure that adapts `steps` has no name")]
pub fn maximise_in_place<A, S, R, N, G>(
    start: S,
    steps: N,
    may_stop: G,
) -> InPlaceProblem<A, S, Reward<R>, impl Fn(&mut S, &mut Next<'_, A, S, Reward<R>>), G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    R: Cost,
    Reward<R>: Cost,
    N: Fn(&mut S, &mut RewardNext<'_, A, S, R>),
    G: Fn(&S) -> bool,
{
    minimise_in_place(
        start,
        #[inline(always)]
        move |state, next| steps(state, &mut RewardNext(next.0)),
        may_stop,
    )
}

/// What is done with each step. It must leave the state as it found it.
pub(crate) trait Visit<A, S, C> {
    fn visit(&mut self, action: A, state: &mut S, cost: C);
}

impl<A, S, C, F: FnMut(A, &mut S, C)> Visit<A, S, C> for F {
    #[inline]
    fn visit(&mut self, action: A, state: &mut S, cost: C) {
        self(action, state, cost);
    }
}

/// Receives the steps that the closure of [`in_place`] makes.
pub struct Next<'n, A, S, C = u32>(pub(crate) &'n mut dyn Visit<A, S, C>);

impl<A, S, C: Cost> Next<'_, A, S, C> {
    /// `action` has led to `state`, for a cost of one. The state is the same afterwards.
    #[inline(always)]
    pub fn step(&mut self, action: A, state: &mut S) {
        self.0.visit(action, state, C::ONE);
    }

    /// Like [`step`](Self::step), for a `cost` of zero or more.
    #[inline(always)]
    pub fn push(&mut self, action: A, state: &mut S, cost: C) {
        self.0.visit(action, state, cost);
    }
}

/// Receives the steps that the closure of [`maximise_in_place`] makes.
pub struct RewardNext<'n, A, S, R>(&'n mut dyn Visit<A, S, Reward<R>>);

impl<A, S, R> RewardNext<'_, A, S, R> {
    /// `action` has led to `state` and gained `reward`. The state is the same afterwards.
    #[inline(always)]
    pub fn push(&mut self, action: A, state: &mut S, reward: R) {
        self.0.visit(action, state, Reward(reward));
    }
}

impl<A, S, C> fmt::Debug for Next<'_, A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Next").finish_non_exhaustive()
    }
}

impl<A, S, R> fmt::Debug for RewardNext<'_, A, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RewardNext").finish_non_exhaustive()
    }
}

/// The fault of a closure that leaves its state changed.
#[derive(Debug)]
pub(crate) struct NotRestored;

impl fmt::Display for NotRestored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the closure left the state changed; undo each change after `next.step`")
    }
}

impl std::error::Error for NotRestored {}

/// The problem that [`in_place`], [`minimise_in_place`] and [`maximise_in_place`] make.
#[derive(Clone)]
pub struct InPlaceProblem<A, S, C, N, G> {
    start: S,
    steps: N,
    is_goal: G,
    types: PhantomData<fn() -> (A, C)>,
}

impl<A, S: fmt::Debug, C, N, G> fmt::Debug for InPlaceProblem<A, S, C, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InPlaceProblem").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<A, S, C, N, G> SearchProblem for InPlaceProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    N: Fn(&mut S, &mut Next<'_, A, S, C>),
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = A;
    type Cost = C;

    const IS_IN_PLACE: bool = true;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn steps_in_place(&self, state: &mut S, next: &mut Next<'_, A, S, C>) {
        (self.steps)(state, next);
    }

    fn successors(&self, state: &S, out: &mut impl Successors<A, S, C>) {
        let mut changed = state.clone();
        let mut push = |action, next: &mut S, cost| out.push(action, next.clone(), cost);
        (self.steps)(&mut changed, &mut Next(&mut push));
        if changed != *state {
            out.fail(NotRestored);
        }
    }
}
