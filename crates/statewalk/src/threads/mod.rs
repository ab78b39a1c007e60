//! Searching on several threads.

mod helpers;
mod part;
mod patterns;
mod pool;
mod splitting;
mod subtrees;

use std::rc::Rc;
use std::sync::Mutex;

pub use part::{Part, PartKind};
use pool::{Pool, Worker, locked};

use crate::engine::depth_first::{
    CostBelowThreshold, CostUpToThreshold, DuplicateDetection, Steps,
};
use crate::engine::two_bit::TwoBits;
use crate::limits::Tracker;
use crate::problem::fill_batch;
use crate::search::{HelpedWork, ParallelBackend, ShareOfCosts, Task, WorkOnCosts};
use crate::strategies::IdaStar;
use crate::{Backward, Batch, Comparison, Halt, Limits, Monitor, Run, Search, SearchProblem};

impl<P> Search<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    /// Lets the search use this many threads; zero means one for each core. It needs the `threads` feature.
    /// [`Stats::threads`](crate::Stats::threads) says how many worked.
    ///
    /// | Work | The threads |
    /// |---|---|
    /// | `bfs`, the best-first strategies, `bidirectional`, `distances`, `explore` | work out the successors of the next states, if an expansion takes 2 µs or more |
    /// | `idastar`, `backtracking`, `branch-and-bound`, `count` | share out subtrees |
    /// | `solve` | serve the strategy that it picks |
    ///
    /// All else stays on one thread, as do branch and bound with dominance, a search with
    /// [`on_expand`](Self::on_expand) or [`keep_closest`](Self::keep_closest), and one [in turns](Self::begin).
    /// The threads start only after a millisecond of work. Where successors wait, as for a network, more threads than
    /// cores help.
    ///
    /// Costs and counts are those of one thread, but which solution a depth-first strategy finds may vary.
    /// `successors` may be called for states that one thread would not have expanded. A panic in the problem is passed on.
    ///
    /// ```
    /// use statewalk::{Search, strategies::Bfs, unit_problem};
    ///
    /// let line = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 9);
    /// assert!(Search::new(&line).threads(2).run(Bfs)?.solution().is_some());
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    pub fn threads(mut self, threads: usize) -> Self {
        self.parallel = Pool::new(threads).map(|pool| Rc::new(pool) as _);
        self
    }

    /// How many threads the search may use.
    pub fn thread_count(&self) -> usize {
        self.parallel.as_ref().map_or(1, |parallel| parallel.size())
    }
}

impl<P> Comparison<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    /// Gives each strategy this many threads, as [`Search::threads`] does.
    pub fn threads(mut self, threads: usize) -> Self {
        self.parallel = Pool::new(threads).map(|pool| Rc::new(pool) as _);
        self
    }
}

impl<P> ParallelBackend<P> for Pool
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    fn size(&self) -> usize {
        self.threads()
    }

    fn perform(
        &self,
        task: Task<'_, P>,
        problem: &P,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<(), Halt> {
        match task {
            Task::Steps(pass) => subtrees::perform::<P, Steps>(self, problem, pass, monitor),
            Task::IdaStar(pass) => {
                subtrees::perform::<P, CostUpToThreshold>(self, problem, pass, monitor)
            }
            Task::BranchAndBound(pass) => {
                subtrees::perform::<P, CostBelowThreshold>(self, problem, pass, monitor)
            }
        }
    }

    fn idastar<'p>(
        &self,
        problem: &'p P,
        duplicates: DuplicateDetection,
        limits: &Limits,
    ) -> Run<'p, P> {
        IdaStar::detecting(problem, duplicates, limits)
    }

    fn sweep(
        &self,
        table: &TwoBits,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<u64, Halt> {
        let new = self.run(tracker, |worker| {
            table.sweep::<P, true>(
                problem,
                |_| (),
                |state, generated| {
                    worker.tracker.meter.generated += generated;
                    state.map_or(Ok(()), |state| worker.expand(state))
                },
            )
        })?;
        Ok(new.into_iter().sum())
    }

    fn share_out(
        &self,
        shares: &mut [ShareOfCosts<P::Cost>],
        work: WorkOnCosts<'_, P::Cost>,
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<(), Halt> {
        let shares = Mutex::new(shares.iter_mut());
        let next = || locked(&shares).next();
        let each = |worker: &mut Worker<'_, P::State>| {
            Ok(std::iter::from_fn(next)
                .try_for_each(|share| work(share, &mut worker.tracker.meter))?)
        };
        self.run(tracker, each).map(drop)
    }

    fn help(&self, problem: &P, work: HelpedWork<'_, P::Action, P::State, P::Cost>) {
        helpers::help(self.threads(), &|state, batch| fill_batch(problem, state, batch), work);
    }

    fn help_backward(&self, problem: &P, work: HelpedWork<'_, (), P::State, P::Cost>) {
        let generate = |state: &P::State, batch: &mut Batch<(), P::State, P::Cost>| {
            if let Some(backward) = problem.backward() {
                backward.predecessors(state, batch);
            }
        };
        helpers::help(self.threads(), &generate, work);
    }
}
