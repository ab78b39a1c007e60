//! The parents of a breadth-first search, in two bits a state instead of 32.
//!
//! Children get their ids in the order of their parents, so `child + parent` rises strictly from
//! one child to the next. One bit is set at each such sum. The parent of child `n` is then the
//! position of the `n`th set bit, less `n`. Finding that bit takes a scan, but only the states of
//! one solution are ever looked up, and one scan from the end finds them all.

use super::Id;
use crate::Stop;
use crate::limits::Meter;

/// The starts count as children of state zero.
#[derive(Default)]
pub(crate) struct ParentBits(Vec<u64>);

impl ParentBits {
    /// Makes room for so many `states` in all.
    #[inline]
    pub fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        let missing = (states / 32 + 1).saturating_sub(self.0.len());
        if missing > 0 {
            meter.memory.reserve(&mut self.0, missing)?;
            self.0.resize(self.0.capacity().min(self.0.len() + missing + 128), 0);
        }
        Ok(())
    }

    /// Returns a function that records a child and its parent.
    #[inline]
    pub fn recorder(&mut self) -> impl FnMut(Id, Id) {
        let words = &mut self.0[..];
        move |child, parent| {
            debug_assert!(parent < child || parent == 0);
            let bit = child as usize + parent as usize;
            words[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// The ids from `id` back to a start. There are so many `starts` among all that are `recorded`.
    pub fn ancestors(
        &self,
        id: usize,
        starts: usize,
        recorded: usize,
    ) -> impl Iterator<Item = usize> {
        // The scan has `left` set bits still before it, of which `bits` are those in `word`.
        let (mut word, mut bits, mut left) = (self.0.len().min(recorded / 32 + 1), 0_u64, recorded);
        std::iter::successors(Some(id), move |&child| {
            if child < starts {
                return None;
            }
            while left - bits.count_ones() as usize > child {
                left -= bits.count_ones() as usize;
                word -= 1;
                bits = self.0[word];
            }
            while left > child + 1 {
                (bits, left) = (bits ^ 1 << bits.ilog2(), left - 1);
            }
            Some(word * 64 + bits.ilog2() as usize - child)
        })
    }
}
