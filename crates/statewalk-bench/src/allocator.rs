//! Measures peak heap use the same way for both sides.
#![allow(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

/// Off during timed runs, where counting would slow the side that allocates more.
static COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[inline]
fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(BYTES.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call goes to the system allocator with its arguments unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's contract is the system allocator's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Returns the result of `work` and its peak heap use. It runs on a new thread, so that
/// thread-local buffers from earlier work do not hide its allocations.
pub fn with_peak_bytes<T: Send>(work: impl FnOnce() -> T + Send) -> (T, usize) {
    BYTES.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    let counted = || {
        COUNTING.store(true, Relaxed);
        let result = work();
        COUNTING.store(false, Relaxed);
        result
    };
    let result = std::thread::scope(|scope| scope.spawn(counted).join());
    (result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)), PEAK.load(Relaxed) as usize)
}
