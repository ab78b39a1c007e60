//! Finds the faults in a problem's own definition.
//!
//! Every finding is certain. A path to a goal within the sample is a path in the whole space too,
//! so a sample can miss faults but never invents one.

mod capabilities;
mod dominance;
mod finding;
mod in_place;
mod rules;
mod steps;
mod walker;

pub use finding::{Checkup, Fault, Finding};

use steps::steps_from;

use crate::cost::rounding::Magnitude;
use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Meter, stop_of};
use crate::problem::{NotRestored, unindexed};
use crate::storage::Id;
use crate::{Error, Halt, Search, SearchProblem, Stop, cost};

/// For one state, the successors of its neighbours are looked at until there were this many. That
/// keeps the work linear in the number of neighbours.
const MAX_SECOND_STEPS: usize = 4096;
/// A state's entry in a map of index numbers or of keys, with its share of the spare room.
const MAP_ENTRY_BYTES: usize = 56;
const DEFAULT_NODE_LIMIT: u64 = 200_000;

impl<P: SearchProblem> Search<'_, P> {
    /// Explores the problem, and compares its optional methods with its `successors`. It reports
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
    /// If `successors` fails, a cost or an estimate is negative or NaN, or a cycle gains a reward.
    pub fn check(self) -> Result<Checkup<P::Action, P::State>, Error> {
        let (problem, mut tracker) = self.into_tracker();
        let meter = &mut tracker.meter;
        meter.limits.nodes.get_or_insert(DEFAULT_NODE_LIMIT);
        meter.clock.parts = 10;
        meter.memory.limit = meter.limits.memory.map(|limit| limit / 2);
        let (graph, ended) = ExplicitGraph::build(problem, &mut tracker);
        let is_unrestored = matches!(&ended, Err(Halt::Failed(Error::Successors(cause))) if cause.is::<NotRestored>());
        let stop = if is_unrestored { Some(Stop::Incomplete) } else { stop_of(ended)? };
        let meter = &mut tracker.meter;
        meter.clock.parts = 1;
        meter.memory.limit = meter.limits.memory;
        let mut checker = Checker {
            problem,
            costs: Vec::new(),
            magnitude: Magnitude::ZERO,
            graph,
            findings: Vec::new(),
            checked: 0,
            has_walker: false,
        };
        if is_unrestored {
            checker.note(Fault::InPlace, checker.graph.expanded as Id, NotRestored);
        }
        let stop = stop_of(checker.run(meter))?.or(stop);
        let Checker { findings, checked: states, .. } = checker;
        Ok(Checkup { findings, states, stop, stats: meter.stats() })
    }
}

struct Checker<'p, P: SearchProblem> {
    problem: &'p P,
    graph: ExplicitGraph<P>,
    /// For each state, the cost of some path to a goal, if one was seen.
    costs: Vec<Option<P::Cost>>,
    /// Of those costs and of all steps.
    magnitude: Magnitude<P::Cost>,
    findings: Vec<Finding<P::Action, P::State>>,
    checked: u64,
    /// Whether the start has a walker, once that is checked.
    has_walker: bool,
}

impl<P: SearchProblem> Checker<'_, P> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        // The exploration may have stopped inside a rehash, which this finishes.
        self.graph.nodes.reserve(unindexed(self.problem).index.as_ref(), 0, meter)?;
        if const { P::IS_IN_PLACE } {
            self.check_acyclic(meter)?;
        }
        let reverse = Adjacency::reverse(self.problem, &self.graph, meter)?;
        self.costs = reverse.costs(meter)?;
        if cost::maximises::<P::Cost>() {
            let steps = self.graph.edges.all.iter().map(|edge| &edge.cost);
            for &term in self.costs.iter().flatten().chain(steps) {
                self.magnitude = self.magnitude.with(term);
                meter.pulse()?;
            }
        }
        let dominance = self.problem.dominance();
        // With rewards, this also finds the cycles that gain and lead to no goal.
        let paid = match dominance.is_some() || cost::maximises::<P::Cost>() {
            true => Adjacency::forward(&self.graph, meter)?.costs(meter)?,
            false => Vec::new(),
        };
        let is_open = dominance.as_ref().map(|_| self.open_ended(&reverse, meter)).transpose()?;
        let (mut numbers, view) = (Default::default(), self.backward_view(reverse));
        let number_bytes = self.problem.index().map_or(0, |_| MAP_ENTRY_BYTES);
        for id in 0..self.graph.states().len() as Id {
            meter.memory.claim(number_bytes)?;
            let (state, held) = (self.graph.states()[id as usize].clone(), meter.memory.held());
            self.check_identity(id, &state);
            let estimate = self.check_estimate(id, &state)?;
            self.check_index(id, &state, &mut numbers);
            self.check_encoding(id, &state);
            if let Some(view) = &view {
                self.check_goals(id, &state, view);
            }
            if (id as usize) < self.graph.expanded {
                let steps = steps_from(self.problem, &state, meter)?;
                self.check_repeatable(id, &steps);
                self.check_consistent(id, estimate, &steps, meter)?;
                self.check_canonical(id, &state, &steps, meter)?;
                self.check_walker(id, &state, &steps, meter)?;
                if let Some(view) = &view {
                    self.check_backward(id, &state, view, meter)?;
                }
            }
            self.checked += 1;
            meter.release_to(held);
            meter.pulse()?;
        }
        match dominance.zip(is_open) {
            Some((dominance, is_open)) => self.check_dominance(&dominance, &paid, &is_open, meter),
            None => Ok(()),
        }
    }

    fn reaches_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
            || self
                .graph
                .nodes
                .find_hashed(state)
                .is_some_and(|id| self.costs[id as usize].is_some())
    }

    /// States come breadth first, so the first finding of a kind has a shortest path.
    fn note(&mut self, kind: Fault, id: Id, message: impl ToString) {
        if self.findings.iter().all(|finding| finding.kind != kind) {
            let mut path: Vec<_> = self.graph.path_back(id).collect();
            path.reverse();
            let ids = path.iter().map(|edge| edge.from).chain([id]);
            let states = ids.map(|id| self.graph.states()[id as usize].clone()).collect();
            let actions = path.iter().map(|edge| edge.action.clone()).collect();
            let place = self.findings.partition_point(|finding| finding.kind < kind);
            self.findings
                .insert(place, Finding { kind, message: message.to_string(), actions, states });
        }
    }
}
