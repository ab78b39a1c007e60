//! The dense form of a node table: an array with a place for each number of the problem's index.
//!
//! A lookup is one load, with no hashing, no probing and no comparison of states. Neighbouring
//! states usually have neighbouring numbers, so it also tends to hit the cache.

use std::cell::RefCell;

use super::masks::{mask, set_bits};
use super::{Id, Probe};
use crate::limits::Meter;
use crate::problem::number_of;
use crate::{Error, StateIndex, Stop};

pub(crate) trait DenseForm: Sized {
    /// What an array for so many numbers takes.
    fn bytes(size: usize) -> usize;

    /// A new array, charged to the meter.
    fn allocate(size: usize, meter: &mut Meter) -> Result<Self, Stop>;

    /// An array that an earlier search left behind, which is not charged.
    fn reuse(_size: usize) -> Option<Self> {
        None
    }

    /// Records that state `id` has `number`. A number out of range is ignored.
    fn enter(&mut self, number: usize, id: Id);
}

/// Whether each number was seen.
pub(crate) struct BitSet(Vec<u32>);

impl DenseForm for BitSet {
    fn bytes(size: usize) -> usize {
        size / 8
    }

    fn allocate(size: usize, meter: &mut Meter) -> Result<Self, Stop> {
        meter.memory.zeroed(size / 32 + 1).map(Self)
    }

    fn enter(&mut self, number: usize, _: Id) {
        if let Some(word) = self.0.get_mut(number / 32) {
            *word |= 1 << (number % 32);
        }
    }
}

impl BitSet {
    /// Returns whether `number` was new.
    #[inline(always)]
    pub fn insert(&mut self, number: usize) -> bool {
        insert_bit(&mut self.0, number)
    }

    /// Inserts up to 64 states. Returns a bit for each, set if it was new.
    #[inline(never)]
    pub fn insert_all<S, N>(
        &mut self,
        index: &impl StateIndex<S>,
        chunk: &[(S, N)],
    ) -> Result<u64, Error> {
        let words = &mut self.0[..];
        let unseen = !mask(chunk, |_, (state, _)| {
            let number = index.index_of(state);
            words.get(number / 32).is_some_and(|word| word >> (number % 32) & 1 == 1)
        }) & u64::MAX >> (64 - chunk.len());
        let mut new = 0;
        for at in set_bits(unseen) {
            new |= u64::from(insert_bit(words, number_of(index, &chunk[at].0)?)) << at;
        }
        Ok(new)
    }
}

#[inline(always)]
fn insert_bit(words: &mut [u32], number: usize) -> bool {
    let (word, bit) = (&mut words[number / 32], 1 << (number % 32));
    std::mem::replace(word, *word | bit) & bit == 0
}

/// An array up to this size is kept for the thread's next search, which saves clearing a new one.
const MAX_KEPT_BYTES: usize = 8 << 20;

thread_local! {
    /// The slots of the last search, and a value above all that they hold.
    static KEPT: RefCell<Option<(Vec<u32>, u32)>> = const { RefCell::new(None) };
}

/// For each number, its id plus `base`. Lower values are left from earlier searches, so a table
/// is reused without being cleared.
pub(crate) struct DenseIds {
    slots: Vec<u32>,
    base: u32,
    /// Above every id entered.
    end: Id,
}

impl DenseForm for DenseIds {
    fn bytes(size: usize) -> usize {
        size.saturating_mul(size_of::<Id>())
    }

    fn allocate(size: usize, meter: &mut Meter) -> Result<Self, Stop> {
        match Self::reuse(size) {
            Some(ids) => meter.memory.claim(Self::bytes(size)).map(|()| ids),
            None => Ok(Self { slots: meter.memory.zeroed(size)?, base: 1, end: 0 }),
        }
    }

    fn reuse(size: usize) -> Option<Self> {
        let take_if_fitting = |kept: &RefCell<Option<(Vec<u32>, u32)>>| {
            kept.borrow_mut().take_if(|(slots, base)| slots.len() == size && *base < 1 << 30)
        };
        let (slots, base) = KEPT.try_with(take_if_fitting).ok()??;
        Some(Self { slots, base, end: 0 })
    }

    fn enter(&mut self, number: usize, id: Id) {
        if number < self.slots.len() {
            self.occupy(number, id);
        }
    }
}

impl DenseIds {
    /// The id for a number, or else a value above every id.
    #[inline]
    pub fn get(&self, number: usize) -> Id {
        self.slots.get(number).map_or(Id::MAX, |slot| slot.wrapping_sub(self.base))
    }

    #[inline(always)]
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
            let _ = KEPT.try_with(|kept| kept.replace(Some(table)));
        }
    }
}
