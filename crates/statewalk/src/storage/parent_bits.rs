//! The parents of a breadth-first search, in two bits a state instead of 32.
//!
//! Children get their ids in the order of their parents, so `child + parent` rises strictly from
//! one child to the next. One bit is set at each such sum. The parent of child `n` is then the
//! position of the `n`th set bit, less `n`. Finding that bit takes a scan, but only the states of
//! one solution are ever looked up, and one scan from the end finds them all.

use super::{Id, PathIds};
use crate::Stop;
use crate::limits::{Column, MemoryBudget};
use crate::scratch::bytes_of;

/// The starts count as children of state zero.
pub(crate) struct ParentBits(Column<u64>);

impl ParentBits {
    pub const fn new() -> Self {
        Self(Column::new())
    }

    /// Makes room for the parents of `states` states in all.
    pub fn reserve(&mut self, states: usize, memory: &mut MemoryBudget) -> Result<(), Stop> {
        let words = self.0.len().max(states / 32 + 1);
        self.0.reserve(words, memory)?;
        self.0.resize(words, 0);
        Ok(())
    }

    #[inline]
    pub fn record(&mut self, child: Id, parent: Id) {
        debug_assert!(parent < child || parent == 0);
        let bit = child as usize + parent as usize;
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        bytes_of(&self.0)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.reset();
    }

    /// The ids from `id` back to a start. Of the `recorded` states, the first `starts` are starts.
    pub fn path_to(&self, id: Id, starts: usize, recorded: usize) -> PathIds {
        // The scan goes from the end. `earlier` set bits lie in the words before `word`, and `count`
        // more in `bits`, which is what the scan has left of that word.
        let (mut word, mut earlier) = (self.0.len().min(recorded / 32 + 1), recorded);
        let (mut bits, mut count) = (0_u64, 0);
        let (mut path, mut child) = (PathIds::new(), id as usize);
        path.push(id);
        while child >= starts {
            while earlier > child {
                word -= 1;
                bits = self.0[word];
                count = bits.count_ones() as usize;
                earlier -= count;
            }
            while earlier + count > child + 1 {
                bits ^= 1 << bits.ilog2();
                count -= 1;
            }
            child = word * 64 + bits.ilog2() as usize - child;
            path.push(child as Id);
        }
        path
    }
}
