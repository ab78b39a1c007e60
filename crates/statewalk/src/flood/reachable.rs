//! The reachable states, one at a time.
//!
//! Many floods have only a few cells, and setting up a search would take far longer than they do. So
//! a flood without limits begins in a [`SmallSet`], and moves to breadth-first search once that is full.

use std::fmt;

use super::small_set::SmallSet;
use crate::engine::breadth_first::{BreadthFirst, Event};
use crate::problem::{WholeSpace, indexed};
use crate::scratch::Reused;
use crate::{Cost, Halt, Search, SearchProblem};

/// The search goes ahead of the iterator by up to a quarter of its work, and this many expansions.
const MAX_LEAD: usize = 1024;

type BreadthFirstOf<P> = BreadthFirst<
    <P as SearchProblem>::Action,
    <P as SearchProblem>::State,
    <P as SearchProblem>::Cost,
>;
/// Takes the search further. Returns false once there are no more states.
type Advance<'a, P> = Box<dyn FnMut(&mut BreadthFirstOf<P>) -> Result<bool, Halt> + 'a>;

impl<'a, P: SearchProblem> Search<'a, P> {
    /// Every state that can be reached, breadth first from the starts: a flood fill. Goals, dead ends
    /// and symmetry play no part. It is lazy, so the space may have no end. To count the states by depth
    /// without listing them, use [`explore`](Self::explore).
    ///
    /// ```
    /// let clock = statewalk::from_unit_successors(0, |&hour| [(hour + 3) % 12]);
    /// let hours = statewalk::Search::new(&clock).reachable().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(hours, [0, 3, 6, 9]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    #[inline]
    pub fn reachable(self) -> Reachable<'a, P> {
        let problem = self.problem();
        let phase = if self.is_unwatched() && problem.further_starts().is_empty() {
            let mut set = Reused::new(usize::MAX, SmallSet::new);
            set.insert(problem.start());
            Phase::Small(set)
        } else {
            search_on(self, &mut Vec::new(), 0)
        };
        Reachable { problem, phase, expanded: 0, given: 0 }
    }
}

/// An iterator over states, made by [`Search::reachable`].
///
/// If a limit or an error leaves the list incomplete, the last item is a [`Halt`], and
/// [`Iterator::count`] would count that item too.
#[must_use = "iterators are lazy"]
pub struct Reachable<'a, P: SearchProblem> {
    problem: &'a P,
    /// How many states of the small set are expanded.
    expanded: usize,
    phase: Phase<'a, P>,
    given: usize,
}

enum Phase<'a, P: SearchProblem> {
    Small(Reused<SmallSet<P::Action, P::State, P::Cost>>),
    Searching(Reused<BreadthFirstOf<P>>, Advance<'a, P>),
    Ended,
}

impl<P: SearchProblem> Reachable<'_, P> {
    #[inline]
    fn next_state(&mut self) -> Result<Option<P::State>, Halt> {
        loop {
            match &mut self.phase {
                Phase::Searching(search, advance) => {
                    while self.given >= search.nodes.len() && advance(search)? {}
                    return Ok(search.nodes.states.get(self.given).cloned());
                }
                Phase::Small(set) => {
                    while self.given == set.states.len() && self.expanded < self.given {
                        let state = set.states[self.expanded].clone();
                        self.problem.successors(&state, &mut **set);
                        self.expanded += 1;
                        if let Some(fault) = set.fault.take() {
                            return Err((*fault).into());
                        }
                    }
                    if !set.is_full() {
                        return Ok(set.states.get(self.given).cloned());
                    }
                    self.phase =
                        search_on(Search::new(self.problem), &mut set.states, self.expanded);
                }
                Phase::Ended => return Ok(None),
            }
        }
    }
}

/// Goes on from the `listed` states, of which this many are `expanded`, or else from the starts.
#[inline(never)]
fn search_on<'a, P: SearchProblem>(
    search: Search<'a, P>,
    listed: &mut Vec<P::State>,
    expanded: usize,
) -> Phase<'a, P> {
    let (problem, mut tracker) = search.into_tracker();
    let (whole, ahead) = (WholeSpace::new(problem), indexed(problem));
    let mut search = BreadthFirst::exploring(ahead.index.as_ref(), &tracker.meter.limits);
    search.successors.has_starts_left = listed.is_empty();
    for state in listed.drain(..) {
        search.successors.batch.add_start(state, Cost::ZERO);
    }
    let (mut until, mut ended) = (0, None);
    let advance = move |search: &mut BreadthFirstOf<P>| {
        if let Some(ended) = ended.take() {
            return ended;
        }
        // The states that were found before a halt are given first.
        match search.run(&ahead.with_problem(&whole), &mut (), until, &mut tracker) {
            Ok(Event::Paused) => {}
            event => ended = Some(event.map(|_| false)),
        }
        search.next = search.next.max(expanded);
        until = search.next + 1 + MAX_LEAD.min(search.next / 4);
        Ok(true)
    };
    Phase::Searching(search, Box::new(advance))
}

impl<P: SearchProblem> Iterator for Reachable<'_, P> {
    type Item = Result<P::State, Halt>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_state().transpose();
        match item {
            Some(Ok(_)) => self.given += 1,
            _ => self.phase = Phase::Ended,
        }
        item
    }
}

impl<P: SearchProblem> std::iter::FusedIterator for Reachable<'_, P> {}

impl<P: SearchProblem> fmt::Debug for Reachable<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("given", &self.given).finish_non_exhaustive()
    }
}
