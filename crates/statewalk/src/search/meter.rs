//! Counts work and memory against the limits.

use std::time::{Duration, Instant};

use bytemuck::Zeroable;

use super::{Limits, Stats, Stop};
use crate::storage::prefer_huge_pages;

/// The clock is read about this often, however long one expansion takes.
const CHECK_INTERVAL: Duration = Duration::from_micros(50);
/// Vectors double up to this size and then grow by a quarter, to waste little of a large budget.
const DOUBLING_BYTES: usize = 1 << 20;
/// Small searches allocate once.
const FIRST_BYTES: usize = 1024;

/// The part of a [`Monitor`](super::Monitor) that knows no problem type.
#[derive(Debug)]
pub(crate) struct Meter {
    pub limits: Limits,
    pub expanded: u64,
    pub generated: u64,
    /// The hot loops compare `expanded` with this and nothing else.
    pub next_check: u64,
    stored: u64,
    bytes: usize,
    peak_bytes: usize,
    stride: u64,
    pulses: u8,
    /// The work of earlier turns.
    expanded_before: u64,
    elapsed_before: Duration,
    started: Instant,
    last_check: Instant,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        let started = Instant::now();
        Self {
            limits,
            expanded: 0,
            generated: 0,
            next_check: 0,
            stored: 0,
            bytes: 0,
            peak_bytes: 0,
            stride: 1,
            pulses: 0,
            expanded_before: 0,
            elapsed_before: Duration::ZERO,
            started,
            last_check: started,
        }
    }

    /// Begins a turn, with the whole time and node limits ahead of it.
    pub fn start_clock(&mut self) {
        self.started = Instant::now();
        self.last_check = self.started;
        (self.expanded_before, self.next_check) = (self.expanded, self.expanded);
    }

    /// Ends a turn.
    pub fn stop_clock(&mut self) -> Stats {
        let stats = self.stats();
        self.elapsed_before = stats.elapsed;
        stats
    }

    pub fn stats(&self) -> Stats {
        Stats {
            expanded: self.expanded,
            generated: self.generated,
            stored: self.stored,
            peak_bytes: self.peak_bytes as u64,
            elapsed: self.elapsed_before + self.started.elapsed(),
        }
    }

    /// How many more states the node limit allows.
    #[cfg(feature = "threads")]
    pub fn allowance(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX / 2, |budget| {
            budget.min(u64::MAX / 2).saturating_sub(self.expanded - self.expanded_before)
        })
    }

    /// Checks the limits and sets `next_check`. A `watched` search checks in even without a time
    /// limit or a token.
    pub fn check(&mut self, watched: bool) -> Result<(), Stop> {
        let budget = self.limits.nodes.unwrap_or(u64::MAX);
        let node_limit = budget.saturating_add(self.expanded_before);
        if self.expanded >= node_limit {
            return Err(Stop::NodeLimit(budget));
        }
        self.next_check = node_limit;
        if watched || self.limits.time.is_some() || self.limits.cancel.is_some() {
            let now = self.check_clock()?;
            self.stride = match now - self.last_check {
                gap if gap < CHECK_INTERVAL => self.stride * 2,
                gap if gap < CHECK_INTERVAL * 4 => self.stride,
                gap if gap < CHECK_INTERVAL * 200 => self.stride.div_ceil(2),
                _ => 1,
            };
            self.last_check = now;
            self.next_check = node_limit.min(self.expanded.saturating_add(self.stride));
        }
        Ok(())
    }

    /// Checks the time limit and the token, for long work that expands nothing.
    pub fn check_clock(&mut self) -> Result<Instant, Stop> {
        let now = Instant::now();
        let stop = match (&self.limits.cancel, self.limits.time) {
            (Some(token), _) if token.is_cancelled() => Stop::Cancelled,
            (_, Some(limit)) if now - self.started >= limit => Stop::TimeLimit(limit),
            _ => return Ok(now),
        };
        self.next_check = self.expanded;
        Err(stop)
    }

    /// Checks the clock now and then, in a long loop that expands nothing.
    #[inline]
    pub fn pulse(&mut self) -> Result<(), Stop> {
        self.pulses = self.pulses.wrapping_add(1);
        if self.pulses == 0 { self.check_clock().map(drop) } else { Ok(()) }
    }

    #[inline]
    pub fn note_stored(&mut self, states: usize) {
        self.stored = self.stored.max(states as u64);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn spare_bytes(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX).saturating_sub(self.bytes)
    }

    fn memory_stop(&self) -> Stop {
        self.limits.memory.map_or(Stop::OutOfMemory, Stop::MemoryLimit)
    }

    /// Fails if `bytes` more would pass the limit.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<(), Stop> {
        match self.limits.memory {
            Some(limit) if self.bytes.saturating_add(bytes) > limit => Err(self.memory_stop()),
            _ => Ok(()),
        }
    }

    /// Counts memory that is about to be allocated, if the limit allows it.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        self.afford(bytes).map(|()| self.charge(bytes))
    }

    /// Counts memory that is already allocated.
    #[inline]
    pub fn charge(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
        self.peak_bytes = self.peak_bytes.max(self.bytes);
    }

    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Moves a running `account` to `bytes`.
    #[inline]
    pub fn settle(&mut self, account: &mut usize, bytes: usize) {
        self.release(*account);
        self.charge(bytes);
        *account = bytes;
    }

    /// Makes room for `additional` more items, within the limit.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() >= additional {
            return Ok(());
        }
        self.grow(items, additional)
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        let (size, capacity) = (size_of::<T>().max(1), items.capacity());
        let needed = items.len().saturating_add(additional) - capacity;
        self.afford(needed.saturating_mul(size))?;
        let usual = if capacity * size < DOUBLING_BYTES { capacity } else { capacity / 4 };
        // Near the limit, leave room for the other vectors that grow beside this one.
        let growth = usual.max(FIRST_BYTES / size).min(self.spare_bytes() / size / 4).max(needed);
        items.try_reserve_exact(capacity + growth - items.len()).map_err(|_| Stop::OutOfMemory)?;
        prefer_huge_pages(items);
        self.charge((items.capacity() - capacity) * size);
        Ok(())
    }

    /// A zeroed table, whose pages the system provides as they are first touched.
    pub fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>, Stop> {
        let bytes = len.saturating_mul(size_of::<T>());
        self.afford(bytes)?;
        let mut table = bytemuck::try_zeroed_vec(len).map_err(|()| Stop::OutOfMemory)?;
        prefer_huge_pages(&mut table);
        self.charge(bytes);
        Ok(table)
    }
}
