//! Estimates of the moves that are left, each updated move by move.

mod abstraction;
#[cfg(feature = "plugin")]
mod either;
mod linear_conflict;
mod manhattan;
mod patterns;

#[cfg(feature = "plugin")]
pub(crate) use either::Either;
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use patterns::Patterns;

use crate::Frame;

/// [`Manhattan`], [`LinearConflict`] or [`Patterns`]. Clones share their tables. It is sealed, and
/// its supertrait is not part of the API; for another estimate, use `with_heuristic`.
pub trait Heuristic<W>: Incremental<W> {}

impl<W, H: Incremental<W>> Heuristic<W> for H {}

pub trait Incremental<W>: Clone + Send + Sync + 'static {
    /// What is kept beside a board to update its estimate.
    type Measure: Copy;

    fn frame(&self) -> &Frame<W>;

    fn measure(&self, board: W) -> Self::Measure;

    /// The measure once `tile` has gone from the first of `cells` to the second.
    fn after(
        &self,
        measure: Self::Measure,
        board: W,
        tile: usize,
        cells: [usize; 2],
    ) -> Self::Measure;

    fn value(measure: Self::Measure) -> u32;
}
