//! Rewards, as costs whose order is reversed.

use std::cmp::Ordering;
use std::fmt;

use super::Cost;
use super::rounding::is_short;

/// What a step gains, for a problem that asks for the greatest total. It wraps an integer or a
/// float, which may be negative.
///
/// [`maximise`](crate::maximise) wraps the numbers for you. A [`SearchProblem`](crate::SearchProblem)
/// of your own sets `type Cost = Reward<u32>`, and its `heuristic`, if any, is an upper bound on
/// what is still to be gained.
///
/// Every search looks for the lowest cost, so a greater reward compares as *lower*. It prints as
/// the bare number.
///
/// A search ranks float totals with each addition rounded down, so a cycle whose steps cancel never
/// counts as one that gains. The solution it finds is the greatest to within that rounding: two
/// units in the last place for each step. The reward that it reports is the ordinary sum.
///
/// ```
/// use statewalk::{Reward, Search, SearchProblem, Successors, strategies::AStar};
///
/// /// Picks numbers from a row, but never two neighbours.
/// struct Row([u32; 5]);
///
/// impl SearchProblem for Row {
///     type State = usize;
///     type Action = &'static str;
///     type Cost = Reward<u32>;
///
///     fn start(&self) -> usize {
///         0
///     }
///
///     fn is_goal(&self, &at: &usize) -> bool {
///         at >= self.0.len()
///     }
///
///     fn successors(&self, &at: &usize, out: &mut impl Successors<&'static str, usize, Reward<u32>>) {
///         if let Some(&number) = self.0.get(at) {
///             out.push("pick", at + 2, Reward(number));
///             out.push("skip", at + 1, Reward(0));
///         }
///     }
/// }
///
/// let report = Search::new(&Row([2, 7, 9, 3, 1])).run(AStar)?;
/// assert_eq!(report.solution().map(|best| best.reward()), Some(2 + 9 + 1));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Reward<R>(pub R);

impl<R: PartialOrd> PartialOrd for Reward<R> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }

    #[inline]
    fn lt(&self, other: &Self) -> bool {
        other.0 < self.0
    }

    #[inline]
    fn ge(&self, other: &Self) -> bool {
        other.0 >= self.0
    }
}

impl<R: fmt::Debug> fmt::Debug for Reward<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<R: fmt::Display> fmt::Display for Reward<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! integer_rewards {
    ($($integer:ty)*) => {$(
        impl Cost for Reward<$integer> {
            const ZERO: Self = Self(0);
            const ONE: Self = Self(1);
            const LEAST: Option<Self> = Some(Self(<$integer>::MAX));
            const ALWAYS_HAS_KEY: bool = <$integer>::BITS <= u64::BITS;
            const NEVER_ROUNDS_TO_GAIN: bool = true;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.0.checked_add(other.0).map(Self)
            }

            #[inline]
            fn to_key(self) -> Option<u64> {
                <$integer>::MAX.abs_diff(self.0).to_key()
            }
        }
    )*};
}

macro_rules! float_rewards {
    ($($float:ty)*) => {$(
        impl Cost for Reward<$float> {
            const ZERO: Self = Self(0.0);
            const ONE: Self = Self(1.0);
            const LEAST: Option<Self> = Some(Self(<$float>::INFINITY));
            const NEVER_ROUNDS_TO_GAIN: bool = true;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self.0 + other.0).filter(|sum| sum.is_finite()).map(Self)
            }

            #[inline]
            fn is_clearly_below(self, other: Self, additions: usize) -> bool {
                self.0 - self.0.abs() * (<$float>::EPSILON * (additions as $float + 1.0)) > other.0
            }

            #[inline]
            fn add_step(self, step: Self) -> Option<Self> {
                // A step such as 0.1 may have been rounded up before the search saw it.
                let is_exact = step.0.to_bits() as u8 == 0 || is_short(step.0.into());
                let step = if is_exact { step.0 } else { step.0.next_down() };
                let sum = self.0 + step;
                // Knuth's TwoSum gives the exact sum less the rounded one.
                let added = sum - self.0;
                let error = (self.0 - (sum - added)) + (step - added);
                let sum = if error < 0.0 { sum.next_down() } else { sum };
                sum.is_finite().then_some(Self(sum))
            }

            #[inline]
            fn larger_magnitude(self, other: Self) -> Self {
                let magnitude = |value: $float| if value.is_finite() { value.abs() } else { 0.0 };
                Self(magnitude(self.0).max(magnitude(other.0)))
            }
        }
    )*};
}

integer_rewards!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
float_rewards!(f32 f64);
