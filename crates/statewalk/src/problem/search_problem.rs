//! The trait that every problem implements.

use std::hash::Hash;

use super::heap_bytes::estimate_heap_bytes;
use super::{
    Absent, Backward, Batch, Dominance, Encoding, Landmarks, Next, Perimeter, StateIndex,
    Successors, Walker, WithBackward, WithBound, WithDeadEnds, WithDominance, WithFurtherStarts,
    WithHeapBytes, WithHeuristic, WithIndex, WithLandmarks, WithPerimeter, WithReversibleMoves,
    WithSymmetry,
};
use crate::{Cost, Error, Reward, cost};

/// A state space with a start and a goal.
///
/// [`start`](Self::start), [`is_goal`](Self::is_goal) and [`successors`](Self::successors) are
/// enough for every forward strategy. Strategies use the other methods automatically when a problem
/// overrides them. Every method must give the same answer each time it is asked. The `with_`
/// methods add the same capabilities to any problem, from closures.
///
/// ```
/// use statewalk::{Search, SearchProblem, Successors, strategies::AStar};
///
/// /// Along a line to `target`, by steps of one and leaps of five.
/// struct Line {
///     target: u32,
/// }
///
/// impl SearchProblem for Line {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 {
///         0
///     }
///
///     fn is_goal(&self, &at: &u32) -> bool {
///         at == self.target
///     }
///
///     fn successors(&self, &at: &u32, out: &mut impl Successors<&'static str, u32, u32>) {
///         out.step("step", at + 1);
///         out.push("leap", at + 5, 2);
///     }
/// }
///
/// let report = Search::new(&Line { target: 12 }).run(AStar)?;
/// assert_eq!(report.solution().map(|solution| solution.cost()), Some(6));
/// # Ok::<(), statewalk::Error>(())
/// ```
pub trait SearchProblem {
    /// One situation. Equal states must have the same future; smaller states search faster.
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next. Use `()` if only the states matter.
    type Action: Clone;
    /// What an action costs, or the [`Reward`] that it gains.
    type Cost: Cost;

    /// Whether it is known at compile time that [`heuristic`](Self::heuristic) is overridden.
    #[doc(hidden)]
    const HAS_HEURISTIC: bool = false;

    /// Whether it is known without searching that every step costs 1.
    #[doc(hidden)]
    fn has_only_unit_steps(&self) -> bool {
        false
    }

    /// Whether each call of `successors` has a price, and may fail now and succeed later.
    #[doc(hidden)]
    const IS_COSTLY: bool = false;

    /// Whether the problem has `steps_in_place`, and so promises that no path returns to a state.
    #[doc(hidden)]
    const IS_IN_PLACE: bool = false;

    /// Makes the same steps as `successors`, by changing `state` and changing it back.
    #[doc(hidden)]
    fn steps_in_place(
        &self,
        _: &mut Self::State,
        _: &mut Next<'_, Self::Action, Self::State, Self::Cost>,
    ) {
    }

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether a solution may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Hands `out` every state one action away. Depth-first strategies try them in this order.
    fn successors(
        &self,
        state: &Self::State,
        out: &mut impl Successors<Self::Action, Self::State, Self::Cost>,
    );

    /// An estimate of the cost from `state` to the nearest goal. A strategy's
    /// [`Guarantee`](crate::Guarantee) holds if this never overestimates. An infinite float marks
    /// a dead end. For [rewards](Reward) it is an upper bound on what is still to be gained, and by
    /// default there is none.
    fn heuristic(&self, state: &Self::State) -> Self::Cost {
        let _ = state;
        cost::least()
    }

    /// Whether it is certain that no goal lies at or beyond `state`.
    fn is_dead_end(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// States other than [`start`](Self::start) at which a solution may begin.
    fn further_starts(&self) -> Vec<Self::State> {
        Vec::new()
    }

    /// Why there is no solution, if that is known without searching, such as by parity.
    fn known_unsolvable(&self) -> Option<String> {
        None
    }

    /// A numbering of the states, which replaces hashing by bit sets and arrays.
    fn index(&self) -> Option<impl StateIndex<Self::State>> {
        None::<Absent>
    }

    /// A position at `start` that changes in place, so that depth-first strategies clone and hash
    /// nothing. Give one for every reachable state or for none.
    fn walker(
        &self,
        start: Self::State,
    ) -> Option<impl Walker<Self::Action, Self::State, Self::Cost>> {
        let _ = start;
        None::<Absent>
    }

    /// The goal states and predecessors, for searching from both ends.
    fn backward(&self) -> Option<impl Backward<Self::State, Self::Cost>> {
        None::<Absent>
    }

    /// States as bytes, for searching on disk or across machines.
    fn encoding(&self) -> Option<impl Encoding<Self::State>> {
        None::<Absent>
    }

    /// The one state that stands for all those symmetric to `state`, so that they are searched
    /// once. `None` means `state` itself.
    ///
    /// Symmetric states must agree on being a goal, and have symmetric successors at equal costs.
    /// Solutions still run from the real start through real states.
    fn canonical(&self, state: &Self::State) -> Option<Self::State> {
        let _ = state;
        None
    }

    /// Which states are at least as good as others, so that the best-first strategies and
    /// `BranchAndBound` can prune those. It is asked for each state, so it should only hand out a
    /// view, as `Some(self)` does.
    fn dominance(&self) -> Option<impl Dominance<Self::State>> {
        None::<Absent>
    }

    /// The table that [`heuristic`](Self::heuristic) consults, so that `IdaStar` can deepen it.
    fn perimeter(&self) -> Option<&Perimeter<Self::State, Self::Cost>> {
        None
    }

    /// The memory that `state` owns outside itself, which counts toward the memory limit.
    ///
    /// The default estimates it from what the state feeds to [`Hash`]. That is close for `Vec` and
    /// `String`, and on the safe side for the other standard collections that implement `Hash`.
    /// Override it, or use [`with_heap_bytes`](Self::with_heap_bytes), if states share memory, or
    /// hash only a part or a digest of what they hold, as one with a `HashMap` must.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        estimate_heap_bytes(state)
    }

    /// This problem with another heuristic and all its other capabilities.
    fn with_heuristic<H>(self, heuristic: H) -> WithHeuristic<Self, H>
    where
        Self: Sized,
        H: Fn(&Self::State) -> Self::Cost,
    {
        WithHeuristic { problem: self, heuristic }
    }

    /// This problem with the larger of its own heuristic and that of a [`Perimeter`]. Problems that
    /// share the `table` must have the same goals and steps.
    ///
    /// # Errors
    /// If the problem has no [`backward`](Self::backward), or the table is seen to be
    /// another's.
    fn with_perimeter(
        self,
        table: &Perimeter<Self::State, Self::Cost>,
    ) -> Result<WithPerimeter<Self>, Error>
    where
        Self: Sized,
    {
        table.bind(&self).map(|()| WithPerimeter { problem: self, table: table.clone() })
    }

    /// This problem with `goal` as its only goal, and the larger of its own heuristic and that of the
    /// [`Landmarks`]. A goal that the table shows to be out of reach is unsolvable without a search. A state
    /// that the table lacks gets no estimate from it.
    ///
    /// Symmetry, dominance, the walker and the perimeter are dropped. The problem's own heuristic is kept
    /// only if it is zero at `goal`, and its dead ends only if `goal` was a goal already.
    fn with_landmarks(
        self,
        landmarks: &Landmarks<Self::State, Self::Cost>,
        goal: Self::State,
    ) -> WithLandmarks<Self>
    where
        Self: Sized,
    {
        WithLandmarks::new(self, landmarks, goal)
    }

    /// This problem of rewards with an upper `bound` on what can still be gained from a state. The
    /// bound is at least zero where a solution may stop. The tighter it is, the fewer states are
    /// searched. [`check`](crate::Search::check) looks for one that is too low.
    /// [`WithBound`] has an example.
    fn with_bound<R, F>(self, bound: F) -> WithBound<Self, F>
    where
        Self: Sized + SearchProblem<Cost = Reward<R>>,
        F: Fn(&Self::State) -> R,
    {
        WithBound { problem: self, bound }
    }

    /// This problem with another [`Dominance`]. Among states of one `key`, `dominates(a, b)` says
    /// that `a` is at least as good as `b`. If `a` was also reached at no greater cost, `b` is
    /// pruned. The key cannot borrow from the state, so clone what it needs.
    /// [`WithDominance`] has an example.
    fn with_dominance<K, F, D>(self, key: F, dominates: D) -> WithDominance<Self, F, D>
    where
        Self: Sized,
        K: Eq + Hash,
        F: Fn(&Self::State) -> K,
        D: Fn(&Self::State, &Self::State) -> bool,
    {
        WithDominance { problem: self, key, dominates }
    }

    /// This problem with an [index](StateIndex): each state gets its own `number` below `size`.
    /// Large searches are then about twice as fast, and small ones no slower.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, unit_space};
    ///
    /// let quarter = unit_space((0, 0), |&(x, y), out| {
    ///     out.step_if(x < 99, "east", (x + 1, y));
    ///     out.step_if(y < 99, "south", (x, y + 1));
    /// })
    /// .with_index(100 * 100, |&(x, y)| y * 100 + x);
    /// assert_eq!(Search::new(&quarter).distances()?.cost(&(99, 99)), Some(198));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_index<F>(self, size: usize, number: F) -> WithIndex<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> usize,
    {
        WithIndex { problem: self, size, number }
    }

    /// This problem with these [dead ends](Self::is_dead_end), beside any that it has.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, strategies::Bfs, unit_problem};
    ///
    /// let doubling = unit_problem(1, |&n, out| out.step((), n * 2), |&n| n == 100)
    ///     .with_dead_ends(|&n| n > 100);
    /// assert_eq!(Search::new(&doubling).run(Bfs)?.outcome.status(), "unsolvable");
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_dead_ends<F>(self, is_dead_end: F) -> WithDeadEnds<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> bool,
    {
        WithDeadEnds { problem: self, is_dead_end }
    }

    /// This problem with another [`canonical`](Self::canonical): the closure gives the one state
    /// that stands for all those symmetric to its argument.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, strategies::Bfs, unit_problem};
    ///
    /// // Two counters that are alike.
    /// let counters = unit_problem(
    ///     (0, 0),
    ///     |&(a, b), out| out.extend([("left", (a + 1, b), 1), ("right", (a, b + 1), 1)]),
    ///     |&counts| counts == (9, 9),
    /// )
    /// .with_symmetry(|&(a, b)| (a.min(b), a.max(b)));
    /// assert!(Search::new(&counters).run(Bfs)?.stats.stored <= 100);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_symmetry<F>(self, canonical: F) -> WithSymmetry<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> Self::State,
    {
        WithSymmetry { problem: self, canonical }
    }

    /// This problem with another [`heap_bytes`](Self::heap_bytes), so that a memory limit holds for
    /// states whose size the default cannot see.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_unit_successors};
    ///
    /// let line = from_unit_successors(0_u32, |&n| [n + 1]).with_heap_bytes(|_| 1 << 20);
    /// assert!(Search::new(&line).memory_limit(10 << 20).explore()?.stats.stored <= 11);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_heap_bytes<F>(self, heap_bytes: F) -> WithHeapBytes<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State) -> usize,
    {
        WithHeapBytes { problem: self, heap_bytes }
    }

    /// This problem with these `starts`, beside those that it has.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_unit_successors};
    ///
    /// let line = from_unit_successors(0, |&n| (n < 99).then_some(n + 1)).with_further_starts([50, 90]);
    /// assert_eq!(Search::new(&line).distances()?.cost(&93), Some(3));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_further_starts(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> WithFurtherStarts<Self>
    where
        Self: Sized,
    {
        WithFurtherStarts { problem: self, starts: starts.into_iter().collect() }
    }

    /// This problem with a [backward view](Backward), for `Bidirectional` and
    /// [`distances_to_goals`](crate::Search::distances_to_goals). The `goals` must be all the
    /// states that pass the goal test, if there is one; without one, they become the goals.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, space};
    ///
    /// // Entering a floor costs its number.
    /// let tower = space(0_u32, |&floor, out| out.push_if(floor < 4, "up", floor + 1, floor + 1))
    ///     .with_backward([4], |&floor, out| out.extend(floor.checked_sub(1).map(|below| (below, floor))));
    /// assert_eq!(Search::new(&tower).distances_to_goals()?.cost(&2), Some(3 + 4));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_backward<F>(
        self,
        goals: impl IntoIterator<Item = Self::State>,
        predecessors: F,
    ) -> WithBackward<Self, F>
    where
        Self: Sized,
        F: Fn(&Self::State, &mut Batch<(), Self::State, Self::Cost>),
    {
        WithBackward::new(self, goals, predecessors)
    }

    /// Like [`with_backward`](Self::with_backward), for a problem in which every move can be taken
    /// back at the same cost. That is not so where a step costs what its end cell does.
    /// [`check`](crate::Search::check) tests the claim.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_unit_successors, strategies::Bidirectional};
    ///
    /// let clock = from_unit_successors(0, |&hour| [(hour + 1) % 12, (hour + 11) % 12])
    ///     .with_reversible_moves([8]);
    /// assert_eq!(Search::new(&clock).run(Bidirectional)?.solution().map(|path| path.len()), Some(4));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    fn with_reversible_moves(
        self,
        goals: impl IntoIterator<Item = Self::State>,
    ) -> WithReversibleMoves<Self>
    where
        Self: Sized,
    {
        WithReversibleMoves::new(self, goals)
    }
}
