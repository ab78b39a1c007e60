//! The time limit and cancelling.
//!
//! Reading the clock costs as much as a few cheap expansions, so a loop reads it once per *stride*
//! of its steps. The stride follows the measured speed of the steps: it is 1 for slow ones, and
//! never above [`MAX_STRIDE`], which bounds the work done after a limit when steps turn slow.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use super::{CancelToken, Limits, Stop};

/// The time that a stride should take.
const STRIDE_TIME: Duration = Duration::from_micros(20);
const MAX_STRIDE: u64 = 32;
/// Without a time limit, the tokens are looked at after every stride, but the clock is read only
/// after this many cheap steps, to notice if they have turned slow.
const UNTIMED_STEPS: u64 = 1024;

#[cfg(not(test))]
fn now() -> Instant {
    Instant::now()
}
#[cfg(test)]
use fake::now;

/// The stride of one kind of step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    stride: u64,
    /// The steps taken since `measured_at`.
    steps: u64,
    measured_at: Duration,
}

/// Measures the time that a search has run, over all its turns.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    /// The time that one turn may take.
    limit: Option<Duration>,
    /// The limit is divided by this number.
    pub parts: u32,
    cancel: Option<CancelToken>,
    /// A second token, with which one worker thread ends the others.
    pub abort: Option<CancelToken>,
    /// `None` before the first turn.
    turn_started: Option<Instant>,
    earlier_turns: Duration,
    /// What `elapsed` was at the latest check.
    pub last_reading: Duration,
}

impl Clock {
    #[inline]
    pub fn new() -> Self {
        Self {
            limit: None,
            parts: 1,
            cancel: None,
            abort: None,
            turn_started: None,
            earlier_turns: Duration::ZERO,
            last_reading: Duration::ZERO,
        }
    }

    pub fn set_limits(&mut self, limits: &Limits) {
        self.limit = limits.time;
        self.cancel.clone_from(&limits.cancel);
    }

    pub fn start_turn(&mut self) {
        self.turn_started = Some(now());
    }

    /// Returns the time of all turns so far.
    pub fn end_turn(&mut self) -> Duration {
        self.earlier_turns = self.elapsed();
        self.earlier_turns
    }

    pub fn elapsed(&self) -> Duration {
        self.earlier_turns + self.turn_started.map_or(Duration::ZERO, |started| now() - started)
    }

    pub fn elapsed_in_turn(&self) -> Duration {
        self.elapsed() - self.earlier_turns
    }

    /// Whether `check` can ever fail.
    #[inline]
    pub fn can_stop(&self) -> bool {
        self.limit.is_some() || self.cancel.is_some() || self.abort.is_some()
    }

    pub fn check_tokens(&self) -> Result<(), Stop> {
        let mut tokens = self.cancel.iter().chain(&self.abort);
        if tokens.any(CancelToken::is_cancelled) { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Fails if the search is cancelled or this turn's time is up.
    pub fn check(&mut self) -> Result<(), Stop> {
        self.check_tokens()?;
        self.last_reading = self.elapsed();
        match self.limit {
            Some(limit) if (self.last_reading - self.earlier_turns) * self.parts >= limit => {
                Err(Stop::TimeLimit(limit))
            }
            _ => Ok(()),
        }
    }

    /// A `check` after `steps` more steps of one kind. Returns how many may precede the next.
    pub fn next_stride(&mut self, pace: &mut Pace, steps: u64) -> Result<u64, Stop> {
        pace.steps += steps;
        if self.limit.is_none() && pace.stride == MAX_STRIDE && pace.steps < UNTIMED_STEPS {
            // Only the user's token must take effect at once, and not the one by which workers end each other.
            let stride = if self.cancel.is_none() && self.abort.is_some() {
                UNTIMED_STEPS
            } else {
                MAX_STRIDE
            };
            return self.check_tokens().map(|()| stride);
        }
        self.check()?;
        pace.stride = pace.stride.max(1);
        if pace.steps > 0 {
            let taken = self.last_reading.saturating_sub(pace.measured_at).as_nanos() as u64;
            let fitting = pace.steps.saturating_mul(STRIDE_TIME.as_nanos() as u64) / taken.max(1);
            pace.stride = fitting.clamp(1, MAX_STRIDE.min(2 * pace.stride));
        }
        pace.steps = 0;
        pace.measured_at = self.last_reading;
        Ok(pace.stride)
    }
}

/// The unit tests' time, which passes only when they say so.
#[cfg(test)]
pub(crate) mod fake {
    use std::cell::Cell;
    use std::time::{Duration, Instant};

    thread_local! {
        static NOW: Cell<Instant> = Cell::new(Instant::now());
    }

    pub fn now() -> Instant {
        NOW.get()
    }

    pub fn spend(time: Duration) {
        NOW.set(NOW.get() + time);
    }
}
