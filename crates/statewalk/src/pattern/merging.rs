//! Building a table whose entries are merged, for an index that can be inverted and steps that all
//! cost one.
//!
//! An entry stands for several states, so the table cannot say which of them are closed. Two-bit
//! breadth-first search keeps that beside it, and each state improves its entry as it is expanded.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::entries::Entries;
use super::slots::Width;
use crate::engine::two_bit::{self, TwoBits};
use crate::limits::Tracker;
use crate::{Halt, SearchProblem, StateIndex, Stop};

pub(crate) struct MergedLayer<'l> {
    bits: &'l TwoBits,
    entries: &'l Entries,
    merged_bits: u32,
    nearness: u16,
    has_other_costs: &'l AtomicBool,
}

/// Expands a layer, given an estimate of its size. Returns the size of the next, if it counts that.
type Sweep<'s> = &'s dyn Fn(MergedLayer<'_>, u64, &mut Tracker<'_, ()>) -> Result<u64, Halt>;

/// The table of the distances from the starts of `problem`, or `None` if this method does not apply.
pub(super) fn table<P: SearchProblem<Cost: From<u8>>>(
    problem: &P,
    (width, merged_bits): (Width, u32),
    sweep: Sweep<'_>,
    tracker: &mut Tracker<'_, ()>,
) -> Result<Option<Vec<u8>>, Halt> {
    let Some(index) = problem.index().filter(|_| two_bit::suits(problem, &tracker.meter.limits))
    else {
        return Ok(None);
    };
    let (held, size) = (tracker.meter.memory.held(), index.size().div_ceil(1 << merged_bits));
    let (table, has_other_costs) =
        (Entries::new(size, width, &mut tracker.meter)?, &AtomicBool::new(false));
    let (mut nearness, held_with_table) = (width.cap(), tracker.meter.memory.held());
    two_bit::explore(problem, tracker, &mut Vec::new(), |bits, size, tracker| {
        let layer = MergedLayer { bits, entries: &table, merged_bits, nearness, has_other_costs };
        let next_size = sweep(layer, size, tracker)?;
        nearness -= 1;
        Ok(if nearness == 0 || has_other_costs.load(Relaxed) { 0 } else { next_size })
    })?;
    let is_void = has_other_costs.load(Relaxed);
    tracker.meter.release_to(if is_void { held } else { held_with_table });
    Ok((!is_void).then(|| table.into_bytes(&mut tracker.meter)).transpose()?)
}

impl MergedLayer<'_> {
    /// Returns the number of new states.
    pub fn sweep<P: SearchProblem<Cost: From<u8>>>(
        &self,
        problem: &P,
        mut account: impl FnMut(u64) -> Result<(), Stop>,
    ) -> Result<u64, Halt> {
        let Some(index) = problem.index() else { return Ok(0) };
        let inspect = |cost: P::Cost| {
            if cost != 1.into() {
                self.has_other_costs.store(true, Relaxed);
            }
        };
        self.bits.sweep::<P, true>(problem, inspect, |state, generated| {
            let Some(state) = state else { return Ok(()) };
            // All threads write the same value, so they need no atomic operation.
            self.entries.raise(index.index_of(state) >> self.merged_bits, self.nearness, false);
            account(generated)
        })
    }
}
