//! The choice among the heuristics at run time.

use super::patterns::Lookups;
use super::{Incremental, LinearConflict, Manhattan, Patterns};
use crate::{Frame, Word};

/// A heuristic chosen at run time, so that the plugin need not compile every strategy for each.
#[derive(Clone, Debug)]
pub(crate) enum AnyHeuristic<W> {
    Manhattan(Manhattan<W>),
    LinearConflict(LinearConflict<W>),
    Patterns(Patterns<W>),
}

impl<W: Word> Incremental<W> for AnyHeuristic<W> {
    type Measure = Lookups<W>;

    #[inline]
    fn frame(&self) -> &Frame<W> {
        match self {
            Self::Manhattan(heuristic) => heuristic.frame(),
            Self::LinearConflict(heuristic) => heuristic.frame(),
            Self::Patterns(heuristic) => heuristic.frame(),
        }
    }

    fn measure(&self, board: W) -> Lookups<W> {
        match self {
            Self::Manhattan(heuristic) => Lookups::of(heuristic.measure(board)),
            Self::LinearConflict(heuristic) => Lookups::of(heuristic.measure(board)),
            Self::Patterns(heuristic) => heuristic.measure(board),
        }
    }

    #[inline]
    fn after(&self, measure: Lookups<W>, board: W, tile: usize, cells: [usize; 2]) -> Lookups<W> {
        match self {
            Self::Manhattan(heuristic) => {
                Lookups::of(heuristic.after(Self::value(measure), board, tile, cells))
            }
            Self::LinearConflict(heuristic) => {
                Lookups::of(heuristic.after(Self::value(measure), board, tile, cells))
            }
            Self::Patterns(heuristic) => heuristic.after(measure, board, tile, cells),
        }
    }

    #[inline]
    fn value(measure: Lookups<W>) -> u32 {
        Patterns::value(measure)
    }
}
