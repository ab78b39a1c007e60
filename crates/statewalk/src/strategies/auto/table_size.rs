//! The size of the transposition table with which `solve` goes on when memory has run out.

use crate::SearchProblem;

/// What a transposition table takes for a state, beside the state itself.
const ENTRY_BYTES: usize = 32;
/// The most states in that table. It also bounds the array of an index, if there is no memory limit.
const MAX_TABLE_STATES: usize = 1 << 24;

/// The number of states that fit half the `spare` memory. The start stands for every state.
pub(super) fn table_size<P: SearchProblem>(problem: &P, spare: Option<usize>) -> usize {
    let bytes =
        problem.heap_bytes(&problem.start()).saturating_add(size_of::<P::State>() + ENTRY_BYTES);
    (spare.unwrap_or(usize::MAX) / 2 / bytes).min(MAX_TABLE_STATES)
}
