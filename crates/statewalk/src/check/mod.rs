//! Finds the faults in a problem's own definition.
//!
//! Every finding is certain. A way to a goal within the sample is a way in the whole space too, so
//! a sample can miss faults but never invents one.

mod capabilities;
mod finding;
mod rules;
mod steps;
mod walker;

pub use finding::{Checkup, Fault, Finding};

use steps::steps_from;

use crate::engine::Atlas;
use crate::search::{Meter, stop_of};
use crate::storage::Id;
use crate::{Error, Halt, Limits, Search, SearchProblem};

/// For one state, the successors of its neighbours are looked at until there were this many. That
/// keeps the work linear in the number of neighbours.
const MAX_SECOND_STEPS: usize = 4096;
/// A state's entry in the map of index numbers, with its share of the spare room.
const NUMBER_BYTES: usize = 56;
const DEFAULT_NODE_LIMIT: u64 = 200_000;

impl<P: SearchProblem> Search<'_, P> {
    /// Explores the problem, and holds its optional methods against its `successors`. It reports
    /// each kind of [`Fault`] once, with a shortest path to a state that shows it.
    ///
    /// Without a node limit it expands 200,000 states. Half the memory and a tenth of the time go
    /// to exploring, the rest to checking. States that were found but not expanded get only the
    /// checks that need no successors.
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
        let limits = watch.meter.limits.clone();
        watch.meter.set_limits(Limits {
            nodes: limits.nodes.or(Some(DEFAULT_NODE_LIMIT)),
            time: limits.time.map(|time| time / 10),
            memory: limits.memory.map(|memory| memory / 2),
            ..limits.clone()
        });
        let mut atlas = Atlas::new(problem);
        let stop = stop_of(atlas.chart(&mut watch))?.map(|stop| limits.restate(stop));
        watch.meter.set_limits(limits);
        let mut survey = Survey {
            problem,
            costs: Vec::new(),
            atlas,
            findings: Vec::new(),
            checked: 0,
            has_walker: false,
        };
        let stop = stop_of(survey.run(&mut watch.meter))?.or(stop);
        survey.findings.sort_by_key(|finding| finding.kind);
        Ok(Checkup {
            findings: survey.findings,
            states: survey.checked,
            stop,
            stats: watch.meter.stats(),
        })
    }
}

struct Survey<'p, P: SearchProblem> {
    problem: &'p P,
    atlas: Atlas<'p, P>,
    /// For each state, the cost of some way to a goal, if one was seen.
    costs: Vec<Option<P::Cost>>,
    findings: Vec<Finding<P::Action, P::State>>,
    checked: u64,
    /// Whether the start has a walker, once that is checked.
    has_walker: bool,
}

impl<P: SearchProblem> Survey<'_, P> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let incoming = self.atlas.incoming(meter)?;
        self.costs = self.atlas.costs_to_goal(&incoming, meter)?;
        let (mut numbers, mirror) = (Default::default(), self.mirror(incoming));
        let number_bytes = self.problem.index().map_or(0, |_| NUMBER_BYTES);
        for id in 0..self.atlas.states().len() as Id {
            meter.memory.claim(number_bytes)?;
            let (state, held) = (self.atlas.states()[id as usize].clone(), meter.memory.held());
            self.check_identity(id, &state);
            let estimate = self.check_estimate(id, &state)?;
            self.check_index(id, &state, &mut numbers);
            self.check_encoding(id, &state);
            if let Some(mirror) = &mirror {
                self.check_goals(id, &state, mirror);
            }
            if (id as usize) < self.atlas.expanded {
                let steps = steps_from(self.problem, &state, meter)?;
                self.check_repeatable(id, &steps);
                self.check_consistent(id, estimate, &steps, meter)?;
                self.check_canonical(id, &state, &steps, meter)?;
                self.check_walker(id, &state, &steps, meter)?;
                if let Some(mirror) = &mirror {
                    self.check_backward(id, &state, mirror, meter)?;
                }
            }
            self.checked += 1;
            meter.release_to(held);
            meter.pulse()?;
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
