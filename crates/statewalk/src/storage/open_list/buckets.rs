//! A bucket queue for small whole priorities. Bit masks say which stacks have entries, so a pop
//! finds the lowest by counting zeros twice.

use super::stacks::{EMPTY, Stacks};
use crate::Stop;
use crate::limits::Meter;
use crate::storage::Id;

/// Priorities from here on go elsewhere. It bounds the rows at about 2 MiB.
pub(super) const PRIORITIES: u64 = 1 << 13;
/// Tie-breakers from here on share a row's last stack.
const TIES: usize = 64;
const FIRST_ROWS: usize = 16;

/// One stack for each priority and tie-breaker.
#[derive(Default)]
pub(super) struct Buckets {
    rows: Vec<Row>,
    /// For each priority, its row plus one, or zero.
    row_of: Vec<u16>,
    /// One bit for each priority that has entries.
    occupied: Vec<u64>,
    /// No word of `occupied` before this one has a bit set.
    first_word: usize,
}

/// The stacks of one priority.
struct Row {
    /// One bit for each tie-breaker that has entries.
    occupied: u64,
    tops: [u32; TIES],
}

impl Buckets {
    /// Each push may need a row. They are so large that room is made ahead only under a limit.
    pub fn reserve(&mut self, pushes: usize, meter: &mut Meter) -> Result<(), Stop> {
        let rows = pushes.min(PRIORITIES as usize - self.rows.len());
        meter.memory.reserve(&mut self.rows, meter.memory.limit.map_or(0, |_| rows))
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        priority: usize,
        tie: u64,
        id: Id,
        stacks: &mut Stacks,
        meter: &mut Meter,
    ) {
        let row = match self.row_of.get(priority) {
            Some(&row) if row != 0 => usize::from(row) - 1,
            _ => self.add_row(priority, meter),
        };
        let (row, tie) = (&mut self.rows[row], tie.min(TIES as u64 - 1) as usize);
        stacks.push(&mut row.tops[tie], id);
        row.occupied |= 1 << tie;
        self.occupied[priority / 64] |= 1 << (priority % 64);
        self.first_word = self.first_word.min(priority / 64);
    }

    #[cold]
    fn add_row(&mut self, priority: usize, meter: &mut Meter) -> usize {
        if priority >= self.row_of.len() {
            self.occupied.resize(priority / 64 + 1, 0);
            self.row_of.resize(self.occupied.len() * 64, 0);
        }
        let capacity = self.rows.capacity();
        self.rows.reserve(FIRST_ROWS.saturating_sub(self.rows.len()));
        self.rows.push(Row { occupied: 0, tops: [EMPTY; TIES] });
        meter.memory.charge((self.rows.capacity() - capacity) * size_of::<Row>());
        self.row_of[priority] = self.rows.len() as u16;
        self.rows.len() - 1
    }

    #[inline]
    pub fn pop(&mut self, stacks: &mut Stacks) -> Option<Id> {
        let mut first = None;
        self.pop_ties(stacks, |id| first.replace(id).is_some());
        first
    }

    #[inline(always)]
    pub fn pop_ties(&mut self, stacks: &mut Stacks, mut take: impl FnMut(Id) -> bool) -> bool {
        let word = loop {
            match self.occupied.get_mut(self.first_word) {
                None => return false,
                Some(0) => self.first_word += 1,
                Some(word) => break word,
            }
        };
        let bit = word.trailing_zeros() as usize;
        let row = &mut self.rows[usize::from(self.row_of[self.first_word * 64 + bit]) - 1];
        loop {
            let tie = row.occupied.trailing_zeros() as usize % TIES;
            let id = stacks.pop(&mut row.tops[tie]);
            debug_assert!(id.is_some(), "a set bit stands for a stack with entries");
            row.occupied ^= u64::from(row.tops[tie] == EMPTY) << tie;
            if !id.is_some_and(&mut take) || row.occupied == 0 {
                break;
            }
        }
        *word ^= u64::from(row.occupied == 0) << bit;
        true
    }
}
