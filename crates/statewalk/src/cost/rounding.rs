//! When two float costs count as equal. [`Cost`] states the rule for users; this is its code. The
//! best-first search tree uses `rounding_error` and `excess` too, to decide what to reopen.
//!
//! Rounding enters a path's cost in two ways. Each addition rounds, which grows with the length of
//! the path; a [`Sum`] removes that by carrying the exact error along. And a step such as 0.1 was
//! rounded before the search saw it, by at most half an ulp (unit in the last place). Over a whole
//! path that comes to less than one ulp of the total, however long the path is. So an allowance of
//! about that size, granted once, is enough, and two sums that the type holds exactly never fall
//! within it.

use std::cmp::Ordering;
use std::fmt;

use super::Cost;

/// The rounding, in additions, that is allowed where the real amount is unknown: in a heuristic's
/// own arithmetic, and in a cost type that gives no [`Cost::value_and_ulp`].
const UNKNOWN_ADDITIONS: usize = 64;
/// How many ulps too high a heuristic may be without changing which solutions tie.
const ESTIMATE_ULPS: f64 = 1024.0;
/// What rounding in two heuristics, and in adding each to its g, comes to.
const NOISE_ULPS: f64 = 4.0;

#[inline]
pub(crate) fn is_float<C: Cost>() -> bool {
    C::ZERO.value_and_ulp().is_some()
}

/// Whether `low` is below `high` by more than rounding explains, where either may have come from a
/// heuristic, and from the additions along a path of `steps` steps.
pub(crate) fn is_below_estimate<C: Cost>(low: C, high: C, steps: usize) -> bool {
    low.is_clearly_below(high, steps + UNKNOWN_ADDITIONS)
}

/// Whether a total of rewards, `g`, beats a `known` one by more than rounding.
///
/// The built-in types round toward less reward, so any gain is real. With a user's own type, a step
/// and its undoing could look like a cycle that gains, by the rounding of the total between them,
/// which is `parent_g`.
#[inline]
pub(crate) fn is_real_gain<C: Cost>(g: C, known: C, parent_g: C) -> bool {
    if C::NEVER_ROUNDS_TO_GAIN {
        return g < known;
    }
    Magnitude(parent_g).is_below(g, known, 0)
}

/// The largest magnitude among some float rewards and their totals.
///
/// Rewards can cancel: 0.3 - 1000 + 1000 is near 0.3, but carries the rounding of 1000. So two such
/// totals are compared at the magnitude of their terms. For other types this is zero, and changes
/// nothing.
#[derive(Clone, Copy)]
pub(crate) struct Magnitude<C>(C);

impl<C: Cost> Magnitude<C> {
    pub const ZERO: Self = Self(C::ZERO);

    /// The magnitude of these `steps` and of every total on the way.
    pub fn of_path<'c>(steps: impl IntoIterator<Item = &'c C>) -> Self
    where
        C: 'c,
    {
        let (mut magnitude, mut total) = (Self::ZERO, C::ZERO);
        for &step in steps {
            total = total.checked_add(step).unwrap_or(total);
            magnitude = magnitude.with(step).with(total);
        }
        magnitude
    }

    #[inline]
    #[must_use]
    pub fn with(self, term: C) -> Self {
        Self(self.0.larger_magnitude(term))
    }

    /// Like [`is_below_estimate`], for totals of terms of this magnitude.
    #[inline]
    pub fn is_below(self, low: C, high: C, steps: usize) -> bool {
        // Moving both totals away from zero gives the allowance the magnitude of the terms.
        let shifted = |total: C| total.checked_add(self.0)?.checked_add(self.0);
        let both = shifted(low).zip(shifted(high));
        is_below_estimate(low, high, steps)
            && both.is_none_or(|(low, high)| is_below_estimate(low, high, steps))
    }

    /// Whether `low` is below `high`, and no cancelling of terms of this magnitude explains that.
    #[inline]
    pub fn is_surely_below(self, low: C, high: C, steps: usize) -> bool {
        low < high && (self.0 == C::ZERO || self.is_below(low, high, steps))
    }
}

/// The exact sum of `left` and `right`, less their rounded `sum` (Dekker's Fast2Sum).
#[inline]
pub(crate) fn rounding_error<C: Cost>(left: C, right: C, sum: C) -> f64 {
    let (small, large) = if left < right { (left, right) } else { (right, left) };
    value(large) - value(sum) + value(small)
}

/// By how much one exact sum is above another, given each as its rounded value and its error.
#[inline]
pub(crate) fn excess<C: Cost>(one: (C, f64), other: (C, f64)) -> f64 {
    (value(one.0) - value(other.0)) + (one.1 - other.1)
}

/// How far rounding may have moved `f`, the estimate for a path that costs `g` with this `error`,
/// from that of an equally cheap path. It is zero if the path looks exact.
#[inline]
pub(crate) fn noise_in_ulps<C: Cost>(g: C, error: f64, f: C) -> u64 {
    match f.value_and_ulp() {
        Some((_, ulp)) if error != 0.0 || !is_short(value(g)) => {
            u64::from((2.0 * error.abs() / ulp + NOISE_ULPS) as u32)
        }
        _ => 0,
    }
}

/// Whether `value` is a multiple of 1/1024. `fract` would be a call.
#[inline]
pub(super) fn is_short(value: f64) -> bool {
    let scaled = value.abs() * 1024.0;
    scaled >= i64::MAX as f64 || scaled as i64 as f64 == scaled
}

#[inline]
fn value<C: Cost>(cost: C) -> f64 {
    cost.value_and_ulp().map_or(0.0, |(value, _)| value)
}

/// A cost whose additions lose nothing. For a type that is no float, it is just that type.
#[derive(Clone, Copy)]
pub(crate) struct Sum<C> {
    /// As the cost type adds it up.
    rounded: C,
    /// The exact sum, less `rounded`.
    error: f64,
    /// One ulp for each step that may have been rounded when it was made.
    doubt: f64,
}

impl<C: Cost> Sum<C> {
    /// A step is taken to be exact if it is a multiple of 1/1024, or ends in eight zero bits.
    #[inline]
    pub fn of_step(cost: C) -> Self {
        let is_exact =
            |value: f64, ulp: f64| is_short(value) || (value / ulp / 256.0).fract() == 0.0;
        let rounding = cost.value_and_ulp().filter(|&(value, ulp)| !is_exact(value, ulp));
        Self { rounded: cost, error: 0.0, doubt: rounding.map_or(0.0, |(_, ulp)| ulp) }
    }

    /// An estimate, lowered by the rounding that it may hold, so that it stays admissible for
    /// exact sums.
    #[inline]
    pub fn of_estimate(estimate: C) -> Self {
        let fraction = estimate.value_and_ulp().filter(|(value, _)| value.fract() > 0.0);
        let error = fraction.map_or(0.0, |(value, ulp)| -value.min(ESTIMATE_ULPS * ulp));
        Self { rounded: estimate, error, doubt: 0.0 }
    }

    /// The sum of a solution's steps, which is known not to overflow.
    pub fn of_path(steps: &[C]) -> Self {
        let add = |sum: Self, &step| sum.checked_add(Self::of_step(step)).unwrap_or(sum);
        steps.iter().fold(Self::ZERO, add)
    }

    pub fn rounded(self) -> C {
        self.rounded
    }

    /// Whether neither a step nor an addition was rounded.
    pub fn is_exact(self) -> bool {
        is_float::<C>() && self.error == 0.0 && self.doubt == 0.0
    }

    /// Whether `other` ties with this, the cost of a cheapest solution, or is below it.
    #[inline]
    pub fn ties_with(self, other: Self) -> bool {
        self.allows(self, other)
    }

    /// Whether a path that costs `other` could stand for one that costs `best` within a solution,
    /// and still tie with this, the cost of a cheapest solution.
    #[inline]
    pub fn allows(self, best: Self, other: Self) -> bool {
        if other <= best {
            return true;
        }
        match self.rounded.value_and_ulp() {
            Some((_, ulp)) => other.excess_over(best) < ulp + self.doubt,
            None => {
                // Adding the total to a part of a path gives the margin the total's scale.
                let scale = if best < self { self.rounded } else { C::ZERO };
                let sums = best.rounded.checked_add(scale).zip(other.rounded.checked_add(scale));
                sums.is_some_and(|(best, other)| !best.is_clearly_below(other, UNKNOWN_ADDITIONS))
            }
        }
    }

    fn excess_over(self, other: Self) -> f64 {
        excess((self.rounded, self.error), (other.rounded, other.error))
    }
}

impl<C: Cost> Cost for Sum<C> {
    const ZERO: Self = Self { rounded: C::ZERO, error: 0.0, doubt: 0.0 };
    const ONE: Self = Self { rounded: C::ONE, ..Self::ZERO };
    const IS_COMPOUND: bool = C::IS_COMPOUND;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        let rounded = self.rounded.checked_add(other.rounded)?;
        if !is_float::<C>() {
            return Some(Self { rounded, ..Self::ZERO });
        }
        let error = self.error + other.error + rounding_error(self.rounded, other.rounded, rounded);
        Some(Self { rounded, error, doubt: self.doubt + other.doubt })
    }

    /// A float's key would not show the error.
    #[inline]
    fn to_key(self) -> Option<u64> {
        self.rounded.to_key().filter(|_| !is_float::<C>())
    }

    fn is_clearly_below(self, other: Self, additions: usize) -> bool {
        self.rounded.is_clearly_below(other.rounded, additions)
    }
}

impl<C: Cost> PartialEq for Sum<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Sum<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match is_float::<C>() {
            true => self.excess_over(*other).partial_cmp(&0.0),
            false => self.rounded.partial_cmp(&other.rounded),
        }
    }
}

impl<C: Cost> fmt::Debug for Sum<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded.fmt(f)
    }
}
