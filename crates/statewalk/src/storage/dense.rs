//! Lookups for problems that number their states.

use super::masks::{mask, set_bits};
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

    /// Enters up to 64 states. Returns a bit for each, set if it was new.
    #[inline(never)]
    pub fn insert_all<S, N>(
        &mut self,
        index: &impl StateIndex<S>,
        chunk: &[(S, N)],
    ) -> Result<u64, Error> {
        let words = &mut self.0[..];
        let unseen = !mask(chunk, |state| {
            let number = index.index_of(state);
            words.get(number / 32).is_some_and(|word| word >> (number % 32) & 1 == 1)
        }) & u64::MAX >> (64 - chunk.len());
        let mut new = 0;
        for at in set_bits(unseen) {
            let number = number_of(index, &chunk[at].0)?;
            let (word, bit) = (&mut words[number / 32], 1 << (number % 32));
            new |= u64::from(*word & bit == 0) << at;
            *word |= bit;
        }
        Ok(new)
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
