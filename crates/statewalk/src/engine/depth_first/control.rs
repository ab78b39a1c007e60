//! Setting up the depth-first loop, restarting it, and reading the path at which it stands.

use std::mem::take;

use super::threshold::{Node, Threshold};
use super::transposition_table::TranspositionTable;
use super::{Cursor, DepthFirst, Due, DuplicateDetection, Event, KeptPath, Measure, Pause};
use crate::engine::DistinctStarts;
use crate::hash::hash_of;
use crate::limits::{Meter, Tracker};
use crate::{Error, Halt, Limits, SearchProblem, SolutionOf};

impl<'p, P: SearchProblem, M: Measure<P::Cost>, K: Cursor<P>> DepthFirst<'p, P, M, K> {
    /// A search with no threshold and no pause.
    #[inline(never)]
    pub fn new(problem: &'p P, cursor: K, duplicates: DuplicateDetection, limits: &Limits) -> Self {
        Self {
            problem,
            duplicates,
            threshold: Threshold::new(limits),
            pause: Pause::default(),
            shuffler: None,
            table: TranspositionTable::new(
                problem,
                duplicates,
                cursor.walker_can_revisit(),
                limits,
            ),
            cursor,
            unread_starts: Some(Box::new(DistinctStarts::new())),
            starts: Vec::new(),
            next_start: 0,
            is_first_pass: true,
            stack: Vec::new(),
            levels: Vec::new(),
            current: Node::ROOT,
            due: Due::Nothing,
            heap_bytes: 0,
            needs_loop: false,
            kept: KeptPath::new(),
            spare_goals: 0,
            next_cycle_check: 0,
        }
    }

    /// Like `resume`. In a cluster it leaves out the subtrees, and the goals above them, that belong to
    /// other processes.
    #[inline]
    pub fn resume_own(&mut self, tracker: &mut Tracker<'_, P::State>) -> Result<Event, Halt> {
        let Some(share) = tracker.meter.share.filter(|_| cfg!(feature = "threads")) else {
            return self.resume(tracker);
        };
        self.pause.at_depth = Some(share.depth);
        loop {
            let event = self.resume(tracker)?;
            let owner = |state: &P::State| (hash_of(state) >> 32) as u32 % share.processes;
            if event != Event::Exhausted
                && self.current.depth <= share.depth
                && self.with_state(owner) != share.number
            {
                self.skip();
            } else if event != Event::Paused {
                return Ok(event);
            }
        }
    }

    /// Like `resume_own`, but it may pass up to `most` goals, which it adds to `count`.
    #[inline]
    pub fn resume_counting(
        &mut self,
        most: u64,
        count: &mut u64,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<Event, Halt> {
        self.spare_goals = most;
        let event = self.resume_own(tracker);
        *count += most - take(&mut self.spare_goals);
        event
    }

    /// Fails if the path ends at a state that it has passed. Without a table, the search would go round
    /// that cycle for ever, so it is enough to look whenever the depth has doubled.
    #[cold]
    pub(super) fn check_for_cycle(&mut self) -> Result<(), Error> {
        self.next_cycle_check = self.current.depth.saturating_mul(2);
        let Some(steps) = self.cursor.last_cycle() else { return Ok(()) };
        Err(Error::InvalidProblem(format!(
            "a path returns to its state after {steps} steps, which `in_place` does not allow; \
             put what was visited into the state, or use `problem`"
        )))
    }

    /// Begins a new pass from the starts.
    pub fn restart(&mut self) {
        self.is_first_pass &= take(&mut self.next_start) == 0;
        self.due = Due::Nothing;
        self.stack.clear();
        if let Some(table) = &mut self.table {
            // A walker may leave out steps into its own path, which shifts the positions of the others.
            // So a count of discrepancies holds for one pass only.
            table.next_pass(self.threshold.counts_discrepancies);
        }
    }

    /// Leaves the state at which the loop paused unexpanded.
    pub fn skip(&mut self) {
        self.due = Due::Pulse;
    }

    /// Reads the state at which the loop paused.
    pub fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T {
        self.cursor.with_state(read)
    }

    /// For each state of the current path, its position among its siblings or among the starts.
    #[cfg(feature = "threads")]
    pub fn positions(&self) -> impl Iterator<Item = u32> {
        let above = self.levels[..self.current.depth as usize].iter();
        above.map(|level| level.position).chain([self.current.position])
    }

    /// The current path, at a goal.
    pub fn solution(&self) -> Result<SolutionOf<P>, Error> {
        self.cursor.solution()
    }

    /// Like `solution`, where the search ends with it. Successors count as generated when they are
    /// listed, so this takes back those that will now never be looked at.
    pub fn final_solution(&self, meter: &mut Meter) -> Result<SolutionOf<P>, Error> {
        let mut taken = self.current.position;
        for level in self.levels[..self.current.depth as usize].iter().rev() {
            meter.generated -= u64::from(level.successors - taken - 1);
            taken = level.position;
        }
        self.solution()
    }
}
