//! The heuristics. Each can update h after a move without reading the whole board.

mod abstraction;
#[cfg(feature = "plugin")]
mod any;
mod groups;
mod large_patterns;
mod linear_conflict;
mod manhattan;
mod patterns;
mod placements;
mod regions;

#[cfg(feature = "plugin")]
pub(crate) use any::AnyHeuristic;
pub use large_patterns::LargePatterns;
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use patterns::Patterns;

use crate::Frame;

/// [`Manhattan`], [`LinearConflict`], [`Patterns`] or [`LargePatterns`]. Clones share their tables. The trait is
/// sealed, and its supertrait is not part of the API; for another heuristic, use `with_heuristic`.
pub trait Heuristic<W>: Incremental<W> {}

impl<W, H: Incremental<W>> Heuristic<W> for H {}

pub trait Incremental<W>: Clone + Send + Sync + 'static {
    /// The data that is kept beside a board to update its h.
    type Measure: Copy;

    fn frame(&self) -> &Frame<W>;

    /// Computes the data for `board` from scratch.
    fn measure(&self, board: W) -> Self::Measure;

    /// The data after `tile` moves from the first of `cells` to the second. `board` and `measure`
    /// are those before the move.
    fn after(
        &self,
        measure: Self::Measure,
        board: W,
        tile: usize,
        cells: [usize; 2],
    ) -> Self::Measure;

    /// Extracts h.
    fn value(measure: Self::Measure) -> u32;
}
