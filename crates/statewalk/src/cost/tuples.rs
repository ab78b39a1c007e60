//! Tuples as costs, compared in order.

use super::{Cost, least, maximises};

macro_rules! tuple_cost {
    ($($part:ident $at:tt),* ; $last:ident $end:tt) => {
        impl<$($part: Cost,)* $last: Cost> Cost for ($($part,)* $last) {
            const ZERO: Self = ($($part::ZERO,)* $last::ZERO);
            const ONE: Self = ($($part::ZERO,)* $last::ONE);
            const IS_COMPOUND: bool = true;
            const LEAST: Option<Self> = match $(maximises::<$part>() ||)* maximises::<$last>() {
                true => Some(($(least::<$part>(),)* least::<$last>())),
                false => None,
            };

            const NEVER_ROUNDS_TO_GAIN: bool =
                $($part::NEVER_ROUNDS_TO_GAIN &&)* $last::NEVER_ROUNDS_TO_GAIN;

            #[inline]
            fn add_step(self, step: Self) -> Option<Self> {
                Some(($(self.$at.add_step(step.$at)?,)* self.$end.add_step(step.$end)?))
            }

            #[inline]
            fn larger_magnitude(self, other: Self) -> Self {
                ($(self.$at.larger_magnitude(other.$at),)* self.$end.larger_magnitude(other.$end))
            }

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(self.$at.checked_add(other.$at)?,)* self.$end.checked_add(other.$end)?))
            }

            #[inline]
            fn scaled(self, factor: f64) -> Option<Self> {
                Some(($(self.$at.scaled(factor)?,)* self.$end.scaled(factor)?))
            }

            /// The first part that differs by more than rounding decides.
            fn is_clearly_below(self, other: Self, additions: usize) -> bool {
                $(
                    if self.$at.is_clearly_below(other.$at, additions) {
                        return true;
                    }
                    if other.$at < self.$at {
                        return false;
                    }
                )*
                self.$end.is_clearly_below(other.$end, additions)
            }
        }
    };
}

tuple_cost!(A 0; B 1);
tuple_cost!(A 0, B 1; C 2);
tuple_cost!(A 0, B 1, C 2; D 3);
