//! Hints to the processor and the system, and all the crate's `unsafe`. No hint reads or writes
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

/// Asks Linux for 2 MiB pages under a large vector, which spares most page faults and, in a table
/// that is probed at random, a page-table walk on nearly every probe.
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    if items.capacity() * size_of::<T>() >= 4 << 20 {
        // Advice on part of a mapping splits it, and then it could no longer grow in place.
        let lead = items.as_ptr().addr() % 4096;
        let first = items.as_mut_ptr().wrapping_byte_sub(lead);
        let length = lead + items.capacity() * size_of::<T>();
        // SAFETY: every page of the range holds part of `items`, and this advice leaves the
        // contents of pages alone.
        unsafe { libc::madvise(first.cast(), length, libc::MADV_HUGEPAGE) };
    }
    let _ = items;
}

/// Lets glibc keep up to 16 MiB of freed memory for the next search.
///
/// By default it returns free memory to the system from 128 KiB on, so each search of a few
/// megabytes has all its pages faulted in again, which takes as long as the search. It raises that
/// bound to twice the size of any large block that it sees freed, so this frees one, untouched. A
/// program that has set the bound itself keeps its setting.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        // SAFETY: `free` gets what `malloc` returned, which may be null.
        ONCE.call_once(|| unsafe { libc::free(std::hint::black_box(libc::malloc(8 << 20))) });
    }
}
