//! Connected components. Breadth-first search finds the steps, and a disjoint-set forest joins their ends.

use std::fmt;
use std::hash::Hash;

use crate::engine::breadth_first::{BreadthFirst, EdgeRecorder};
use crate::limits::{Meter, Tracker, stop_of};
use crate::problem::{WholeSpace, unindexed};
use crate::storage::{FrozenTable, Id};
use crate::{Cost, Error, Halt, Search, SearchProblem, Stats, Stop};

/// The given states go into the table this many at a time.
const STATES_AT_ONCE: usize = 256;

impl<P: SearchProblem> Search<'_, P> {
    /// Groups `states` into connected components. Every step counts as two-way, and the states that
    /// steps lead to belong to the components too. The starts, the goals and a depth limit play no part.
    ///
    /// ```
    /// let clock = statewalk::from_unit_successors(0, |&hour| [(hour + 3) % 12]);
    /// let groups = statewalk::Search::new(&clock).components(0..12)?;
    /// assert_eq!((groups.len(), groups.number_of(&7)), (3, Some(1)));
    /// assert_eq!(Vec::from_iter(groups.iter().map(|group| group.sum::<i32>())), [18, 22, 26]);
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves.
    pub fn components(
        self,
        states: impl IntoIterator<Item = P::State>,
    ) -> Result<Components<P::State>, Error> {
        let (problem, mut tracker) = self.into_tracker();
        tracker.meter.limits.depth = None;
        let (nodes, stats) = (FrozenTable::empty(), Stats::default());
        let mut components =
            Components { stop: None, stats, nodes, members: Vec::new(), ends: Vec::new() };
        components.stop = stop_of(components.fill(problem, &mut states.into_iter(), &mut tracker))?;
        components.stats = tracker.meter.stats();
        Ok(components)
    }
}

/// Groups of states, in the order of their first given states. [`Search::components`] has an example.
#[derive(Clone)]
pub struct Components<S> {
    /// Why the search was stopped, if it was. There are then no components, since any two might be one.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
    /// Each state with the number of its component.
    nodes: FrozenTable<S, u32>,
    /// The ids of one component after another, and where each component ends.
    members: Vec<Id>,
    ends: Vec<u32>,
}

impl<S: Clone + Eq + Hash> Components<S> {
    /// The number of components.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The states of each component.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = &S>> {
        (0..self.len()).map(|number| {
            let first = number.checked_sub(1).map_or(0, |before| self.ends[before]);
            let ids = &self.members[first as usize..self.ends[number] as usize];
            ids.iter().map(|&id| &self.nodes.states[id as usize])
        })
    }

    /// Which component has `state`, as its position in [`iter`](Self::iter). It is `None` if none has.
    pub fn number_of(&self, state: &S) -> Option<usize> {
        self.nodes.find(state).map(|id| self.nodes.data[id as usize] as usize)
    }

    fn fill<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        states: &mut impl Iterator<Item = S>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        let (whole, mut forest) = (WholeSpace::new(problem), Forest(Vec::new()));
        let space = unindexed(&whole);
        let mut search = BreadthFirst::exploring(space.index.as_ref(), &tracker.meter.limits);
        search.successors.has_starts_left = false;
        let mut until = 0;
        while until == 0 {
            for state in states.by_ref().take(STATES_AT_ONCE) {
                search.successors.batch.add_start(state, Cost::ZERO);
            }
            tracker.meter.generated += search.successors.len() as u64;
            if search.successors.len() < STATES_AT_ONCE {
                until = usize::MAX;
            }
            search.run(&space, &mut forest, until, tracker)?;
            tracker.meter.pulse()?;
        }
        let [numbers, members, ends] = forest.into_groups(&mut tracker.meter)?;
        self.nodes = search.nodes.freeze_for_reuse(&tracker.meter.memory).with_data(numbers);
        self.members = members;
        self.ends = ends;
        Ok(())
    }
}

impl<S> fmt::Debug for Components<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Components")
            .field("len", &self.ends.len())
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}

/// For each state, an earlier one of its component, or itself if it is the first.
struct Forest(Vec<Id>);

impl Forest {
    /// Halves the path on its way.
    #[inline]
    fn first_of(&mut self, mut id: Id) -> Id {
        while self.0[id as usize] != id {
            let grandparent = self.0[self.0[id as usize] as usize];
            self.0[id as usize] = grandparent;
            id = grandparent;
        }
        id
    }

    /// The component of each state, the ids in the order of their components, and where each ends.
    fn into_groups(self, meter: &mut Meter) -> Result<[Vec<u32>; 3], Stop> {
        let (Self(mut numbers), mut sizes) = (self, Vec::new());
        for id in 0..numbers.len() {
            if numbers[id] as usize == id {
                numbers[id] = sizes.len() as u32;
                meter.memory.reserve(&mut sizes, 1)?;
                sizes.push(0);
            } else {
                numbers[id] = numbers[numbers[id] as usize];
            }
            sizes[numbers[id] as usize] += 1;
            meter.pulse()?;
        }
        let (mut places, mut total) = (sizes, 0);
        places.iter_mut().for_each(|place| total += std::mem::replace(place, total));
        let mut members = meter.memory.zeroed(numbers.len())?;
        for (id, &number) in (0..).zip(&numbers) {
            members[places[number as usize] as usize] = id;
            places[number as usize] += 1;
            meter.pulse()?;
        }
        Ok([numbers, members, places])
    }
}

impl<A, C> EdgeRecorder<A, C> for Forest {
    #[inline]
    fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop> {
        meter.memory.reserve(&mut self.0, edges)
    }

    #[inline]
    fn record(&mut self, from: Id, to: Id, is_new: bool, step: Option<(A, C)>) {
        if is_new {
            self.0.push(to);
        }
        if step.is_some() {
            let (one, other) = (self.first_of(from), self.first_of(to));
            self.0[one.max(other) as usize] = one.min(other);
        }
    }
}
