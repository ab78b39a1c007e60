//! Wrappers that give a problem dominance, or a bound on its rewards.

use std::hash::Hash;

use super::walker::without_estimates;
use super::{forward, unless_listed};
use crate::{Cost, Dominance, Reward, SearchProblem, Walker};

/// The problem that [`SearchProblem::with_dominance`] makes.
///
/// ```
/// use statewalk::{Search, SearchProblem, strategies::Dijkstra, unit_problem};
///
/// // A state is a town and the fuel that is left. More fuel never hurts.
/// let road = unit_problem(
///     (0, 100),
///     |&(town, fuel), out| {
///         for towns in (1..=3).filter(|towns| towns * towns <= fuel) {
///             out.step(towns, (town + towns, fuel - towns * towns));
///         }
///     },
///     |&(town, _)| town == 30,
/// );
/// let plain = Search::new(&road).run(Dijkstra)?.stats.expanded;
/// let road = road.with_dominance(|&(town, _)| town, |a, b| a.1 >= b.1);
/// assert!(Search::new(&road).run(Dijkstra)?.stats.expanded < plain);
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WithDominance<P, F, D> {
    pub(crate) problem: P,
    pub(crate) key: F,
    pub(crate) dominates: D,
}

impl<P, K, F, D> SearchProblem for WithDominance<P, F, D>
where
    P: SearchProblem,
    K: Eq + Hash,
    F: Fn(&P::State) -> K,
    D: Fn(&P::State, &P::State) -> bool,
{
    forward!(self => &self.problem, except dominance);

    #[inline]
    fn dominance(&self) -> Option<impl Dominance<P::State>> {
        Some(Closures(&self.key, &self.dominates))
    }
}

struct Closures<F, D>(F, D);

impl<S, K: Eq + Hash, F: Fn(&S) -> K, D: Fn(&S, &S) -> bool> Dominance<S> for Closures<F, D> {
    type Key = K;

    #[inline]
    fn key(&self, state: &S) -> K {
        self.0(state)
    }

    #[inline]
    fn dominates(&self, one: &S, other: &S) -> bool {
        self.1(one, other)
    }
}

/// The problem that [`SearchProblem::with_bound`] makes.
///
/// ```
/// use statewalk::{Search, SearchProblem, maximise, strategies::AStar};
///
/// // Ten hours, for jobs that pay at most 4 an hour.
/// let day = maximise(
///     10_u32,
///     |&left, out| {
///         out.push_if(left >= 3, "long job", left.wrapping_sub(3), 12);
///         out.push_if(left >= 2, "short job", left.wrapping_sub(2), 7);
///     },
///     |_| true,
/// )
/// .with_bound(|&left| 4 * left);
/// assert_eq!(Search::new(&day).run(AStar)?.solution().map(|plan| plan.reward()), Some(38));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WithBound<P, F> {
    pub(crate) problem: P,
    pub(crate) bound: F,
}

impl<P, R, F> SearchProblem for WithBound<P, F>
where
    P: SearchProblem<Cost = Reward<R>>,
    Reward<R>: Cost,
    F: Fn(&P::State) -> R,
{
    forward!(self => &self.problem, except heuristic walker);

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        Reward((self.bound)(state))
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        self.problem.walker(start).map(without_estimates)
    }
}
