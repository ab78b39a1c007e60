//! The part of a monitor that the search loops use. It knows only the state type, so a problem and
//! its reversal can share one.

use std::time::Duration;

use super::meter::Meter;
use super::{Limits, Stats, Stop};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) type Observer<'o, T> = Option<Box<dyn FnMut(&T) + 'o>>;

pub(crate) struct Watch<'o, S> {
    pub meter: Meter,
    pub progress: Observer<'o, Stats>,
    pub expansion: Observer<'o, S>,
    next_progress: Duration,
}

impl<'o, S> Watch<'o, S> {
    pub fn new(limits: Limits) -> Self {
        Self::of(Meter::new(limits))
    }

    pub fn of(meter: Meter) -> Self {
        Self { meter, progress: None, expansion: None, next_progress: Duration::ZERO }
    }

    /// Trades meters and progress observers with a watch of other states.
    pub fn swap<T>(&mut self, other: &mut Watch<'o, T>) {
        std::mem::swap(&mut self.meter, &mut other.meter);
        std::mem::swap(&mut self.progress, &mut other.progress);
        std::mem::swap(&mut self.next_progress, &mut other.next_progress);
    }

    /// Lends the meter and the observers to `work` on other states, each of which holds one of ours.
    pub fn lend<T, R>(
        &mut self,
        inner: fn(&T) -> &S,
        work: impl FnOnce(&mut Watch<'_, T>) -> R,
    ) -> R {
        let Self { meter, progress, expansion, next_progress } = self;
        let mut lent = Watch {
            meter: std::mem::replace(meter, Meter::new(Limits::default())),
            progress: progress.as_mut().map(|observer| Box::new(observer) as _),
            expansion: expansion
                .as_mut()
                .map(|trace| Box::new(move |state: &T| trace(inner(state))) as _),
            next_progress: *next_progress,
        };
        let result = work(&mut lent);
        (*meter, *next_progress) = (lent.meter, lent.next_progress);
        result
    }

    /// How many states, at least one, may be expanded before asking again. `show` passes the first
    /// of them to a tracing observer, which is all that such an observer costs when absent.
    #[inline(always)]
    pub fn allowance(&mut self, show: impl FnOnce(&mut dyn FnMut(&S))) -> Result<u64, Stop> {
        if self.meter.expanded >= self.meter.next_check {
            self.check_in()?;
            if let Some(trace) = &mut self.expansion {
                show(trace);
            }
        }
        Ok(self.meter.next_check - self.meter.expanded)
    }

    /// Counts the expansion of `state`, unless the search must stop instead.
    #[inline(always)]
    pub fn expand(&mut self, state: &S) -> Result<(), Stop> {
        self.allowance(|trace| trace(state))?;
        self.meter.expanded += 1;
        Ok(())
    }

    #[cold]
    #[inline(never)]
    pub fn check_in(&mut self) -> Result<(), Stop> {
        self.meter.check(self.progress.is_some())?;
        if self.expansion.is_some() {
            self.meter.next_check = self.meter.expanded + 1;
        }
        self.show_progress();
        Ok(())
    }

    /// Checks the clock and shows progress, while nothing is expanded here.
    pub fn idle(&mut self) -> Result<(), Stop> {
        self.meter.clock.check().inspect_err(|_| self.meter.next_check = self.meter.expanded)?;
        self.show_progress();
        Ok(())
    }

    fn show_progress(&mut self) {
        if let Some(observer) = &mut self.progress
            && self.meter.clock.last_reading >= self.next_progress
        {
            let stats = self.meter.stats();
            self.next_progress = stats.elapsed + PROGRESS_INTERVAL;
            observer(&stats);
        }
    }
}
