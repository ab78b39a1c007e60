//! The parents of a breadth-first search, in two bits a state.

use crate::Stop;
use crate::search::Meter;

/// Children arrive in the order of their parents, so `child + parent` rises strictly. One bit is
/// set at each such sum, and the parent of child `n` is the position of set bit `n`, less `n`.
/// Start states count as children of state zero.
#[derive(Default)]
pub(crate) struct Lineage(Vec<u64>);

impl Lineage {
    /// Makes room for a store of `states` states.
    #[inline]
    pub fn reserve(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        let missing = (states / 32 + 1).saturating_sub(self.0.len());
        if missing > 0 {
            meter.memory.reserve(&mut self.0, missing)?;
            self.0.resize(self.0.capacity().min(self.0.len() + missing + 128), 0);
        }
        Ok(())
    }

    /// Takes each child with its parent.
    #[inline(always)]
    pub fn recorder(&mut self) -> impl FnMut(usize, usize) {
        let words = &mut self.0[..];
        move |child, parent| words[(child + parent) / 64] |= 1 << ((child + parent) % 64)
    }

    /// The ids from `id` back to one of the first `starts`, when `recorded` are recorded in all.
    pub fn ancestors(
        &self,
        id: usize,
        starts: usize,
        recorded: usize,
    ) -> impl Iterator<Item = usize> {
        let (mut word, mut bits_before) = (self.0.len().min(recorded / 32 + 1), recorded);
        std::iter::successors(Some(id), move |&child| {
            if child < starts {
                return None;
            }
            while bits_before > child {
                word -= 1;
                bits_before -= self.0[word].count_ones() as usize;
            }
            let bits = (bits_before..child).fold(self.0[word], |bits, _| bits & (bits - 1));
            Some(word * 64 + bits.trailing_zeros() as usize - child)
        })
    }
}
