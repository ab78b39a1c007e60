//! Counts this thread's lookups outside a pattern database. A heuristic returns only a number, so
//! this is how a search or the checker hears of them.

use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

#[cold]
pub(crate) fn add_one() {
    COUNT.set(COUNT.get() + 1);
}

#[inline]
pub(crate) fn so_far() -> u64 {
    COUNT.get()
}
