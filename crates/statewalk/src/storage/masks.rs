//! Bit masks in place of branches that the processor cannot predict.

/// The positions of the bits that are set.
#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Copies the items that pass both tests to the front, in order, and returns how many they are.
///
/// The results of `first_test` go into a mask before anything moves. If each decided where the next
/// item is written, the processor would wait for one test's cache miss before it began the next.
#[inline(always)]
pub(super) fn filter_to_front<T: Clone, E>(
    items: &mut [T],
    mut first_test: impl FnMut(&mut T) -> Result<bool, E>,
    mut second_test: impl FnMut(&T) -> bool,
) -> Result<usize, E> {
    let (mut kept, mut first) = (0, 0);
    while first < items.len() {
        let (mut mask, end) = (0_u64, items.len().min(first + 64));
        for item in items[first..end].iter_mut().rev() {
            mask = 2 * mask + u64::from(first_test(item)?);
        }
        for at in set_bits(mask) {
            let item = items[first + at].clone();
            let is_kept = second_test(&item);
            items[kept] = item;
            kept += usize::from(is_kept);
        }
        first = end;
    }
    Ok(kept)
}
