//! Wrappers, which pass on the methods of the problem inside them.

use std::rc::Rc;
use std::sync::Arc;

use super::{Actions, Backward, Encoding, SearchProblem, StateIndex, Successors, Walker};
use crate::Cost;

/// Forwards all that does not depend on the heuristic. Every wrapper uses this one list, because
/// a method left out would compile and silently lose its capability.
macro_rules! forward_rules {
    ($wrapper:ident => $inner:expr) => {
        type State = P::State;
        type Action = P::Action;
        type Cost = P::Cost;

        fn start(&$wrapper) -> P::State {
            P::start($inner)
        }

        #[inline]
        fn is_goal(&$wrapper, state: &P::State) -> bool {
            P::is_goal($inner, state)
        }

        #[inline]
        fn successors(
            &$wrapper,
            state: &P::State,
            out: &mut impl Successors<P::Action, P::State, P::Cost>,
        ) {
            P::successors($inner, state, out);
        }

        #[inline]
        fn is_dead_end(&$wrapper, state: &P::State) -> bool {
            P::is_dead_end($inner, state)
        }

        fn further_starts(&$wrapper) -> Vec<P::State> {
            P::further_starts($inner)
        }

        fn known_unsolvable(&$wrapper) -> Option<String> {
            P::known_unsolvable($inner)
        }

        fn index(&$wrapper) -> Option<impl StateIndex<P::State>> {
            P::index($inner)
        }

        fn encoding(&$wrapper) -> Option<impl Encoding<P::State>> {
            P::encoding($inner)
        }

        fn backward(&$wrapper) -> Option<impl Backward<P::State, P::Cost>> {
            P::backward($inner)
        }

        #[inline]
        fn canonical(&$wrapper, state: &P::State) -> Option<P::State> {
            P::canonical($inner, state)
        }

        #[inline]
        fn heap_bytes(&$wrapper, state: &P::State) -> usize {
            P::heap_bytes($inner, state)
        }
    };
}

macro_rules! forward_pointers {
    ($($pointer:ty),*) => {$(
        impl<P: SearchProblem> SearchProblem for $pointer {
            forward_rules!(self => self);

            #[inline]
            fn heuristic(&self, state: &P::State) -> P::Cost {
                P::heuristic(self, state)
            }

            fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
                P::walker(self, start)
            }
        }
    )*};
}

forward_pointers!(&P, Box<P>, Rc<P>, Arc<P>);

/// The problem that [`SearchProblem::with_heuristic`] makes.
#[derive(Clone, Debug)]
pub struct WithHeuristic<P, H> {
    problem: P,
    heuristic: H,
}

impl<P, H> WithHeuristic<P, H> {
    pub(super) fn new(problem: P, heuristic: H) -> Self {
        Self { problem, heuristic }
    }
}

impl<P: SearchProblem, H: Fn(&P::State) -> P::Cost> SearchProblem for WithHeuristic<P, H> {
    forward_rules!(self => &self.problem);

    #[inline]
    fn heuristic(&self, state: &P::State) -> P::Cost {
        (self.heuristic)(state)
    }

    fn walker(&self, start: P::State) -> Option<impl Walker<P::Action, P::State, P::Cost>> {
        self.problem.walker(start).map(WithoutEstimate)
    }
}

/// Hides a walker's own estimate, which belongs to the heuristic that was replaced.
struct WithoutEstimate<W>(W);

impl<A, S, C: Cost, W: Walker<A, S, C>> Walker<A, S, C> for WithoutEstimate<W> {
    fn can_revisit(&self) -> bool {
        self.0.can_revisit()
    }

    #[inline]
    fn actions(&self, last: Option<&A>, out: &mut impl Actions<A, C>) {
        self.0.actions(last, out);
    }

    #[inline]
    fn apply(&mut self, action: &A) {
        self.0.apply(action);
    }

    #[inline]
    fn undo(&mut self, action: &A) {
        self.0.undo(action);
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.0.is_goal()
    }

    #[inline]
    fn state(&self) -> S {
        self.0.state()
    }

    #[inline]
    fn is_dead_end(&self) -> bool {
        self.0.is_dead_end()
    }

    fn owned_bytes(&self) -> usize {
        self.0.owned_bytes()
    }

    #[inline]
    fn snapshot(&self) -> Option<Self> {
        self.0.snapshot().map(Self)
    }
}
