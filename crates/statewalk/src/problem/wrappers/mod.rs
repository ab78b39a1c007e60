//! Wrappers, which each replace one method of a problem and pass on the others.

mod backward;
mod deadlocks;
mod index;
mod landmarks;
mod optimisation;
mod perimeter;
mod rules;
mod walker;

use std::rc::Rc;
use std::sync::Arc;

pub use backward::{WithBackward, WithReversibleMoves};
pub(crate) use deadlocks::{Deadlock, FailsAtDeadlock};
pub use index::WithIndex;
pub use landmarks::WithLandmarks;
pub use optimisation::{WithBound, WithDominance};
pub use perimeter::WithPerimeter;
pub use rules::{WithDeadEnds, WithFurtherStarts, WithHeapBytes, WithHeuristic, WithSymmetry};

use super::SearchProblem;

/// Keeps an item unless its name is in the list.
macro_rules! unless_listed {
    (successors in successors $($rest:ident)* { $item:item }) => {};
    (is_goal in is_goal $($rest:ident)* { $item:item }) => {};
    (heuristic in heuristic $($rest:ident)* { $item:item }) => {};
    (is_dead_end in is_dead_end $($rest:ident)* { $item:item }) => {};
    (further_starts in further_starts $($rest:ident)* { $item:item }) => {};
    (encoding in encoding $($rest:ident)* { $item:item }) => {};
    (heap_bytes in heap_bytes $($rest:ident)* { $item:item }) => {};
    (index in index $($rest:ident)* { $item:item }) => {};
    (walker in walker $($rest:ident)* { $item:item }) => {};
    (backward in backward $($rest:ident)* { $item:item }) => {};
    (perimeter in perimeter $($rest:ident)* { $item:item }) => {};
    (dominance in dominance $($rest:ident)* { $item:item }) => {};
    (canonical in canonical $($rest:ident)* { $item:item }) => {};
    (known_unsolvable in known_unsolvable $($rest:ident)* { $item:item }) => {};
    ($name:ident in $other:ident $($rest:ident)* { $item:item }) => {
        $crate::problem::wrappers::unless_listed!($name in $($rest)* { $item });
    };
    ($name:ident in { $item:item }) => { $item };
}
use unless_listed;

/// Forwards every method of `P` but those named. All wrappers use this one list, because a method
/// left out would compile and silently lose its capability.
macro_rules! forward {
    ($wrapper:ident => $inner:expr $(, except $($own:ident)+)?) => {
        type State = P::State;
        type Action = P::Action;
        type Cost = P::Cost;

        fn has_only_unit_steps(&$wrapper) -> bool {
            P::has_only_unit_steps($inner)
        }

        const IS_COSTLY: bool = P::IS_COSTLY;

        fn start(&$wrapper) -> P::State {
            P::start($inner)
        }

        unless_listed!(successors in $($($own)+)? {
            #[inline(always)]
            fn successors(
                &$wrapper,
                state: &P::State,
                out: &mut impl $crate::Successors<P::Action, P::State, P::Cost>,
            ) {
                P::successors($inner, state, out);
            }
        });

        // Steps in place would bypass a wrapper's own `successors`.
        unless_listed!(successors in $($($own)+)? {
            const IS_IN_PLACE: bool = P::IS_IN_PLACE;
        });

        unless_listed!(successors in $($($own)+)? {
            #[inline(always)]
            fn steps_in_place(
                &$wrapper,
                state: &mut P::State,
                next: &mut $crate::Next<'_, P::Action, P::State, P::Cost>,
            ) {
                P::steps_in_place($inner, state, next);
            }
        });

        unless_listed!(encoding in $($($own)+)? {
            fn encoding(&$wrapper) -> Option<impl $crate::Encoding<P::State>> {
                P::encoding($inner)
            }
        });

        unless_listed!(heap_bytes in $($($own)+)? {
            #[inline]
            fn heap_bytes(&$wrapper, state: &P::State) -> usize {
                P::heap_bytes($inner, state)
            }
        });

        unless_listed!(is_goal in $($($own)+)? {
            #[inline]
            fn is_goal(&$wrapper, state: &P::State) -> bool {
                P::is_goal($inner, state)
            }
        });

        unless_listed!(heuristic in $($($own)+)? {
            const HAS_HEURISTIC: bool = P::HAS_HEURISTIC;
        });

        unless_listed!(heuristic in $($($own)+)? {
            #[inline]
            fn heuristic(&$wrapper, state: &P::State) -> P::Cost {
                P::heuristic($inner, state)
            }
        });

        unless_listed!(is_dead_end in $($($own)+)? {
            #[inline]
            fn is_dead_end(&$wrapper, state: &P::State) -> bool {
                P::is_dead_end($inner, state)
            }
        });

        unless_listed!(further_starts in $($($own)+)? {
            fn further_starts(&$wrapper) -> Vec<P::State> {
                P::further_starts($inner)
            }
        });

        unless_listed!(known_unsolvable in $($($own)+)? {
            fn known_unsolvable(&$wrapper) -> Option<String> {
                P::known_unsolvable($inner)
            }
        });

        unless_listed!(index in $($($own)+)? {
            fn index(&$wrapper) -> Option<impl $crate::StateIndex<P::State>> {
                P::index($inner)
            }
        });

        unless_listed!(walker in $($($own)+)? {
            fn walker(
                &$wrapper,
                start: P::State,
            ) -> Option<impl $crate::Walker<P::Action, P::State, P::Cost>> {
                P::walker($inner, start)
            }
        });

        unless_listed!(backward in $($($own)+)? {
            fn backward(&$wrapper) -> Option<impl $crate::Backward<P::State, P::Cost>> {
                P::backward($inner)
            }
        });

        unless_listed!(perimeter in $($($own)+)? {
            #[inline]
            fn perimeter(&$wrapper) -> Option<&$crate::Perimeter<P::State, P::Cost>> {
                P::perimeter($inner)
            }
        });

        unless_listed!(dominance in $($($own)+)? {
            #[inline]
            fn dominance(&$wrapper) -> Option<impl $crate::Dominance<P::State>> {
                P::dominance($inner)
            }
        });

        unless_listed!(canonical in $($($own)+)? {
            #[inline]
            fn canonical(&$wrapper, state: &P::State) -> Option<P::State> {
                P::canonical($inner, state)
            }
        });
    };
}
use forward;

macro_rules! forward_pointers {
    ($($pointer:ty),*) => {$(
        impl<P: SearchProblem> SearchProblem for $pointer {
            forward!(self => self);
        }
    )*};
}

forward_pointers!(&P, Box<P>, Rc<P>, Arc<P>);
