//! One strategy's run within `Auto`, paused now and then for a review.

use super::plan::{Method, Status};
use super::unit_bfs::UnitBfs;
use crate::limits::Meter;
use crate::problem::indexed;
use crate::strategies::{AStar, Bidirectional, BranchAndBound, Dijkstra, IdaStar};
use crate::{Error, Halt, Limits, Monitor, Run, SearchProblem, SolutionOf, Stop, Strategy, cost};

/// What a transposition table takes for a state, beside the state itself.
const ENTRY_BYTES: usize = 32;
/// The most states in that table. It also bounds the array of an index, if there is no memory limit.
const MAX_TABLE_STATES: usize = 1 << 24;

pub(super) enum Event<P: SearchProblem> {
    /// It found a solution, or proved that there is none.
    Decided(Option<SolutionOf<P>>),
    /// It is due for a review, or it is a breadth-first search that no longer suits.
    Paused(Status<P::Cost>),
    Halted(Halt),
}

pub(super) struct Attempt<'p, P: SearchProblem> {
    pub method: Method,
    run: Run<'p, P>,
    /// Its own expansions, and the number of them at which it pauses next.
    expanded: u64,
    next_pause: u64,
    /// What the meter held before it began.
    held_before: usize,
}

impl<'p, P: SearchProblem> Attempt<'p, P> {
    pub fn new(
        problem: &'p P,
        method: Method,
        limits: &Limits,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let table_states = || {
            let bytes = super::plan::state_bytes(problem).saturating_add(ENTRY_BYTES);
            (meter.memory.spare().unwrap_or(usize::MAX) / 2 / bytes).min(MAX_TABLE_STATES)
        };
        // As a constant, so that a program compiles only the loops that it may run.
        let run = if const { cost::maximises::<P::Cost>() } {
            match method {
                Method::DepthFirst(_) => BranchAndBound.with_table(0).begin(problem, limits),
                Method::LowMemory => {
                    BranchAndBound.with_table(table_states()).begin(problem, limits)
                }
                _ => AStar.begin(problem, limits),
            }
        } else {
            match method {
                Method::Bfs => {
                    let space = indexed(problem);
                    let mut search = UnitBfs::new(&space, limits);
                    Ok(Run::new(move |monitor| search.resume(&space, monitor)))
                }
                Method::Dijkstra(_) => Dijkstra.begin(problem, limits),
                Method::Bidirectional => Bidirectional.begin(problem, limits),
                Method::AStar(_) | Method::Probe => AStar.begin(problem, limits),
                Method::DepthFirst(_) => IdaStar.begin(problem, limits),
                Method::LowMemory => IdaStar.with_table(table_states()).begin(problem, limits),
            }
        }?;
        let (next_pause, held_before) = (method.next_review(0), meter.memory.held());
        Ok(Self { method, run, expanded: 0, next_pause, held_before })
    }

    pub fn pausing_after(self, expansions: u64) -> Self {
        Self { next_pause: expansions, ..self }
    }

    pub fn resume(&mut self, monitor: &mut Monitor<'_, P>) -> Event<P> {
        let before = monitor.tracker.meter.expanded;
        let left = self.next_pause.saturating_sub(self.expanded);
        monitor.tracker.meter.pause_at(before.saturating_add(left));
        let threads = monitor.parallel.take();
        let result = self.run.resume(monitor);
        monitor.parallel = threads;
        let meter = &mut monitor.tracker.meter;
        meter.pause_at(u64::MAX);
        self.expanded += meter.expanded - before;
        let must_change = match result {
            Ok(solution) => return Event::Decided(solution),
            Err(Halt::Stopped(Stop::NodeLimit(_))) if self.expanded >= self.next_pause => false,
            Err(Halt::Stopped(Stop::Incomplete)) if self.method == Method::Bfs => true,
            Err(halt) => return Event::Halted(halt),
        };
        self.next_pause = self.method.next_review(self.expanded);
        Event::Paused(Status {
            expanded: self.expanded,
            stored: meter.stored_now,
            bytes: meter.memory.held().saturating_sub(self.held_before),
            f: monitor.latest_f,
            has_other_costs: must_change,
        })
    }

    /// Frees its memory. Attempts end in the reverse order of their beginning.
    pub fn end(self, meter: &mut Meter) {
        meter.release_to(self.held_before);
    }
}
