//! When a node table changes from hashing to its dense form.
//!
//! An array for the whole index takes time to allocate and clear, which a search of a few states
//! on a large map never wins back. So a table begins hashed, and moves to the array once it holds
//! so many states that the array is a small part of the work done. The cost of a search thus
//! follows the states that it touches. An array that is tiny, or that an earlier search left
//! behind, costs nothing and is used from the start.
//!
//! Both forms give the same ids, so the form never changes the result of a search.

use super::Id;
use super::dense::DenseForm;
use crate::limits::Meter;
use crate::{Limits, StateIndex, Stop};

/// Above this, the array is likelier to be mostly empty than to pay.
const MAX_BYTES: usize = 256 << 20;
/// An array up to this size is as quick to set up as a hash table.
const TINY_BYTES: usize = 16 << 10;
/// Clearing so many bytes takes about a quarter of the time that hashing spends on a state.
const BYTES_PER_STATE: usize = 128;
/// The move checks the clock after so many states.
const MOVING_CHUNK: usize = 128;

pub(super) struct Form<L> {
    /// The array, while it is in use.
    pub dense: Option<L>,
    /// How many states justify the array; `usize::MAX` if it is never used.
    pub dense_from: usize,
    /// The number of states at which `review` is next due.
    pub next_review: usize,
    /// An array that is being filled, and how many states it has.
    moving: Option<(L, usize)>,
}

impl<L: DenseForm> Form<L> {
    pub fn hashed() -> Self {
        Self { dense: None, dense_from: usize::MAX, next_review: usize::MAX, moving: None }
    }

    /// The form for an index of this `size`.
    pub fn new(size: usize, limits: &Limits) -> Self {
        let (bytes, limit) = (L::bytes(size), limits.memory.unwrap_or(usize::MAX));
        if bytes > MAX_BYTES.min(limit / 2) {
            return Self::hashed();
        }
        let dense_from = if bytes <= TINY_BYTES { 0 } else { bytes / BYTES_PER_STATE };
        // Under a tight limit, where a search stops must not depend on the searches before it.
        let dense = (bytes <= limit / 16).then(|| L::reuse(size)).flatten();
        Self { dense, dense_from, next_review: dense_from, moving: None }
    }

    /// Whether the states are hashed for now, and may yet move.
    #[inline]
    pub fn may_move(&self) -> bool {
        self.next_review != usize::MAX
    }

    /// Moves `states` to the array, if there is memory for it. A move that a stop interrupts goes
    /// on at the next call.
    #[cold]
    pub fn review<S>(
        &mut self,
        index: &impl StateIndex<S>,
        states: &[S],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.dense.is_some() {
            // A reused array counts from where a new one would.
            meter.memory.charge(L::bytes(index.size()));
        } else if self.moving.is_none() {
            self.moving = L::allocate(index.size(), meter).ok().map(|array| (array, 0));
        }
        if let Some((array, moved)) = &mut self.moving {
            for chunk in states[*moved..].chunks(MOVING_CHUNK) {
                for (state, id) in chunk.iter().zip(*moved as Id..) {
                    array.enter(index.index_of(state), id);
                }
                *moved += chunk.len();
                if meter.clock.can_stop() {
                    meter.clock.check()?;
                }
            }
            self.dense = self.moving.take().map(|(array, _)| array);
        }
        self.next_review = usize::MAX;
        Ok(())
    }
}
