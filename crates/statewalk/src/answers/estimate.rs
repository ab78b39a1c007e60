//! The size of a search tree, from random probes (Knuth, 1975).
//!
//! A probe walks from a start to a leaf, and takes each step at random. It assumes that all states of
//! one depth have as many children as the one that it meets. The mean of many probes is the true size.

use std::fmt;
use std::time::Duration;

use super::all_paths::count_alone;
use crate::engine::depth_first::{Cursor, StateCursor, walker_cursor};
use crate::hash::{HashSet, hash_of};
use crate::limits::{Intake, Tracker, stop_of};
use crate::{Error, Halt, Search, SearchProblem, Stats, Stop, cost, start_states};

/// The real search is timed for this many expansions, or for the time if that is shorter.
const TIMED_EXPANSIONS: u64 = 1 << 17;
const TIMED_TIME: Duration = Duration::from_millis(20);

/// How large a [`count`](Search::count) would be, and how long it would take. It prints as a sentence.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Estimate {
    /// The number of states that the count would expand.
    pub expanded: f64,
    /// The standard error of that number, as a share of it. It is zero if the tree was small enough to
    /// be searched whole. Above about 0.2, a few probes make up most of the estimate, and the true
    /// number may be many times larger.
    pub relative_error: f64,
    /// The time that the count would take on one thread.
    pub time: Duration,
    /// How many probes were made.
    pub probes: u64,
    /// The limit that cut the probing short, if any.
    pub stop: Option<Stop>,
    /// The work of estimating.
    pub stats: Stats,
}

impl<P: SearchProblem> Search<'_, P> {
    /// Estimates the tree that [`count`](Self::count) would search, from this many random `probes`; 2,000
    /// are usually enough. Backtracking searches the same tree if there is no solution. Under a depth limit,
    /// it estimates only the tree within that depth.
    ///
    /// It does not estimate the number of solutions, since probes hardly ever meet one. The probes are
    /// the same on every run.
    ///
    /// ```
    /// // Every order of 15 things.
    /// let orders = statewalk::from_unit_successors(0_u16, |&taken| {
    ///     (0..15).map(move |thing| taken | 1 << thing).filter(move |&more| more != taken)
    /// });
    /// let estimate = statewalk::Search::new(&orders).estimate(100)?;
    /// assert_eq!((estimate.expanded / 1e12).round(), 4.0);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn estimate(self, probes: u64) -> Result<Estimate, Error> {
        let ((problem, mut tracker), mut tally) = (self.into_tracker(), Tally::default());
        let mut is_whole = problem.known_unsolvable().is_some();
        let mut sample = || {
            is_whole = is_whole || time_search(problem, &mut tally, &mut tracker)?;
            let probes = if is_whole { 0 } else { probes };
            let walked = Cursor::if_present(walker_cursor(problem), |cursor| {
                Prober::new(problem, cursor).probe_all(probes, &mut tally, &mut tracker)
            });
            walked.unwrap_or_else(|| {
                Prober::new(problem, StateCursor::new(problem)).probe_all(
                    probes,
                    &mut tally,
                    &mut tracker,
                )
            })
        };
        let stop = stop_of(sample())?;
        Ok(Estimate { stop, stats: tracker.meter.stats(), ..tally.estimate(is_whole) })
    }
}

/// Searches the first part of the tree. Returns whether that was all of it.
fn time_search<P: SearchProblem>(
    problem: &P,
    tally: &mut Tally,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<bool, Halt> {
    let meter = &mut tracker.meter;
    let (limit, held) = (meter.limits.time, meter.memory.held());
    meter.replace_time_limit(Some(limit.map_or(TIMED_TIME, |limit| TIMED_TIME.min(limit / 2))));
    meter.pause_at(TIMED_EXPANSIONS.min(meter.nodes_left() / 2));
    let ended = count_alone(problem, u64::MAX, &mut 0, tracker);
    let meter = &mut tracker.meter;
    meter.pause_at(u64::MAX);
    meter.replace_time_limit(limit);
    meter.release_to(held);
    tally.timed = meter.stats();
    match ended {
        Err(Halt::Stopped(Stop::NodeLimit(_) | Stop::TimeLimit(_))) => Ok(false),
        ended => ended.map(|()| true),
    }
}

/// The probes so far, added up by Welford's method.
#[derive(Default)]
struct Tally {
    timed: Stats,
    probes: u64,
    mean: f64,
    /// The sum of the squared differences from the mean.
    squares: f64,
}

impl Tally {
    fn add(&mut self, size: f64) {
        self.probes += 1;
        let difference = size - self.mean;
        self.mean += difference / self.probes as f64;
        self.squares += difference * (size - self.mean);
    }

    fn estimate(&self, is_whole: bool) -> Estimate {
        let (seen, probes) = (self.timed.expanded as f64, self.probes as f64);
        let expanded = if self.mean.is_finite() { self.mean.max(seen) } else { f64::INFINITY };
        let error = (self.squares / (probes - 1.0) / probes).sqrt() / self.mean;
        // Too few probes, or a mean below what was really searched, say nothing about the size.
        let is_known = error.is_finite() && self.mean >= seen / 2.0;
        let seconds = self.timed.elapsed.as_secs_f64() * expanded / seen.max(1.0);
        Estimate {
            expanded,
            relative_error: if is_whole {
                0.0
            } else if is_known {
                error
            } else {
                1.0
            },
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            probes: self.probes,
            ..Estimate::default()
        }
    }
}

struct Prober<'p, P: SearchProblem, K: Cursor<P>> {
    problem: &'p P,
    cursor: K,
    /// The states of the current probe, unless no path can return to a state.
    path: Option<HashSet<P::State>>,
    steps: Vec<K::Step>,
    draws: u64,
}

impl<'p, P: SearchProblem, K: Cursor<P>> Prober<'p, P, K> {
    fn new(problem: &'p P, cursor: K) -> Self {
        let path = (cursor.walker_can_revisit() != Some(false)).then(HashSet::default);
        Self { problem, cursor, path, steps: Vec::new(), draws: 0 }
    }

    fn probe_all(
        mut self,
        probes: u64,
        tally: &mut Tally,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let mut starts = start_states(self.problem);
        starts.retain(|start| !self.problem.is_dead_end(start));
        for _ in (0..probes).take_while(|_| !starts.is_empty()) {
            let start = &starts[self.draw(starts.len())];
            self.cursor.restart(start)?;
            let (mut width, mut size, mut depth, mut owned) = (starts.len() as f64, 0.0, 0, 0);
            self.path.iter_mut().for_each(HashSet::clear);
            let mut children = usize::from(self.is_expanded(0, tracker));
            while children > 0 {
                width *= children as f64;
                size += width;
                let bytes = 3
                    * (size_of::<P::State>()
                        + self.cursor.with_state(|state| self.problem.heap_bytes(state)));
                tracker.meter.memory.claim(bytes)?;
                owned += bytes;
                children = self.descend(depth, tracker)?;
                depth += 1;
            }
            tracker.meter.memory.release(owned);
            tally.add(size);
            tracker.meter.pulse()?;
        }
        Ok(())
    }

    /// Expands the cursor's state, and moves to one of the children that a count would expand too.
    /// Returns how many of those there are.
    fn descend(
        &mut self,
        depth: usize,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<usize, Halt> {
        self.cursor.with_state(|state| tracker.expand(state))?;
        if let Some(path) = &mut self.path {
            path.insert(self.cursor.with_state(Clone::clone));
        }
        self.cursor.prepare_steps(&mut tracker.meter)?;
        let (mut steps, mut intake) =
            (std::mem::take(&mut self.steps), Intake::new(&mut tracker.meter));
        self.cursor.steps(false, false, |step, _, _| intake.push(&mut steps, step, |_| 0))?;
        intake.finish::<K::Step>(steps.len())?;
        tracker.meter.generated += steps.len() as u64;
        let (mut children, mut chosen) = (0, None);
        for step in steps.drain(..) {
            self.cursor.take(depth, step.clone());
            if self.is_expanded(depth + 1, tracker) {
                children += 1;
                if self.draw(children) == 0 {
                    chosen = Some(step);
                }
            }
            tracker.meter.pulse()?;
        }
        self.steps = steps;
        if let Some(step) = chosen {
            self.cursor.take(depth, step);
        }
        Ok(children)
    }

    /// Whether a count would expand the cursor's state.
    fn is_expanded(&self, depth: usize, tracker: &Tracker<'_, P::State>) -> bool {
        let Self { cursor, path, .. } = self;
        tracker.meter.limits.depth.is_none_or(|limit| depth < limit)
            && !cursor.is_dead_end()
            && (cost::maximises::<P::Cost>() || !cursor.is_goal())
            && path.as_ref().is_none_or(|path| !cursor.with_state(|state| path.contains(state)))
    }

    /// A random number below `count`.
    fn draw(&mut self, count: usize) -> usize {
        self.draws += 1;
        ((u128::from(hash_of(&hash_of(&self.draws))) * count as u128) >> 64) as usize
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { expanded, relative_error, probes, .. } = self;
        let seconds = self.time.as_secs_f64();
        let units =
            [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
        let time = match units.into_iter().find(|unit| seconds >= 2.0 * unit.0) {
            _ if seconds > 1e15 => "millions of years".to_owned(),
            Some((unit, name)) => format!("{:.0} {name}", seconds / unit),
            None => format!("{:.1?}", self.time),
        };
        if *relative_error == 0.0 && *probes == 0 {
            return write!(f, "{expanded} states, in {time}");
        }
        write!(f, "about {expanded:.1e} states and {time}, ")?;
        match 200.0 * relative_error {
            percent @ ..40.0 => write!(f, "give or take {percent:.0}%"),
            _ => f.write_str("or many times that, since the probes differ widely"),
        }
    }
}
