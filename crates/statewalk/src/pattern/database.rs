//! Looking up a finished table.

use std::fmt;

use super::slots::Width;
use super::whole::cost_of;
use super::{Pattern, build};
use crate::limits::outside_lookups;
use crate::{SearchProblem, StateIndex, for_each_successor};

/// An abstraction's distances to its goals, made by a [`Pattern`].
#[derive(Clone)]
pub struct PatternDatabase<A> {
    abstraction: A,
    merged_bits: u32,
    width: Width,
    table: Vec<u8>,
    unmet: u16,
}

impl<A: SearchProblem<Cost: From<u8>>> PatternDatabase<A> {
    pub(super) fn new(
        Pattern { abstraction, merged_bits, width, .. }: Pattern<A>,
        table: Vec<u8>,
    ) -> Self {
        let unmet = build::unmet_distance(&abstraction, width);
        Self { abstraction, merged_bits, width, table, unmet }
    }

    /// At most the cost from `state` to a goal of the abstraction: rounded down to a whole number,
    /// and never above 255 unless the table is [wide](Pattern::wide).
    ///
    /// For a state [outside the table](Self::get) it is zero, which is safe but says nothing. A
    /// search counts such lookups in [`Stats::outside_table`](crate::Stats::outside_table), and
    /// [`check`](crate::Search::check) shows a path to one.
    #[inline(always)]
    pub fn distance(&self, state: &A::State) -> A::Cost {
        self.get(state).unwrap_or_else(|| {
            outside_lookups::add_one();
            0.into()
        })
    }

    /// Like [`distance`](Self::distance), but `None` for a state outside the table: one whose number
    /// is beyond the index, or, without `backward`, one that the abstraction's starts do not reach.
    #[inline(always)]
    pub fn get(&self, state: &A::State) -> Option<A::Cost> {
        let distance = match self.abstraction.index() {
            Some(index) => {
                let number = Some(index.index_of(state)).filter(|&number| number < index.size())?;
                let distance = self.width.get(&self.table, number >> self.merged_bits)?;
                (distance | self.unmet != 0 || self.may_be_zero(state)).then_some(distance)
            }
            None => {
                self.width.get_hashed(&self.table, state).or((self.unmet > 0).then_some(self.unmet))
            }
        };
        // A distance that the cost type cannot hold is at least the greatest that all can.
        distance.map(|distance| cost_of(distance).unwrap_or(u8::MAX.into()))
    }

    /// An indexed table has zero for the states that it did not meet. A true zero needs a goal, or a
    /// step that costs less than one.
    #[cold]
    fn may_be_zero(&self, state: &A::State) -> bool {
        let mut has_small_step = false;
        self.abstraction.is_goal(state)
            || for_each_successor(&self.abstraction, state, |_, _, cost| {
                has_small_step |= cost < 1.into()
            })
            .is_ok_and(|()| has_small_step)
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        self.table.len()
    }
}

impl<A> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("bytes", &self.table.len()).finish_non_exhaustive()
    }
}
