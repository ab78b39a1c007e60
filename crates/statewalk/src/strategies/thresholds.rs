//! The thresholds of iterative deepening.
//!
//! The next threshold is usually the least f that the last pass cut off. Where costs vary, that may
//! add a single state to each pass, and the work is then quadratic. So once the passes *creep*, the
//! threshold is stretched by a factor, which grows until the work of a pass doubles. A stretched pass
//! may be far too large, so it has a budget, and if it exceeds that it is tried again with a smaller
//! factor. This is budgeted tree search (Helmert and others, 2019), with one factor that is kept
//! between passes in place of its exponential and binary searches.

use crate::{Cost, cost};

/// Passes creep once all together are this many times as large as the last, and have expanded
/// `LEAST_CREEPING_WORK` states. That is never so while each is a seventh larger than the one before.
const CREEPING_RATIO: u64 = 8;
const LEAST_CREEPING_WORK: u64 = 1 << 14;
const FIRST_STRETCH: f64 = 1.0 / 1024.0;
/// A stretched pass may be this many times as large as the largest before it.
const BUDGET_RATIO: u64 = 8;

/// The sizes of the passes, in expansions.
#[derive(Default)]
pub(super) struct Passes {
    /// Of the current pass so far.
    pub work: u64,
    total: u64,
    largest: u64,
    /// Of the latest pass that was twice as large as the one which this held before.
    milestone: u64,
    /// The factor, less one. It is zero until the passes creep.
    stretch: f64,
}

impl Passes {
    pub fn end_pass(&mut self) {
        let work = std::mem::take(&mut self.work);
        self.total += work;
        self.largest = self.largest.max(work);
        if work / 2 >= self.milestone {
            self.stretch /= if work / 4 >= self.milestone { 2.0 } else { 1.0 };
            self.milestone = work;
        } else if self.stretch > 0.0 {
            self.stretch = (2.0 * self.stretch).min(f32::MAX.into());
        } else if self.total >= LEAST_CREEPING_WORK.max(CREEPING_RATIO * work) {
            self.stretch = FIRST_STRETCH;
        }
    }

    /// Call this when the current pass has exceeded its budget.
    pub fn abandon_pass(&mut self) {
        self.work = 0;
        self.stretch /= 4.0;
    }

    /// How many more states the current pass may expand, if it is stretched.
    pub fn budget_left(&self) -> u64 {
        (BUDGET_RATIO * self.largest).saturating_sub(self.work)
    }

    /// The threshold of the next pass, given the `least` that would reach a new state.
    #[inline]
    pub fn threshold<V: Cost>(&self, least: V) -> V {
        if self.stretch == 0.0 {
            return least;
        }
        let in_units = || least.checked_add(cost::units((self.stretch / FIRST_STRETCH) as u64)?);
        let stretched = least.scaled(1.0 + self.stretch).or_else(in_units);
        stretched.filter(|&stretched| stretched > least).unwrap_or(least)
    }
}
