//! A dense numbering of states.

use crate::Error;

/// A numbering of the states, returned by [`SearchProblem::index`](super::SearchProblem::index).
///
/// Different reachable states must get different numbers. Gaps are allowed, but take memory: one
/// bit a number in breadth-first search and four bytes elsewhere. A search hashes until it has
/// enough states to justify that array, so short searches of a large space do not pay for it. It
/// keeps hashing where the array would pass 256 MiB or half its memory limit.
///
/// ```
/// use statewalk::{Search, SearchProblem, StateIndex};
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
///     fn index(&self) -> Option<impl StateIndex<u8>> {
///         Some(self)
///     }
/// }
///
/// impl StateIndex<u8> for Stairs {
///     fn size(&self) -> usize {
///         10
///     }
///
///     fn index_of(&self, &at: &u8) -> usize {
///         at.into()
///     }
/// }
///
/// assert!(Search::new(&Stairs).check()?.passed());
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait StateIndex<S> {
    /// One more than the largest number.
    fn size(&self) -> usize;

    /// The number of `state`, below [`size`](Self::size).
    fn index_of(&self, state: &S) -> usize;

    /// The state with this number, if the numbering can be inverted.
    fn state_at(&self, index: usize) -> Option<S> {
        let _ = index;
        None
    }
}

impl<S, I: StateIndex<S>> StateIndex<S> for &I {
    #[inline]
    fn size(&self) -> usize {
        I::size(self)
    }

    #[inline]
    fn index_of(&self, state: &S) -> usize {
        I::index_of(self, state)
    }

    #[inline]
    fn state_at(&self, index: usize) -> Option<S> {
        I::state_at(self, index)
    }
}

/// The number of `state`, checked against the size.
#[inline]
pub(crate) fn number_of<S>(index: &impl StateIndex<S>, state: &S) -> Result<usize, Error> {
    let (index, size) = (index.index_of(state), index.size());
    if index < size { Ok(index) } else { Err(Error::IndexOutOfRange { index, size }) }
}
