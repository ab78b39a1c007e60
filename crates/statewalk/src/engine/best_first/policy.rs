//! The points at which code outside the best-first loop can steer it.

use super::TreeOf;
use crate::limits::Meter;
use crate::problem::BatchOf;
use crate::storage::Id;
use crate::{Error, Halt, SearchProblem, Stop};

/// What becomes of a selected state.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Expand,
    /// It is closed without an expansion.
    Prune,
    /// The loop returns. The state is judged again when the search goes on.
    Hold,
}

/// A path to a state, before the tree records it.
pub(crate) struct Arrival<'s, S, C> {
    pub state: &'s S,
    /// Its id, if the state is stored already.
    pub known: Option<Id>,
    /// `NO_PARENT` for a start.
    pub parent: Id,
    /// The cost of the last step, and of the whole path.
    pub step: C,
    pub g: C,
    /// Whether the path is to be recorded. At first, that is whether it is the cheapest so far.
    pub is_kept: bool,
}

/// The defaults change nothing. The methods stand in the order in which the loop calls them.
#[allow(unused_variables, reason = "the names say what the defaults ignore")]
pub(crate) trait Policy<P: SearchProblem> {
    /// Whether `review` and `admits_estimate` are to be called. That takes time, and rules out
    /// groups.
    fn reviews_paths(&self, problem: &P) -> bool {
        false
    }

    /// Whether `queue` and `pop` take the place of the loop's open list.
    fn has_own_open_list(&self) -> bool {
        false
    }

    /// The next state of that list. Unless it `is_first` in its group, it must have the priority of
    /// the one before.
    fn pop(&mut self, tree: &TreeOf<P>, is_first: bool) -> Option<Id> {
        None
    }

    /// Whether the loop returns this goal. If not, the goal is judged as any other state is.
    fn admits_goal(&mut self, tree: &mut TreeOf<P>, goal: Id) -> bool {
        true
    }

    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        Ok(Verdict::Expand)
    }

    /// Makes room for the successors in `batch`, which are about to be relaxed.
    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }

    /// Sees every path whose cost does not overflow, and may change whether it is kept.
    fn review(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        arrival: &mut Arrival<'_, P::State, P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        Ok(())
    }

    fn admits_estimate(&self, f: P::Cost) -> bool {
        true
    }

    /// Is told that the tree has a new path to `id`. `rank` is the priority and the tie-breaker.
    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        rank: (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        Ok(())
    }

    /// For guessing what comes next: open states are selected by lowest tier, and only then by priority. It is
    /// `None` for one that would be pruned now.
    fn tier(&self, tree: &TreeOf<P>, id: Id) -> Option<u32> {
        Some(0)
    }
}

impl<P: SearchProblem> Policy<P> for () {}

/// The methods of a policy that consists of the optional policies in `parts`, which are asked in
/// that order. A part with a constant condition is compiled only where that holds.
macro_rules! compose_policies {
    ($policy:ident => $($($part:ident).+ $(if $when:expr)?),+) => {
        #[inline(always)]
        fn reviews_paths(&$policy, problem: &P) -> bool {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_ref() {
                if part.reviews_paths(problem) { return true; }
            })+
            false
        }

        #[inline(always)]
        fn has_own_open_list(&$policy) -> bool {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_ref() {
                if Policy::<P>::has_own_open_list(&**part) { return true; }
            })+
            false
        }

        #[inline(always)]
        fn pop(&mut $policy, tree: &TreeOf<P>, is_first: bool) -> Option<Id> {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                if let Some(id) = Policy::<P>::pop(&mut **part, tree, is_first) { return Some(id); }
            })+
            None
        }

        #[inline(always)]
        fn admits_goal(&mut $policy, tree: &mut TreeOf<P>, goal: Id) -> bool {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                if !Policy::<P>::admits_goal(&mut **part, tree, goal) { return false; }
            })+
            true
        }

        #[inline(always)]
        fn judge(&mut $policy, problem: &P, tree: &mut TreeOf<P>, id: Id, meter: &mut Meter) -> Result<Verdict, Halt> {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                let verdict = part.judge(problem, tree, id, meter)?;
                if verdict != Verdict::Expand { return Ok(verdict); }
            })+
            Ok(Verdict::Expand)
        }

        #[inline(always)]
        fn prepare(&mut $policy, problem: &P, batch: &$crate::problem::BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                part.prepare(problem, batch, meter)?;
            })+
            Ok(())
        }

        #[inline(always)]
        fn review(&mut $policy, problem: &P, tree: &mut TreeOf<P>, arrival: &mut Arrival<'_, P::State, P::Cost>, meter: &mut Meter) -> Result<(), Error> {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                part.review(problem, tree, arrival, meter)?;
            })+
            Ok(())
        }

        #[inline(always)]
        fn admits_estimate(&$policy, f: P::Cost) -> bool {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_ref() {
                if !Policy::<P>::admits_estimate(&**part, f) { return false; }
            })+
            true
        }

        #[inline(always)]
        fn queue(&mut $policy, problem: &P, tree: &TreeOf<P>, id: Id, rank: (P::Cost, P::Cost)) -> Result<(), Error> {
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_mut() {
                part.queue(problem, tree, id, rank)?;
            })+
            Ok(())
        }

        fn tier(&$policy, tree: &TreeOf<P>, id: Id) -> Option<u32> {
            let mut tier = 0;
            $(if $(const { $when } &&)? let Some(part) = $($part).+.as_ref() {
                tier = tier.max(Policy::<P>::tier(&**part, tree, id)?);
            })+
            Some(tier)
        }
    };
}
pub(crate) use compose_policies;

impl<P: SearchProblem, T: Policy<P>> Policy<P> for Option<Box<T>> {
    compose_policies!(self => self);
}
