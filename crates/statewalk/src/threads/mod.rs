//! Searching on several threads.

mod crew;
mod layers;
mod subtrees;

use std::rc::Rc;

use crew::Pool;

use crate::engine::depth_first::{CostAndEstimate, Remember, Steps};
use crate::explore::{TwoBits, Unbounded};
use crate::search::{Team, Watch};
use crate::{Comparison, Count, Guarantee, Halt, RunResult, Search, SearchProblem};

impl<P> Search<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    /// Runs `idastar`, `backtracking`, `bfs`, [`count`](Self::count) and [`explore`](Self::explore)
    /// on this many threads; zero means one for each core. All else stays on one thread, as does a
    /// search with [`on_expand`](Self::on_expand), one [in turns](Self::begin), and one that the
    /// system gives no threads. It needs the `threads` feature.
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
        self.team = Pool::new(threads).map(|pool| Rc::new(pool) as _);
        self
    }

    /// How many threads the search may use.
    pub fn thread_count(&self) -> usize {
        self.team.as_ref().map_or(1, |team| team.size())
    }
}

impl<P> Comparison<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    /// Gives each strategy this many threads, as [`Search::threads`] does.
    pub fn threads(mut self, threads: usize) -> Self {
        self.team = Pool::new(threads).map(|pool| Rc::new(pool) as _);
        self
    }
}

impl<P> Team<P> for Pool
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    fn size(&self) -> usize {
        self.threads()
    }

    fn backtrack(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        remember: Remember,
    ) -> RunResult<P> {
        subtrees::first_goal::<P, Steps>(self, problem, watch, remember, None)
    }

    fn idastar(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        remember: Remember,
    ) -> RunResult<P> {
        let solution = subtrees::first_goal::<P, CostAndEstimate<false>>(
            self,
            problem,
            watch,
            remember,
            Some(crate::Cost::ZERO),
        )?;
        Ok(solution
            .map(|solution| solution.with_guarantee_if_admissible(problem, Guarantee::Cheapest)))
    }

    fn count(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        count: &mut Count,
    ) -> Result<(), Halt> {
        subtrees::count(self, problem, watch, count)
    }

    fn bfs(&self, problem: &P, watch: &mut Watch<'_, P::State>) -> RunResult<P> {
        let solution = layers::search(self, problem, watch, &mut Vec::new())?;
        Ok(solution.map(|solution| solution.with_guarantee(Guarantee::FewestSteps)))
    }

    fn explore(
        &self,
        problem: &P,
        watch: &mut Watch<'_, P::State>,
        layers: &mut Vec<u64>,
    ) -> Result<(), Halt> {
        layers::search(self, &Unbounded(problem), watch, layers).map(drop)
    }

    fn sweep(
        &self,
        problem: &P,
        table: &TwoBits,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<u64, Halt> {
        let new = self.run(watch, |hand| {
            table.sweep::<P, true>(problem, |state, generated| {
                hand.watch.meter.generated += generated;
                state.map_or(Ok(()), |state| hand.expand(state))
            })
        })?;
        Ok(new.into_iter().sum())
    }
}
