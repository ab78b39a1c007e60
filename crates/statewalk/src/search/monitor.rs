//! A strategy's link to its limits, statistics and observers.

use std::fmt;
use std::rc::Rc;

use super::Hints;
use super::parallel::ParallelBackend;
use crate::limits::{Meter, Observer, Tracker};
use crate::storage::Id;
use crate::{Choice, Error, Limits, SearchProblem, SolutionOf, Stats, Stop, cost};

/// Counts the work of a [`Strategy`](super::Strategy), and tells it when to stop.
pub struct Monitor<'o, P: SearchProblem> {
    pub(crate) tracker: Tracker<'o, P::State>,
    pub(crate) parallel: Option<Rc<dyn ParallelBackend<P>>>,
    pub(crate) best: Option<SolutionOf<P>>,
    pub(crate) bound: Option<P::Cost>,
    pub(crate) improvement: Observer<'o, SolutionOf<P>>,
    /// If the closest approach is wanted, a run that ends a turn unsolved leaves its states here.
    pub(crate) closest: Option<Vec<P::State>>,
    /// What `Auto` is running.
    pub(crate) choice: Option<Choice>,
    pub(crate) hints: Hints<P::Cost>,
}

impl<'o, P: SearchProblem> Monitor<'o, P> {
    /// A monitor with no observers, on one thread.
    #[inline(always)]
    pub(crate) fn new(meter: Meter) -> Self {
        Self::with_tracker(Tracker::new(meter))
    }

    #[inline(always)]
    fn with_tracker(tracker: Tracker<'o, P::State>) -> Self {
        Self {
            tracker,
            parallel: None,
            best: None,
            bound: None,
            improvement: None,
            closest: None,
            choice: None,
            hints: Hints::default(),
        }
    }

    /// Runs `work` with a monitor that has nothing but the `tracker`.
    pub(crate) fn around<T>(
        tracker: &mut Tracker<'o, P::State>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut monitor =
            Self::with_tracker(std::mem::replace(tracker, Tracker::new(Meter::idle())));
        let result = work(&mut monitor);
        *tracker = monitor.tracker;
        result
    }

    /// The threads, if there are any. Without their feature it is a constant, so no code for them is compiled.
    #[inline(always)]
    pub(crate) fn threads(&self) -> Option<Rc<dyn ParallelBackend<P>>> {
        if cfg!(feature = "threads") { self.parallel.clone() } else { None }
    }

    /// Keeps the closest approach. Its `ids` among the `states` lead from its end back to a start.
    #[inline(never)]
    pub(crate) fn note_closest(&mut self, states: &[P::State], ids: &[Id]) {
        // An ancestor that was reopened may have made the path longer than the depth limit.
        let most = self.limits().depth.map_or(usize::MAX, |steps| steps.saturating_add(1));
        let ids = &ids[ids.len().saturating_sub(most)..];
        self.closest = Some(ids.iter().rev().map(|&id| states[id as usize].clone()).collect());
    }

    /// The problem may have changed between turns, so the `solution` of a search that took several
    /// is held against the problem once more. A paused search spares a costly problem those calls.
    #[inline(always)]
    pub(crate) fn confirmed(
        &self,
        problem: &P,
        solution: SolutionOf<P>,
    ) -> Result<SolutionOf<P>, Error> {
        let meter = &self.tracker.meter;
        if meter.is_resumed && !(P::IS_COSTLY && meter.has_turns) {
            solution.confirm(problem)?;
        }
        Ok(solution)
    }

    /// Call this before asking for the successors of `state`. It costs one comparison, but for the
    /// few calls that read the clock.
    ///
    /// # Errors
    /// If the search must stop instead.
    #[inline]
    pub fn expand(&mut self, state: &P::State) -> Result<(), Stop> {
        self.tracker.expand(state)
    }

    /// Call this now and then in long work that expands nothing. It reads the clock.
    ///
    /// # Errors
    /// If the time is up or the search is cancelled.
    pub fn check_clock(&mut self) -> Result<(), Stop> {
        self.tracker.idle()
    }

    /// Adds to [`Stats::generated`].
    #[inline]
    pub fn add_generated(&mut self, states: usize) {
        self.tracker.meter.generated += states as u64;
    }

    /// Says how many states the strategy holds now, for [`Stats::stored`].
    #[inline]
    pub fn note_stored(&mut self, states: usize) {
        self.tracker.meter.note_stored(states);
    }

    /// Call this before allocating `bytes`.
    ///
    /// # Errors
    /// If they would pass the memory limit, in which case they are not counted.
    #[inline]
    pub fn claim_bytes(&mut self, bytes: usize) -> Result<(), Stop> {
        self.tracker.meter.memory.claim(bytes)
    }

    /// Gives back bytes that were claimed and are now freed.
    #[inline]
    pub fn release_bytes(&mut self, bytes: usize) {
        self.tracker.meter.memory.release(bytes);
    }

    /// Hands over the best solution so far, which the report keeps if the search is stopped.
    pub fn report_improvement(&mut self, solution: SolutionOf<P>) {
        if let Some(observer) = &mut self.improvement {
            observer(&solution);
        }
        self.best = Some(solution);
    }

    /// Whether a solution of this `total` would be the best so far. Another run of the same search
    /// may have found a better one.
    pub(crate) fn is_improvement(&self, total: P::Cost) -> bool {
        self.best.as_ref().is_none_or(|best| total < best.cost())
    }

    /// Reports `solution` if it is the best so far.
    pub(crate) fn offer(&mut self, solution: &SolutionOf<P>) {
        if self.is_improvement(solution.cost()) {
            self.report_improvement(solution.clone());
        }
    }

    /// Says that no solution is better than `bound`. The report of a stopped search has the
    /// tightest one.
    pub fn report_bound(&mut self, bound: P::Cost) {
        let says_nothing = cost::maximises::<P::Cost>() && bound == cost::least();
        if !says_nothing && self.bound.is_none_or(|earlier| bound > earlier) {
            self.bound = Some(bound);
        }
    }

    /// The limits of this turn.
    pub fn limits(&self) -> &Limits {
        &self.tracker.meter.limits
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.tracker.meter.stats()
    }

    /// Lends the limits and statistics to a [`Run`](super::Run) on another problem, for strategies
    /// that solve a problem through others. Those expansions are counted, but not shown to
    /// [`on_expand`](super::Search::on_expand).
    pub fn delegate<Q: SearchProblem, T>(
        &mut self,
        work: impl FnOnce(&mut Monitor<'_, Q>) -> T,
    ) -> T {
        let mut lent = Monitor::new(Meter::idle());
        self.tracker.swap(&mut lent.tracker);
        let result = work(&mut lent);
        self.tracker.swap(&mut lent.tracker);
        result
    }

    /// Like [`delegate`](Self::delegate), where each state of the other problem stands for one of
    /// ours. Observers see the one that `our_state` gives.
    pub fn delegate_mapped<Q: SearchProblem, T>(
        &mut self,
        our_state: impl Fn(&Q::State) -> P::State,
        work: impl FnOnce(&mut Monitor<'_, Q>) -> T,
    ) -> T {
        if self.tracker.expansion.is_none() {
            return self.delegate(work);
        }
        self.tracker
            .lend(|state, trace| trace(&our_state(state)), |tracker| Monitor::around(tracker, work))
    }
}

impl<P: SearchProblem> fmt::Debug for Monitor<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
