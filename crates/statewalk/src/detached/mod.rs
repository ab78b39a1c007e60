//! A search in turns that borrows nothing.

mod begun;
mod detachable;

use std::fmt;
use std::hash::Hash;

use begun::Begun;
pub use detachable::Detachable;
use detachable::Kind;

use crate::limits::{Meter, limit_setters};
use crate::problem::indexed;
use crate::search::Turns;
use crate::{Cost, Error, Limits, Monitor, Report, SearchProblem, Solution, cost};

/// A search in turns that is handed its problem at each turn, and borrows nothing in between. So it
/// can be a field of a struct beside the map. It is `'static`, `Send` and `Sync` if the action
/// `A`, the state `S` and the cost `C` are.
///
/// Turns work as in a [`Paused`](crate::Paused) search: each gets the time and node limits afresh,
/// and the result is that of one uninterrupted run.
///
/// ```
/// use statewalk::{DetachedSearch, Outcome, strategies::AStar, unit_problem};
///
/// struct Game {
///     is_wall: Vec<bool>,
///     route: DetachedSearch<&'static str, usize, u32>,
/// }
///
/// let mut game = Game { is_wall: vec![false; 300], route: DetachedSearch::new(AStar).node_limit(100) };
/// let mut frames = 0;
/// let report = loop {
///     frames += 1;
///     let walk = unit_problem(0, |&at, out| out.step_if(!game.is_wall[at + 1], "on", at + 1), |&at| at == 250);
///     let report = game.route.resume(&walk)?;
///     if !matches!(report.outcome, Outcome::Stopped(stop) if stop.is_resumable()) {
///         break report;
///     }
/// };
/// assert_eq!((frames, report.solution().map(|route| route.len())), (3, Some(250)));
/// # Ok::<(), statewalk::Error>(())
/// ```
///
/// # If the problem changes
/// Begin a new search when the steps, the start or the goal change. For one that goes on, this holds:
///
/// - A solution, also the best so far, is a path of the problem given in the turn that reports it,
///   at the stated costs.
/// - Its guarantee holds only for the problem as it was when each state was searched. A shortcut or
///   a nearer goal that appeared behind the search is not seen.
/// - "Unsolvable" is true if the problem has not changed since the last turn in which
///   [`Stats::expanded`](crate::Stats::expanded) grew. A search that took several turns and found
///   nothing is run a second time to confirm that. The second run keeps the limits of each turn, and
///   is not counted in the statistics.
///
/// Where one of these would fail, and when the start or the heuristic is seen to be another, the
/// turn fails with [`Error::ProblemChanged`].
#[must_use = "a search does nothing until it is resumed"]
pub struct DetachedSearch<A, S, C> {
    kind: Kind,
    meter: Meter,
    keeps_closest: bool,
    /// Made in the first turn.
    begun: Option<(Turns, Begun<A, S, C>)>,
    best: Option<Solution<A, S, C>>,
    bound: Option<C>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> DetachedSearch<A, S, C> {
    /// A search that has not begun, with no limits.
    pub fn new(strategy: impl Detachable) -> Self {
        let (kind, meter) = (strategy.method().0, Meter::idle());
        Self { kind, meter, keeps_closest: false, begun: None, best: None, bound: None }
    }

    /// Sets each limit that `limits` has, and keeps the others.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.meter.limits.adopt(limits);
        self
    }

    limit_setters!(meter.limits);

    /// As [`Search::keep_closest`](crate::Search::keep_closest).
    pub fn keep_closest(self) -> Self {
        Self { keeps_closest: true, ..self }
    }

    /// Replaces the limits for the turns to come. The depth limit stays as it was.
    pub fn set_limits(&mut self, limits: Limits) {
        self.meter.limits = Limits { depth: self.meter.limits.depth, ..limits };
    }

    /// Runs one turn on `problem`. The statistics cover all turns so far.
    ///
    /// # Errors
    /// As for [`Paused::resume`](crate::Paused::resume), and if the strategy does not apply.
    pub fn resume<P>(&mut self, problem: &P) -> Result<Report<A, S, C>, Error>
    where
        P: SearchProblem<Action = A, State = S, Cost = C>,
    {
        let space = indexed(problem);
        let (turns, search) = match &mut self.begun {
            Some(begun) => begun,
            unbegun => {
                if self.keeps_closest
                    && (matches!(self.kind, Kind::Cabs(_)) || cost::maximises::<C>())
                {
                    return Err(Error::needs_closest());
                }
                let search = Begun::new(&space, self.kind, &self.meter.limits)?;
                unbegun.insert((Turns::new(problem), search))
            }
        };
        let mut monitor = Monitor::new(std::mem::replace(&mut self.meter, Meter::idle()));
        monitor.best = self.best.take();
        monitor.closest = self.keeps_closest.then(Vec::new);
        monitor.bound = self.bound;
        let report = turns.take(&mut monitor, |monitor| search.resume(&space, monitor));
        self.meter = monitor.tracker.meter;
        self.bound = monitor.bound;
        let mut report = report?;
        self.best.clone_from(&report.best_so_far);
        search.correct(&mut report.stats);
        Ok(report)
    }
}

impl<A, S, C> fmt::Debug for DetachedSearch<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DetachedSearch").field("limits", &self.meter.limits).finish_non_exhaustive()
    }
}
