//! Choosing a strategy for the user.
//!
//! `plan.rs` has the rules: where to begin, and when to change. They look only at the problem and
//! at counts of states, never at a clock, so the choice is the same on every run. This file runs
//! the plan. Each strategy in it is exact by itself, so a poor choice costs only time.

mod attempt;
mod plan;
mod unit_bfs;

use attempt::{Attempt, Event};
use plan::{Method, Next, Plan};

use crate::{
    Error, Limits, Monitor, ReportOf, Run, RunResult, Search, SearchProblem, Strategy, cost,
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
        self.run(Auto)
    }
}

impl<P: SearchProblem> Strategy<P> for Auto {
    fn name(&self) -> String {
        "auto".to_owned()
    }

    fn begin<'p>(&self, problem: &'p P, limits: &Limits) -> Result<Run<'p, P>, Error> {
        let (limits, mut chooser) = (limits.clone(), None);
        let run = Run::new(move |monitor| match &mut chooser {
            Some(chooser) => Chooser::resume(chooser, monitor),
            unbegun => unbegun.insert(Chooser::new(problem, &limits, monitor)?).resume(monitor),
        });
        Ok(if cost::maximises::<P::Cost>() { run.maximising() } else { run.keeping_closest() })
    }
}

struct Chooser<'p, P: SearchProblem> {
    problem: &'p P,
    limits: Limits,
    plan: Plan<P::Cost>,
    /// `None` only while one attempt is replaced by another, so that both never hold memory.
    current: Option<Attempt<'p, P>>,
    /// A short run of A*, during which `current` waits.
    probe: Option<Attempt<'p, P>>,
}

impl<'p, P: SearchProblem> Chooser<'p, P> {
    fn new(problem: &'p P, limits: &Limits, monitor: &Monitor<'_, P>) -> Result<Self, Error> {
        let (plan, first) = Plan::new(problem, limits, monitor.closest.is_some());
        let current = Some(Attempt::new(problem, first, limits, &monitor.tracker.meter)?);
        Ok(Self { problem, limits: limits.clone(), plan, current, probe: None })
    }

    fn resume(&mut self, monitor: &mut Monitor<'_, P>) -> RunResult<P> {
        loop {
            let is_probe = self.probe.is_some();
            let attempt = self.probe.as_mut().or(self.current.as_mut()).ok_or(Error::Ended)?;
            let method = attempt.method;
            if !is_probe {
                monitor.choice = Some(method.choice::<P::Cost>());
            }
            let next = match attempt.resume(monitor) {
                Event::Paused(status) if is_probe => self.plan.after_probe(Some(status)),
                Event::Paused(status) => self.plan.review(method, status),
                Event::Halted(halt) if is_probe && plan::lacks_memory(&halt) => {
                    self.plan.after_probe(None)
                }
                Event::Halted(halt) => {
                    Next::Switch(self.plan.after_halt(method, &halt).ok_or(halt)?)
                }
                Event::Decided(solution) => {
                    monitor.choice = Some(method.choice::<P::Cost>());
                    return Ok(solution);
                }
            };
            self.take(next, monitor)?;
        }
    }

    fn take(&mut self, next: Next, monitor: &mut Monitor<'_, P>) -> Result<(), Error> {
        let meter = &mut monitor.tracker.meter;
        self.probe.take().into_iter().for_each(|probe| probe.end(meter));
        match next {
            Next::GoOn => {}
            Next::Probe { expansions } => {
                let probe = Attempt::new(self.problem, Method::Probe, &self.limits, meter)?;
                self.probe = Some(probe.pausing_after(expansions));
            }
            Next::Switch(method) => {
                self.current.take().into_iter().for_each(|attempt| attempt.end(meter));
                self.current = Some(Attempt::new(self.problem, method, &self.limits, meter)?);
            }
        }
        Ok(())
    }
}
