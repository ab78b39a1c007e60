//! Limits on the size of a picture.
//!
//! A puzzle draws without knowing where the picture will go. So a command sets a budget for the
//! pictures made on its thread, and a picture that exceeds it keeps only its size. That bounds the
//! memory for every puzzle, with no check in the puzzle's own code.

use std::cell::Cell;

thread_local! {
    static CURRENT: Cell<PictureBudget> = const { Cell::new(PictureBudget::UNLIMITED) };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureBudget {
    pub cells: usize,
    pub bytes: usize,
    /// Whether the route and the links are kept.
    pub has_lines: bool,
}

impl PictureBudget {
    pub const UNLIMITED: Self = Self { cells: usize::MAX, bytes: usize::MAX, has_lines: true };

    /// For a picture on the page, while the memory limit has `spare_bytes` left.
    pub fn within(spare_bytes: usize) -> Self {
        // The margin above the memory limit covers this much.
        Self { bytes: spare_bytes.max(4 << 20), ..Self::UNLIMITED }
    }

    pub(super) fn current() -> Self {
        CURRENT.get()
    }

    /// Runs `draw`, and gives this budget to each picture that it makes.
    pub fn apply_to<T>(self, draw: impl FnOnce() -> T) -> T {
        struct Restore(PictureBudget);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _outer = Restore(CURRENT.replace(self));
        draw()
    }
}

/// All budgets are equal, so that pictures compare only by what they show.
impl PartialEq for PictureBudget {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
