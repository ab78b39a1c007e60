//! Wrappers that give a problem a heuristic, dead ends, symmetry, further starts or the size of its
//! states.

use std::fmt;

use super::walker::{Adapted, Changes, without_estimates};
use super::{forward, unless_listed};
use crate::{Encoding, SearchProblem, Walker};

/// The problem that [`SearchProblem::with_heuristic`] makes.
#[derive(Clone, Debug)]
pub struct WithHeuristic<P, H> {
    pub(crate) problem: P,
    pub(crate) heuristic: H,
}

impl<P: SearchProblem, H: Fn(&P::State) -> P::Cost> SearchProblem for WithHeuristic<P, H> {
    forward!(self => &self.problem, except heuristic walker perimeter);

    const HAS_HEURISTIC: bool = true;

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        (self.heuristic)(state)
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        self.problem.walker(start).map(without_estimates)
    }
}

/// The problem that [`SearchProblem::with_dead_ends`] makes.
#[derive(Clone, Debug)]
pub struct WithDeadEnds<P, F> {
    pub(crate) problem: P,
    pub(crate) is_dead_end: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> bool> SearchProblem for WithDeadEnds<P, F> {
    forward!(self => &self.problem, except is_dead_end walker encoding);

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        self.problem.is_dead_end(state) || (self.is_dead_end)(state)
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        Some(Adapted { walker: self.problem.walker(start)?, changes: self })
    }

    fn encoding(&self) -> Option<impl Encoding<P::State>> {
        self.problem.encoding().map(WithUnnamedPruning)
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> bool> Changes<P::State> for &WithDeadEnds<P, F> {
    #[inline]
    fn is_added_dead_end(self, state: impl FnOnce() -> P::State) -> bool {
        (self.is_dead_end)(&state())
    }
}

/// The problem that [`SearchProblem::with_symmetry`] makes.
#[derive(Clone, Debug)]
pub struct WithSymmetry<P, F> {
    pub(crate) problem: P,
    pub(crate) canonical: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::State> SearchProblem for WithSymmetry<P, F> {
    forward!(self => &self.problem, except canonical encoding);

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        Some((self.canonical)(state))
    }

    fn encoding(&self) -> Option<impl Encoding<P::State>> {
        self.problem.encoding().map(WithUnnamedPruning)
    }
}

/// The inner problem's encoding, whose rules say nothing of what a wrapper's closure prunes.
struct WithUnnamedPruning<E>(E);

impl<S, E: Encoding<S>> Encoding<S> for WithUnnamedPruning<E> {
    #[inline]
    fn width(&self) -> usize {
        self.0.width()
    }

    #[inline]
    fn encode(&self, state: &S, bytes: &mut [u8]) {
        self.0.encode(state, bytes);
    }

    #[inline]
    fn decode(&self, bytes: &[u8]) -> S {
        self.0.decode(bytes)
    }

    fn rules(&self) -> Vec<u8> {
        self.0.rules()
    }

    fn rules_cover_pruning(&self) -> bool {
        false
    }
}

/// The problem that [`SearchProblem::with_heap_bytes`] makes.
#[derive(Clone, Debug)]
pub struct WithHeapBytes<P, F> {
    pub(crate) problem: P,
    pub(crate) heap_bytes: F,
}

impl<P: SearchProblem, F: Fn(&P::State) -> usize> SearchProblem for WithHeapBytes<P, F> {
    forward!(self => &self.problem, except heap_bytes);

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        (self.heap_bytes)(state)
    }
}

/// The problem that [`SearchProblem::with_further_starts`] makes.
#[derive(Clone)]
pub struct WithFurtherStarts<P: SearchProblem> {
    pub(crate) problem: P,
    pub(crate) starts: Vec<P::State>,
}

impl<P: SearchProblem> SearchProblem for WithFurtherStarts<P> {
    forward!(self => &self.problem, except further_starts known_unsolvable);

    fn further_starts(&self) -> Vec<P::State> {
        [&self.problem.further_starts()[..], &self.starts].concat()
    }

    /// The inner problem's proof covers only its own starts, so it is dropped if there are more.
    fn known_unsolvable(&self) -> Option<String> {
        self.problem.known_unsolvable().filter(|_| self.starts.is_empty())
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for WithFurtherStarts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithFurtherStarts").field("problem", &self.problem).finish_non_exhaustive()
    }
}
