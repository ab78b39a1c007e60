//! Checks a walker two moves deep, so that the data that `apply` and `undo` update is checked too.

use super::steps::{Steps, StepsOf, steps_from};
use super::{Checker, Fault, MAX_SECOND_STEPS};
use crate::limits::{Intake, Meter};
use crate::problem::for_each_action;
use crate::storage::Id;
use crate::{Halt, SearchProblem, Walker};

/// Why the check of a walker ended early.
enum Flaw {
    Wrong(&'static str),
    Halted(Halt),
}

impl<T: Into<Halt>> From<T> for Flaw {
    fn from(halt: T) -> Self {
        Self::Halted(halt.into())
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::Wrong(otherwise)) }
}

impl<P: SearchProblem> Checker<'_, P> {
    pub(super) fn check_walker(
        &mut self,
        id: Id,
        state: &P::State,
        steps: &StepsOf<P>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        // A walker that has gone wrong may panic if it is moved further.
        if self.findings.iter().any(|finding| finding.kind == Fault::Walker) {
            return Ok(());
        }
        let Some(mut walker) = self.problem.walker(state.clone()) else {
            if id > 0 && self.has_walker {
                self.note(Fault::Walker, id, "the start has a walker, but this state has none");
            }
            return Ok(());
        };
        self.has_walker |= id == 0;
        match self.check_moves(&mut walker, state, steps, None, meter) {
            Ok(()) => {}
            Err(Flaw::Wrong(what)) => {
                self.note(Fault::Walker, id, format_args!("here or one move on, the walker {what}"))
            }
            Err(Flaw::Halted(halt)) => return Err(halt),
        }
        Ok(())
    }

    /// `walker` should be at `state`, having come by the action and from the state in `last`.
    fn check_moves<W: Walker<P::Action, P::State, P::Cost>>(
        &self,
        walker: &mut W,
        state: &P::State,
        steps: &StepsOf<P>,
        last: Option<(&P::Action, &P::State)>,
        meter: &mut Meter,
    ) -> Result<(), Flaw> {
        let problem = self.problem;
        require(walker.state() == *state, "is not at the state that it was made for")?;
        let copy = walker.snapshot();
        require(copy.is_none_or(|copy| copy.state() == *state), "has a snapshot at another state")?;
        require(walker.is_goal() == problem.is_goal(state), "gets the goal test wrong")?;
        require(!walker.is_dead_end() || !self.reaches_goal(state), "sees a false dead end")?;
        let list = |walker: &W, meter: &mut Meter| {
            meter.clock.check()?;
            let (mut moves, mut intake) = (Vec::new(), Intake::new(meter));
            for_each_action(walker, (last.map(|last| last.0), false), |action, cost| {
                intake.push(&mut moves, (walker.estimate_after(&action), cost, action), |_| 0);
            })?;
            intake.finish::<(P::Action, P::Cost)>(moves.len())?;
            Ok::<_, Halt>(moves)
        };
        let (moves, mut reached, mut looked_at) = (list(walker, meter)?, Vec::new(), 0);
        meter.memory.reserve(&mut reached, moves.len())?;
        let is_behind = |next: &P::State| next == state || last.is_some_and(|last| last.1 == next);
        for (estimate, cost, action) in &moves {
            meter.pulse()?;
            walker.apply(action);
            let step = (walker.state(), *cost);
            meter.memory.claim(problem.heap_bytes(&step.0))?;
            require(steps.contains(&step), "makes a move that is no successor, at that cost")?;
            require(
                walker.can_revisit() || !is_behind(&step.0),
                "says it cannot revisit, but does",
            )?;
            let expected = problem.heuristic(&step.0);
            let differs = |given: P::Cost| {
                self.magnitude.is_below(given, expected, 0)
                    || self.magnitude.is_below(expected, given, 0)
            };
            require(!estimate.is_some_and(differs), "gives another estimate than the heuristic")?;
            if last.is_none() && looked_at < MAX_SECOND_STEPS {
                let held = meter.memory.held();
                let onward = steps_from(problem, &step.0, meter)?;
                self.check_moves(walker, &step.0, &onward, Some((action, state)), meter)?;
                looked_at += 1 + onward.len();
                meter.release_to(held);
            }
            walker.undo(action);
            require(walker.state() == *state, "is not back at its state after undo")?;
            reached.push(step);
        }
        let again = list(walker, meter)?;
        let outline = |offer: &(Option<P::Cost>, P::Cost, _)| (offer.0.is_some(), offer.1);
        let is_same = again.iter().map(outline).eq(moves.iter().map(outline));
        require(is_same, "offers other moves after undo")?;
        let reached = Steps::collect(problem, meter, |add| {
            reached.into_iter().for_each(|(state, cost)| add(state, cost));
            Ok(())
        })?;
        let is_covered = |step: &(P::State, P::Cost)| {
            reached.contains(step) || is_behind(&step.0) || !self.reaches_goal(&step.0)
        };
        let is_complete = problem.is_goal(state) || steps.all(meter, is_covered)?;
        require(is_complete, "leaves out a move that leads to a goal")
    }
}
