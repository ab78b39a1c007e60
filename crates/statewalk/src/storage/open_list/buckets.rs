//! A bucket queue for small whole priorities. Pops take from the lowest stack until it is empty.
//! Bit masks say which stacks have entries, so the next is then found by counting zeros twice.

use std::hint::select_unpredictable;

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
pub(super) struct Buckets {
    /// The stacks, in rows of `TIES` for each priority that was ever pushed.
    tops: Vec<u32>,
    /// For each row, a bit for each stack that has entries. It is cleared only once a pop finds the
    /// stack empty.
    ties: Vec<u64>,
    /// For each priority, its row plus one, or zero.
    row_of: Vec<u16>,
    /// A bit for each priority whose row has a bit set.
    occupied: Vec<u64>,
    /// A stack below which all are empty: its rank among all stacks, and its position in `tops`.
    lowest: (usize, usize),
}

const NO_STACK: (usize, usize) = (usize::MAX, usize::MAX);

impl Buckets {
    pub fn new() -> Self {
        Self {
            tops: Vec::new(),
            ties: Vec::new(),
            row_of: Vec::new(),
            occupied: Vec::new(),
            lowest: NO_STACK,
        }
    }

    /// Each push may need a row. They are so large that room is made ahead only under a limit.
    pub fn reserve(&mut self, pushes: usize, meter: &mut Meter) -> Result<(), Stop> {
        let rows = pushes.min(PRIORITIES as usize - self.ties.len());
        meter.memory.reserve(&mut self.tops, meter.memory.limit.map_or(0, |_| rows * TIES))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(
        &mut self,
        priority: usize,
        tie: u64,
        id: Id,
        stacks: &mut Stacks<Id>,
        meter: &mut Meter,
    ) {
        let row = match self.row_of.get(priority) {
            Some(&row) if row != 0 => usize::from(row) - 1,
            _ => self.add_row(priority, meter),
        };
        let tie = tie.min(TIES as u64 - 1) as usize;
        let (rank, place) = (priority * TIES + tie, row * TIES + tie);
        let was_empty = self.tops[place] == EMPTY;
        stacks.push(&mut self.tops[place], id);
        if was_empty {
            self.ties[row] |= 1 << tie;
            self.occupied[priority / 64] |= 1 << (priority % 64);
            self.lowest = select_unpredictable(rank < self.lowest.0, (rank, place), self.lowest);
        }
    }

    #[cold]
    fn add_row(&mut self, priority: usize, meter: &mut Meter) -> usize {
        if priority >= self.row_of.len() {
            self.occupied.resize(priority / 64 + 1, 0);
            self.row_of.resize(self.occupied.len() * 64, 0);
        }
        let capacity = self.tops.capacity();
        self.tops.reserve((FIRST_ROWS * TIES).saturating_sub(self.tops.len()));
        self.ties.reserve(FIRST_ROWS.saturating_sub(self.ties.len()));
        self.tops.extend([EMPTY; TIES]);
        self.ties.push(0);
        meter.memory.charge((self.tops.capacity() - capacity) * size_of::<u32>());
        self.row_of[priority] = self.ties.len() as u16;
        self.ties.len() - 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self, stacks: &mut Stacks<Id>) -> Option<Id> {
        loop {
            if let Some(id) = stacks.pop(self.tops.get_mut(self.lowest.1)?) {
                return Some(id);
            }
            self.advance();
        }
    }

    /// Moves `lowest` on from a stack that is empty.
    #[inline]
    fn advance(&mut self) {
        let (rank, place) = self.lowest;
        let (mut priority, mut row) = (rank / TIES, place / TIES);
        self.ties[row] &= !(1 << (place % TIES));
        if self.ties[row] == 0 {
            self.occupied[priority / 64] &= !(1 << (priority % 64));
            let mut words = self.occupied.iter().enumerate().skip(priority / 64);
            let Some((number, word)) = words.find(|(_, word)| **word != 0) else {
                return self.lowest = NO_STACK;
            };
            priority = number * 64 + word.trailing_zeros() as usize;
            row = usize::from(self.row_of[priority]) - 1;
        }
        let tie = self.ties[row].trailing_zeros() as usize;
        self.lowest = (priority * TIES + tie, row * TIES + tie);
    }

    #[inline(always)]
    pub fn pop_ties(&mut self, stacks: &mut Stacks<Id>, mut take: impl FnMut(Id) -> bool) -> bool {
        let mut priority = None;
        while let Some(top) = self.tops.get_mut(self.lowest.1) {
            if *top != EMPTY
                && *priority.get_or_insert(self.lowest.0 / TIES) != self.lowest.0 / TIES
            {
                break;
            }
            while let Some(id) = stacks.pop(top) {
                if !take(id) {
                    return true;
                }
            }
            self.advance();
        }
        priority.is_some()
    }
}
