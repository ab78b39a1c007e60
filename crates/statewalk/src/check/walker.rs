//! Checks a walker two moves deep, so that what `apply` and `undo` keep up is checked too.

use super::steps::{Steps, StepsOf, steps_from};
use super::{Fault, MAX_SECOND_STEPS, Survey};
use crate::cost::rounding::is_below_estimate;
use crate::problem::for_each_action;
use crate::search::Meter;
use crate::storage::{Id, Intake};
use crate::{Halt, SearchProblem, Walker};

/// Why a look at a walker ended early.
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

impl<P: SearchProblem> Survey<'_, P> {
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
        match self.look(&mut walker, state, steps, None, meter) {
            Ok(()) => {}
            Err(Flaw::Wrong(what)) => {
                self.note(Fault::Walker, id, format_args!("here or one move on, {what}"))
            }
            Err(Flaw::Halted(halt)) => return Err(halt),
        }
        Ok(())
    }

    /// `walker` should be at `state`, having come by the action and from the state in `last`.
    fn look<W: Walker<P::Action, P::State, P::Cost>>(
        &self,
        walker: &mut W,
        state: &P::State,
        steps: &StepsOf<P>,
        last: Option<(&P::Action, &P::State)>,
        meter: &mut Meter,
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
        let list = |walker: &W, meter: &mut Meter| {
            meter.clock.check()?;
            let (mut moves, mut intake) = (Vec::new(), Intake::new(meter));
            for_each_action(walker, last.map(|last| last.0), |action, cost| {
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
                is_below_estimate(given, expected, 0) || is_below_estimate(expected, given, 0)
            };
            require(
                !estimate.is_some_and(differs),
                "the walker's estimate differs from the heuristic",
            )?;
            if last.is_none() && looked_at < MAX_SECOND_STEPS {
                let held = meter.memory.held();
                let onward = steps_from(problem, &step.0, meter)?;
                self.look(walker, &step.0, &onward, Some((action, state)), meter)?;
                looked_at += 1 + onward.len();
                meter.release_to(held);
            }
            walker.undo(action);
            require(walker.state() == *state, "undo does not restore the state")?;
            reached.push(step);
        }
        let again = list(walker, meter)?;
        let is_same = again
            .iter()
            .map(|offer| (offer.0.is_some(), offer.1))
            .eq(moves.iter().map(|offer| (offer.0.is_some(), offer.1)));
        require(is_same, "the walker offers other moves after undo")?;
        let reached = Steps::collect(problem, meter, |add| {
            reached.into_iter().for_each(|(state, cost)| add(state, cost));
            Ok(())
        })?;
        let is_covered = |step: &(P::State, P::Cost)| {
            reached.contains(step) || is_behind(&step.0) || !self.reaches_goal(&step.0)
        };
        require(
            problem.is_goal(state) || steps.all(meter, is_covered)?,
            "the walker leaves out a move that leads to a goal",
        )
    }
}
