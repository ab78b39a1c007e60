//! The traits that a problem implements.

mod absent;
mod backward;
mod batch;
mod closures;
mod dominance;
mod encoding;
mod fallible;
mod heap_bytes;
mod in_place;
mod index;
mod iterators;
pub(crate) mod landmarks;
mod maximising;
pub(crate) mod perimeter;
mod reversed;
mod search_problem;
mod space;
mod starts;
mod successors;
mod walker;
mod whole_space;
mod wrappers;

pub(crate) use absent::{Absent, if_present, is_absent};
pub use backward::Backward;
pub use batch::Batch;
pub(crate) use batch::{BatchOf, NO_PARENT, Shortfall, Successor, SuccessorOf, is_light};
pub use closures::{FnProblem, problem, space, unit_problem, unit_space};
pub use dominance::Dominance;
pub use encoding::{Encoding, space_identity};
pub use fallible::{TryProblem, try_problem};
pub(crate) use heap_bytes::ALLOCATION_OVERHEAD;
pub use in_place::{
    InPlaceProblem, Next, RewardNext, in_place, maximise_in_place, minimise_in_place,
};
pub(crate) use in_place::{NotRestored, Visit};
pub use index::StateIndex;
pub(crate) use index::number_of;
pub use iterators::{IterProblem, from_successors, from_unit_successors};
pub use landmarks::Landmarks;
pub use maximising::{RewardBatch, RewardProblem, maximise};
pub use perimeter::Perimeter;
pub(crate) use reversed::Reversed;
pub use search_problem::SearchProblem;
pub(crate) use space::{Space, indexed, unindexed};
pub use starts::start_states;
pub(crate) use starts::{Starts, all_starts, live_starts, sampled_starts};
pub use successors::{IntoStep, Successors, for_each_successor};
pub(crate) use successors::{Validating, fill_batch, list_successors};
pub use walker::{Actions, Walker};
pub(crate) use walker::{for_each_action, list_actions};
pub(crate) use whole_space::WholeSpace;
pub(crate) use wrappers::{Deadlock, FailsAtDeadlock};
pub use wrappers::{
    WithBackward, WithBound, WithDeadEnds, WithDominance, WithFurtherStarts, WithHeapBytes,
    WithHeuristic, WithIndex, WithLandmarks, WithPerimeter, WithReversibleMoves, WithSymmetry,
};

use crate::{Cost, Error, cost};

/// The canonical form of `state`, under which a search stores it.
#[inline]
pub(crate) fn representative<P: SearchProblem>(problem: &P, state: P::State) -> P::State {
    problem.canonical(&state).unwrap_or(state)
}

#[inline]
pub(crate) fn checked_estimate<C: Cost>(estimate: C) -> Result<C, Error> {
    if cost::is_valid(estimate) { Ok(estimate) } else { Err(Error::invalid_estimate(estimate)) }
}
