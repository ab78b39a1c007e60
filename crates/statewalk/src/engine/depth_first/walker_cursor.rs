//! A cursor that moves the problem's walker.

use super::Measure;
use super::cursor::Cursor;
use super::descent::Place;
use super::sprint::{self, Sprint};
use crate::problem::for_each_action;
use crate::search::Meter;
use crate::{Cost, Error, SearchProblem, Solution, SolutionOf, Stop, Walker};

pub(super) struct WalkerCursor<'p, P: SearchProblem, W, F> {
    problem: &'p P,
    walker: W,
    make_walker: F,
    start: P::State,
    path: Vec<(P::Action, P::Cost)>,
    /// For walkers that can be copied, the one at each depth. Those past the path's end are stale.
    snapshots: Vec<W>,
    /// Moves whose estimate the walker could not give.
    unestimated: Vec<(P::Action, P::Cost)>,
}

impl<'p, P, W, F> WalkerCursor<'p, P, W, F>
where
    P: SearchProblem,
    W: Walker<P::Action, P::State, P::Cost>,
    F: Fn(P::State) -> Option<W>,
{
    /// `walker` stands at the problem's start.
    pub fn new(problem: &'p P, walker: W, make_walker: F) -> Self {
        let snapshots = walker.snapshot().into_iter().collect();
        let (start, path, unestimated) = (problem.start(), Vec::new(), Vec::new());
        Self { problem, walker, make_walker, start, path, snapshots, unestimated }
    }

    #[inline(always)]
    fn rewind(&mut self, depth: usize) {
        if let Some(snapshot) = self.snapshots.get(depth).and_then(W::snapshot) {
            self.walker = snapshot;
            self.path.truncate(depth);
        } else {
            while self.path.len() > depth
                && let Some((action, _)) = self.path.pop()
            {
                self.walker.undo(&action);
            }
        }
    }
}

impl<P, W, F> Cursor<P> for WalkerCursor<'_, P, W, F>
where
    P: SearchProblem,
    W: Walker<P::Action, P::State, P::Cost>,
    F: Fn(P::State) -> Option<W>,
{
    type Step = (P::Action, P::Cost);

    fn restart(&mut self, start: &P::State) -> Result<(), Error> {
        self.rewind(0);
        if *start != self.start {
            let missing =
                || Error::InvalidProblem("only some of its starts have a walker".to_owned());
            self.walker = (self.make_walker)(start.clone()).ok_or_else(missing)?;
            self.snapshots.clear();
            self.snapshots.extend(self.walker.snapshot());
            self.start.clone_from(start);
        }
        Ok(())
    }

    #[inline(always)]
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        if !self.snapshots.is_empty() {
            meter.memory.reserve(&mut self.snapshots, steps)?;
        }
        meter.memory.reserve(&mut self.path, steps)
    }

    #[inline(always)]
    fn steps(
        &mut self,
        informed: bool,
        mut out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error> {
        let last = self.path.last().map(|(action, _)| action);
        let mut deferred = false;
        for_each_action(&self.walker, last, |action, cost| {
            match if informed { self.walker.estimate_after(&action) } else { Some(Cost::ZERO) } {
                Some(estimate) => out((action, cost), cost, estimate),
                None => {
                    deferred = true;
                    self.unestimated.push((action, cost));
                }
            }
        })?;
        if deferred {
            for (action, cost) in self.unestimated.drain(..) {
                self.walker.apply(&action);
                let estimate = self.problem.heuristic(&self.walker.state());
                self.walker.undo(&action);
                out((action, cost), cost, estimate);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn can_sprint(&self) -> bool {
        self.walker.snapshot().is_some()
    }

    fn sprint<M: Measure<P::Cost>>(
        &self,
        sprint: &mut Sprint<'_, Self::Step, M::Value>,
        from: Place<M::Value>,
    ) -> Option<u32> {
        let last = self.path.last().map(|(action, _)| action);
        sprint::run::<P, M, W>(sprint, self.problem, &self.walker, last, from.measure, from.depth)
    }

    #[inline(always)]
    fn take(&mut self, depth: usize, step: Self::Step) {
        self.rewind(depth);
        self.walker.apply(&step.0);
        self.path.push(step);
        if let Some(snapshot) = self.walker.snapshot() {
            match self.snapshots.get_mut(depth + 1) {
                Some(stale) => *stale = snapshot,
                None => self.snapshots.push(snapshot),
            }
        }
    }

    #[inline(always)]
    fn is_goal(&self) -> bool {
        self.walker.is_goal()
    }

    #[inline(always)]
    fn is_dead_end(&self) -> bool {
        self.walker.is_dead_end()
    }

    #[inline(always)]
    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T {
        read(&self.walker.state())
    }

    #[inline(always)]
    fn heap_bytes(_: &P, _: &Self::Step) -> usize {
        0
    }

    fn solution(&self) -> Result<SolutionOf<P>, Error> {
        let (actions, costs) = self.path.iter().cloned().unzip();
        Solution::new(vec![self.start.clone()], actions, costs)
    }
}
