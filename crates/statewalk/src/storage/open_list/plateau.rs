//! Orders a long stack by its tie-breakers.
//!
//! A* must expand every state below the cheapest cost, but on the last priority it can stop at the
//! first goal. Taking the lowest h first there saves up to three quarters of a whole search.
//!
//! The stack's entries move here, and the single entry [`MARKER`] takes their place. New entries go
//! on top of the marker, since the children of the best state are better still. Each time the marker
//! is popped, it stands for the best entry that is left here.

use super::stacks::{END, Stacks};
use crate::storage::Id;

/// No state has this id.
pub(super) const MARKER: Id = Id::MAX;
const LEVELS: usize = 64;
/// The levels reach up to `HEADROOM` times the highest tie-breaker among the newest `SAMPLE` entries.
const SAMPLE: usize = 64;
const HEADROOM: f32 = 1.5;
/// One pop sorts at most this many entries, so that it makes no pause.
const SORTED_PER_POP: usize = 256;

pub(super) struct Plateau {
    /// The top of the entries that are not yet in a level.
    unsorted: u32,
    /// Turns a tie-breaker into its level.
    scale: f32,
    /// A stack for each level, and a bit for each that has entries.
    levels: [u32; LEVELS],
    occupied: u64,
}

impl Plateau {
    pub fn new() -> Self {
        Self { unsorted: END, scale: 0.0, levels: [END; LEVELS], occupied: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.unsorted == END && self.occupied == 0
    }

    /// Takes over the stack at `top`, unless its tie-breakers seem to be all zero. An entry must
    /// have been popped since the latest push, which leaves room for the marker.
    #[cold]
    pub fn begin(&mut self, stacks: &mut Stacks, top: &mut u32) {
        if !self.is_empty() || stacks.tie_breakers(*top).take(2).sum::<f32>() == 0.0 {
            return;
        }
        let highest = stacks.tie_breakers(*top).take(SAMPLE).fold(0.0, f32::max);
        self.scale = (LEVELS - 1) as f32 / (highest * HEADROOM);
        // The top entry stays, since it is often the best child of the latest pop.
        let mut newest = END;
        stacks.transfer(top, &mut newest);
        self.unsorted = std::mem::replace(top, END);
        if self.unsorted != END {
            stacks.push(top, f32::INFINITY, MARKER);
        }
        stacks.transfer(&mut newest, top);
    }

    /// The id for which the marker stands, which was just popped from `top`.
    pub fn pop(&mut self, stacks: &mut Stacks, top: &mut u32) -> Option<Id> {
        for _ in 0..SORTED_PER_POP {
            let Some(tie_breaker) = stacks.tie_breakers(self.unsorted).next() else { break };
            let level = usize::from((tie_breaker * self.scale) as u8).min(LEVELS - 1);
            stacks.transfer(&mut self.unsorted, &mut self.levels[level]);
            self.occupied |= 1 << level;
        }
        let level = self.occupied.trailing_zeros() as usize;
        let id = stacks.pop(self.levels.get_mut(level)?);
        self.occupied &= !(u64::from(self.levels[level] == END) << level);
        if !self.is_empty() {
            stacks.push(top, f32::INFINITY, MARKER);
        }
        id
    }
}
