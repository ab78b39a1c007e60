//! Counts a search's work, and holds it against the node limit, the clock and the memory budget.

use std::time::Duration;

use super::clock::{Clock, Pace};
use super::{Limits, MemoryBudget, Stats, Stop, outside_lookups};

const SLOW_EXPANSION: Duration = Duration::from_micros(10);

/// Work that is quicker than this is not worth waking other threads for.
pub(crate) const WORTH_SHARING: Duration = Duration::from_millis(1);

/// One of several processes' part of a tree: the subtrees at `depth` whose roots hash to its `number`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub number: u32,
    pub processes: u32,
    pub depth: u32,
}

/// The work and the limits of one search.
#[derive(Debug)]
pub(crate) struct Meter {
    /// A change takes effect in the clock and the budget at the next `start_turn`.
    pub limits: Limits,
    pub clock: Clock,
    pub memory: MemoryBudget,
    pub expanded: u64,
    pub generated: u64,
    pub dominated: u64,
    /// The states that other threads expanded in vain. Only the node limit counts them.
    pub wrong_guesses: u64,
    /// The hot loops compare `expanded` with this and nothing else.
    pub next_check: u64,
    /// The most states held at once, and how many were held when that was last noted.
    stored: u64,
    pub stored_now: u64,
    frontier: u64,
    threads: usize,
    /// In a cluster, the subtrees that depth-first search is to take.
    pub share: Option<Share>,
    /// If asked for, how many of the states shown to an observer lay at each depth.
    pub by_depth: Option<Vec<u32>>,
    /// Whether the search must leave a perimeter table as it is.
    pub keeps_perimeter: bool,
    /// The number of expansions at which the search stops as it would at a node limit.
    pause: u64,
    /// The node limit holds for each turn afresh.
    expanded_in_earlier_turns: u64,
    expanded_at_last_check: u64,
    /// Whether the search can be resumed after a stop.
    pub has_turns: bool,
    /// Whether a turn has ended before this one.
    pub is_resumed: bool,
    expansion_pace: Pace,
    pulse_pace: Pace,
    /// The current stride of pulses, and how many of them are left.
    pulses: (u64, u64),
    /// What is charged for the problem's own buffers.
    headroom: usize,
    /// What to add to the thread's count of lookups outside a table, to get this search's.
    outside_offset: u64,
    outside_in_earlier_turns: u64,
}

impl Meter {
    /// A meter whose first turn has begun.
    pub fn new(limits: Limits) -> Self {
        let mut meter = Self::unstarted(limits);
        meter.start_turn();
        meter
    }

    /// A stand-in for a meter that is lent out.
    pub fn idle() -> Self {
        Self::unstarted(Limits::default())
    }

    /// A meter that has not read the clock. Call `start_turn` before it is used.
    #[inline]
    pub fn unstarted(limits: Limits) -> Self {
        Self {
            limits,
            clock: Clock::new(),
            memory: MemoryBudget::default(),
            expanded: 0,
            generated: 0,
            dominated: 0,
            wrong_guesses: 0,
            next_check: 0,
            stored: 0,
            stored_now: 0,
            frontier: 0,
            threads: 1,
            share: None,
            by_depth: None,
            keeps_perimeter: false,
            pause: u64::MAX,
            expanded_in_earlier_turns: 0,
            expanded_at_last_check: 0,
            has_turns: false,
            is_resumed: false,
            expansion_pace: Pace::default(),
            pulse_pace: Pace::default(),
            pulses: (1, 1),
            headroom: 0,
            outside_offset: 0,
            outside_in_earlier_turns: 0,
        }
    }

    /// A meter for work that is counted apart. It has the same deadline, tokens and depth limit, no
    /// node limit, and one of `parts` equal parts of the spare memory.
    pub fn fork(&self, parts: usize) -> Self {
        let memory = self.memory.spare().map(|spare| spare / parts);
        let mut fork = Self::new(Limits { nodes: None, memory, ..self.limits.clone() });
        fork.clock = self.clock.clone();
        fork.memory.stated = self.memory.stated;
        fork
    }

    /// Begins a turn, with the whole time and node limits ahead of it.
    pub fn start_turn(&mut self) {
        self.clock.set_limits(&self.limits);
        self.memory.limit = self.limits.memory;
        self.memory.stated = self.limits.memory.unwrap_or(0);
        self.memory.avoids_pauses = self.limits.has_short_turns();
        self.check_soon();
        self.expanded_in_earlier_turns = self.expanded;
        self.outside_offset = self.outside_in_earlier_turns.wrapping_sub(outside_lookups::so_far());
        self.clock.start_turn();
    }

    pub fn end_turn(&mut self) -> Stats {
        self.is_resumed = true;
        let elapsed = self.clock.end_turn();
        let stats = self.stats_after(elapsed);
        self.outside_in_earlier_turns = stats.outside_table;
        stats
    }

    pub fn stats(&self) -> Stats {
        self.stats_after(self.clock.elapsed())
    }

    #[inline]
    fn stats_after(&self, elapsed: Duration) -> Stats {
        let Self { expanded, generated, dominated, stored, .. } = *self;
        let outside_table = outside_lookups::so_far().wrapping_add(self.outside_offset);
        Stats {
            expanded,
            generated,
            dominated,
            stored,
            peak_bytes: self.memory.peak() as u64,
            elapsed,
            outside_table,
            frontier: self.frontier,
            threads: self.threads,
        }
    }

    /// Whether this many more `expansions`, at the pace so far, are worth sharing among threads.
    pub fn is_worth_sharing(&self, expansions: u64) -> bool {
        self.expanded > 0
            && self.clock.elapsed().as_nanos() * u128::from(expansions)
                >= WORTH_SHARING.as_nanos() * u128::from(self.expanded)
    }

    /// Whether expansions have been so slow that storing more is cheaper than repeating some.
    pub fn are_expansions_slow(&self) -> bool {
        self.clock.elapsed().as_nanos() >= SLOW_EXPANSION.as_nanos() * u128::from(self.expanded)
    }

    /// Sets the time limit of the current turn, and returns what it was.
    pub fn replace_time_limit(&mut self, limit: Option<Duration>) -> Option<Duration> {
        let before = std::mem::replace(&mut self.limits.time, limit);
        self.clock.set_limits(&self.limits);
        self.check_soon();
        before
    }

    /// Makes the next expansion and the next pulse check the limits.
    fn check_soon(&mut self) {
        self.next_check = self.expanded;
        self.pulses = (1, 1);
    }

    /// Makes the search stop once `expanded` states are expanded, with [`Stop::NodeLimit`].
    /// `u64::MAX` is never. Returns what was set before.
    #[inline]
    pub fn pause_at(&mut self, expanded: u64) -> u64 {
        self.next_check = self.next_check.min(expanded.max(self.expanded));
        std::mem::replace(&mut self.pause, expanded)
    }

    pub fn expanded_in_turn(&self) -> u64 {
        self.expanded.saturating_sub(self.expanded_in_earlier_turns)
    }

    /// How many more states the node limit and the pause allow.
    pub fn nodes_left(&self) -> u64 {
        self.nodes_left_in_limit().min(self.pause.saturating_sub(self.expanded))
    }

    pub fn nodes_left_in_limit(&self) -> u64 {
        // Half the range, so that sums of it cannot overflow.
        let limit = self.limits.nodes.unwrap_or(u64::MAX).min(u64::MAX / 2);
        limit.saturating_sub(self.expanded_in_turn() + self.wrong_guesses)
    }

    /// Checks the limits before an expansion, and sets `next_check`. A search that `shows_progress`
    /// is due again after a stride even if the clock cannot stop it.
    pub fn check(&mut self, shows_progress: bool) -> Result<(), Stop> {
        self.next_check = self.expanded;
        let mut allowance = self.nodes_left();
        if allowance == 0 {
            return Err(Stop::NodeLimit(self.limits.nodes.unwrap_or(u64::MAX)));
        }
        if self.is_resumed
            && self.expanded == self.expanded_in_earlier_turns
            && self.clock.can_stop()
        {
            // However short the turns, each expands a state, so that the search ends.
            self.clock.check_tokens()?;
            allowance = 1;
        } else if shows_progress || self.clock.can_stop() {
            let steps = self.expanded.saturating_sub(self.expanded_at_last_check);
            self.expanded_at_last_check = self.expanded;
            allowance = allowance.min(self.clock.next_stride(&mut self.expansion_pace, steps)?);
        }
        debug_assert!(allowance > 0);
        self.next_check += allowance;
        Ok(())
    }

    /// Checks the clock now and then, in a loop that expands nothing. Call it after a step and not
    /// before, so that every turn gets further.
    #[inline]
    pub fn pulse(&mut self) -> Result<(), Stop> {
        self.pulses.1 -= 1;
        if self.pulses.1 == 0 { self.check_after_pulses() } else { Ok(()) }
    }

    #[cold]
    fn check_after_pulses(&mut self) -> Result<(), Stop> {
        let (steps, _) = std::mem::replace(&mut self.pulses, (1, 1));
        let stride = match self.clock.can_stop() {
            true => self.clock.next_stride(&mut self.pulse_pace, steps)?,
            false => u64::MAX,
        };
        self.pulses = (stride, stride);
        Ok(())
    }

    /// Call this after an expansion whose very many successors took `bytes`. The next such
    /// expansion will be slow, and the problem may collect them in a vector of its own, which
    /// doubles. So the clock is checked before it, and room is kept for that vector.
    #[cold]
    pub fn note_wide_expansion(&mut self, bytes: usize) -> Result<(), Stop> {
        self.check_soon();
        let headroom = self.headroom.max(bytes.saturating_mul(2));
        self.memory.claim(headroom - self.headroom)?;
        self.headroom = headroom;
        Ok(())
    }

    /// Releases all that was counted since `memory.held()` returned `mark`.
    pub fn release_to(&mut self, mark: usize) {
        self.memory.release_to(mark);
        self.headroom = 0;
    }

    /// Releases the `bytes` of a search that has ended.
    pub fn release(&mut self, bytes: usize) {
        self.release_to(self.memory.held().saturating_sub(bytes));
    }

    /// Like `note_stored`, where this many of the states are `closed`.
    #[inline]
    pub fn note_frontier(&mut self, states: usize, closed: usize) {
        self.note_stored(states);
        self.frontier = self.frontier.max(states.saturating_sub(closed) as u64);
    }

    pub fn note_threads(&mut self, threads: usize) {
        self.threads = self.threads.max(threads);
    }

    pub fn count_at_depth(&mut self, depth: usize) {
        if let Some(counts) = &mut self.by_depth {
            counts.resize(counts.len().max(depth + 1), 0);
            counts[depth] += 1;
        }
    }

    #[inline]
    pub fn note_stored(&mut self, states: usize) {
        self.stored = self.stored.max(states as u64);
        self.stored_now = states as u64;
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::hash::{Hash, Hasher};

    use super::super::clock::fake;
    use super::*;
    use crate::strategies::{AStar, Bfs, Dfs};
    use crate::{Search, Strategy, unit_problem};

    /// Takes time to hash, so that a rehash takes time too.
    #[derive(Clone, PartialEq, Eq)]
    struct Costly(u32);

    impl Hash for Costly {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            fake::spend(Duration::from_nanos(100));
            self.0.hash(hasher);
        }
    }

    #[test]
    fn short_turns_stay_short_and_leave_a_long_limit_sharp() {
        let step_time = Cell::new(Duration::ZERO);
        let successors = |n: &Costly, out: &mut crate::Batch<(), Costly, u32>| {
            fake::spend(step_time.get());
            (0..2).for_each(|k| out.step((), Costly(n.0.wrapping_mul(69_069).wrapping_add(k))));
        };
        let tree = unit_problem(Costly(1), successors, |_| false);
        for strategy in [&Bfs as &dyn Strategy<_>, &AStar, &Dfs] {
            let turn = Duration::from_millis(1);
            let mut search = Search::new(&tree).time_limit(turn).begin(strategy).unwrap();
            let time_turn = |search: &mut crate::Paused<'_, _>| {
                let started = fake::now();
                (search.resume().unwrap().stats.stored, fake::now() - started)
            };
            step_time.set(Duration::from_nanos(50));
            while let (..300_000, taken) = time_turn(&mut search) {
                assert!((turn..turn * 11 / 10).contains(&taken), "{taken:?}");
            }
            step_time.set(turn);
            search.set_limits(Limits::new().time_limit(turn * 100));
            assert!((turn * 100..turn * 102).contains(&time_turn(&mut search).1));
        }
    }
}
