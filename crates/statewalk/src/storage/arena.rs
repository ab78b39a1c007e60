//! States in order of arrival, with their memory counted.

use std::mem::needs_drop;
use std::ops::Deref;

use super::MAX_STATES;
use crate::search::Meter;
use crate::{SearchProblem, Stop};

pub(super) struct Arena<P: SearchProblem> {
    /// A reference, or a view that is as small.
    problem: P,
    states: Vec<P::State>,
}

impl<P: SearchProblem> Arena<P> {
    pub fn new(problem: P) -> Self {
        Self { problem, states: Vec::new() }
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.len() + additional > MAX_STATES {
            return Err(Stop::OutOfMemory);
        }
        // The memory that states own is counted as they arrive, so it may have passed the limit.
        meter.memory.afford(0)?;
        meter.memory.reserve(&mut self.states, additional)
    }

    #[inline(always)]
    pub fn push(&mut self, mut state: P::State, meter: &mut Meter) {
        let owned = self.problem.heap_bytes(&state);
        if owned > 0 {
            meter.memory.charge(owned);
            if needs_drop::<P::State>() && meter.limits.memory.is_some() {
                // A clone has no spare capacity, which the count would miss.
                state = state.clone();
            }
        }
        self.states.push(state);
    }

    pub fn into_vec(self) -> Vec<P::State> {
        self.states
    }

    pub fn pop(&mut self, meter: &mut Meter) {
        if let Some(state) = self.states.pop() {
            meter.memory.release(self.problem.heap_bytes(&state));
        }
    }
}

impl<P: SearchProblem> Deref for Arena<P> {
    type Target = [P::State];

    #[inline(always)]
    fn deref(&self) -> &[P::State] {
        &self.states
    }
}
