//! Lengths in fixed point.

use std::fmt;

use statewalk::Cost;

const UNIT: u64 = 1 << 34;

/// The length of a path. It is a fixed-point number with 34 fractional bits, so that paths with the
/// same steps tie exactly, whatever their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u64);

impl Length {
    pub(crate) const DIAGONAL: Self = Self((UNIT as f64 * std::f64::consts::SQRT_2 + 0.5) as u64);

    /// The octile distance: the length of a shortest path when there are no obstacles.
    #[inline(always)]
    pub(crate) fn octile(across: u32, down: u32) -> Self {
        Self(
            u64::from(across.max(down)) * UNIT
                + u64::from(across.min(down)) * (Self::DIAGONAL.0 - UNIT),
        )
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
