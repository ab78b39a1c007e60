//! Problems whose successors may fail, or keep a cache.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{Batch, SearchProblem, Successors};
use crate::Cost;

/// Like [`problem`](crate::problem()), for successors that change what they capture, or return an
/// error. The error comes back inside [`Error::Successors`](crate::Error::Successors).
///
/// Each call may be a request over a network. So [`solve`](crate::Search::solve) runs only Dijkstra's
/// algorithm or A*, and makes one call for each state that it expands. At a memory limit it stops, since
/// IDA* would repeat calls. Only symmetry and rewards can cause further calls.
///
/// After an error, a [`Paused`](crate::Paused) search can be resumed, and tries that state again. That
/// holds for `Auto`, `Bfs`, `Dijkstra`, `AStar`, `WeightedAStar`, `Greedy` and `Beam`, but not with rewards.
///
/// ```
/// use std::num::ParseIntError;
///
/// use statewalk::{Error, Search, try_problem};
///
/// let (pages, mut requests) = (["1 2", "3", "three", ""], 0);
/// let links = try_problem(
///     0_usize,
///     |&page, out| -> Result<(), ParseIntError> {
///         requests += 1;
///         for link in pages[page].split_whitespace() {
///             // Unlike `step`, `push` settles the type of the costs.
///             out.push((), link.parse()?, 1_u32);
///         }
///         Ok(())
///     },
///     |&page| page == 4,
/// );
/// let Err(Error::Successors(cause)) = Search::new(&links).solve() else { panic!("page 2 is bad") };
/// assert!(cause.is::<ParseIntError>() && requests <= 4);
/// ```
pub fn try_problem<A, S, C, E, N, G>(
    start: S,
    successors: N,
    is_goal: G,
) -> TryProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
    N: FnMut(&S, &mut Batch<A, S, C>) -> Result<(), E>,
    G: Fn(&S) -> bool,
{
    TryProblem { start, successors: RefCell::new(successors), is_goal, types: PhantomData }
}

/// The problem that [`try_problem`] makes.
pub struct TryProblem<A, S, C, N, G> {
    start: S,
    successors: RefCell<N>,
    is_goal: G,
    types: PhantomData<fn() -> (A, C)>,
}

impl<A, S: fmt::Debug, C, N, G> fmt::Debug for TryProblem<A, S, C, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TryProblem").field("start", &self.start).finish_non_exhaustive()
    }
}

impl<A, S, C, E, N, G> SearchProblem for TryProblem<A, S, C, N, G>
where
    A: Clone,
    S: Clone + Eq + Hash,
    C: Cost,
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
    N: FnMut(&S, &mut Batch<A, S, C>) -> Result<(), E>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = A;
    type Cost = C;

    const IS_COSTLY: bool = true;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, out: &mut impl Successors<A, S, C>) {
        out.fill_as_batch(|batch| {
            if let Err(error) = self.successors.borrow_mut()(state, batch) {
                batch.fail(error);
            }
        });
    }
}
