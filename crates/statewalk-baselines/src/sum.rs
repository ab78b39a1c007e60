//! A cost as `pathfinding` requires it: totally ordered, with an addition that cannot fail. An
//! overflow is recorded in a thread-local variable, and reported after the search.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::ops::Add;

use pathfinding::num_traits::Zero;
use statewalk::{Cost, Error};

thread_local! {
    static OVERFLOW: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// Returns and clears the first overflow on this thread since the last call.
pub fn take_overflow() -> Option<Error> {
    OVERFLOW.take()
}

/// Holds only valid costs, which are totally ordered.
#[derive(Clone, Copy, PartialEq)]
pub struct Sum<C>(pub C);

impl<C: Cost> Eq for Sum<C> {}

impl<C: Cost> PartialOrd for Sum<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Sum<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> Add for Sum<C> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.checked_add(other.0).unwrap_or_else(|| {
            OVERFLOW.with_borrow_mut(|first| {
                first.get_or_insert_with(|| Error::overflow(self.0, other.0));
            });
            self.max(other).0
        }))
    }
}

impl<C: Cost> Zero for Sum<C> {
    fn zero() -> Self {
        Self(C::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.0 == C::ZERO
    }
}
