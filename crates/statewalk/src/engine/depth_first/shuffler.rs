//! Varies the order of one try of a search with restarts.

use crate::storage::hash_of;

/// A step trades places with the next about once in so many times. Mostly keeping the order keeps
/// the gain of a good one.
const ODDS: u64 = 8;

pub(crate) struct Shuffler {
    /// The try ends when the search has expanded this many states.
    pub until: u64,
    /// The seed, the number of the try and the number of draws.
    draw: (u64, u64, u64),
}

impl Shuffler {
    /// The first try keeps the order.
    pub fn new(seed: u64, attempt: u64, until: u64) -> Self {
        Self { until, draw: (seed, attempt, 0) }
    }

    pub fn stir<T>(&mut self, items: &mut [T], swap: impl Fn(&mut T, &mut T)) {
        let stirred = if self.draw.1 > 1 { items.len() } else { 0 };
        for later in (1..stirred).rev() {
            self.draw.2 += 1;
            if hash_of(&self.draw).is_multiple_of(ODDS)
                && let [one, other] = &mut items[later - 1..=later]
            {
                swap(one, other);
            }
        }
    }
}
