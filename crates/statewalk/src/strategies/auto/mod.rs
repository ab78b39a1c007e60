//! Choosing a strategy for the user.
//!
//! `rules.rs` says where to begin, and when to change. The rules look only at the problem and at
//! counts of states, never at a clock, so the choice is the same on every run. `planner.rs` follows
//! them. Neither is generic: they reach the problem through this file's [`Attempts`]. Each strategy
//! is exact by itself, so a poor choice costs only time.

mod planner;
mod rules;
mod unit_bfs;

use planner::{Attempts, Lane, Planner};
use rules::{Method, Traits};

use super::{AStar, Bidirectional, BranchAndBound, Dijkstra, IdaStar};
use crate::limits::Meter;
use crate::problem::sampled_starts;
use crate::{
    Choice, Error, Halt, Limits, Monitor, ReportOf, Run, RunResult, Search, SearchProblem,
    SolutionOf, Strategy, Walker, cost,
};

/// Finds a cheapest solution, or the [greatest reward](crate::maximise), by whichever strategy suits
/// the problem. [`Search::solve`] runs it, and [`Report::choice`](crate::Report::choice) says what
/// it picked and why.
///
/// | The problem has | It begins with | And changes to |
/// |---|---|---|
/// | no heuristic | `bfs` | `dijkstra` if a step does not cost 1; `bidirectional` if it has `backward` and the states multiply |
/// | a heuristic | `astar` | |
/// | a heuristic and a walker, or a perimeter table | `idastar` | `astar` if a short probe by that gets further |
/// | rewards and a bound, or dominance | `astar` | |
/// | other rewards | `branch-and-bound` | `astar` if a short probe shows that many paths meet |
///
/// When the states outgrow the memory limit it goes on with `idastar`, or for rewards with
/// `branch-and-bound`. Those may take very long where many paths meet, so set a time limit too.
/// Without a memory limit, `astar` gives way at 2 GiB if the states are still multiplying.
///
/// It runs on one thread, and makes the same choice on every run. The limits and statistics cover
/// all that it tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Auto;

impl<P: SearchProblem> Search<'_, P> {
    /// Finds a cheapest solution, or proves that there is none, with no strategy to choose. It is
    /// short for `run(Auto)`; [`Auto`] says how it chooses.
    ///
    /// ```
    /// use statewalk::{Search, problem};
    ///
    /// let doubling = problem(
    ///     1_u32,
    ///     |&n, out| out.extend([("double", n * 2, 3), ("add one", n + 1, 1)]),
    ///     |&n| n == 20,
    /// );
    /// let report = Search::new(&doubling).solve()?;
    /// assert_eq!(report.solution().map(|solution| solution.cost()), Some(10));
    /// assert_eq!(report.choice.map(|choice| choice.strategy), Some("dijkstra"));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows.
    pub fn solve(self) -> Result<ReportOf<P>, Error> {
        // This is `run(Auto)` without a boxed `Run`, which a tiny search would notice.
        let (problem, mut chooser) = (self.problem(), Chooser::new());
        self.run_unboxed(!cost::maximises::<P::Cost>(), |monitor| chooser.resume(problem, monitor))
    }
}

impl<P: SearchProblem> Strategy<P> for Auto {
    fn name(&self) -> String {
        "auto".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, _: &Limits) -> Result<Run<'p, P>, Error> {
        let mut chooser = Chooser::new();
        let run = Run::new(move |monitor| chooser.resume(problem, monitor));
        Ok(if cost::maximises::<P::Cost>() { run.maximising() } else { run.keeping_closest() })
    }
}

/// The search of [`Auto`] between its turns.
struct Chooser<'p, P: SearchProblem> {
    planner: Option<Planner>,
    lanes: Lanes<'p, P>,
}

impl<'p, P: SearchProblem> Chooser<'p, P> {
    #[inline(always)]
    fn new() -> Self {
        Self { planner: None, lanes: [(None, None), (None, None)] }
    }

    #[inline(always)]
    fn resume(&mut self, problem: &'p P, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        let keeps_closest = monitor.closest.is_some();
        let planner = self.planner.get_or_insert_with(|| {
            Planner::new(traits_of(problem), monitor.limits(), keeps_closest)
        });
        let mut runs = Runs { problem, lanes: &mut self.lanes, monitor, solution: None };
        planner.resume(&mut runs).map(|()| runs.solution)
    }
}

fn traits_of<P: SearchProblem>(problem: &P) -> Traits {
    let is_informed = |start| problem.heuristic(&start) != cost::least();
    Traits {
        maximises: cost::maximises::<P::Cost>(),
        is_informed: const { P::HAS_HEURISTIC } || sampled_starts(problem).any(is_informed),
        has_dominance: problem.dominance().is_some(),
        has_backward: problem.backward().is_some(),
        has_perimeter: problem.perimeter().is_some(),
        walker_can_revisit: problem.walker(problem.start()).map(|walker| walker.can_revisit()),
    }
}

/// The run in each lane, with the f up to which it had searched at its latest stop.
type Lanes<'p, P> = [(Option<Run<'p, P>>, Option<<P as SearchProblem>::Cost>); 2];

struct Runs<'r, 'o, 'p, P: SearchProblem> {
    problem: &'p P,
    lanes: &'r mut Lanes<'p, P>,
    monitor: &'r mut Monitor<'o, P>,
    solution: Option<SolutionOf<P>>,
}

impl<P: SearchProblem> Attempts for Runs<'_, '_, '_, P> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.monitor.tracker.meter
    }

    fn announce(&mut self, choice: Choice) {
        self.monitor.choice = Some(choice);
    }

    fn state_bytes(&self) -> usize {
        size_of::<P::State>().saturating_add(self.problem.heap_bytes(&self.problem.start()))
    }

    fn begin(&mut self, lane: Lane, method: Method, table: Option<usize>) -> Result<(), Error> {
        let (problem, limits) = (self.problem, self.monitor.limits());
        // The conditions are constants, so that a program compiles only the loops that it may run.
        let run = if const { cost::maximises::<P::Cost>() } {
            match method {
                Method::DepthFirst(_) | Method::LowMemory => {
                    BranchAndBound.with_table(table.unwrap_or(0)).begin(problem, limits)
                }
                _ => AStar.begin(problem, limits),
            }
        } else {
            match method {
                Method::Bfs if const { !P::HAS_HEURISTIC } => Ok(unit_bfs::begin(problem, limits)),
                Method::Bfs | Method::Dijkstra(_) => Dijkstra.begin(problem, limits),
                Method::Bidirectional => Bidirectional.begin(problem, limits),
                Method::AStar(_) | Method::Probe => AStar.begin(problem, limits),
                Method::DepthFirst(_) | Method::LowMemory => {
                    Ok(IdaStar::alone(problem, table, limits))
                }
            }
        };
        self.lanes[lane as usize] = (Some(run?), None);
        Ok(())
    }

    fn end(&mut self, lane: Lane) {
        self.lanes[lane as usize].0 = None;
    }

    fn resume(&mut self, lane: Lane) -> Result<(), Halt> {
        let (run, latest_f) = &mut self.lanes[lane as usize];
        let result = run.as_mut().ok_or(Error::Ended)?.resume(self.monitor);
        *latest_f = self.monitor.latest_f.take();
        result.map(|solution| self.solution = solution)
    }

    fn has_estimate(&self) -> bool {
        self.lanes[Lane::Main as usize].1.is_some()
    }

    fn is_probe_ahead(&self) -> bool {
        let [(_, main), (_, probe)] = &*self.lanes;
        main.zip(*probe).is_some_and(|(main, probe)| probe > main)
    }
}
