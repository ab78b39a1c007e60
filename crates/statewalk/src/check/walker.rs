//! Checks a walker two moves deep, so that what `apply` and `undo` keep up is checked too.

use super::rules::ROUNDING;
use super::{Fault, Steps, Survey, steps_from};
use crate::problem::for_each_action;
use crate::storage::Id;
use crate::{Cost, Error, SearchProblem, Walker};

/// Why a look at a walker ended early.
enum Flaw {
    Wrong(&'static str),
    Failed(Error),
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::Wrong(otherwise)) }
}

impl<P: SearchProblem> Survey<'_, P> {
    pub(super) fn check_walker(
        &mut self,
        id: Id,
        state: &P::State,
        steps: &Steps<P>,
    ) -> Result<(), Error> {
        // A walker that has gone wrong may panic if it is moved further.
        if self.findings.iter().any(|finding| finding.kind == Fault::Walker) {
            return Ok(());
        }
        let Some(mut walker) = self.problem.walker(state.clone()) else { return Ok(()) };
        match self.look(&mut walker, state, steps, None) {
            Ok(()) => {}
            Err(Flaw::Wrong(what)) => {
                self.note(Fault::Walker, id, format_args!("here or one move on, {what}"))
            }
            Err(Flaw::Failed(error)) => return Err(error),
        }
        Ok(())
    }

    /// `walker` should be at `state`, having come by the action and from the state in `last`.
    fn look<W: Walker<P::Action, P::State, P::Cost>>(
        &self,
        walker: &mut W,
        state: &P::State,
        steps: &Steps<P>,
        last: Option<(&P::Action, &P::State)>,
    ) -> Result<(), Flaw> {
        let problem = self.problem;
        require(walker.state() == *state, "the walker is not at the state that it was made for")?;
        require(
            walker.snapshot().is_none_or(|copy| copy.state() == *state),
            "the walker's snapshot is at another state",
        )?;
        require(
            walker.is_goal() == problem.is_goal(state),
            "the walker and the problem disagree on the goal",
        )?;
        require(
            !walker.is_dead_end() || !self.reaches_goal(state),
            "the walker's dead end cuts off a solution",
        )?;
        let list = |walker: &W| {
            let mut moves = Vec::new();
            for_each_action(walker, last.map(|last| last.0), |action, cost| {
                moves.push((walker.estimate_after(&action), cost, action))
            })?;
            Ok::<_, Error>(moves)
        };
        let (moves, mut reached) = (list(walker)?, Vec::new());
        let is_behind = |next: &P::State| next == state || last.is_some_and(|last| last.1 == next);
        for (estimate, cost, action) in &moves {
            walker.apply(action);
            let step = (walker.state(), *cost);
            require(
                steps.contains(&step),
                "the walker makes a move that is not among the successors, at that cost",
            )?;
            require(
                walker.can_revisit() || !is_behind(&step.0),
                "the walker revisits a state, but says that it cannot",
            )?;
            let expected = problem.heuristic(&step.0);
            let differs = |given: P::Cost| {
                given.is_clearly_below(expected, ROUNDING)
                    || expected.is_clearly_below(given, ROUNDING)
            };
            require(
                !estimate.is_some_and(differs),
                "the walker's estimate differs from the heuristic",
            )?;
            if last.is_none() {
                self.look(walker, &step.0, &steps_from(problem, &step.0)?, Some((action, state)))?;
            }
            walker.undo(action);
            require(walker.state() == *state, "undo does not restore the state")?;
            reached.push(step);
        }
        let again = list(walker)?;
        let is_same = again
            .iter()
            .map(|offer| (offer.0.is_some(), offer.1))
            .eq(moves.iter().map(|offer| (offer.0.is_some(), offer.1)));
        require(is_same, "the walker offers other moves after undo")?;
        let is_covered = |step: &(P::State, P::Cost)| {
            reached.contains(step) || is_behind(&step.0) || !self.reaches_goal(&step.0)
        };
        require(
            problem.is_goal(state) || steps.iter().all(is_covered),
            "the walker leaves out a move that leads to a goal",
        )
    }
}
