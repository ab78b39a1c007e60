//! Lookups for problems that number their states.

use super::prefetch::prefetch;
use super::{Id, Probe};
use crate::Stop;
use crate::search::Meter;

/// Whether each number was seen.
#[derive(Default)]
pub(super) struct BitSet(Vec<u64>);

impl BitSet {
    #[inline]
    pub fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.0.is_empty() {
            self.0 = meter.zeroed(size / 64 + 1)?;
        }
        Ok(())
    }

    /// Returns whether `index` is new.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        let new = *word & bit == 0;
        *word |= bit;
        new
    }
}

/// The id plus one of each number, or zero.
#[derive(Default)]
pub(super) struct DenseIds(Vec<u32>);

impl DenseIds {
    #[inline]
    pub fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.0.is_empty() {
            self.0 = meter.zeroed(size)?;
        }
        Ok(())
    }

    #[inline]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.0.get(index));
    }

    #[inline(always)]
    pub fn probe(&self, index: usize) -> Probe {
        self.0[index].checked_sub(1).map_or(Probe::Vacant(index), Probe::Found)
    }

    #[inline(always)]
    pub fn occupy(&mut self, index: usize, id: Id) {
        self.0[index] = id + 1;
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(slot) = self.0.get_mut(index) {
            *slot = 0;
        }
    }
}
