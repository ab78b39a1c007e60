//! Lengths in fixed point.

use std::fmt;

use statewalk::Cost;

const UNIT: u64 = 1 << 34;

/// The length of a path, weighted by any terrain costs. It is a fixed-point number with 34
/// fractional bits, so that paths with the same steps tie exactly, whatever their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u64);

impl Length {
    pub(crate) const DIAGONAL: Self = Self((UNIT as f64 * std::f64::consts::SQRT_2 + 0.5) as u64);
    /// What a diagonal step adds to a straight one.
    pub(crate) const DIAGONAL_SURPLUS: Self = Self(Self::DIAGONAL.0 - UNIT);

    /// The octile distance: the length of a shortest path when there are no obstacles.
    #[inline(always)]
    pub(crate) fn octile(across: u32, down: u32) -> Self {
        Self::at_rates(across, down, [Self::ONE, Self::DIAGONAL_SURPLUS])
    }

    /// The longer offset at the first rate, plus the shorter at the second.
    #[inline(always)]
    pub(crate) fn at_rates(across: u32, down: u32, [longer, shorter]: [Self; 2]) -> Self {
        Self(longer.times(across.max(down)).0 + shorter.times(across.min(down)).0)
    }

    #[inline(always)]
    pub(crate) fn times(self, factor: u32) -> Self {
        Self(self.0 * u64::from(factor))
    }

    /// The length in cells.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }
}

impl Cost for Length {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(UNIT);

    #[inline(always)]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline(always)]
    fn surplus_over(self, other: Self) -> Option<Self> {
        Some(Self(self.0.saturating_sub(other.0)))
    }

    #[inline(always)]
    fn to_key(self) -> Option<u64> {
        Some(self.0)
    }

    #[inline]
    fn scaled(self, factor: f64) -> Option<Self> {
        self.0.scaled(factor).map(Self)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}
