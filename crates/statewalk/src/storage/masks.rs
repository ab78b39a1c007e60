//! Bit masks in place of branches. A test that the processor cannot predict is first run on 64
//! items, with the results collected as bits. A loop over the set bits then mispredicts once, at
//! its end, and not once in every few items.

/// One bit for each of up to 64 states, set where `test` holds.
#[inline]
pub(super) fn mask<'s, S, N>(chunk: &'s [(S, N)], test: impl Fn(&'s S) -> bool) -> u64 {
    let fold = |items: &'s [(S, N)]| {
        items.iter().rev().fold(0, |mask, (state, _)| mask * 2 + u64::from(test(state)))
    };
    match <&[(S, N); 64]>::try_from(chunk) {
        // Eight at a time, so that the loop unrolls and its chains run side by side.
        Ok(full) => {
            full.as_chunks::<8>().0.iter().rev().fold(0, |mask, eight| mask << 8 | fold(eight))
        }
        Err(_) => fold(chunk),
    }
}

#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
