//! Finds the faults in a problem's own definition.
//!
//! Every finding is certain. A way to a goal within the sample is a way in the whole space too, so
//! a sample can miss faults but never invents one.

mod capabilities;
mod finding;
mod rules;
mod walker;

pub use finding::{Checkup, Fault, Finding};

use crate::engine::Atlas;
use crate::search::{Watch, stop_of};
use crate::storage::Id;
use crate::{Error, Halt, Search, SearchProblem, for_each_successor};

const DEFAULT_NODE_LIMIT: u64 = 200_000;

impl<P: SearchProblem> Search<'_, P> {
    /// Explores the problem, and holds its optional methods against its `successors`. It reports
    /// each kind of [`Fault`] once, with a shortest path to a state that shows it.
    ///
    /// Without a node limit it expands 200,000 states. Half the memory and a tenth of the time go
    /// to exploring, the rest to checking.
    ///
    /// ```
    /// use statewalk::{Fault, Search, SearchProblem, unit_problem};
    ///
    /// let line = unit_problem(0, |&n, out| out.step((), (n + 1) % 9), |&n| n == 5)
    ///     .with_heuristic(|&n| if n == 2 { 4 } else { 0 });
    /// let checkup = Search::new(&line).check()?;
    /// assert_eq!(checkup.findings[0].kind, Fault::Inadmissible);
    /// assert_eq!(checkup.findings[0].states, [0, 1, 2]);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `successors` fails, or a cost or an estimate is negative or NaN.
    pub fn check(self) -> Result<Checkup<P::Action, P::State>, Error> {
        let (problem, mut watch) = self.into_watch();
        let (limits, share) = (watch.meter.limits.clone(), &mut watch.meter.limits);
        share.nodes.get_or_insert(DEFAULT_NODE_LIMIT);
        (share.time, share.memory) =
            (limits.time.map(|time| time / 10), limits.memory.map(|memory| memory / 2));
        let mut atlas = Atlas::new(problem);
        let stop = stop_of(atlas.chart(&mut watch))?.map(|stop| limits.restate(stop));
        watch.meter.limits = limits;
        let mut survey =
            Survey { problem, costs: Vec::new(), atlas, findings: Vec::new(), checked: 0 };
        let stop = stop_of(survey.run(&mut watch))?.or(stop);
        survey.findings.sort_by_key(|finding| finding.kind);
        Ok(Checkup {
            findings: survey.findings,
            states: survey.checked,
            stop,
            stats: watch.meter.stats(),
        })
    }
}

/// A state's successors with their costs.
type Steps<P> = Vec<(<P as SearchProblem>::State, <P as SearchProblem>::Cost)>;

fn steps_from<P: SearchProblem>(problem: &P, state: &P::State) -> Result<Steps<P>, Error> {
    let mut steps = Vec::new();
    for_each_successor(problem, state, |_, next, cost| steps.push((next, cost)))?;
    Ok(steps)
}

struct Survey<'p, P: SearchProblem> {
    problem: &'p P,
    atlas: Atlas<'p, P>,
    /// For each state, the cost of some way to a goal, if one was seen.
    costs: Vec<Option<P::Cost>>,
    findings: Vec<Finding<P::Action, P::State>>,
    checked: u64,
}

impl<P: SearchProblem> Survey<'_, P> {
    fn run(&mut self, watch: &mut Watch<'_, P::State>) -> Result<(), Halt> {
        self.costs = self.atlas.costs_to_goal()?;
        let mut numbers = Default::default();
        let mirror = self.mirror();
        for id in 0..self.atlas.states().len() as Id {
            watch.meter.check_clock()?;
            let state = self.atlas.states()[id as usize].clone();
            let steps = steps_from(self.problem, &state)?;
            self.check_identity(id, &state, &steps);
            self.check_estimates(id, &state, &steps)?;
            self.check_index(id, &state, &mut numbers);
            self.check_encoding(id, &state);
            self.check_canonical(id, &state, &steps)?;
            self.check_walker(id, &state, &steps)?;
            if let Some(mirror) = &mirror {
                self.check_backward(id, &state, mirror)?;
            }
            self.checked += 1;
        }
        Ok(())
    }

    fn reaches_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
            || self.atlas.find(state).is_some_and(|id| self.costs[id as usize].is_some())
    }

    /// States come breadth first, so the first finding of a kind has a shortest path.
    fn note(&mut self, kind: Fault, id: Id, message: impl ToString) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            let mut way: Vec<_> = self.atlas.way_back(id).collect();
            way.reverse();
            let ids = way.iter().map(|edge| edge.from).chain([id]);
            let states = ids.map(|id| self.atlas.states()[id as usize].clone()).collect();
            let actions = way.iter().map(|edge| edge.action.clone()).collect();
            self.findings.push(Finding { kind, message: message.to_string(), actions, states });
        }
    }
}
