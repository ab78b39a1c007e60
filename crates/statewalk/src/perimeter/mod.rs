//! Deepening a perimeter table.
//!
//! Each depth is one walk from the goals. It takes as long as a search that generates as many
//! states, and makes all later passes several times shorter. So searches earn *credit* by their
//! work, and a walk is made once there is enough to pay for it.

#[cfg(feature = "disk")]
mod cached;
mod walk;

use std::hash::Hash;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::{MutexGuard, TryLockError};
use std::time::Duration;

use walk::{Writer, walk};

use crate::limits::{Meter, Tracker};
use crate::problem::if_present;
use crate::problem::perimeter::{Extent, LEVELS, Level, MAX_DEPTH};
use crate::{Cost, Halt, Limits, Perimeter, SearchProblem, Stats, Stop};

/// How many times as long as the searches before it a walk may be. Their next pass would grow by
/// about the same factor.
const CREDIT_FACTOR: u64 = 8;
/// The fewest entries for each state with which a level is used, unless it is the largest.
const SPARSENESS: u64 = 16;
/// How often a walk that finds nothing new may meet each state.
const MAX_REPEATS: u64 = 64;

impl Extent {
    /// Of the next walk, from the growth of the last.
    fn predicted([before, last]: [u64; 2]) -> u64 {
        (u128::from(last).pow(2) / u128::from(before.max(1))).clamp(1, u64::MAX.into()) as u64
    }
}

impl<S: Hash, C: Cost> Perimeter<S, C> {
    /// Deepens the table as far as its memory is of use, and calls `observer` about twenty times a
    /// second. A depth limit ends that early, and is no stop.
    ///
    /// ```
    /// use statewalk::{Limits, Perimeter, SearchProblem, from_unit_successors};
    ///
    /// let clock = from_unit_successors(0, |&hour| [(hour + 1) % 24, (hour + 23) % 24]).with_reversible_moves([8]);
    /// let table = Perimeter::new(1 << 16);
    /// table.fill(&clock, Limits::new().depth_limit(5), |_| ())?;
    /// assert_eq!([10, 20].map(|hour| table.estimate(&hour)), [2, 6]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    ///
    /// # Errors
    /// A [`Halt`], if a limit is reached or the problem does not suit. The table then keeps the
    /// depth that it has.
    pub fn fill<P: SearchProblem<State = S, Cost = C>>(
        &self,
        problem: &P,
        limits: Limits,
        observer: impl FnMut(&Stats),
    ) -> Result<(), Halt> {
        self.bind(problem)?;
        let most_layers = limits.depth.map_or(u64::MAX, |depth| (depth as u64).saturating_add(1));
        let mut tracker = Tracker::new(Meter::new(Limits { depth: None, ..limits }));
        tracker.progress.observer = Some(Box::new(observer));
        let mut extent = self.lock(&mut tracker)?;
        while extent.layers < most_layers
            && let Some(level) = self.next_level(&extent, LEVELS - 1)
        {
            self.deepen(problem, level, &mut extent, &mut tracker)?;
        }
        Ok(())
    }

    pub(crate) fn earn(&self, generated: u64) {
        self.shared.credit.fetch_add(generated, Relaxed);
    }

    /// Deepens the table as far as the credit pays. A walk that is stopped is paid for too, so that a
    /// search in short turns still gets further.
    pub(crate) fn spend<P: SearchProblem<State = S, Cost = C>>(
        &self,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let credit = &self.shared.credit;
        let (mut extent, mut largest) = (self.lock(tracker)?, LEVELS - 1);
        while let Some(level) = self.next_level(&extent, largest) {
            let price = Extent::predicted(extent.walked).div_ceil(CREDIT_FACTOR);
            if credit.fetch_update(Relaxed, Relaxed, |credit| credit.checked_sub(price)).is_err() {
                break;
            }
            match self.deepen(problem, level, &mut extent, tracker) {
                Err(Halt::Stopped(Stop::MemoryLimit(_) | Stop::OutOfMemory)) => {
                    // The search can do with a smaller level, or with what there is.
                    let is_unmade = self.shared.levels[level].get().is_none();
                    let Some(smaller) = level.checked_sub(1).filter(|_| is_unmade) else { break };
                    largest = smaller;
                    self.earn(price);
                }
                deepened => deepened?,
            }
        }
        Ok(())
    }

    pub(crate) fn is_full(&self) -> bool {
        self.shared
            .extent
            .try_lock()
            .is_ok_and(|extent| self.next_level(&extent, LEVELS - 1).is_none())
    }

    /// Waits for any other thread that is deepening the table.
    fn lock(&self, tracker: &mut Tracker<'_, S>) -> Result<MutexGuard<'_, Extent>, Stop> {
        loop {
            match self.shared.extent.try_lock() {
                Ok(extent) => return Ok(extent),
                // A walk that panicked has changed the extent no more than one that was stopped.
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => tracker.idle()?,
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The level for the next depth, up to the `largest`. It is `None` if that would crowd the table,
    /// or would mostly walk over the same states again and again.
    fn next_level(&self, extent: &Extent, largest: usize) -> Option<usize> {
        let entries = |level| (self.shared.bytes_of(level) as u64).saturating_mul(2);
        let (states, most) = (Extent::predicted(extent.filled), entries(largest));
        // A depth without new states may be a mere gap between the costs, unless the walk is long too.
        let only_repeats = extent.filled[0] == extent.filled[1]
            && extent.walked[1] / MAX_REPEATS > extent.filled[1];
        let is_useful = extent.layers <= MAX_DEPTH.into()
            && states <= most / 2
            && Extent::predicted(extent.walked) / 2 <= most
            && !only_repeats;
        let current = self.shared.current.load(Relaxed) % LEVELS;
        let sparse = (current..largest).find(|&level| entries(level) / SPARSENESS >= states);
        is_useful.then_some(sparse.unwrap_or(largest))
    }

    fn deepen<P: SearchProblem<State = S, Cost = C>>(
        &self,
        problem: &P,
        number: usize,
        extent: &mut Extent,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let slot = &self.shared.levels[number];
        #[cfg(feature = "disk")]
        let file = self.cache_file(problem, number, &mut tracker.meter)?;
        #[cfg(feature = "disk")]
        if let Some(file) = file.as_ref().filter(|_| slot.get().is_none())
            && let Some((level, loaded)) =
                cached::load(file, self.shared.bytes_of(number), &mut tracker.meter)?
        {
            *extent = loaded;
            self.publish(slot.get_or_init(|| level), number, extent);
            return Ok(());
        }
        let level = match slot.get() {
            Some(level) => level,
            None => {
                let bytes = tracker.meter.memory.zeroed(self.shared.bytes_of(number))?;
                slot.get_or_init(|| Level::new(bytes))
            }
        };
        let is_in_use = self.shared.current.load(Relaxed) == number;
        let mut writer = Writer::new(level, if is_in_use { extent.filled[1] } else { 0 });
        let reach = (extent.layers as u8, &self.costs[..]);
        if_present(problem.backward(), |_| walk(problem, reach, &mut writer, tracker))
            .transpose()?;
        *extent = Extent {
            layers: extent.layers + 1,
            walked: [extent.walked[1], writer.walked],
            filled: [extent.filled[1], writer.filled.max(extent.filled[1])],
        };
        self.publish(level, number, extent);
        #[cfg(feature = "disk")]
        if let Some(file) = file {
            cached::save(&file, level, extent, &mut tracker.meter);
        }
        Ok(())
    }

    fn publish(&self, level: &Level, number: usize, extent: &Extent) {
        level.set_beyond(extent.layers as u8);
        self.shared.current.store(number, Release);
    }
}
