//! Shares the work among up to three attempts, which take turns in *stints*.
//!
//! The main attempt does nearly all of the work. A *rival* covers the case that it was the wrong
//! choice. Under a time or node limit, a *scout* looks for good solutions with ever wider beams, so
//! that a stopped search has one. Each lane's work has a price, and the lane that has spent least goes
//! next. After each stint the rules may replace the main attempt.

use super::method::Method;
use super::rules::{FIRST_REVIEW, Status, Traits, lacks_memory, overflows, prices};
use crate::limits::{DEFAULT_BYTES, Meter};
use crate::{Choice, Error, Halt, Stop};

/// The expansions of the main attempt's first stint, and of another's shortest.
const FIRST_STINT: u64 = FIRST_REVIEW / 2;
const LEAST_STINT: u64 = 16;
/// A search in turns of fewer expansions is meant to go on, and needs no scout.
const LONG_TURN: u64 = 1 << 14;
/// Holding this many bytes counts as the work of one expansion.
const BYTES_PER_WORK: usize = 256;
/// The price of the scout's work before there is a solution, and afterwards.
const SCOUT_PRICES: [u64; 2] = [4, 32];
/// Depth-first search is quicker by about this factor, in each expansion, than a search that stores.
const DEPTH_FIRST_SPEED: u64 = 8;
/// A beam may wander for ever, so it is given up at this depth, which then doubles.
const FIRST_BEAM_DEPTH: u64 = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Main,
    Rival,
    Scout,
}

/// The runs on a problem of any type.
pub(super) trait Attempts {
    fn traits(&self) -> Traits;

    fn meter(&mut self) -> &mut Meter;

    fn announce(&mut self, choice: Choice);

    fn begin(&mut self, lane: Lane, method: Method) -> Result<(), Error>;

    fn end(&mut self, lane: Lane);

    fn swap_main_and_rival(&mut self);

    /// Succeeds once the run has found a solution, or proved that there is none. A beam that may
    /// have missed a better solution reports its own as the best so far, and stops as incomplete.
    fn resume(&mut self, lane: Lane, status: &mut Status) -> Result<(), Halt>;

    fn has_solution(&self) -> bool;

    /// Whether the rival has proved a higher bound than the main attempt.
    fn is_rival_ahead(&self) -> bool;
}

#[derive(Clone, Copy)]
struct Attempt {
    method: Method,
    status: Status,
    /// The number of its expansions at which its stint ends.
    pause: u64,
}

pub(super) struct Planner {
    traits: Traits,
    attempts: [Option<Attempt>; 3],
    current: Lane,
    /// The expansions of each lane, with those of the attempts that have ended.
    expanded: [u64; 3],
    /// Whether each lane is to stay empty.
    is_closed: [bool; 3],
    beam_depth: u64,
}

impl Planner {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            traits: Traits::default(),
            attempts: [None; 3],
            current: Lane::Main,
            expanded: [0; 3],
            is_closed: [false; 3],
            beam_depth: FIRST_BEAM_DEPTH,
        }
    }

    /// Most searches end in their first stint, so only this is compiled for each problem.
    #[inline]
    pub fn resume(&mut self, runs: &mut impl Attempts) -> Result<(), Halt> {
        if self.attempts[Lane::Main as usize].is_none() {
            self.traits = runs.traits();
            let method = self.traits.first_method(&runs.meter().limits);
            runs.begin(Lane::Main, method)?;
            self.attempts[Lane::Main as usize] = Some(Attempt::new(method, FIRST_STINT));
        }
        while let Some(attempt) = &mut self.attempts[self.current as usize] {
            let Attempt { method, status, pause } = attempt;
            let (meter, choice) = (runs.meter(), method.choice(self.traits.maximises));
            let (expanded, dominated) = (meter.expanded, meter.dominated);
            meter.pause_at(expanded + pause.saturating_sub(status.expanded));
            meter.memory.focus_on(status.bytes);
            if self.current == Lane::Main {
                runs.announce(choice);
            }
            let result = runs.resume(self.current, status);
            let meter = runs.meter();
            meter.pause_at(u64::MAX);
            status.bytes = meter.memory.end_focus();
            let Err(halt) = result else {
                runs.announce(choice);
                break;
            };
            status.expanded += meter.expanded - expanded;
            status.dominated += meter.dominated - dominated;
            status.stored = meter.stored_now;
            self.expanded[self.current as usize] += meter.expanded - expanded;
            self.review(halt, runs)?;
        }
        Ok(())
    }

    /// Decides what follows the `halt` of the current attempt, or passes that on.
    fn review(&mut self, halt: Halt, runs: &mut dyn Attempts) -> Result<(), Halt> {
        let Some(attempt) = self.attempts[self.current as usize] else { return Err(halt) };
        match halt {
            Halt::Stopped(Stop::NodeLimit(_)) if attempt.status.expanded >= attempt.pause => {
                self.after_stint(attempt, runs)?;
            }
            Halt::Stopped(Stop::NodeLimit(_) | Stop::TimeLimit(_) | Stop::Cancelled) => {
                return Err(halt);
            }
            halt => self.after_halt(attempt, halt, runs)?,
        }
        self.schedule(runs);
        Ok(())
    }

    fn after_stint(&mut self, attempt: Attempt, runs: &mut dyn Attempts) -> Result<(), Error> {
        let (Attempt { method, status, .. }, meter) = (attempt, runs.meter());
        let is_too_large = meter.limits.memory.is_none() && status.bytes > DEFAULT_BYTES / 4;
        match (self.current, method) {
            (Lane::Main, _) => {
                let is_long = may_end_at_limit(meter);
                if let Some(better) = self.traits.review(method, status, &meter.limits) {
                    self.replace_main(better, runs)?;
                } else if let Some(rival) = self.traits.rival(method, status) {
                    self.open(Lane::Rival, rival, runs)?;
                }
                if is_long && !self.traits.wants_any && !self.traits.is_final() {
                    self.open(Lane::Scout, Method::Beam(1), runs)?;
                }
            }
            (Lane::Rival, Method::AStar(_)) if runs.is_rival_ahead() => self.promote_rival(runs),
            (lane, Method::AStar(_) | Method::Beam(_)) if is_too_large => self.close(lane, runs),
            (_, Method::Beam(width))
                if !self.traits.maximises && status.expanded / width as u64 > self.beam_depth =>
            {
                self.beam_depth *= 2;
                self.begin(Lane::Scout, Method::Beam(2 * width), runs)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The current attempt cannot go on as it is.
    fn after_halt(
        &mut self,
        attempt: Attempt,
        halt: Halt,
        runs: &mut dyn Attempts,
    ) -> Result<(), Halt> {
        let ([_, rival, scout], [main_price, rival_price]) = (self.attempts, self.prices());
        let is_fault = matches!(halt, Halt::Failed(_)) && !overflows(&halt);
        match (self.current, attempt.method) {
            _ if is_fault => return Err(halt),
            (_, Method::Beam(width)) if matches!(halt, Halt::Stopped(Stop::Incomplete)) => {
                self.begin(Lane::Scout, Method::Beam(2 * width), runs)?;
            }
            _ if lacks_memory(&halt) && scout.is_some() => self.close(Lane::Scout, runs),
            _ if lacks_memory(&halt) && main_price > rival_price => self.promote_rival(runs),
            _ if lacks_memory(&halt) && rival.is_some() => self.close(Lane::Rival, runs),
            (Lane::Main, method) => {
                let next = self.traits.after_halt(method, attempt.status, &halt).ok_or(halt)?;
                self.replace_main(next, runs)?;
            }
            (lane, _) => self.close(lane, runs),
        }
        Ok(())
    }

    fn prices(&self) -> [u64; 2] {
        let [Some(main), Some(rival), _] = self.attempts else { return [1, 1] };
        prices((main.method, main.status), (rival.method, rival.status))
    }

    /// Gives the next stint to the lane that will then have spent least.
    fn schedule(&mut self, runs: &dyn Attempts) {
        let [main_price, rival_price] = self.prices();
        let is_quick =
            |main: Attempt| matches!(main.method, Method::IdaStar(_) | Method::BranchAndBound(_));
        let speed = if self.attempts[0].is_some_and(is_quick) { DEPTH_FIRST_SPEED } else { 1 };
        let scout_price = SCOUT_PRICES[usize::from(runs.has_solution())]
            * speed
            * main_price.min(DEPTH_FIRST_SPEED);
        let (prices, has_threads) =
            ([main_price, rival_price, scout_price], self.traits.has_threads);
        let spent_after_stint = |lane: Lane| {
            let attempt = self.attempts[lane as usize]?;
            let work =
                self.expanded[lane as usize] + (attempt.status.bytes / BYTES_PER_WORK) as u64;
            Some((
                (work + attempt.stint(lane, has_threads)).saturating_mul(prices[lane as usize]),
                lane,
            ))
        };
        let lanes =
            [Lane::Main, Lane::Rival, Lane::Scout].into_iter().filter_map(spent_after_stint);
        self.current = lanes.min_by_key(|&(spent, _)| spent).map_or(Lane::Main, |(_, lane)| lane);
        if let Some(attempt) = &mut self.attempts[self.current as usize] {
            attempt.pause = attempt.status.expanded + attempt.stint(self.current, has_threads);
        }
    }

    /// Begins `method` unless the lane is taken or closed.
    fn open(&mut self, lane: Lane, method: Method, runs: &mut dyn Attempts) -> Result<(), Error> {
        let is_free = self.attempts[lane as usize].is_none() && !self.is_closed[lane as usize];
        if is_free { self.begin(lane, method, runs) } else { Ok(()) }
    }

    /// The lane's attempt ends first, so that both never hold memory.
    fn begin(&mut self, lane: Lane, method: Method, runs: &mut dyn Attempts) -> Result<(), Error> {
        self.end(lane, runs);
        runs.begin(lane, method)?;
        self.attempts[lane as usize] = Some(Attempt::new(method, 0));
        Ok(())
    }

    fn replace_main(&mut self, method: Method, runs: &mut dyn Attempts) -> Result<(), Error> {
        self.end(Lane::Rival, runs);
        self.begin(Lane::Main, method, runs)
    }

    fn promote_rival(&mut self, runs: &mut dyn Attempts) {
        self.attempts.swap(Lane::Main as usize, Lane::Rival as usize);
        runs.swap_main_and_rival();
        self.close(Lane::Rival, runs);
    }

    fn close(&mut self, lane: Lane, runs: &mut dyn Attempts) {
        self.end(lane, runs);
        self.is_closed[lane as usize] = true;
    }

    fn end(&mut self, lane: Lane, runs: &mut dyn Attempts) {
        if let Some(attempt) = self.attempts[lane as usize].take() {
            runs.end(lane);
            runs.meter().release(attempt.status.bytes);
        }
    }
}

impl Attempt {
    #[inline]
    fn new(method: Method, pause: u64) -> Self {
        Self { method, status: Status::default(), pause }
    }

    /// The expansions of its next stint. The main attempt pauses exactly at its first review.
    fn stint(&self, lane: Lane, has_threads: bool) -> u64 {
        let shares_subtrees = has_threads
            && matches!(
                self.method,
                Method::IdaStar(_) | Method::BranchAndBound(_) | Method::LowMemory
            );
        match self.status.expanded {
            // Each pause loses the subtrees that are under way, so there are few.
            expanded @ FIRST_REVIEW.. if shares_subtrees => expanded.max(LONG_TURN),
            expanded @ ..FIRST_STINT if lane == Lane::Main => FIRST_STINT - expanded,
            expanded @ ..FIRST_REVIEW if lane == Lane::Main => FIRST_REVIEW - expanded,
            expanded => LEAST_STINT.max(expanded / 4),
        }
    }
}

/// Whether the search has run for long, under a time or node limit.
fn may_end_at_limit(meter: &Meter) -> bool {
    let has_limit =
        meter.limits.time.is_some() || meter.limits.nodes.is_some_and(|most| most < u64::MAX);
    has_limit && meter.expanded_in_turn() >= if meter.has_turns { LONG_TURN } else { FIRST_STINT }
}
