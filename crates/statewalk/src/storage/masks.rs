//! Bit masks in place of branches. A test that the processor cannot predict is first run on 64
//! items, with the results collected as bits. A loop over the set bits then mispredicts once, at
//! its end, and not once in every few items.

/// One bit for each of up to 64 items, set where `test` holds.
#[inline(always)]
pub(crate) fn mask<T>(chunk: &[T], test: impl Fn(&T) -> bool) -> u64 {
    let mut mask = 0;
    for item in chunk.iter().rev() {
        mask = mask * 2 + u64::from(test(item));
    }
    mask
}

#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
