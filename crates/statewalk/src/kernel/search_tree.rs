//! The best-first loop, with a user's frontier as its policy.

use std::fmt;

use super::{Frontier, OpenState, StateId};
use crate::engine::best_first::policies::Depths;
use crate::engine::best_first::{BestFirst, Event, Order, Policy, TreeOf, Verdict};
use crate::limits::Meter;
use crate::problem::{BatchOf, indexed};
use crate::scratch::Reused;
use crate::storage::Id;
use crate::{Error, Guarantee, Halt, Limits, Monitor, SearchProblem, SolutionOf, Stop};

const FRONTIER_ENTRY_BYTES: usize = 32;

/// The states that a search has reached, each with the cheapest path to it so far. The
/// [module](super) has an example.
///
/// It does not use the problem's dominance, and refuses [rewards](crate::maximise). The methods that
/// take a [`StateId`] panic if it is from another tree, and out of range in this one.
pub struct SearchTree<'p, P: SearchProblem> {
    problem: &'p P,
    search: Reused<BestFirst<P::Action, P::State, P::Cost>>,
    bookkeeping: Bookkeeping,
    /// Whether the search has taken several turns, between which the problem may have changed.
    is_resumed: bool,
}

struct Bookkeeping {
    depths: Option<Box<Depths>>,
    /// The number of entries in the frontier, and how many the memory budget counts.
    entries: usize,
    counted_entries: usize,
    /// The goal that the last call returned, and that the next one expands.
    returned_goal: Option<Id>,
}

impl<'p, P: SearchProblem> SearchTree<'p, P> {
    /// An empty tree, for the `limits` that [`Strategy::begin`](crate::Strategy::begin) was given. The
    /// first call of [`next_goal`](Self::next_goal) adds the starts.
    pub fn new(problem: &'p P, limits: &Limits) -> Self {
        let search = BestFirst::new(problem.index().as_ref(), Order::F, limits);
        let depths = Depths::if_needed(limits, None);
        let bookkeeping =
            Bookkeeping { depths, entries: 0, counted_entries: 0, returned_goal: None };
        Self { problem, search, bookkeeping, is_resumed: false }
    }

    /// Expands the states that `frontier` pops, until it pops a goal. A further call expands that
    /// goal and goes on. `None` proves that no goal is left.
    ///
    /// # Errors
    /// A stop at a limit, after which the next call goes on; [`Stop::Incomplete`] if the frontier is
    /// empty but has dropped a state; or the problem's fault.
    pub fn next_goal(
        &mut self,
        frontier: &mut impl Frontier<P::State, P::Cost>,
        monitor: &mut Monitor<'_, P>,
    ) -> Result<Option<StateId>, Halt> {
        Error::refuse_rewards::<P::Cost>()?;
        self.is_resumed = monitor.tracker.meter.is_resumed;
        let mut policy = FrontierPolicy { frontier, bookkeeping: &mut self.bookkeeping };
        let event = self.search.run(&indexed(self.problem), &mut policy, &mut monitor.tracker)?;
        if let Event::Goal(goal) = event {
            self.bookkeeping.returned_goal = Some(goal);
            return Ok(Some(StateId(goal)));
        }
        let tree = &mut self.search.tree;
        tree.cutoffs.has_discarded = !tree.nodes.data.iter().all(|node| node.is_closed());
        tree.cutoffs.conclude()
    }

    /// The path to `goal`, with the `guarantee` that your order of expansion gives if the heuristic
    /// never overestimates. The guarantee is withheld if the heuristic is seen to overestimate, or
    /// if the depth limit may have hidden a cheaper solution.
    ///
    /// # Errors
    /// If the problem has changed since it gave the path.
    pub fn solution(&self, goal: StateId, guarantee: Guarantee) -> Result<SolutionOf<P>, Error> {
        let solution = self.search.solution(self.problem, goal.0)?;
        if self.is_resumed {
            solution.confirm(self.problem)?;
        }
        if guarantee == Guarantee::Nothing || self.search.tree.cutoffs.might_beat(solution.cost()) {
            return Ok(solution);
        }
        Ok(solution.with_guarantee_if_admissible(self.problem, guarantee))
    }

    /// The state with this `id`, in canonical form.
    pub fn state(&self, id: StateId) -> &P::State {
        self.search.tree.state(id.0)
    }

    /// The cost with which the state was last pushed.
    pub fn g(&self, id: StateId) -> P::Cost {
        self.search.tree.g(id.0)
    }

    /// The state before this one on its path. `None` for a start.
    pub fn parent(&self, id: StateId) -> Option<StateId> {
        self.search.tree.parent(id.0).map(StateId)
    }
}

impl<P: SearchProblem> fmt::Debug for SearchTree<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.search.tree.nodes.len();
        f.debug_struct("SearchTree").field("states", &states).finish_non_exhaustive()
    }
}

struct FrontierPolicy<'f, F> {
    frontier: &'f mut F,
    bookkeeping: &'f mut Bookkeeping,
}

impl<P: SearchProblem, F: Frontier<P::State, P::Cost>> Policy<P> for FrontierPolicy<'_, F> {
    #[inline(always)]
    fn has_own_open_list(&self) -> bool {
        true
    }

    #[inline(always)]
    fn pop(&mut self, _: &TreeOf<P>, is_first: bool) -> Option<Id> {
        let id = if is_first { self.frontier.pop() } else { self.frontier.pop_tie() }?;
        self.bookkeeping.entries = self.bookkeeping.entries.saturating_sub(1);
        Some(id.0)
    }

    fn admits_goal(&mut self, tree: &mut TreeOf<P>, goal: Id) -> bool {
        let Bookkeeping { depths, returned_goal, .. } = self.bookkeeping;
        returned_goal.take() != Some(goal)
            && depths
                .as_deref_mut()
                .is_none_or(|depths| Policy::<P>::admits_goal(depths, tree, goal))
    }

    #[inline(always)]
    fn judge(
        &mut self,
        problem: &P,
        tree: &mut TreeOf<P>,
        id: Id,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        self.bookkeeping.depths.judge(problem, tree, id, meter)
    }

    #[inline(always)]
    fn prepare(&mut self, problem: &P, batch: &BatchOf<P>, meter: &mut Meter) -> Result<(), Stop> {
        let Bookkeeping { depths, entries, counted_entries, .. } = self.bookkeeping;
        let uncounted = (*entries + batch.offered()).saturating_sub(*counted_entries);
        if uncounted > 0 {
            meter.memory.claim(uncounted * FRONTIER_ENTRY_BYTES)?;
            *counted_entries += uncounted;
        }
        depths.prepare(problem, batch, meter)
    }

    #[inline(always)]
    fn queue(
        &mut self,
        problem: &P,
        tree: &TreeOf<P>,
        id: Id,
        (f, h): (P::Cost, P::Cost),
    ) -> Result<(), Error> {
        let (state, g, rounding_error) = (tree.state(id), tree.g(id), tree.rounding_error_of(id));
        self.frontier.push(OpenState { id: StateId(id), state, g, h, f, rounding_error });
        self.bookkeeping.entries += 1;
        self.bookkeeping.depths.queue(problem, tree, id, (f, h))
    }
}
