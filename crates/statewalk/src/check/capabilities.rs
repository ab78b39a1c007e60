//! Checks of the index, the encoding, the canonical key and the predecessors.

use super::{Fault, Steps, Survey, steps_from};
use crate::engine::Incoming;
use crate::problem::{Validating, representative};
use crate::storage::{HashMap, HashSet, Id};
use crate::{Backward, Encoding, Error, SearchProblem, StateIndex};

/// The backward view, its goals, and the charted edges ordered by their ends.
pub(super) struct Mirror<B, S, C> {
    backward: B,
    goals: HashSet<S>,
    incoming: Incoming<C>,
}

impl<'p, P: SearchProblem> Survey<'p, P> {
    pub(super) fn check_index(
        &mut self,
        id: Id,
        state: &P::State,
        numbers: &mut HashMap<usize, Id>,
    ) {
        let Some(index) = self.problem.index() else { return };
        let (number, size) = (index.index_of(state), index.size());
        let first = &self.atlas.states()[*numbers.entry(number).or_insert(id) as usize];
        if number >= size {
            self.note(
                Fault::Index,
                id,
                format_args!("this state's number is {number}, but the size is {size}"),
            );
        } else if first != state {
            self.note(
                Fault::Index,
                id,
                format_args!("this state shares the number {number} with another"),
            );
        } else if index.state_at(number).is_some_and(|inverse| inverse != *state) {
            self.note(
                Fault::Index,
                id,
                format_args!("this state's number is {number}, but state_at gives another for it"),
            );
        }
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
        steps: &Steps<P>,
    ) -> Result<(), Error> {
        let problem = self.problem;
        let Some(key) = problem.canonical(state).filter(|key| key != state) else { return Ok(()) };
        let merged = |steps: &Steps<P>| -> Steps<P> {
            steps
                .iter()
                .map(|(next, cost)| (representative(problem, next.clone()), *cost))
                .collect()
        };
        let (ours, theirs) = (merged(steps), merged(&steps_from(problem, &key)?));
        if problem.is_goal(state) != problem.is_goal(&key) {
            self.note(
                Fault::Canonical,
                id,
                "of this state and its canonical one, only one is a goal",
            );
        } else if representative(problem, key.clone()) != key {
            self.note(
                Fault::Canonical,
                id,
                "this state's canonical state has yet another canonical state",
            );
        } else if !ours.iter().all(|step| theirs.contains(step))
            || !theirs.iter().all(|step| ours.contains(step))
        {
            self.note(
                Fault::Canonical,
                id,
                "this state and its canonical one have unlike successors",
            );
        }
        Ok(())
    }

    #[expect(clippy::type_complexity, reason = "the view's type has no name")]
    pub(super) fn mirror(
        &self,
    ) -> Option<Mirror<impl Backward<P::State, P::Cost> + use<'p, P>, P::State, P::Cost>> {
        let backward = self.problem.backward()?;
        Some(Mirror {
            goals: backward.goals().into_iter().collect(),
            backward,
            incoming: self.atlas.incoming(),
        })
    }

    pub(super) fn check_backward(
        &mut self,
        id: Id,
        state: &P::State,
        Mirror { backward, goals, incoming }: &Mirror<
            impl Backward<P::State, P::Cost>,
            P::State,
            P::Cost,
        >,
    ) -> Result<(), Error> {
        let (problem, atlas) = (self.problem, &self.atlas);
        let mut listed: HashMap<P::State, Vec<P::Cost>> = HashMap::default();
        let mut out =
            Validating::new(|(), previous, cost| listed.entry(previous).or_default().push(cost));
        backward.predecessors(state, &mut out);
        out.finish()?;
        // Of parallel edges, only the cheapest needs listing.
        let is_listed = |(from, cost): (Id, P::Cost)| {
            from == id
                || listed
                    .get(&atlas.states()[from as usize])
                    .is_some_and(|costs| costs.iter().any(|&listed| listed <= cost))
        };
        let is_whole = incoming.to(id).all(is_listed);
        let mut is_true = true;
        for (previous, costs) in &listed {
            let steps = steps_from(problem, previous)?;
            is_true &= costs
                .iter()
                .all(|cost| steps.iter().any(|step| step.1 == *cost && step.0 == *state));
        }
        if id == 0 && !goals.iter().all(|goal| problem.is_goal(goal)) {
            self.note(Fault::Predecessors, id, "goals() lists a state that is no goal");
        } else if problem.is_goal(state) && !goals.contains(state) {
            self.note(Fault::Predecessors, id, "this goal is not among goals()");
        } else if !is_whole {
            self.note(
                Fault::Predecessors,
                id,
                "a step into this state is not among its predecessors, or is dearer there",
            );
        } else if !is_true {
            self.note(
                Fault::Predecessors,
                id,
                "a predecessor of this state has no step to it at that cost",
            );
        }
        Ok(())
    }
}
