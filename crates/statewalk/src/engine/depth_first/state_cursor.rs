//! A cursor for problems that have only `successors`.

use super::cursor::Cursor;
use super::in_place_recursion;
use super::measure::Measure;
use super::recursion::{Recursion, Subtree};
use super::state_recursion::StateRecursion;
use super::threshold::Node;
use super::transposition_table::TranspositionTable;
use crate::engine::SuccessorBuffer;
use crate::limits::Meter;
use crate::problem::{Successor, is_light};
use crate::{Cost, Error, Halt, SearchProblem, Solution, SolutionOf, Stop};

pub(crate) struct StateCursor<'p, P: SearchProblem> {
    problem: &'p P,
    start: P::State,
    path: Vec<(P::Action, P::State, P::Cost)>,
    successors: SuccessorBuffer<P::Action, P::State, P::Cost>,
}

impl<'p, P: SearchProblem> StateCursor<'p, P> {
    pub fn new(problem: &'p P) -> Self {
        Self {
            problem,
            start: problem.start(),
            path: Vec::new(),
            successors: SuccessorBuffer::new(),
        }
    }

    #[inline]
    fn state(&self) -> &P::State {
        self.path.last().map_or(&self.start, |(_, state, _)| state)
    }
}

impl<P: SearchProblem> Cursor<P> for StateCursor<'_, P> {
    type Step = (P::Action, P::State, P::Cost);

    fn walker_can_revisit(&self) -> Option<bool> {
        P::IS_IN_PLACE.then_some(false)
    }

    fn last_cycle(&self) -> Option<usize> {
        let earlier = self.path.iter().rev().map(|step| &step.1).chain([&self.start]).skip(1);
        earlier.zip(1..).find(|&(state, _)| state == self.state()).map(|(_, steps)| steps)
    }

    fn restart(&mut self, start: &P::State) -> Result<(), Error> {
        self.path.clear();
        self.start.clone_from(start);
        Ok(())
    }

    #[inline]
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.path, steps)
    }

    #[inline(always)]
    fn prepare_steps(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let state = self.path.last().map_or(&self.start, |(_, state, _)| state);
        self.successors.fill(self.problem, state, meter)
    }

    #[inline(always)]
    fn steps(
        &mut self,
        informed: bool,
        _: bool,
        mut out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error> {
        for Successor { state, action, cost, .. } in self.successors.batch.successors.drain(..) {
            if let Some(action) = action.filter(|_| !self.problem.is_dead_end(&state)) {
                let estimate = if informed { self.problem.heuristic(&state) } else { Cost::ZERO };
                out((action, state, cost), cost, estimate);
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, depth: usize, step: Self::Step) {
        self.path.truncate(depth);
        self.path.push(step);
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.problem.is_goal(self.state())
    }

    #[inline]
    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T {
        read(self.state())
    }

    #[inline]
    fn end_of((_, state, _): &Self::Step) -> Option<&P::State> {
        Some(state)
    }

    #[inline]
    fn heap_bytes(problem: &P, (_, state, _): &Self::Step) -> usize {
        problem.heap_bytes(state)
    }

    /// Unless the problem is in place, only branch and bound recurses on states. A list of all solutions would unwind at every
    /// goal, which costs more than the recursion saves.
    #[inline]
    fn can_recurse<M: Measure<P::Cost>>(
        &self,
        table: Option<&TranspositionTable<'_, P, M::Value>>,
    ) -> bool {
        if const { P::IS_IN_PLACE } {
            return table.is_none();
        }
        is_light::<P::State>()
            && is_light::<P::Action>()
            && table.is_some_and(TranspositionTable::holds_only_path)
    }

    fn recurse<M: Measure<P::Cost>>(
        &mut self,
        shared: &mut Recursion<'_, Self::Step, M::Value>,
        table: Option<&mut TranspositionTable<'_, P, M::Value>>,
        node: Node<M::Value>,
    ) -> Subtree {
        let state = self.path.last().map_or(&self.start, |(_, state, _)| state);
        if const { P::IS_IN_PLACE } {
            in_place_recursion::search::<P, M>(shared, self.problem, state, node)
        } else if let Some(table) = table {
            let batch = &mut self.successors.batch;
            StateRecursion::<P, M> { shared, table, batch }.search_from(self.problem, state, node)
        } else {
            Subtree::Untouched
        }
    }

    fn path(&self) -> (&P::State, &[Self::Step]) {
        (&self.start, &self.path)
    }

    #[inline(never)]
    fn solution_along(
        _: &P,
        start: P::State,
        steps: &[Self::Step],
    ) -> Result<SolutionOf<P>, Error> {
        Solution::from_steps(start, steps.iter().cloned())
    }

    fn solution(&self) -> Result<SolutionOf<P>, Error> {
        Self::solution_along(self.problem, self.start.clone(), &self.path)
    }
}
