//! How moves are counted.

#[cfg(feature = "plugin")]
use statewalk_plugin::clap;

use crate::piece::{Piece, flood_fill, neighbours};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "plugin", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Metric {
    /// One piece going any distance, in Klotski round corners too
    #[default]
    Moves,
    /// One piece going one cell
    Steps,
}

impl Metric {
    /// The cells to which one move can take the corner of `piece`. `here` is the bit of its corner,
    /// and `others` the cells of the walls and the other pieces.
    #[inline]
    pub(crate) fn destinations(self, piece: &Piece, here: u64, others: u64) -> u64 {
        match self {
            Self::Moves => flood_fill(here, piece.free_corners(others)) ^ here,
            Self::Steps => neighbours(here) & piece.free_corners(others),
        }
    }
}
