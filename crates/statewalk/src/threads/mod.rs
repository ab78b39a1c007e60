//! Searching on several threads.

mod claims;
mod layers;
mod patterns;
mod pool;
mod subtrees;

use std::rc::Rc;
use std::sync::Mutex;

use pool::{Pool, Worker, locked};
use subtrees::Job;

use crate::engine::depth_first::{CostUpToThreshold, Steps};
use crate::limits::Tracker;
use crate::search::{Expansions, ParallelBackend, ShareOfCosts, Task, WorkOnCosts};
use crate::storage::Id;
use crate::{Comparison, Cost, Guarantee, Halt, RunResult, Search, SearchProblem};

impl<P> Search<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    /// Runs `idastar`, `backtracking`, `bfs`, [`count`](Self::count) and [`explore`](Self::explore)
    /// on this many threads; zero means one for each core. All else stays on one thread, as do
    /// `idastar` under a depth limit, a search with [`on_expand`](Self::on_expand), one
    /// [in turns](Self::begin), and one that the system gives no threads. It needs the `threads`
    /// feature.
    ///
    /// The threads start only once there is a millisecond of work to share, so a quick search, or a
    /// breadth-first one of thin layers or very quick successors, runs as on one thread.
    ///
    /// Costs and counts are those of one thread, but which solution is found may vary. A panic in
    /// the problem ends all threads and is passed on.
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
        task: Task<'_>,
        problem: &P,
        tracker: &mut Tracker<'_, P::State>,
    ) -> RunResult<P> {
        Ok(match task {
            Task::Backtracking(duplicates) => {
                Job::new(self, problem, None, tracker)?.first_goal::<Steps>(duplicates, tracker)?
            }
            Task::IdaStar(duplicates) => Job::new(self, problem, Some(Cost::ZERO), tracker)?
                .first_goal::<CostUpToThreshold>(duplicates, tracker)?
                .map(|solution| {
                    solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest)
                }),
            Task::Count(goals) => Job::new(self, problem, None, tracker)?.count(goals, tracker)?,
            Task::Sweep(table, size) => {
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
                *size = new.into_iter().sum();
                None
            }
        })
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

    fn expand(
        &self,
        problem: &P,
        prunes: bool,
        states: (&[P::State], Id),
        tracker: &mut Tracker<'_, P::State>,
    ) -> Result<Vec<Expansions<P>>, Halt> {
        layers::expand(self, (problem, prunes), states, tracker)
    }
}
