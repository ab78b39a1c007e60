//! Sequences in which each state has one successor, and which therefore end in a cycle.
//!
//! Brent's method (1980) finds the period in constant memory. It compares each state with a marked one,
//! and moves the mark up whenever the distance between them has doubled.

/// The shape of a sequence that repeats, as [`period_of`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The number of steps before the first state that comes again.
    pub lead_in: u64,
    /// The number of steps in the cycle.
    pub length: u64,
}

/// The state after a number of `steps` from `start`. Once the states repeat it skips whole periods, so
/// the number may be huge. It holds two states at a time.
///
/// ```
/// let last_digits = statewalk::state_after(1_u64, |&power| power * 7 % 1000, 1_000_000_000_001);
/// assert_eq!(last_digits, 7);
/// ```
pub fn state_after<S: Clone + PartialEq>(start: S, mut next: impl FnMut(&S) -> S, steps: u64) -> S {
    let (mut state, taken, period) = walk(start, &mut next, steps);
    for _ in 0..period.map_or(0, |period| (steps - taken) % period) {
        state = next(&state);
    }
    state
}

/// When the states from `start` on begin to repeat, and how often. It holds three states at a time. It
/// does not return unless they do repeat.
///
/// ```
/// // 1, 2, then 4, 8, 16, 32, 64, 28 and so on for 20 steps, until 4 comes again.
/// let period = statewalk::period_of(1, |&power| power * 2 % 100);
/// assert_eq!((period.lead_in, period.length), (2, 20));
/// ```
pub fn period_of<S: Clone + PartialEq>(start: S, mut next: impl FnMut(&S) -> S) -> Period {
    let (_, _, period) = walk(start.clone(), &mut next, u64::MAX);
    let length = period.unwrap_or(u64::MAX);
    let (mut ahead, mut behind) = ((0..length).fold(start.clone(), |state, _| next(&state)), start);
    let mut lead_in = 0;
    while ahead != behind {
        ahead = next(&ahead);
        behind = next(&behind);
        lead_in += 1;
    }
    Period { lead_in, length }
}

/// Takes up to `most` steps, and ends early at a state that it has seen. Returns the last state, the
/// number of steps, and the period if it has found that.
fn walk<S: Clone + PartialEq>(
    mut state: S,
    next: &mut impl FnMut(&S) -> S,
    most: u64,
) -> (S, u64, Option<u64>) {
    let (mut mark, mut marked_at) = (state.clone(), 0);
    for taken in 1..=most {
        state = next(&state);
        if state == mark {
            return (state, taken, Some(taken - marked_at));
        }
        if taken.is_power_of_two() {
            mark.clone_from(&state);
            marked_at = taken;
        }
    }
    (state, most, None)
}
