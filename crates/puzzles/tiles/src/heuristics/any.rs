//! The choice among the heuristics at run time.

use statewalk::Halt;
use statewalk_plugin::TableBuilder;

use super::groups::Lookups;
use super::large_patterns::largest_group;
use super::{Incremental, LargePatterns, LinearConflict, Manhattan, Patterns};
use crate::{Frame, Word};

/// A heuristic chosen at run time, so that the plugin need not compile every strategy for each.
#[derive(Clone, Debug)]
pub(crate) enum AnyHeuristic<W> {
    Manhattan(Manhattan<W>),
    LinearConflict(LinearConflict<W>),
    Patterns(Patterns<W>),
    LargePatterns(LargePatterns<W>),
}

impl<W: Word> AnyHeuristic<W> {
    /// The strongest pattern databases within `bytes`.
    pub fn patterns_within(
        frame: &Frame<W>,
        bytes: usize,
        builder: &TableBuilder,
    ) -> Result<Self, Halt> {
        let small_bytes = (frame.cells() - 1).div_ceil(Patterns::<W>::GROUP) << 20;
        // For groups of the same size, the small ones are quicker to look up.
        if small_bytes <= bytes && largest_group(frame, bytes)? <= Patterns::<W>::GROUP {
            return Patterns::cached(frame).map(Self::Patterns);
        }
        LargePatterns::build(frame, bytes, |name, pattern| {
            builder.build(name, pattern.cached(name))
        })
        .map(Self::LargePatterns)
    }
}

impl<W: Word> Incremental<W> for AnyHeuristic<W> {
    type Measure = Lookups<W>;

    #[inline]
    fn frame(&self) -> &Frame<W> {
        match self {
            Self::Manhattan(heuristic) => heuristic.frame(),
            Self::LinearConflict(heuristic) => heuristic.frame(),
            Self::Patterns(heuristic) => heuristic.frame(),
            Self::LargePatterns(heuristic) => heuristic.frame(),
        }
    }

    fn measure(&self, board: W) -> Lookups<W> {
        match self {
            Self::Manhattan(heuristic) => Lookups::of(heuristic.measure(board)),
            Self::LinearConflict(heuristic) => Lookups::of(heuristic.measure(board)),
            Self::Patterns(heuristic) => heuristic.measure(board),
            Self::LargePatterns(heuristic) => heuristic.measure(board),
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
            Self::LargePatterns(heuristic) => heuristic.after(measure, board, tile, cells),
        }
    }

    #[inline]
    fn value(measure: Lookups<W>) -> u32 {
        measure.value()
    }
}
