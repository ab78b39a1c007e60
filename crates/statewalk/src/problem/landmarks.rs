//! The table of the landmark heuristic, and its lookups. The module `landmarks` builds it.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::StateIndex;
use crate::hints::prefetch;
use crate::slots::FrozenTable;
use crate::{Cost, Stats};

/// The row of a number that no state of the table has.
pub(crate) const NO_ROW: u32 = u32::MAX;
/// This many maxima are taken side by side, since one would wait for each comparison before it.
pub(crate) const LANES: usize = 4;
/// A query's index is trusted if it numbers this many states as the table's did.
const SAMPLED_NUMBERS: usize = 8;

/// The costs between a few *landmarks* and every state of one space, which give a heuristic for any goal in
/// it by the triangle inequality (ALT: Goldberg and Harrelson, 2005).
/// [`Search::landmarks`](crate::Search::landmarks) has an example. Clones share the table.
///
/// It stays valid while steps only vanish or cost more. After a step has appeared or become cheaper, it may
/// overestimate, or refuse a goal that can now be reached. [`check`](crate::Search::check) on a query finds both.
pub struct Landmarks<S, C>(pub(crate) Arc<LandmarkTable<S, C>>);

pub(crate) struct LandmarkTable<S, C> {
    /// A state's id is the number of its row.
    pub rows: FrozenTable<S, Region>,
    /// The row for each number of the problem's index. It is empty without one.
    pub rows_by_number: Vec<u32>,
    /// Each row has the costs from the `count` landmarks, then those to them. If every step can be taken
    /// back at its cost, these are the same, and the `width` of a row is only `count`.
    pub costs: Vec<C>,
    pub count: usize,
    pub width: usize,
    pub stats: Stats,
}

/// Where a state lies in the graph as a whole.
#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    /// Its component, if steps are taken as two-way.
    pub component: u32,
    /// Its strongly connected component. No step leads to a lower rank.
    pub rank: u32,
}

impl<S, C> Landmarks<S, C> {
    /// The work of building the table.
    pub fn stats(&self) -> Stats {
        self.0.stats
    }
}

impl<S: Eq + Hash, C: Cost> LandmarkTable<S, C> {
    #[inline]
    pub fn row_of(&self, state: &S) -> Option<u32> {
        self.rows.find(state)
    }

    #[inline]
    pub fn row_by(&self, index: &impl StateIndex<S>, state: &S) -> Option<u32> {
        self.rows_by_number.get(index.index_of(state)).copied().filter(|&row| row != NO_ROW)
    }

    pub fn was_built_with(&self, index: &impl StateIndex<S>) -> bool {
        let (states, stride) =
            (&self.rows.states, self.rows.states.len().div_ceil(SAMPLED_NUMBERS));
        let agrees = |row: usize| self.row_by(index, &states[row]) == Some(row as u32);
        index.size() == self.rows_by_number.len()
            && (0..states.len()).rev().step_by(stride).all(agrees)
    }

    /// False proves that no path leads from one row to the other.
    pub fn may_lead(&self, from: u32, to: u32) -> bool {
        let (from, to) = (self.rows.data[from as usize], self.rows.data[to as usize]);
        from.component == to.component && from.rank <= to.rank
    }

    #[inline(always)]
    pub fn prefetch(&self, row: u32) {
        let first = row as usize * self.width;
        for place in [first, first + self.width / 2, (first + self.width).wrapping_sub(1)] {
            prefetch(&self.costs, place);
        }
    }

    /// A lower bound on the cost from one row to the other.
    #[inline]
    pub fn estimate(&self, from: u32, to: u32) -> C {
        let row = |row: u32| &self.costs[row as usize * self.width..][..self.width];
        let (from, to, second) = (row(from), row(to), self.width - self.count);
        let greater = |one: C, other: C| if one > other { one } else { other };
        let surplus = |one: C, other: C| one.surplus_over(other).unwrap_or(C::ZERO);
        let mut greatest = [C::ZERO; LANES];
        if second == 0 {
            for (from, to) in from.as_chunks::<LANES>().0.iter().zip(to.as_chunks::<LANES>().0) {
                for lane in 0..LANES {
                    let (from, to) = (from[lane], to[lane]);
                    let apart = if from > to { surplus(from, to) } else { surplus(to, from) };
                    greatest[lane] = greater(greatest[lane], apart);
                }
            }
        } else {
            for (ones, others) in
                [(&to[..second], &from[..second]), (&from[second..], &to[second..])]
            {
                for (ones, others) in
                    ones.as_chunks::<LANES>().0.iter().zip(others.as_chunks::<LANES>().0)
                {
                    for lane in 0..LANES {
                        greatest[lane] = greater(greatest[lane], surplus(ones[lane], others[lane]));
                    }
                }
            }
        }
        greatest.into_iter().fold(C::ZERO, greater)
    }
}

impl<S, C> Clone for Landmarks<S, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S, C> fmt::Debug for Landmarks<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks")
            .field("landmarks", &self.0.count)
            .field("states", &self.0.rows.states.len())
            .finish_non_exhaustive()
    }
}
