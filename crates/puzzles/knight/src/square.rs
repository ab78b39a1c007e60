//! The coordinates of a square.

/// A row and a column, from zero.
pub type Square = (usize, usize);
