//! A state's successors, held so that very many can be compared with very many.

use std::hash::Hash;
use std::ops::Deref;

use crate::hash::hash_of;
use crate::limits::{Intake, Meter};
use crate::{Halt, SearchProblem, for_each_successor};

/// Up to this many are searched one by one, which also works where `Hash` is at fault.
const FEW: usize = 32;

pub(super) type StepsOf<P> = Steps<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// States, each with the cost of a step.
pub(super) struct Steps<S, C> {
    steps: Vec<(S, C)>,
    /// Each state's hash and position, sorted. Empty if they are few.
    by_hash: Vec<(u32, u32)>,
}

impl<S: Eq + Hash, C: Copy + PartialEq> Steps<S, C> {
    /// The steps that `list` passes to its argument. They stay charged to `meter`.
    pub fn collect(
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter,
        list: impl FnOnce(&mut dyn FnMut(S, C)) -> Result<(), crate::Error>,
    ) -> Result<Self, Halt> {
        meter.clock.check()?;
        let (mut steps, mut by_hash, mut intake) = (Vec::new(), Vec::new(), Intake::new(meter));
        list(&mut |state, cost| {
            intake.push(&mut steps, (state, cost), |step| problem.heap_bytes(&step.0))
        })?;
        intake.finish::<(S, C)>(steps.len())?;
        meter.memory.claim(steps.iter().map(|step| problem.heap_bytes(&step.0)).sum())?;
        if steps.len() > FEW {
            meter.memory.reserve(&mut by_hash, steps.len())?;
            by_hash.extend(steps.iter().map(|step| hash_of(&step.0) as u32).zip(0..));
            by_hash.sort_unstable();
        }
        Ok(Self { steps, by_hash })
    }

    /// Whether some step leads to `state` at a cost that `fits`.
    pub fn has(&self, state: &S, fits: impl Fn(C) -> bool) -> bool {
        let matches = |step: &(S, C)| fits(step.1) && step.0 == *state;
        if self.by_hash.is_empty() {
            return self.steps.iter().any(matches);
        }
        let hash = hash_of(state) as u32;
        let from = &self.by_hash[self.by_hash.partition_point(|entry| entry.0 < hash)..];
        from.iter()
            .take_while(|entry| entry.0 == hash)
            .any(|entry| matches(&self.steps[entry.1 as usize]))
    }

    pub fn contains(&self, (state, cost): &(S, C)) -> bool {
        self.has(state, |known| known == *cost)
    }

    /// Whether every step passes `test`.
    pub fn all(&self, meter: &mut Meter, test: impl Fn(&(S, C)) -> bool) -> Result<bool, Halt> {
        for step in &self.steps {
            if !test(step) {
                return Ok(false);
            }
            meter.pulse()?;
        }
        Ok(true)
    }
}

impl<S, C> Deref for Steps<S, C> {
    type Target = [(S, C)];

    fn deref(&self) -> &[(S, C)] {
        &self.steps
    }
}

pub(super) fn steps_from<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    meter: &mut Meter,
) -> Result<StepsOf<P>, Halt> {
    Steps::collect(problem, meter, |add| {
        for_each_successor(problem, state, |_, next, cost| add(next, cost))
    })
}
