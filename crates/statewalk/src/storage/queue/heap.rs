//! A queue for priorities of any cost type.

use crate::search::Meter;
use crate::storage::Id;
use crate::{Cost, Stop};

/// A binary heap. The standard one needs `Ord`, which costs do not have.
pub(super) struct Heap<C>(Vec<Entry<C>>);

#[derive(Clone, Copy)]
struct Entry<C> {
    priority: C,
    tie: C,
    id: Id,
}

impl<C: Cost> Entry<C> {
    /// Without short circuits, so that it compiles without branches.
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        let wins_tie = (self.tie < other.tie) | ((self.tie == other.tie) & (self.id > other.id));
        (self.priority < other.priority) | ((self.priority == other.priority) & wins_tie)
    }
}

impl<C: Cost> Heap<C> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        // Costs that have keys hardly ever come here.
        if self.0.capacity() == 0 && C::ONE.to_key().is_some() {
            return Ok(());
        }
        meter.memory.reserve(&mut self.0, additional)
    }

    #[inline]
    pub fn push(&mut self, priority: C, tie: C, id: Id) {
        let entry = Entry { priority, tie, id };
        self.0.push(entry);
        self.sift_up(self.0.len() - 1, entry);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Id> {
        let last = self.0.pop()?;
        let Some(first) = self.0.first().map(|first| first.id) else { return Some(last.id) };
        // The last entry nearly always belongs at the bottom, so the hole goes all the way down.
        let (entries, mut hole) = (&mut self.0[..], 0);
        while let Some([left, right]) = entries.get(2 * hole + 1..2 * hole + 3) {
            let child = 2 * hole + 1 + usize::from(right.precedes(left));
            entries[hole] = entries[child];
            hole = child;
        }
        if let Some(&only_child) = entries.get(2 * hole + 1) {
            entries[hole] = only_child;
            hole = 2 * hole + 1;
        }
        self.sift_up(hole, last);
        Some(first)
    }

    #[inline(always)]
    fn sift_up(&mut self, mut hole: usize, entry: Entry<C>) {
        while hole > 0 && entry.precedes(&self.0[(hole - 1) / 2]) {
            self.0[hole] = self.0[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.0[hole] = entry;
    }
}
