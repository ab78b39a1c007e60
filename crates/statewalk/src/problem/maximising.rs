//! Problems of closures that ask for the greatest reward.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{Batch, IntoStep, SearchProblem, Successors};
use crate::{Cost, Reward};

/// Like [`problem`](crate::problem()), for the greatest total reward. The closure gives each step's
/// reward where `problem` takes a cost, and `may_stop` says where a solution may end. A solution
/// may pass such a state and go on, so `|_| true` allows stopping anywhere.
///
/// [`solve`](crate::Search::solve) and [some strategies](crate::strategies) maximise; the others
/// refuse. They search every state unless [`with_bound`](SearchProblem::with_bound) lets them prune.
///
/// ```
/// use statewalk::{Guarantee, Search, maximise};
///
/// // Cut a rod of 8 into pieces, each of which sells for the price of its length.
/// let prices = [(1, 1), (2, 5), (3, 8), (6, 17)];
/// let rod = maximise(
///     8,
///     |&left, out| {
///         for (length, price) in prices.into_iter().filter(|piece| piece.0 <= left) {
///             out.push(length, left - length, price);
///         }
///     },
///     |_| true,
/// );
/// let best = Search::new(&rod).solve()?.into_solution().expect("it may stop anywhere");
/// assert_eq!((best.reward(), best.len(), best.guarantee()), (22, 2, Guarantee::Greatest));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub fn maximise<A, S, R, N, G>(start: S, successors: N, may_stop: G) -> RewardProblem<A, S, R, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    R: Cost,
    Reward<R>: Cost,
    N: Fn(&S, &mut RewardBatch<'_, A, S, R>),
    G: Fn(&S) -> bool,
{
    RewardProblem { start, successors, may_stop, types: PhantomData }
}

/// Collects the successors that the closure of [`maximise`] gives. Unlike [`Batch`] it has no `step`,
/// which could mean a reward of either one or zero: `push` the one that you mean.
#[derive(Debug)]
pub struct RewardBatch<'b, A, S, R>(&'b mut Batch<A, S, Reward<R>>);

impl<A, S, R: Cost> RewardBatch<'_, A, S, R> {
    /// `action` leads to `next` and gains `reward`, which may be zero or negative.
    #[inline(always)]
    pub fn push(&mut self, action: A, next: S, reward: R) {
        self.push_if(true, action, next, reward);
    }

    /// A [`push`](Self::push) if `possible`.
    #[inline]
    pub fn push_if(&mut self, possible: bool, action: A, next: S, reward: R) {
        self.0.has_other_costs = true;
        self.0.add(possible, Some(action), next, Reward(reward));
    }

    /// As [`Batch::extend`].
    #[inline]
    pub fn extend(&mut self, steps: impl IntoIterator<Item: IntoStep<A, S, R>>) {
        for (action, next, reward) in steps.into_iter().map(IntoStep::into_step) {
            self.push(action, next, reward);
        }
    }

    /// As [`Batch::fail`].
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.0.note_failure(error.into());
    }
}

/// The problem that [`maximise`] makes.
#[derive(Clone)]
pub struct RewardProblem<A, S, R, N, G> {
    start: S,
    successors: N,
    may_stop: G,
    types: PhantomData<fn() -> (A, R)>,
}

impl<A, S: fmt::Debug, R, N, G> fmt::Debug for RewardProblem<A, S, R, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RewardProblem").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<A, S, R, N, G> SearchProblem for RewardProblem<A, S, R, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    R: Cost,
    Reward<R>: Cost,
    N: Fn(&S, &mut RewardBatch<'_, A, S, R>),
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = A;
    type Cost = Reward<R>;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.may_stop)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<A, S, Reward<R>>) {
        out.fill_as_batch(|batch| (self.successors)(state, &mut RewardBatch(batch)));
    }
}
