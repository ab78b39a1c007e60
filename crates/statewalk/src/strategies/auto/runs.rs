//! The planner's attempts on one problem. This is all of `solve` that is generic.

use super::method::Method;
use super::planner::{Attempts, Lane, Planner};
use super::rules::{Status, Traits};
use super::table_size::table_size;
use super::{erased, unit_bfs};
use crate::engine::best_first::Order;
use crate::engine::depth_first::DuplicateDetection::{Table, TableUnlessWalker};
use crate::limits::Meter;
use crate::problem::{if_present, sampled_starts};
use crate::strategies::dynamic_programming::memoised;
use crate::strategies::first_goal::first_goal;
use crate::strategies::{
    AStar, Bfs, Bidirectional, BranchAndBound, Cabs, Dfs, IdaStar, WeightedAStar,
};
use crate::{
    Choice, Error, Halt, Monitor, Run, RunResult, SearchProblem, SolutionOf, Stop, Strategy,
    Walker, cost,
};

/// Unlike greedy search, weighted A* cannot be led on for ever by a heuristic that stays low.
const GREEDY_WEIGHT: f64 = 4.0;

/// The search of `solve` between its turns, or if it wants `ANY` solution, that of `find_any`.
pub(super) struct Chooser<'p, P: SearchProblem, const ANY: bool> {
    planner: Planner,
    lanes: Lanes<'p, P>,
}

/// The run in each lane, with the bound that it had proved at its latest stop.
type Lanes<'p, P> = [(Option<Run<'p, P>>, Option<<P as SearchProblem>::Cost>); 3];

impl<'p, P: SearchProblem, const ANY: bool> Chooser<'p, P, ANY> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planner: Planner::new(), lanes: [const { (None, None) }; 3] }
    }

    #[inline(always)]
    pub fn resume(&mut self, problem: &'p P, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        let mut runs = Runs::<P, ANY> { problem, lanes: &mut self.lanes, monitor, solution: None };
        self.planner.resume(&mut runs).map(|()| runs.solution)
    }
}

struct Runs<'r, 'o, 'p, P: SearchProblem, const ANY: bool> {
    problem: &'p P,
    lanes: &'r mut Lanes<'p, P>,
    monitor: &'r mut Monitor<'o, P>,
    solution: Option<SolutionOf<P>>,
}

impl<'p, P: SearchProblem, const ANY: bool> Runs<'_, '_, 'p, P, ANY> {
    /// The conditions are constants, so that a program compiles only the loops that it may run.
    fn run_of(&self, method: Method) -> Result<Run<'p, P>, Error> {
        let (problem, limits) = (self.problem, self.monitor.limits());
        if const { ANY } {
            match method {
                Method::Dfs => Ok(Dfs::frugal(problem, limits).maximising()),
                Method::WeightedAStar if const { !cost::maximises::<P::Cost>() } => {
                    let weighted =
                        WeightedAStar::with_weight(GREEDY_WEIGHT).validated_for::<P::Cost>();
                    Ok(first_goal(
                        problem,
                        limits,
                        weighted.map_or(Order::F, WeightedAStar::order),
                        None,
                    ))
                }
                _ => Bfs.begin(problem, limits).map(Run::maximising),
            }
        } else if const { cost::maximises::<P::Cost>() } {
            match method {
                Method::Memoised => Ok(memoised(problem, true, limits)),
                Method::BranchAndBound(_) => BranchAndBound.with_table(0).begin(problem, limits),
                Method::LowMemory => {
                    BranchAndBound.with_table(self.table_size()).begin(problem, limits)
                }
                Method::Beam(width) => Cabs::with_width(width).begin(problem, limits),
                _ => AStar.begin(problem, limits),
            }
        } else {
            Ok(match method {
                Method::UnitBfs if const { !P::HAS_HEURISTIC } => unit_bfs::begin(problem, limits),
                Method::UnitBfs | Method::Dijkstra(_) => {
                    first_goal(problem, limits, Order::G, None)
                }
                Method::Bidirectional => Bidirectional.begin(problem, limits)?,
                Method::IdaStar(_) | Method::LowMemory => self.idastar(method),
                Method::Beam(width) => first_goal(problem, limits, Order::F, Some(width)),
                _ => first_goal(problem, limits, Order::F, None),
            })
        }
    }

    /// IDA* is compiled for the problem's own types only where `solve` may begin with it, where there
    /// are threads, and where the costs cannot be erased. All other problems share the erased one.
    #[cold]
    fn idastar(&self, method: Method) -> Run<'p, P> {
        let (problem, limits) = (self.problem, self.monitor.limits());
        let duplicates =
            if method == Method::LowMemory { Table(self.table_size()) } else { TableUnlessWalker };
        let direct = || IdaStar::detecting(problem, duplicates, limits);
        if const { P::IS_IN_PLACE || !erased::suits::<P::Cost>() } {
            direct()
        } else if let Some(run) = if_present(problem.walker(problem.start()), |_| direct()) {
            run
        } else if let Some(run) = if_present(problem.backward(), |_| direct()) {
            run
        } else if let Some(threads) = self.monitor.threads() {
            threads.idastar(problem, duplicates, limits)
        } else {
            erased::idastar(problem, self.monitor)
        }
    }

    fn table_size(&self) -> usize {
        table_size(self.problem, self.monitor.tracker.meter.memory.spare())
    }
}

impl<P: SearchProblem, const ANY: bool> Attempts for Runs<'_, '_, '_, P, ANY> {
    #[inline]
    fn traits(&self) -> Traits {
        let problem = self.problem;
        let walker = problem.walker(problem.start());
        let is_informed = |start| problem.heuristic(&start) != cost::least();
        Traits {
            wants_any: ANY,
            keeps_closest: self.monitor.closest.is_some(),
            is_costly: P::IS_COSTLY && !cost::maximises::<P::Cost>(),
            has_threads: self.monitor.parallel.is_some(),
            maximises: cost::maximises::<P::Cost>(),
            is_informed: const { P::HAS_HEURISTIC } || sampled_starts(problem).any(is_informed),
            has_dominance: problem.dominance().is_some(),
            has_backward: problem.backward().is_some(),
            has_perimeter: problem.perimeter().is_some(),
            is_in_place: P::IS_IN_PLACE,
            walker_can_revisit: walker
                .map(|walker| walker.can_revisit())
                .or(P::IS_IN_PLACE.then_some(false)),
        }
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.monitor.tracker.meter
    }

    fn announce(&mut self, choice: Choice) {
        self.monitor.choice = Some(choice);
    }

    fn begin(&mut self, lane: Lane, method: Method) -> Result<(), Error> {
        self.lanes[lane as usize] = (Some(self.run_of(method)?), None);
        Ok(())
    }

    fn end(&mut self, lane: Lane) {
        self.lanes[lane as usize].0 = None;
    }

    fn swap_main_and_rival(&mut self) {
        self.lanes.swap(Lane::Main as usize, Lane::Rival as usize);
    }

    fn resume(&mut self, lane: Lane, status: &mut Status) -> Result<(), Halt> {
        let (run, bound) = &mut self.lanes[lane as usize];
        let result = run.as_mut().ok_or(Error::Ended)?.resume(self.monitor);
        let hints = std::mem::take(&mut self.monitor.hints);
        match result {
            Ok(Some(found)) if lane == Lane::Scout && !found.is_optimal() => {
                // `Monitor::offer` would make every program compile the cloning of a solution.
                if self.monitor.is_improvement(found.cost()) {
                    self.monitor.report_improvement(found);
                }
                Err(Stop::Incomplete.into())
            }
            Ok(solution) => {
                self.solution = solution;
                Ok(())
            }
            Err(halt) => {
                status.is_tree = hints.is_tree;
                status.has_estimate = hints.has_estimate;
                *bound = hints.bound.or(*bound);
                if let Some(bound) = *bound {
                    self.monitor.report_bound(bound);
                }
                Err(halt)
            }
        }
    }

    fn has_solution(&self) -> bool {
        self.monitor.best.is_some()
    }

    fn is_rival_ahead(&self) -> bool {
        let [(_, main), (_, rival), _] = &*self.lanes;
        main.zip(*rival).is_some_and(|(main, rival)| rival > main)
    }
}
