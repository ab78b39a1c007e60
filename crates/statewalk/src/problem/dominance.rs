//! When one state makes another needless.

use std::hash::Hash;

/// Says which states `S` are at least as good as others. Among states of one key, one that
/// dominates another and was reached at no greater cost prunes it.
///
/// [`with_dominance`](crate::SearchProblem::with_dominance) makes one from two closures.
///
/// ```
/// use statewalk::{Dominance, Search, SearchProblem, Successors, strategies::Dijkstra};
///
/// /// A road of 30 towns. A state is a town and the fuel that is left.
/// struct Road;
///
/// impl SearchProblem for Road {
///     type State = (u32, u32);
///     type Action = u32;
///     type Cost = u32;
///
///     fn start(&self) -> (u32, u32) {
///         (0, 100)
///     }
///
///     fn is_goal(&self, &(town, _): &(u32, u32)) -> bool {
///         town == 30
///     }
///
///     fn successors(&self, &(town, fuel): &(u32, u32), out: &mut impl Successors<u32, (u32, u32), u32>) {
///         for towns in (1..=3).filter(|towns| towns * towns <= fuel) {
///             out.step(towns, (town + towns, fuel - towns * towns));
///         }
///     }
///
///     fn dominance(&self) -> Option<impl Dominance<(u32, u32)>> {
///         Some(self)
///     }
/// }
///
/// impl Dominance<(u32, u32)> for Road {
///     type Key = u32;
///
///     fn key(&self, &(town, _): &(u32, u32)) -> u32 {
///         town
///     }
///
///     fn dominates(&self, one: &(u32, u32), other: &(u32, u32)) -> bool {
///         one.1 >= other.1
///     }
/// }
///
/// assert_eq!(Search::new(&Road).run(Dijkstra)?.solution().map(|trip| trip.cost()), Some(10));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Dominance<S> {
    /// What two states must share to be compared. Each new state is held against all the
    /// undominated ones of its key, so the fewer share one, the quicker.
    type Key: Eq + Hash;

    /// The key of `state`.
    fn key(&self, state: &S) -> Self::Key;

    /// Whether `one` is at least as good as `other`, which has the same key: if a goal can be
    /// reached from `other`, it can from `one`, for no more cost or no less reward.
    fn dominates(&self, one: &S, other: &S) -> bool;
}

impl<S, T: Dominance<S>> Dominance<S> for &T {
    type Key = T::Key;

    #[inline]
    fn key(&self, state: &S) -> T::Key {
        T::key(self, state)
    }

    #[inline]
    fn dominates(&self, one: &S, other: &S) -> bool {
        T::dominates(self, one, other)
    }
}
