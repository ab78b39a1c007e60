//! States by their cost, one at a time.

use std::fmt;

use super::settler::Settler;
use crate::engine::best_first::{BestFirst, Event, Order};
use crate::limits::Tracker;
use crate::problem::{WholeSpace, indexed};
use crate::{Error, Halt, Search, SearchProblem, Stats};

type Reached<P> = (<P as SearchProblem>::State, <P as SearchProblem>::Cost);
type Source<'a, P> = Box<
    dyn FnMut(&mut Tracker<'_, <P as SearchProblem>::State>) -> Result<Option<Reached<P>>, Halt>
        + 'a,
>;

impl<'a, P: SearchProblem> Search<'a, P> {
    /// The states and costs of [`distances`](Self::distances), found lazily: a state is expanded
    /// only when the next one is asked for. It suits a space without end.
    ///
    /// ```
    /// let numbers = statewalk::from_successors(1, |&n| [(n * 2, 1), (n * 3, 2)]);
    /// let nearest = statewalk::Search::new(&numbers).nearest_first().take(2);
    /// assert_eq!(nearest.collect::<Result<Vec<_>, _>>()?, [(1, 0), (2, 1)]);
    /// # Ok::<(), statewalk::Halt>(())
    /// ```
    pub fn nearest_first(self) -> NearestFirst<'a, P> {
        let (problem, tracker) = self.into_tracker();
        let (whole, ahead) = (WholeSpace::new(problem), indexed(problem));
        let mut search =
            BestFirst::exploring(ahead.index.as_ref(), Order::G, &tracker.meter.limits);
        let mut settler = Settler::new(None, &tracker.meter.limits);
        settler.most = 0;
        let source: Source<'a, P> = Box::new(move |tracker| {
            Error::refuse_rewards::<P::Cost>()?;
            let event = search.run(&ahead.with_problem(&whole), &mut settler, tracker)?;
            // The next call expands the state that this one gives, and is held at the one after.
            settler.ids.clear();
            settler.most = 1;
            let tree = &search.tree;
            match event {
                Event::Held(id) if !tree.cutoffs.might_beat(tree.g(id)) => {
                    Ok(Some((tree.state(id).clone(), tree.g(id))))
                }
                _ => tree.cutoffs.conclude(),
            }
        });
        NearestFirst { source: Some(source), tracker }
    }
}

/// An iterator over states with their least costs, made by [`Search::nearest_first`].
///
/// If a limit or an error leaves the list incomplete, the last item is a [`Halt`].
#[must_use = "iterators are lazy"]
pub struct NearestFirst<'a, P: SearchProblem> {
    source: Option<Source<'a, P>>,
    tracker: Tracker<'a, P::State>,
}

impl<P: SearchProblem> NearestFirst<'_, P> {
    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.tracker.meter.stats()
    }
}

impl<P: SearchProblem> Iterator for NearestFirst<'_, P> {
    type Item = Result<(P::State, P::Cost), Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.source.as_mut()?(&mut self.tracker).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.source = None;
        }
        item
    }
}

impl<P: SearchProblem> std::iter::FusedIterator for NearestFirst<'_, P> {}

impl<P: SearchProblem> fmt::Debug for NearestFirst<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearestFirst").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
