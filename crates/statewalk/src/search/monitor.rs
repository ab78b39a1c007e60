//! A strategy's link to its limits, statistics and observers.

use std::fmt;
use std::time::Duration;

use super::meter::Meter;
use super::{Limits, SolutionOf, Stats, Stop};
use crate::SearchProblem;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

type Observer<'o, T> = Option<Box<dyn FnMut(&T) + 'o>>;

/// The closures that watch a search.
pub(crate) struct Observers<'o, P: SearchProblem> {
    pub progress: Observer<'o, Stats>,
    pub expansion: Observer<'o, P::State>,
}

impl<P: SearchProblem> Default for Observers<'_, P> {
    fn default() -> Self {
        Self { progress: None, expansion: None }
    }
}

/// What a [`Strategy`](super::Strategy) reports its work to, and learns from that it must stop.
pub struct Monitor<'o, P: SearchProblem> {
    pub(crate) meter: Meter,
    pub(crate) best: Option<SolutionOf<P>>,
    observers: Observers<'o, P>,
    next_progress: Duration,
}

impl<'o, P: SearchProblem> Monitor<'o, P> {
    pub(crate) fn new(limits: Limits, observers: Observers<'o, P>) -> Self {
        Self { meter: Meter::new(limits), best: None, observers, next_progress: Duration::ZERO }
    }

    /// Call this before asking for the successors of `state`. It costs one comparison, but for the
    /// few calls that read the clock.
    ///
    /// # Errors
    /// If the search must stop instead.
    #[inline]
    pub fn expand(&mut self, state: &P::State) -> Result<(), Stop> {
        self.allowance(|trace| trace(state))?;
        self.meter.expanded += 1;
        Ok(())
    }

    /// Adds to [`Stats::generated`].
    #[inline]
    pub fn generated(&mut self, states: usize) {
        self.meter.generated += states as u64;
    }

    /// Says how many states the strategy holds now, for [`Stats::stored`].
    #[inline]
    pub fn stored(&mut self, states: usize) {
        self.meter.note_stored(states);
    }

    /// Call this before allocating `bytes`.
    ///
    /// # Errors
    /// If they would pass the memory limit, in which case they are not counted.
    #[inline]
    pub fn claim_bytes(&mut self, bytes: usize) -> Result<(), Stop> {
        self.meter.afford(bytes)?;
        self.meter.charge(bytes);
        Ok(())
    }

    /// Gives back bytes that were claimed and are now freed.
    #[inline]
    pub fn release_bytes(&mut self, bytes: usize) {
        self.meter.release(bytes);
    }

    /// Hands over the best plan so far, which the report keeps if the search is stopped.
    pub fn improved(&mut self, solution: SolutionOf<P>) {
        self.best = Some(solution);
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    /// How many states, at least one, may be expanded before asking again. `show` passes the first
    /// of them to a tracing observer, which is all that such an observer costs when absent.
    #[inline(always)]
    pub(crate) fn allowance(
        &mut self,
        show: impl FnOnce(&mut dyn FnMut(&P::State)),
    ) -> Result<u64, Stop> {
        if self.meter.expanded >= self.meter.next_check {
            self.check_in()?;
            if let Some(trace) = &mut self.observers.expansion {
                show(trace);
            }
        }
        Ok(self.meter.next_check - self.meter.expanded)
    }

    #[cold]
    #[inline(never)]
    fn check_in(&mut self) -> Result<(), Stop> {
        self.meter.check(self.observers.progress.is_some())?;
        if let Some(observer) = &mut self.observers.progress {
            let stats = self.meter.stats();
            if stats.elapsed >= self.next_progress {
                self.next_progress = stats.elapsed + PROGRESS_INTERVAL;
                observer(&stats);
            }
        }
        if self.observers.expansion.is_some() {
            self.meter.next_check = self.meter.expanded + 1;
        }
        Ok(())
    }
}

impl<P: SearchProblem> fmt::Debug for Monitor<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
