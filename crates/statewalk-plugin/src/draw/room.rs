//! How large a picture may grow.
//!
//! A puzzle draws without knowing where the picture will go. So a command sets the room for the
//! pictures made on its thread, and one that would outgrow it keeps only its size. That holds for
//! every puzzle, without any of them checking.

use std::cell::Cell;

thread_local! {
    static CURRENT: Cell<Room> = const { Cell::new(Room::UNLIMITED) };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    pub cells: usize,
    pub bytes: usize,
    /// Whether the route and the links are kept.
    pub has_lines: bool,
}

impl Room {
    pub const UNLIMITED: Self = Self { cells: usize::MAX, bytes: usize::MAX, has_lines: true };

    pub(super) fn current() -> Self {
        CURRENT.get()
    }

    /// Gives this room to each picture that `draw` makes.
    pub fn enclose<T>(self, draw: impl FnOnce() -> T) -> T {
        struct Restore(Room);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _outer = Restore(CURRENT.replace(self));
        draw()
    }
}

/// Pictures are equal by what they show, whatever room they had.
impl PartialEq for Room {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
