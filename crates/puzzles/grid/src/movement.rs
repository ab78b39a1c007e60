//! Which steps a map allows, and what they cost.

use std::sync::Arc;

use statewalk::Cost;
#[cfg(feature = "plugin")]
use statewalk_plugin::clap;

use crate::cell::Coords;
use crate::{Cell, Direction, Length};

/// The cells to which one step may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "plugin", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Neighbours {
    /// Up, down, left and right.
    #[cfg_attr(feature = "plugin", value(name = "4", alias = "four"))]
    Four,
    /// Also the diagonals, which are √2 long and may not cut a corner.
    #[default]
    #[cfg_attr(feature = "plugin", value(name = "8", alias = "eight"))]
    Eight,
}

#[derive(Clone)]
pub(crate) struct Movement {
    pub neighbours: Neighbours,
    /// By cell number, the factor on the length of a step into it. `None` if all are one.
    pub costs: Option<Arc<[u8]>>,
    /// The least of those factors.
    pub least_cost: u8,
    /// What the heuristic counts for each cell of the longer offset, and of the shorter one.
    rates: [Length; 2],
}

impl Movement {
    pub fn new(neighbours: Neighbours, costs: Option<Arc<[u8]>>, least_cost: u8) -> Self {
        let shorter = match neighbours {
            Neighbours::Four => Length::ONE,
            Neighbours::Eight => Length::DIAGONAL_SURPLUS,
        };
        let rates = [Length::ONE, shorter].map(|rate| rate.times(least_cost.into()));
        Self { neighbours, costs, least_cost, rates }
    }

    /// Whether these are the rules of the Moving AI benchmarks.
    #[inline(always)]
    pub fn is_octile(&self) -> bool {
        self.neighbours == Neighbours::Eight && self.costs.is_none()
    }

    /// The diagonals come last, as on an octile map.
    #[inline]
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        let count = if self.neighbours == Neighbours::Four { 4 } else { 8 };
        [0, 2, 4, 6, 1, 3, 5, 7].into_iter().take(count).map(Direction)
    }

    #[inline]
    pub fn step_cost(&self, direction: Direction, to: Cell) -> Length {
        direction.length().times(self.costs.as_ref().map_or(1, |costs| costs[to.number()].into()))
    }

    /// The cost of a path without obstacles over the cheapest terrain.
    #[inline(always)]
    pub fn estimate(&self, from: Coords, to: Coords) -> Length {
        let (across, down) = from.offset_to(to);
        Length::at_rates(across.unsigned_abs(), down.unsigned_abs(), self.rates)
    }
}
