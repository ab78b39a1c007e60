//! Every solution, one at a time.

use std::fmt;

use super::all_paths::all_paths;
use super::cheapest;
use super::ranking::Ranking;
use crate::limits::Tracker;
use crate::{Error, Halt, Limits, RunResult, Search, SearchProblem, SolutionOf, Stats};

type Source<'a, P> =
    Box<dyn FnMut(&mut Tracker<'_, <P as SearchProblem>::State>) -> RunResult<P> + 'a>;

impl<'a, P: SearchProblem> Search<'a, P> {
    /// Every loop-free solution that ends at its first goal, found lazily by backtracking.
    ///
    /// ```
    /// // Up four stairs, one or two at a time.
    /// let stairs = statewalk::unit_problem(
    ///     0,
    ///     |&at, out| (1..=2).filter(|up| at + up <= 4).for_each(|up| out.step(up, at + up)),
    ///     |&at| at == 4,
    /// );
    /// let solutions = statewalk::Search::new(&stairs).solutions().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(solutions.len(), 5);
    /// assert_eq!(solutions[4].actions(), [2, 2]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    pub fn solutions(self) -> Solutions<'a, P> {
        self.listing(|problem, limits| {
            let mut paths = all_paths(problem, limits);
            Box::new(move |tracker| paths.next_solution(tracker))
        })
    }

    /// The same solutions, cheapest first, found lazily by A*. `take(k)` gives the `k` best. The
    /// order holds, up to rounding, if the heuristic never overestimates; where it is seen to, the
    /// list ends with [`Error::Overestimate`](crate::Error::Overestimate). A solution that is
    /// more expensive than the first guarantees nothing of its own. Under a depth limit, the list
    /// has exactly the solutions within it, and ends with that stop if there may be others.
    ///
    /// For only those that tie for the least cost, call
    /// [`cheapest_solutions`](Self::cheapest_solutions).
    ///
    /// ```
    /// let fares = statewalk::problem(
    ///     0,
    ///     |&stop, out| {
    ///         out.push("bus", stop + 1, 2);
    ///         out.push("express", stop + 2, 3);
    ///     },
    ///     |&stop| stop == 4,
    /// );
    /// let best = statewalk::Search::new(&fares).best_solutions().take(3);
    /// let best = best.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(Vec::from_iter(best.iter().map(|solution| solution.cost())), [6, 7, 7]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    pub fn best_solutions(self) -> Solutions<'a, P> {
        self.listing(|problem, limits| {
            let mut ranking = Ranking::new(problem, limits);
            Box::new(move |tracker| {
                Error::refuse_rewards::<P::Cost>()?;
                ranking.next_solution(tracker)
            })
        })
    }

    /// The solutions of [`best_solutions`](Self::best_solutions) that cost the least, found lazily
    /// as the paths of the [`cheapest_graph`](Self::cheapest_graph). Float costs that differ only
    /// by rounding [tie](crate::Cost#when-float-costs-tie).
    pub fn cheapest_solutions(self) -> Solutions<'a, P> {
        self.listing(|problem, limits| {
            let mut listing = cheapest::listing(problem, limits);
            Box::new(move |tracker| {
                Error::refuse_rewards::<P::Cost>()?;
                listing.next_solution(tracker)
            })
        })
    }

    fn listing(self, source: impl FnOnce(&'a P, &Limits) -> Source<'a, P>) -> Solutions<'a, P> {
        let (problem, tracker) = self.into_tracker();
        let source =
            problem.known_unsolvable().is_none().then(|| source(problem, &tracker.meter.limits));
        Solutions { source, tracker }
    }
}

/// An iterator over solutions.
///
/// If a limit or an error leaves the list incomplete, the last item is
/// a [`Halt`], and [`Iterator::count`] would count that item too: use [`Search::count`] or
/// [`Search::count_up_to`].
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: SearchProblem> {
    source: Option<Source<'a, P>>,
    tracker: Tracker<'a, P::State>,
}

impl<P: SearchProblem> Solutions<'_, P> {
    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.tracker.meter.stats()
    }
}

impl<P: SearchProblem> Iterator for Solutions<'_, P> {
    type Item = Result<SolutionOf<P>, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.source.as_mut()?(&mut self.tracker).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.source = None;
        }
        item
    }
}

impl<P: SearchProblem> std::iter::FusedIterator for Solutions<'_, P> {}

impl<P: SearchProblem> fmt::Debug for Solutions<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
