//! Hints to the processor and the system, and all the crate's `unsafe`. Neither hint reads or
//! writes memory. docs/architecture.md has what each gains.
#![allow(unsafe_code)]

/// Starts loading the cache line of `items[index]`. Does nothing on processors other than x86-64.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Asks Linux for 2 MiB pages under a table that is probed at random, which spares a page-table
/// walk on nearly every probe.
pub(super) fn prefer_huge_pages<T>(table: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let lead = table.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(table).saturating_sub(lead) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            let first = table.as_mut_ptr().wrapping_byte_add(lead);
            // SAFETY: the range lies inside `table`, and this advice leaves its contents alone.
            unsafe { libc::madvise(first.cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = table;
}
