//! Runs one attempt after another, and pauses each now and then for a review.

use super::rules::{Method, Next, Rules, Status, Traits, lacks_memory};
use crate::limits::Meter;
use crate::{Choice, Error, Halt, Limits, Stop};

/// What a transposition table takes for a state, beside the state itself.
const ENTRY_BYTES: usize = 32;
/// The most states in that table. It also bounds the array of an index, if there is no memory limit.
const MAX_TABLE_STATES: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Main,
    /// A short run of A*, during which the main attempt waits.
    Probe,
}

/// The runs on a problem of any type.
pub(super) trait Attempts {
    fn meter(&mut self) -> &mut Meter;

    fn announce(&mut self, choice: Choice);

    /// What the start takes, which stands for every state.
    fn state_bytes(&self) -> usize;

    /// A depth-first method gets a `table` of this many states, or else what makes it quickest.
    fn begin(&mut self, lane: Lane, method: Method, table: Option<usize>) -> Result<(), Error>;

    fn end(&mut self, lane: Lane);

    /// Succeeds once the run has found a solution, or proved that there is none.
    fn resume(&mut self, lane: Lane) -> Result<(), Halt>;

    /// As [`Status::has_estimate`].
    fn has_estimate(&self) -> bool;

    /// As [`Status::is_ahead`].
    fn is_probe_ahead(&self) -> bool;
}

struct Attempt {
    method: Method,
    lane: Lane,
    /// The expansions of this attempt alone, and the number of them at which it pauses next.
    expanded: u64,
    next_pause: u64,
    /// What the meter held before it began.
    held_before: usize,
}

pub(super) struct Planner {
    rules: Rules,
    first: Method,
    main: Option<Attempt>,
    probe: Option<Attempt>,
}

impl Planner {
    #[inline]
    pub fn new(traits: Traits, limits: &Limits, keeps_closest: bool) -> Self {
        let (rules, first) = Rules::new(traits, limits, keeps_closest);
        Self { rules, first, main: None, probe: None }
    }

    /// Most searches end before their first review, so only this is compiled for each problem.
    #[inline]
    pub fn resume(&mut self, runs: &mut impl Attempts) -> Result<(), Halt> {
        if self.main.is_none() {
            runs.begin(Lane::Main, self.first, None)?;
            self.main = Some(Attempt::new(Lane::Main, self.first, runs.meter()));
        }
        while let Some(attempt) = self.probe.as_mut().or(self.main.as_mut()) {
            let choice = attempt.method.choice(self.rules.maximises);
            let before = runs.meter().expanded;
            runs.meter().pause_at(
                before.saturating_add(attempt.next_pause.saturating_sub(attempt.expanded)),
            );
            if attempt.lane == Lane::Main {
                runs.announce(choice);
            }
            let result = runs.resume(attempt.lane);
            runs.meter().pause_at(u64::MAX);
            attempt.expanded += runs.meter().expanded - before;
            let Err(halt) = result else {
                runs.announce(choice);
                break;
            };
            self.review(halt, runs)?;
        }
        Ok(())
    }

    /// Decides what follows the `halt` of the current attempt, or passes that on.
    fn review(&mut self, halt: Halt, runs: &mut dyn Attempts) -> Result<(), Halt> {
        let Some(attempt) = self.probe.as_mut().or(self.main.as_mut()) else { return Err(halt) };
        let (method, is_probe) = (attempt.method, attempt.lane == Lane::Probe);
        let next = match attempt.status(halt, runs) {
            Ok(status) if is_probe => self.rules.after_probe(Some(status)),
            Ok(status) => self.rules.review(method, status, runs.state_bytes()),
            Err(halt) if is_probe && lacks_memory(&halt) => self.rules.after_probe(None),
            Err(halt) => Next::Switch(self.rules.after_halt(method, &halt).ok_or(halt)?),
        };
        Ok(self.take(next, runs)?)
    }

    /// An attempt ends before the next begins, so that both never hold memory.
    fn take(&mut self, next: Next, runs: &mut dyn Attempts) -> Result<(), Error> {
        if let Some(probe) = self.probe.take() {
            probe.end(runs);
        }
        match next {
            Next::GoOn => {}
            Next::Probe { expansions } => {
                let probe = Attempt::begin(Lane::Probe, Method::Probe, runs)?;
                self.probe = Some(Attempt { next_pause: expansions, ..probe });
            }
            Next::Switch(method) => {
                if let Some(main) = self.main.take() {
                    main.end(runs);
                }
                self.main = Some(Attempt::begin(Lane::Main, method, runs)?);
            }
        }
        Ok(())
    }
}

impl Attempt {
    fn begin(lane: Lane, method: Method, runs: &mut dyn Attempts) -> Result<Self, Error> {
        let table = (method == Method::LowMemory).then(|| {
            let spare = runs.meter().memory.spare().unwrap_or(usize::MAX);
            (spare / 2 / runs.state_bytes().saturating_add(ENTRY_BYTES)).min(MAX_TABLE_STATES)
        });
        runs.begin(lane, method, table)?;
        Ok(Self::new(lane, method, runs.meter()))
    }

    #[inline]
    fn new(lane: Lane, method: Method, meter: &Meter) -> Self {
        let (next_pause, held_before) = (method.next_review(0), meter.memory.held());
        Self { method, lane, expanded: 0, next_pause, held_before }
    }

    /// Passes the `halt` on, unless it is a pause for a review.
    fn status(&mut self, halt: Halt, runs: &mut dyn Attempts) -> Result<Status, Halt> {
        let has_other_costs = match halt {
            Halt::Stopped(Stop::NodeLimit(_)) if self.expanded >= self.next_pause => false,
            Halt::Stopped(Stop::Incomplete) if self.method == Method::Bfs => true,
            halt => return Err(halt),
        };
        let meter = runs.meter();
        self.next_pause = self.method.next_review(self.expanded);
        Ok(Status {
            expanded: self.expanded,
            stored: meter.stored_now,
            bytes: meter.memory.held().saturating_sub(self.held_before),
            has_other_costs,
            has_estimate: runs.has_estimate(),
            is_ahead: runs.is_probe_ahead(),
        })
    }

    /// Attempts end in the reverse order of their beginning.
    fn end(self, runs: &mut dyn Attempts) {
        runs.end(self.lane);
        runs.meter().release_to(self.held_before);
    }
}
