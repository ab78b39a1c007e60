//! Varies the order of successors in one attempt of a search with restarts.

use crate::hash::hash_of;

/// A step trades places with its neighbour with a chance of one in `ODDS`. Most of the problem's order
/// remains, so a good order still helps.
const ODDS: u64 = 8;

pub(crate) struct Shuffler {
    seed: u64,
    attempt: u64,
    draws: u64,
}

impl Shuffler {
    pub fn new(seed: u64, attempt: u64) -> Self {
        Self { seed, attempt, draws: 0 }
    }

    /// Swaps some neighbouring steps, and leaves their nodes where they are.
    pub(super) fn shuffle<T, N>(&mut self, steps: &mut [(T, N)]) {
        for later in (1..steps.len()).rev() {
            self.draws += 1;
            if hash_of(&(self.seed, self.attempt, self.draws)).is_multiple_of(ODDS)
                && let [one, other] = &mut steps[later - 1..=later]
            {
                std::mem::swap(&mut one.0, &mut other.0);
            }
        }
    }
}
