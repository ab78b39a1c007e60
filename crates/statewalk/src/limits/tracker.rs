//! A meter with the user's observers. It knows only the state type, so a problem and its reversal
//! can share one.

use std::time::Duration;

use super::meter::Meter;
use super::{Stats, Stop};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) type Observer<'o, T> = Option<Box<dyn FnMut(&T) + 'o>>;

pub(crate) struct Tracker<'o, S> {
    pub meter: Meter,
    pub progress: ProgressObserver<'o>,
    pub expansion: Observer<'o, S>,
    /// A stop can come after a state is shown and before it is expanded. It is not shown again.
    next_shown: u64,
}

impl<'o, S> Tracker<'o, S> {
    pub fn new(meter: Meter) -> Self {
        Self::observed(meter, None, None)
    }

    #[inline(always)]
    pub fn observed(
        meter: Meter,
        progress: Observer<'o, Stats>,
        expansion: Observer<'o, S>,
    ) -> Self {
        let progress = ProgressObserver { observer: progress, next_due: Duration::ZERO };
        Self { meter, progress, expansion, next_shown: 0 }
    }

    /// Swaps meters and progress observers with a tracker of another state type.
    pub fn swap<T>(&mut self, other: &mut Tracker<'o, T>) {
        std::mem::swap(&mut self.meter, &mut other.meter);
        std::mem::swap(&mut self.progress, &mut other.progress);
    }

    /// Lends the meter and the observers to `work`, whose states each have a label `L` beside them.
    pub fn with_labels<L, R>(&mut self, work: impl FnOnce(&mut Tracker<'_, (S, L)>) -> R) -> R {
        self.lend(|pair: &(S, L), trace| trace(&pair.0), work)
    }

    /// Lends the meter and the observers to `work`, whose states `show` passes on as ours.
    pub fn lend<T, R>(
        &mut self,
        show: impl Fn(&T, &mut dyn FnMut(&S)),
        work: impl FnOnce(&mut Tracker<'_, T>) -> R,
    ) -> R {
        self.loan(show, |loan| loan.run(work))
    }

    /// Like `lend`, but `work` calls [`Loan::run`] itself. So that call can be in code that is compiled
    /// once, and does not know `S`.
    #[inline]
    pub fn loan<T, R>(
        &mut self,
        show: impl Fn(&T, &mut dyn FnMut(&S)),
        work: impl FnOnce(Loan<'_, 'o, T>) -> R,
    ) -> R {
        let Self { meter, progress, expansion, .. } = self;
        let is_observed = expansion.is_some();
        let expansion = &mut |state: &T| {
            if let Some(trace) = expansion {
                show(state, &mut **trace);
            }
        };
        work(Loan { meter, progress, expansion: is_observed.then_some(expansion) })
    }

    /// Checks the limits if that is due, and returns how many states, at least one, may be expanded
    /// before the next call. The caller adds them to `meter.expanded`.
    ///
    /// With an observer of expansions the allowance is always one, and `show` is called to pass it
    /// that state. So without one, observing costs nothing.
    #[inline]
    pub fn allowance(&mut self, show: impl FnOnce(&mut dyn FnMut(&S))) -> Result<u64, Stop> {
        self.allowance_at_depth(|trace| {
            show(trace);
            None
        })
    }

    /// Like `allowance`, where `show` also returns the state's depth, for `Meter::by_depth`.
    #[inline]
    pub fn allowance_at_depth(
        &mut self,
        show: impl FnOnce(&mut dyn FnMut(&S)) -> Option<usize>,
    ) -> Result<u64, Stop> {
        if self.is_check_due() {
            self.check_in()?;
            if let Some(depth) = self.due_observer().and_then(|trace| show(trace)) {
                self.meter.count_at_depth(depth);
            }
        }
        Ok(self.meter.next_check - self.meter.expanded)
    }

    #[inline(always)]
    pub fn is_check_due(&self) -> bool {
        self.meter.expanded >= self.meter.next_check
    }

    /// Checks the limits before `state` is expanded. Returns whether an observer was shown the state.
    #[inline]
    pub fn check_in_before(&mut self, state: &S) -> Result<bool, Stop> {
        self.check_in()?;
        Ok(self.due_observer().map(|trace| trace(state)).is_some())
    }

    /// The observer of expansions, unless it has been shown the next one.
    #[inline]
    fn due_observer(&mut self) -> Option<&mut (dyn FnMut(&S) + 'o)> {
        let trace =
            self.expansion.as_deref_mut().filter(|_| self.meter.expanded >= self.next_shown)?;
        self.next_shown = self.meter.expanded + 1;
        Some(trace)
    }

    /// Counts the expansion of `state`, unless the search must stop instead.
    #[inline]
    pub fn expand(&mut self, state: &S) -> Result<(), Stop> {
        self.allowance(|trace| trace(state))?;
        self.meter.expanded += 1;
        Ok(())
    }

    /// Checks the limits now, and shows progress.
    #[inline]
    pub fn check_in(&mut self) -> Result<(), Stop> {
        self.progress.check_in(&mut self.meter, self.expansion.is_some())
    }

    /// Checks the clock and shows progress, while nothing is expanded here.
    pub fn idle(&mut self) -> Result<(), Stop> {
        self.meter.clock.check().inspect_err(|_| self.meter.next_check = self.meter.expanded)?;
        self.progress.show(&self.meter);
        Ok(())
    }
}

/// A tracker's meter and observers, for a search of states `S`.
pub(crate) struct Loan<'l, 'o, S> {
    meter: &'l mut Meter,
    progress: &'l mut ProgressObserver<'o>,
    expansion: Option<&'l mut dyn FnMut(&S)>,
}

impl<S> Loan<'_, '_, S> {
    pub fn run<R>(self, work: impl FnOnce(&mut Tracker<'_, S>) -> R) -> R {
        let Self { meter, progress, expansion } = self;
        let mut lent = Tracker::observed(
            std::mem::replace(meter, Meter::idle()),
            progress.observer.as_mut().map(|observer| Box::new(observer) as _),
            expansion.map(|trace| Box::new(trace) as _),
        );
        lent.progress.next_due = progress.next_due;
        let result = work(&mut lent);
        *meter = lent.meter;
        progress.next_due = lent.progress.next_due;
        result
    }
}

/// The observer of the statistics. It does not depend on the state type, so it is compiled once.
pub(crate) struct ProgressObserver<'o> {
    pub observer: Observer<'o, Stats>,
    next_due: Duration,
}

impl ProgressObserver<'_> {
    #[cold]
    fn check_in(&mut self, meter: &mut Meter, shows_each_state: bool) -> Result<(), Stop> {
        meter.check(self.observer.is_some())?;
        if shows_each_state {
            meter.next_check = meter.expanded + 1;
        }
        self.show(meter);
        Ok(())
    }

    fn show(&mut self, meter: &Meter) {
        if let Some(observer) = &mut self.observer
            && meter.clock.last_reading >= self.next_due
        {
            let stats = meter.stats();
            self.next_due = stats.elapsed + PROGRESS_INTERVAL;
            observer(&stats);
        }
    }
}
