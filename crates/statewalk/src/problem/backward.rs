//! A problem seen from its goals.

use super::Successors;
use crate::Cost;

/// The view of a problem from its goals, returned by
/// [`SearchProblem::backward`](super::SearchProblem::backward).
///
/// ```
/// use statewalk::{Backward, Search, SearchProblem, Successors, strategies::Bidirectional};
///
/// /// Up nine stairs, one or two at a time.
/// struct Stairs;
///
/// impl SearchProblem for Stairs {
/// #     type State = u8;
/// #     type Action = u8;
/// #     type Cost = u32;
/// #     fn start(&self) -> u8 { 0 }
/// #     fn is_goal(&self, &at: &u8) -> bool { at == 9 }
/// #     fn successors(&self, &at: &u8, out: &mut impl statewalk::Successors<u8, u8, u32>) {
/// #         out.step_if(at < 9, 1, at + 1);
/// #         out.step_if(at < 8, 2, at + 2);
/// #     }
///     // ..the three required methods, and:
///     fn backward(&self) -> Option<impl Backward<u8, u32>> {
///         Some(self)
///     }
/// }
///
/// impl Backward<u8, u32> for Stairs {
///     fn goals(&self) -> Vec<u8> {
///         vec![9]
///     }
///
///     fn predecessors(&self, &at: &u8, out: &mut impl Successors<(), u8, u32>) {
///         (at.saturating_sub(2)..at).for_each(|below| out.step((), below));
///     }
/// }
///
/// let report = Search::new(&Stairs).run(Bidirectional)?;
/// assert_eq!(report.solution().map(|solution| solution.cost()), Some(5));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait Backward<S, C: Cost> {
    /// Every goal state.
    fn goals(&self) -> Vec<S>;

    /// Hands `out` every state that has `state` as a successor, with that step's cost. Actions are
    /// left out: a solution takes them from the forward direction.
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S, C>);

    /// Whether the predecessors of every state are exactly its successors, at the same costs. A
    /// [`Perimeter`](crate::Perimeter) is then built with the problem's walker, which is quicker.
    fn is_reversible(&self) -> bool {
        false
    }
}

impl<S, C: Cost, B: Backward<S, C>> Backward<S, C> for &B {
    fn goals(&self) -> Vec<S> {
        B::goals(self)
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S, C>) {
        B::predecessors(self, state, out);
    }

    fn is_reversible(&self) -> bool {
        B::is_reversible(self)
    }
}
