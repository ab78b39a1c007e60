//! Lookups for problems that number their states.

use super::{Id, Probe};
use crate::search::Meter;
use crate::{Error, Limits, StateIndex, Stop};

/// Above this a dense table is likelier to be mostly empty than to pay.
const MAX_DENSE_BYTES: usize = 256 << 20;

pub(super) fn dense_budget(limits: &Limits) -> usize {
    limits.memory.map_or(MAX_DENSE_BYTES, |limit| MAX_DENSE_BYTES.min(limit / 2))
}

#[inline(always)]
pub(crate) fn number_of<S>(index: &impl StateIndex<S>, state: &S) -> Result<usize, Error> {
    let (index, size) = (index.index_of(state), index.size());
    if index < size { Ok(index) } else { Err(Error::IndexOutOfRange { index, size }) }
}

/// Whether each number was seen.
#[derive(Default)]
pub(super) struct BitSet(Vec<u32>);

impl BitSet {
    #[inline]
    pub fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.0.is_empty() {
            self.0 = meter.zeroed(size / 32 + 1)?;
        }
        Ok(())
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index / 32).is_some_and(|word| word & 1 << (index % 32) != 0)
    }

    /// Returns whether `index` is new.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 32], 1 << (index % 32));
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
