//! The steps that a listing keeps from one solution to the next, which mostly begins alike.

use super::{Guarantee, Solution};

pub(crate) struct Draft<A, S, C> {
    states: Vec<S>,
    actions: Vec<A>,
    step_costs: Vec<C>,
}

impl<A: Clone, S: Clone, C: Copy> Draft<A, S, C> {
    pub fn new() -> Self {
        Self { states: Vec::new(), actions: Vec::new(), step_costs: Vec::new() }
    }

    pub fn restart(&mut self, start: S) {
        self.states.clear();
        self.states.push(start);
        self.truncate(0);
    }

    #[inline]
    pub fn truncate(&mut self, steps: usize) {
        self.states.truncate(steps + 1);
        self.actions.truncate(steps);
        self.step_costs.truncate(steps);
    }

    #[inline]
    pub fn push(&mut self, action: A, state: S, cost: C) {
        self.states.push(state);
        self.actions.push(action);
        self.step_costs.push(cost);
    }

    /// `cost` is what adding the steps in order gives.
    #[inline]
    pub fn to_solution(&self, cost: C, guarantee: Guarantee) -> Solution<A, S, C> {
        Solution {
            actions: self.actions.clone(),
            step_costs: self.step_costs.clone(),
            states: self.states.clone(),
            goal: None,
            cost,
            guarantee,
            overestimated_at: None,
        }
    }
}
