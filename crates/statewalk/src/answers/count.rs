//! A number that never wraps.

use std::fmt;
use std::ops::AddAssign;

use num_bigint::BigUint;

/// A count of any size.
///
/// ```
/// let mut count = statewalk::Count::from(u64::MAX);
/// count += &count.clone();
/// assert_eq!((count.to_u64(), count.to_string()), (None, "36893488147419103230".into()));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    /// How often `low` has overflowed, if ever.
    high: Option<Box<BigUint>>,
    low: u64,
}

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.high.is_none().then_some(self.low)
    }

    /// The count, if it fits 128 bits.
    pub fn to_u128(&self) -> Option<u128> {
        let high = self.high.as_deref().map_or(Ok(0), u64::try_from).ok()?;
        Some(u128::from(high) << 64 | u128::from(self.low))
    }

    /// Adds `other` and returns true, if that needs no allocation.
    #[inline]
    pub(crate) fn add_small(&mut self, other: &Self) -> bool {
        let sum = self.low.checked_add(other.low).filter(|_| other.high.is_none());
        sum.map(|sum| self.low = sum).is_some()
    }

    #[cold]
    fn add_large(&mut self, other: &Self) {
        let (low, carry) = self.low.overflowing_add(other.low);
        let high = &mut **self.high.get_or_insert_default();
        *high += u8::from(carry);
        if let Some(other) = &other.high {
            *high += &**other;
        }
        self.low = low;
    }

    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| 64 + high.bits() as usize / 8)
    }
}

impl From<u64> for Count {
    fn from(low: u64) -> Self {
        Self { high: None, low }
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        if !self.add_small(other) {
            self.add_large(other);
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.high {
            Some(high) => ((&**high << 64_u8) + self.low).fmt(f),
            None => self.low.fmt(f),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
