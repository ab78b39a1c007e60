//! Between costs and whole numbers. A cost type only promises `From<u8>`, so both ways are by
//! arithmetic on costs.

use crate::Cost;

/// `None` if the cost type cannot hold `number`.
#[inline]
pub(super) fn cost_of<C: Cost + From<u8>>(number: u16) -> Option<C> {
    let [low, high] = number.to_le_bytes();
    if high == 0 {
        return Some(low.into());
    }
    (0..8).try_fold(C::from(high), |cost, _| cost.checked_add(cost))?.checked_add(low.into())
}

/// The greatest number that is not above `cost`, up to `cap`, which is one below a power of two.
#[inline]
pub(super) fn rounded_down<C: Cost + From<u8>>(cost: C, cap: u16) -> u16 {
    if cost == 1.into() {
        return 1;
    }
    let bits = if cost <= u8::MAX.into() { u8::BITS } else { cap.count_ones() };
    let fits = |number| cost_of::<C>(number).is_some_and(|whole| whole <= cost);
    (0..bits).rev().fold(0, |whole, bit| whole | u16::from(fits(whole | 1 << bit)) << bit)
}

/// Like `rounded_down`, but `None` if that would drop a fraction.
#[inline]
pub(super) fn exactly<C: Cost + From<u8>>(cost: C, cap: u16) -> Option<u16> {
    Some(rounded_down(cost, cap)).filter(|&whole| whole == cap || cost_of(whole) == Some(cost))
}
