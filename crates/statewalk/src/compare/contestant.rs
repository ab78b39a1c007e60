//! One row's strategy and problem, and how they are timed.

use std::rc::Rc;
use std::time::Duration;

use super::Trial;
use super::recording::{Recording, record};
use super::table::full_name;
use crate::limits::Clock;
use crate::problem::live_starts;
use crate::search::ParallelBackend;
use crate::strategies::IdaStar;
use crate::{CancelToken, Limits, Outcome, Search, SearchProblem, Stats, Strategy, cost};

/// A search that is quicker than this is repeated until the repeats have taken as long together.
const MEANINGFUL_TIME: Duration = Duration::from_millis(5);
const MAX_REPEATS: usize = 200;
/// Replaying a longer solution may take far longer than finding it did.
const MAX_REPLAYED_STEPS: usize = 10_000;

type ProgressCallback<'a> = Box<dyn Fn(&str, &Stats) + 'a>;

/// What all rows share.
#[derive(Default)]
pub(super) struct Settings<'a> {
    pub limits: Limits,
    pub progress: Option<ProgressCallback<'a>>,
    /// A test times nothing, and replays every solution.
    pub is_test: bool,
}

impl Settings<'_> {
    fn search<'s, P: SearchProblem>(&'s self, problem: &'s P, name: &'s str) -> Search<'s, P> {
        let search = Search::new(problem).limits(self.limits.clone()).keep_perimeter(!self.is_test);
        match &self.progress {
            Some(observer) => search.on_progress(move |stats| observer(name, stats)),
            None => search,
        }
    }

    fn is_cancelled(&self) -> bool {
        self.limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }
}

/// The address of each perimeter table that has been deepened, and the time that took.
pub(super) type Deepened = Vec<(*const (), Duration)>;

/// A [`Contestant`] on a problem of any type.
pub(super) trait AnyContestant<A, S, C> {
    fn name(&self) -> String;

    /// Deepens the problem's perimeter table, unless that is done. Returns the time that it took.
    fn prepare(&self, settings: &Settings<'_>, deepened: &mut Deepened) -> Duration;

    fn measure(&self, settings: &Settings<'_>) -> Trial<A, S, C>;

    fn record(
        &self,
        settings: &Settings<'_>,
        most: (u64, Option<Duration>),
        observer: &mut dyn FnMut(&S),
    ) -> Recording<C>;
}

pub(super) struct Contestant<'a, P> {
    variant: Option<String>,
    problem: &'a P,
    strategy: Box<dyn Strategy<P> + 'a>,
}

impl<'a, P: SearchProblem> Contestant<'a, P> {
    pub fn new(variant: Option<String>, problem: &'a P, strategy: impl Strategy<P> + 'a) -> Self {
        Self { variant, problem, strategy: Box::new(strategy) }
    }

    pub fn measure_on(
        &self,
        settings: &Settings<'_>,
        parallel: &Option<Rc<dyn ParallelBackend<P>>>,
    ) -> Trial<P::Action, P::State, P::Cost> {
        let name = self.name();
        let begin = || {
            let mut search = settings.search(self.problem, &name);
            search.parallel.clone_from(parallel);
            search.set_up(&self.strategy)
        };
        let (begun, mut set_up) = timed(begin);
        let mut result = begun.and_then(|mut search| search.resume());
        let mut repeats = Vec::new();
        if let Ok(report) = &mut result {
            let first = report.stats.elapsed;
            let is_decided = !matches!(report.outcome, Outcome::Stopped(_));
            while is_decided
                && !settings.is_test
                && first.max(repeats.iter().sum()) < MEANINGFUL_TIME
                && repeats.len() < MAX_REPEATS
                && let Ok(again) = begin().and_then(|mut search| search.resume())
                && !settings.is_cancelled()
            {
                repeats.push(again.stats.elapsed);
            }
            if let Some(median) = median(&mut repeats) {
                // The first run began cold, as a user's would. What that cost is not dropped.
                report.stats.elapsed = median;
                set_up += first.saturating_sub(median);
            }
        }
        let mut trial = Trial {
            strategy: self.strategy.name(),
            variant: self.variant.clone(),
            result,
            runs: repeats.len() + 1,
            set_up,
            start_estimate: self.start_estimate(),
        };
        let replayed =
            trial.solution().filter(|found| settings.is_test || found.len() <= MAX_REPLAYED_STEPS);
        if let Some(Err(error)) = replayed.map(|found| found.verify(self.problem)) {
            trial.result = Err(error);
        }
        trial
    }

    fn start_estimate(&self) -> Option<P::Cost> {
        let mut least = None;
        live_starts(self.problem)
            .for_each(|start| cost::lower(&mut least, self.problem.heuristic(&start)));
        least.filter(|&least| !cost::maximises::<P::Cost>() || least != cost::least())
    }
}

impl<P: SearchProblem> AnyContestant<P::Action, P::State, P::Cost> for Contestant<'_, P> {
    fn name(&self) -> String {
        full_name(&self.strategy.name(), self.variant.as_deref())
    }

    fn prepare(&self, settings: &Settings<'_>, deepened: &mut Deepened) -> Duration {
        let Some(table) = self.problem.perimeter().filter(|_| !settings.is_test) else {
            return Duration::ZERO;
        };
        let address = std::sync::Arc::as_ptr(&table.shared).cast();
        if let Some(&(_, time)) = deepened.iter().find(|(known, _)| *known == address) {
            return time;
        }
        let search = |keeps| {
            timed(|| settings.search(self.problem, "set-up").keep_perimeter(keeps).run(IdaStar))
        };
        let mut time = Duration::ZERO;
        if !table.is_full() {
            // The second search finds the table deep, so the difference is what deepening took.
            // A fault shows in the rows themselves.
            let (first, cold) = search(false);
            let is_solved = first.is_ok_and(|report| report.solution().is_some());
            time = cold.saturating_sub(if is_solved { search(true).1 } else { Duration::ZERO });
        }
        deepened.push((address, time));
        time
    }

    fn measure(&self, settings: &Settings<'_>) -> Trial<P::Action, P::State, P::Cost> {
        self.measure_on(settings, &None)
    }

    fn record(
        &self,
        settings: &Settings<'_>,
        most: (u64, Option<Duration>),
        observer: &mut dyn FnMut(&P::State),
    ) -> Recording<P::Cost> {
        record((self.problem, &self.strategy), &settings.limits, most, observer)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let mut clock = Clock::new();
    clock.start_turn();
    (work(), clock.elapsed())
}

fn median(times: &mut [Duration]) -> Option<Duration> {
    times.sort();
    times.get(times.len().saturating_sub(1) / 2).copied()
}
