//! Lookups for problems that number their states.

use std::cell::Cell;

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
            self.0 = meter.memory.zeroed(size / 32 + 1)?;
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

/// A table up to this size is kept for the thread's next search.
const MAX_KEPT_BYTES: usize = 8 << 20;

thread_local! {
    /// The slots of the last search, and a value above all that they hold.
    static KEPT: Cell<(Vec<u32>, u32)> = const { Cell::new((Vec::new(), 0)) };
}

/// For each number, its id plus `base`. Lower values are left from earlier searches, so a table
/// is reused without being cleared.
#[derive(Default)]
pub(super) struct DenseIds {
    slots: Vec<u32>,
    base: u32,
    /// Above every id entered.
    end: Id,
}

impl DenseIds {
    #[inline]
    pub fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.base == 0 { self.reuse_or_allocate(size, meter) } else { Ok(()) }
    }

    #[cold]
    fn reuse_or_allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        (self.slots, self.base) = match KEPT.try_with(Cell::take) {
            Ok((slots, base)) if slots.len() == size && (1..1 << 30).contains(&base) => {
                meter.memory.afford(size_of_val(&slots[..]))?;
                meter.memory.charge(size_of_val(&slots[..]));
                (slots, base)
            }
            _ => (meter.memory.zeroed(size)?, 1),
        };
        Ok(())
    }

    /// Gives the id of a number, or a value beyond every id.
    #[inline(always)]
    pub fn lookup(&self) -> impl Fn(usize) -> Id {
        let (slots, base) = (&self.slots[..], self.base);
        move |index| slots.get(index).map_or(Id::MAX, |slot| slot.wrapping_sub(base))
    }

    #[inline(always)]
    pub fn probe(&self, index: usize) -> Probe {
        self.slots[index].checked_sub(self.base).map_or(Probe::Vacant(index), Probe::Found)
    }

    #[inline(always)]
    pub fn occupy(&mut self, index: usize, id: Id) {
        self.slots[index] = id + self.base;
        self.end = self.end.max(id + 1);
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = 0;
        }
    }
}

impl Drop for DenseIds {
    fn drop(&mut self) {
        if (1..=MAX_KEPT_BYTES).contains(&size_of_val(&self.slots[..])) {
            let table = (std::mem::take(&mut self.slots), self.base + self.end);
            // A thread that is ending has no next search.
            let _ = KEPT.try_with(|kept| kept.set(table));
        }
    }
}
