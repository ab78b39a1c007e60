//! Checks of the index, the encoding, the canonical key and the predecessors.

use super::steps::{Steps, StepsOf, steps_from};
use super::{Checker, Fault, MAX_SECOND_STEPS};
use crate::explicit_graph::Adjacency;
use crate::hash::{HashMap, HashSet};
use crate::limits::Meter;
use crate::problem::{Validating, representative};
use crate::storage::Id;
use crate::{Backward, Encoding, Halt, SearchProblem, StateIndex};

/// The backward view, its goals, and the recorded edges ordered by their ends.
pub(super) struct BackwardView<B, S, C> {
    backward: B,
    goals: HashSet<S>,
    incoming: Adjacency<C>,
}

impl<'p, P: SearchProblem> Checker<'p, P> {
    pub(super) fn check_index(
        &mut self,
        id: Id,
        state: &P::State,
        numbers: &mut HashMap<usize, Id>,
    ) {
        let Some(index) = self.problem.index() else { return };
        let (number, size) = (index.index_of(state), index.size());
        let first = &self.graph.states()[*numbers.entry(number).or_insert(id) as usize];
        let message = if number >= size {
            format!("this state's number is {number}, but the size is {size}")
        } else if first != state {
            format!("this state shares the number {number} with another")
        } else if index.state_at(number).is_some_and(|inverse| inverse != *state) {
            format!("this state's number is {number}, but state_at gives another for it")
        } else {
            return;
        };
        self.note(Fault::Index, id, message);
    }

    pub(super) fn check_encoding(&mut self, id: Id, state: &P::State) {
        let Some(encoding) = self.problem.encoding() else { return };
        let mut bytes = vec![0; encoding.width()];
        encoding.encode(state, &mut bytes);
        if encoding.decode(&bytes) != *state {
            self.note(Fault::Encoding, id, "this state's bytes decode to another state");
        }
    }

    pub(super) fn check_canonical(
        &mut self,
        id: Id,
        state: &P::State,
        steps: &StepsOf<P>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let problem = self.problem;
        let Some(key) = problem.canonical(state).filter(|key| key != state) else { return Ok(()) };
        let its_steps = steps_from(problem, &key, meter)?;
        let mut merged = |steps: &StepsOf<P>| {
            Steps::collect(problem, meter, |add| {
                steps
                    .iter()
                    .for_each(|(next, cost)| add(representative(problem, next.clone()), *cost));
                Ok(())
            })
        };
        let (ours, theirs) = (merged(steps)?, merged(&its_steps)?);
        let message = if problem.is_goal(state) != problem.is_goal(&key) {
            "of this state and its canonical one, only one is a goal"
        } else if representative(problem, key.clone()) != key {
            "this state's canonical state has yet another canonical state"
        } else if !ours.all(meter, |step| theirs.contains(step))?
            || !theirs.all(meter, |step| ours.contains(step))?
        {
            "this state and its canonical one have different successors"
        } else {
            return Ok(());
        };
        self.note(Fault::Canonical, id, message);
        Ok(())
    }

    #[expect(clippy::type_complexity, reason = "the view's type has no name")]
    pub(super) fn backward_view(
        &self,
        incoming: Adjacency<P::Cost>,
    ) -> Option<BackwardView<impl Backward<P::State, P::Cost> + use<'p, P>, P::State, P::Cost>>
    {
        let backward = self.problem.backward()?;
        Some(BackwardView { goals: backward.goals().into_iter().collect(), backward, incoming })
    }

    pub(super) fn check_goals<B>(
        &mut self,
        id: Id,
        state: &P::State,
        view: &BackwardView<B, P::State, P::Cost>,
    ) {
        if id == 0 && !view.goals.iter().all(|goal| self.problem.is_goal(goal)) {
            self.note(Fault::Predecessors, id, "goals() lists a state that is no goal");
        } else if self.problem.is_goal(state) && !view.goals.contains(state) {
            self.note(Fault::Predecessors, id, "this goal is not among goals()");
        }
    }

    pub(super) fn check_backward(
        &mut self,
        id: Id,
        state: &P::State,
        view: &BackwardView<impl Backward<P::State, P::Cost>, P::State, P::Cost>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (problem, graph) = (self.problem, &self.graph);
        let listed = Steps::collect(problem, meter, |add| {
            let mut out = Validating::new(|(), previous, cost| add(previous, cost));
            view.backward.predecessors(state, &mut out);
            out.finish()
        })?;
        let recorded = Steps::collect(problem, meter, |add| {
            let edges = view.incoming.edges_at(id).iter();
            edges.for_each(|&(from, cost)| add(graph.states()[from as usize].clone(), cost));
            Ok(())
        })?;
        // Of parallel edges, only the cheapest needs listing.
        let is_listed = |(from, cost): &(P::State, P::Cost)| {
            from == state || listed.has(from, |listed| listed <= *cost)
        };
        if !recorded.all(meter, is_listed)? {
            let fault = "a step into this state is not among its predecessors, or costs more there";
            self.note(Fault::Predecessors, id, fault);
            return Ok(());
        }
        let mut looked_at = 0;
        for step @ (previous, cost) in listed.iter() {
            meter.pulse()?;
            if recorded.contains(step) || looked_at >= MAX_SECOND_STEPS {
                continue;
            }
            let held = meter.memory.held();
            let steps = steps_from(problem, previous, meter)?;
            meter.release_to(held);
            looked_at += 1 + steps.len();
            if !steps.has(state, |given| given == *cost) {
                let message = "a predecessor of this state has no step to it at that cost";
                self.note(Fault::Predecessors, id, message);
                break;
            }
        }
        Ok(())
    }
}
