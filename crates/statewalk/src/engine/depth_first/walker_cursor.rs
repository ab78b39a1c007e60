//! A cursor that moves the problem's walker.

use super::cursor::Cursor;
use super::measure::Measure;
use super::recursion::{self, Recursion, Subtree};
use super::threshold::Node;
use super::transposition_table::TranspositionTable;
use crate::limits::Meter;
use crate::problem::{for_each_action, is_absent};
use crate::{Cost, Error, SearchProblem, Solution, SolutionOf, Stop, Walker};

struct WalkerCursor<'p, P: SearchProblem, W, F> {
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

/// `None` if the problem has no walker.
pub(crate) fn walker_cursor<P: SearchProblem>(problem: &P) -> Option<impl Cursor<P>> {
    let (start, make_walker) = (problem.start(), move |start| problem.walker(start));
    let walker = make_walker(start.clone())?;
    let (snapshots, path, unestimated) =
        (Vec::from_iter(walker.snapshot()), Vec::new(), Vec::new());
    Some(WalkerCursor { problem, walker, make_walker, start, path, snapshots, unestimated })
}

impl<P: SearchProblem, W: Walker<P::Action, P::State, P::Cost>, F> WalkerCursor<'_, P, W, F> {
    /// Backtracks to `depth`, from a snapshot if there is one, and otherwise by undoing.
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
    const IS_ABSENT: bool = is_absent::<W>();
    const HAS_WALKER: bool = true;

    fn walker_can_revisit(&self) -> Option<bool> {
        Some(self.walker.can_revisit())
    }

    fn walker_bytes(&self) -> usize {
        self.walker.owned_bytes()
    }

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

    #[inline]
    fn reserve(&mut self, steps: usize, meter: &mut Meter) -> Result<(), Stop> {
        if !self.snapshots.is_empty() {
            meter.memory.reserve(&mut self.snapshots, steps)?;
        }
        meter.memory.reserve(&mut self.path, steps)
    }

    #[inline]
    fn steps(
        &mut self,
        informed: bool,
        skips_repeats: bool,
        mut out: impl FnMut(Self::Step, P::Cost, P::Cost),
    ) -> Result<(), Error> {
        let last = self.path.last().map(|(action, _)| action);
        for_each_action(&self.walker, (last, skips_repeats), |action, cost| {
            match if informed { self.walker.estimate_after(&action) } else { Some(Cost::ZERO) } {
                Some(estimate) => out((action, cost), cost, estimate),
                None => self.unestimated.push((action, cost)),
            }
        })?;
        // `actions` borrows the walker, so only now can it be moved to ask the heuristic.
        if informed && !self.unestimated.is_empty() {
            for (action, cost) in self.unestimated.drain(..) {
                self.walker.apply(&action);
                let estimate = self.problem.heuristic(&self.walker.state());
                self.walker.undo(&action);
                out((action, cost), cost, estimate);
            }
        }
        Ok(())
    }

    #[inline]
    fn can_recurse<M: Measure<P::Cost>>(
        &self,
        table: Option<&TranspositionTable<'_, P, M::Value>>,
    ) -> bool {
        self.walker.snapshot().is_some() && table.is_none()
    }

    fn recurse<M: Measure<P::Cost>>(
        &mut self,
        shared: &mut Recursion<'_, Self::Step, M::Value>,
        _: Option<&mut TranspositionTable<'_, P, M::Value>>,
        node: Node<M::Value>,
    ) -> Subtree {
        let last = self.path.last().map(|(action, _)| action);
        recursion::search::<P, M, W>(shared, self.problem, &self.walker, last, node.g, node.depth)
            .map_or(Subtree::Done, Subtree::Unwound)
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

    #[inline]
    fn is_goal(&self) -> bool {
        self.walker.is_goal()
    }

    #[inline(always)]
    fn is_dead_end(&self) -> bool {
        self.walker.is_dead_end()
    }

    #[inline]
    fn with_state<T>(&self, read: impl FnOnce(&P::State) -> T) -> T {
        read(&self.walker.state())
    }

    fn path(&self) -> (&P::State, &[Self::Step]) {
        (&self.start, &self.path)
    }

    fn solution_along(
        problem: &P,
        start: P::State,
        steps: &[Self::Step],
    ) -> Result<SolutionOf<P>, Error> {
        Solution::from_actions(problem, start, steps.iter().cloned())
    }

    fn solution(&self) -> Result<SolutionOf<P>, Error> {
        let steps = self.path.iter().cloned();
        Solution::from_actions_and_goal(self.start.clone(), steps, self.walker.state())
    }
}
