//! The type of a capability that a problem does not have.

use super::{
    Actions, Backward, Dominance, Encoding, SearchProblem, StateIndex, Successors, Walker,
};
use crate::Cost;

/// An uninhabited type, so code that handles the capability compiles to nothing.
pub(crate) enum Absent {}

/// `capability.map(then)`, except that `then` is not even compiled for [`Absent`]. The optimiser
/// would drop it too, but only after optimising it, which takes long for a whole search loop.
pub(crate) fn if_present<T, R>(capability: Option<T>, then: impl FnOnce(T) -> R) -> Option<R> {
    if const { is_absent::<T>() } { None } else { capability.map(then) }
}

/// An `Option` needs no byte only if it can never be `Some`.
pub(crate) const fn is_absent<T>() -> bool {
    size_of::<Option<T>>() == 0
}

impl<S> StateIndex<S> for Absent {
    fn size(&self) -> usize {
        match *self {}
    }

    fn index_of(&self, _: &S) -> usize {
        match *self {}
    }
}

impl<A, S, C: Cost> Walker<A, S, C> for Absent {
    fn can_revisit(&self) -> bool {
        match *self {}
    }

    fn actions(&self, _: Option<&A>, _: &mut impl Actions<A, C>) {
        match *self {}
    }

    fn apply(&mut self, _: &A) {
        match *self {}
    }

    fn undo(&mut self, _: &A) {
        match *self {}
    }

    fn is_goal(&self) -> bool {
        match *self {}
    }

    fn state(&self) -> S {
        match *self {}
    }
}

impl<S, C: Cost> Backward<S, C> for Absent {
    fn goals(&self) -> Vec<S> {
        match *self {}
    }

    fn predecessors(&self, _: &S, _: &mut impl Successors<(), S, C>) {
        match *self {}
    }
}

impl<S> Dominance<S> for Absent {
    type Key = ();

    fn key(&self, _: &S) {
        match *self {}
    }

    fn dominates(&self, _: &S, _: &S) -> bool {
        match *self {}
    }
}

impl<S> Encoding<S> for Absent {
    fn width(&self) -> usize {
        match *self {}
    }

    fn encode(&self, _: &S, _: &mut [u8]) {
        match *self {}
    }

    fn decode(&self, _: &[u8]) -> S {
        match *self {}
    }

    fn rules(&self) -> Vec<u8> {
        match *self {}
    }
}

impl SearchProblem for Absent {
    type State = ();
    type Action = ();
    type Cost = u32;

    fn start(&self) {}

    fn is_goal(&self, (): &()) -> bool {
        match *self {}
    }

    fn successors(&self, (): &(), _: &mut impl Successors<(), (), u32>) {}
}
