//! Asks the processor to load memory ahead of its use.

/// Starts loading `item`'s cache line. Does nothing on processors other than x86-64.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn prefetch<T>(item: Option<&T>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(item) = item {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch is only a hint, here at a valid
        // reference.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
