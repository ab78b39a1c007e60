//! Hints to the processor and the system. No hint reads or writes
//! memory. docs/architecture.md has what each gains.
#![allow(unsafe_code)]

/// Starts loading the cache line of `items[index]`. Does nothing on processors other than x86-64.
#[inline]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Asks Linux for 2 MiB pages under a large allocation of `bytes` from `start`. That spares most page
/// faults and, in a table that is probed at random, a page-table walk on nearly every probe.
pub(crate) fn prefer_huge_pages(start: *mut u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        // Advice on part of a mapping splits it, and then it could no longer grow in place.
        let lead = start.addr() % 4096;
        // SAFETY: this advice leaves the contents of pages alone, whatever the range is.
        unsafe {
            libc::madvise(start.wrapping_sub(lead).cast(), lead + bytes, libc::MADV_HUGEPAGE)
        };
    }
    let _ = (start, bytes);
}
