//! What a step may cost.

mod reward;
pub(crate) mod rounding;
mod tuples;

use std::fmt::Debug;
use std::time::Duration;

pub use reward::Reward;

/// The cost of a step or of a whole solution. Implemented for every integer type, `f32`, `f64`,
/// `Duration`, [`Reward`], and tuples of two to four costs.
///
/// Tuples add up part by part and are compared in order, so `(turns, steps)` asks for the fewest
/// turns and then for the fewest steps. A [`step`](crate::Successors::step) costs one in the last
/// part.
///
/// Costs at or above [`ZERO`](Self::ZERO) must be totally ordered. Anything else, such as a
/// negative number or NaN, ends a search with an [`Error`](crate::Error). An infinite step is an
/// overflow: leave it out instead. For steps that gain something, see [`maximise`](crate::maximise).
///
/// # When float costs tie
/// To list or count the cheapest solutions, their steps are added without rounding. A solution ties
/// with the cheapest if it exceeds it by less than one ulp (unit in the last place) of that total,
/// plus one ulp of each of the cheapest's steps that looks rounded, as 0.1 does and 0.25 does not.
/// So sums that the type holds exactly tie only when they are equal, and 0.1 + 0.2 ties with 0.3.
/// The allowance is for the whole path, and is at most three ulps however long that is.
///
/// The cost of a [`Solution`](crate::Solution) is what adding its steps in order gives. Where that
/// sum rounds, the one that A* finds is cheapest to within twice its rounding error and four ulps.
///
/// # Example
/// ```
/// use statewalk::Cost;
///
/// /// Fewest pushes first, then fewest steps.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct PushesThenSteps(u32, u32);
///
/// impl Cost for PushesThenSteps {
///     const ZERO: Self = Self(0, 0);
///     const ONE: Self = Self(0, 1);
///     const IS_COMPOUND: bool = true;
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         Some(Self(self.0.checked_add(other.0)?, self.1.checked_add(other.1)?))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the cost of a step",
    note = "use an integer type, `f32`, `f64` or a tuple of these, or implement `statewalk::Cost` for a type of your own; a reward is one integer or float"
)]
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of the empty solution.
    const ZERO: Self;
    /// The cost of a [`step`](crate::Successors::step); for `Duration`, a second.
    const ONE: Self;

    /// Whether the cost has several parts. A sum that overflows in a later part may then still be
    /// the lowest, so a search that meets an overflow guarantees nothing.
    const IS_COMPOUND: bool = false;

    /// For a type whose steps may be below [`ZERO`](Self::ZERO), as those of [`Reward`] are: its
    /// lowest value. A problem with such a type is one of [maximising](crate::maximise).
    const LEAST: Option<Self> = None;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// This cost times a `factor` of at least one, rounded down and saturating. Weighted
    /// strategies need it; the default, `None`, says that the type cannot be scaled.
    fn scaled(self, factor: f64) -> Option<Self> {
        let _ = factor;
        None
    }

    /// By how much this cost is above `other`, or zero if it is not. [Landmarks](crate::Landmarks) need
    /// it; the default, `None`, says that the type cannot be subtracted.
    fn surplus_over(self, other: Self) -> Option<Self> {
        let _ = other;
        None
    }

    /// A whole number that is ordered as the cost is, which lets best-first search use faster
    /// queues than a heap. Every cost without a key must be above every cost with one.
    fn to_key(self) -> Option<u64> {
        None
    }

    /// For a float: its value, and the distance from there to the next value of its type. A type
    /// that wraps a float should pass this on to it. Without it, such costs tie within the rounding
    /// of 64 additions, and A* may search a state again for a difference of rounding alone.
    fn value_and_ulp(self) -> Option<(f64, f64)> {
        None
    }

    /// Whether this sum is below `other` by more than rounding in `additions` additions explains.
    /// The default is `<`. A type that wraps a float must pass this on to it, or rounding will look
    /// like an overestimate.
    fn is_clearly_below(self, other: Self, additions: usize) -> bool {
        let _ = additions;
        self < other
    }

    /// Whether every valid cost has a [key](Self::to_key), so that no heap need be compiled.
    #[doc(hidden)]
    const ALWAYS_HAS_KEY: bool = false;

    /// Whether it is `f32` or `f64`.
    #[doc(hidden)]
    const IS_BUILT_IN_FLOAT: bool = false;

    /// Whether [`add_step`](Self::add_step) never gives a better total than exact arithmetic would.
    #[doc(hidden)]
    const NEVER_ROUNDS_TO_GAIN: bool = false;

    /// The total after one more step, as a search ranks it. Float rewards round toward less reward
    /// here, so that a cycle whose steps cancel can never appear to gain.
    #[doc(hidden)]
    #[inline]
    fn add_step(self, step: Self) -> Option<Self> {
        self.checked_add(step)
    }

    /// The sum, or for floats the greatest value that is not above the exact sum.
    #[doc(hidden)]
    #[inline]
    fn add_rounding_down(self, step: Self) -> Option<Self> {
        self.checked_add(step)
    }

    /// For float rewards, the larger of the two magnitudes. Zero for types whose sums never cancel.
    #[doc(hidden)]
    #[inline]
    fn larger_magnitude(self, other: Self) -> Self {
        let _ = other;
        Self::ZERO
    }
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const ALWAYS_HAS_KEY: bool = Self::BITS <= u64::BITS;
            const NEVER_ROUNDS_TO_GAIN: bool = true;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn scaled(self, factor: f64) -> Option<Self> {
                // Only the surplus passes through a float, so a factor of one is exact.
                Some(self.saturating_add((self as f64 * (factor - 1.0)) as Self))
            }

            #[inline]
            fn surplus_over(self, other: Self) -> Option<Self> {
                Some(self.saturating_sub(other).max(0))
            }

            #[inline]
            fn to_key(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const ALWAYS_HAS_KEY: bool = true;
            const IS_BUILT_IN_FLOAT: bool = true;
            const NEVER_ROUNDS_TO_GAIN: bool = true;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum <= Self::MAX)
            }

            #[inline]
            fn scaled(self, factor: f64) -> Option<Self> {
                Some((self * factor as Self).min(Self::MAX))
            }

            #[inline]
            fn surplus_over(self, other: Self) -> Option<Self> {
                Some(if self > other { self - other } else { 0.0 })
            }

            #[inline]
            fn add_rounding_down(self, step: Self) -> Option<Self> {
                let sum = Cost::checked_add(self, step)?;
                Some(if rounding::rounding_error(self, step, sum) < 0.0 { sum.next_down() } else { sum })
            }

            #[inline]
            fn to_key(self) -> Option<u64> {
                Some(self.abs().to_bits().into())
            }

            #[inline]
            fn value_and_ulp(self) -> Option<(f64, f64)> {
                let below_max = self.min(Self::MAX.next_down());
                Some((self.into(), (below_max.next_up() - below_max).into()))
            }

            #[inline]
            fn is_clearly_below(self, other: Self, additions: usize) -> bool {
                self + self * (Self::EPSILON * (additions as Self + 1.0)) < other
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
float_costs!(f32 f64);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::from_secs(1);
    const NEVER_ROUNDS_TO_GAIN: bool = true;

    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    fn scaled(self, factor: f64) -> Option<Self> {
        let nanoseconds = self.as_nanos().scaled(factor)?;
        Some(
            u64::try_from(nanoseconds)
                .map_or(self.max(Self::from_nanos(u64::MAX)), Self::from_nanos),
        )
    }

    fn surplus_over(self, other: Self) -> Option<Self> {
        Some(self.saturating_sub(other))
    }

    fn to_key(self) -> Option<u64> {
        self.as_nanos().to_key()
    }
}

/// Whether steps may lower the total, so that a path can improve after it has reached a goal.
pub(crate) const fn maximises<C: Cost>() -> bool {
    C::LEAST.is_some()
}

/// The estimate that says nothing: zero for costs, and no bound for rewards.
pub(crate) const fn least<C: Cost>() -> C {
    match C::LEAST {
        Some(least) => least,
        None => C::ZERO,
    }
}

/// What a total is called in messages.
pub(crate) const fn noun<C: Cost>() -> &'static str {
    if maximises::<C>() { "reward" } else { "cost" }
}

/// False for negative costs and for NaN.
#[inline]
pub(crate) fn is_valid<C: Cost>(cost: C) -> bool {
    cost >= least()
}

/// Whether `estimate` is infinite, which marks a dead end.
#[inline]
pub(crate) fn is_hopeless<C: Cost>(estimate: C) -> bool {
    estimate.checked_add(C::ZERO).is_none() && !(maximises::<C>() && estimate < C::ZERO)
}

/// f, unless that overflows. A bound on rewards may be far above any real total, so it saturates.
#[inline]
pub(crate) fn add_estimate<C: Cost>(g: C, h: C) -> Option<C> {
    match g.checked_add(h) {
        _ if maximises::<C>() && h == least() => Some(h),
        None if maximises::<C>() && h < C::ZERO => Some(least()),
        sum => sum,
    }
}

/// Whether a path whose f is `bound` may lead to a better total than `incumbent`. The greatest
/// reward of a type also stands for "no bound", which any incumbent may fall short of.
#[inline]
pub(crate) fn may_beat<C: Cost>(bound: C, incumbent: C) -> bool {
    bound < incumbent || maximises::<C>() && bound == least()
}

/// Sets `least` to the lower of itself and `value`, where `None` stands for infinity.
#[inline]
pub(crate) fn lower<C: Cost>(least: &mut Option<C>, value: C) {
    if least.is_none_or(|least| value < least) {
        *least = Some(value);
    }
}

/// The cost of `count` unit steps, unless that overflows.
pub(crate) fn units<C: Cost>(count: u64) -> Option<C> {
    let mut sum = C::ZERO;
    for bit in (0..u64::BITS - count.leading_zeros()).rev() {
        sum = sum.checked_add(sum)?.checked_add(if count >> bit & 1 == 1 {
            C::ONE
        } else {
            C::ZERO
        })?;
    }
    Some(sum)
}
