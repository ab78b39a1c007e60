//! The dense form of a node table: an array with a place for each number of the problem's index.
//!
//! A lookup is one load, with no hashing, no probing and no comparison of states. Neighbouring
//! states usually have neighbouring numbers, so it also tends to hit the cache.

use std::cell::Cell;

use super::masks::{mask, set_bits};
use super::{Id, Probe};
use crate::limits::Meter;
use crate::problem::number_of;
use crate::{Error, StateIndex, Stop};

pub(crate) trait DenseForm: Default {
    /// What an array for so many numbers takes.
    fn bytes(size: usize) -> usize;

    /// Allocates the array, unless that is done.
    fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop>;
}

/// Whether each number was seen.
#[derive(Default)]
pub(crate) struct BitSet(Vec<u32>);

impl DenseForm for BitSet {
    fn bytes(size: usize) -> usize {
        size / 8
    }

    #[inline]
    fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.0.is_empty() {
            self.0 = meter.memory.zeroed(size / 32 + 1)?;
        }
        Ok(())
    }
}

impl BitSet {
    /// Inserts up to 64 states. Returns a bit for each, set if it was new.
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

/// An array up to this size is kept for the thread's next search, which saves clearing a new one.
const MAX_KEPT_BYTES: usize = 8 << 20;

thread_local! {
    /// The slots of the last search, and a value above all that they hold.
    static KEPT: Cell<(Vec<u32>, u32)> = const { Cell::new((Vec::new(), 0)) };
}

/// For each number, its id plus `base`. Lower values are left from earlier searches, so a table
/// is reused without being cleared.
#[derive(Default)]
pub(crate) struct DenseIds {
    slots: Vec<u32>,
    /// Zero until the array is allocated.
    base: u32,
    /// Above every id entered.
    end: Id,
}

impl DenseForm for DenseIds {
    fn bytes(size: usize) -> usize {
        size.saturating_mul(size_of::<Id>())
    }

    fn allocate(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.base > 0 {
            return Ok(());
        }
        (self.slots, self.base) = match KEPT.try_with(Cell::take) {
            Ok((slots, base)) if slots.len() == size && (1..1 << 30).contains(&base) => {
                meter.memory.claim(size_of_val(&slots[..]))?;
                (slots, base)
            }
            _ => (meter.memory.zeroed(size)?, 1),
        };
        Ok(())
    }
}

impl DenseIds {
    /// A lookup without branches: it gives the id for a number, or else a value above every id.
    #[inline]
    pub fn lookup(&self) -> impl Fn(usize) -> Id {
        let (slots, base) = (&self.slots[..], self.base);
        move |index| slots.get(index).map_or(Id::MAX, |slot| slot.wrapping_sub(base))
    }

    #[inline]
    pub fn probe(&self, index: usize) -> Probe {
        self.slots[index].checked_sub(self.base).map_or(Probe::Vacant(index), Probe::Found)
    }

    #[inline]
    pub fn occupy(&mut self, index: usize, id: Id) {
        self.slots[index] = id + self.base;
        self.end = self.end.max(id + 1);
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
