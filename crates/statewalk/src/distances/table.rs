//! The costs that a search found.

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;
use std::sync::OnceLock;

use super::repair::Repair;
use crate::cost::rounding::Magnitude;
use crate::engine::best_first::Node;
use crate::solution::Retrace;
use crate::storage::{FrozenTable, Id};
use crate::{Cost, Error, Guarantee, SearchProblem, Solution, Stats, Stop};

/// The least cost from the starts to each state, or from each state to the goals. It holds no
/// reference to the problem. [`Search::distances`](crate::Search::distances) has an example.
///
/// Every cost in it is final, except during an [unfinished update](Self::update_within). If a limit cut
/// the search short, the most expensive states are missing, and [`stop`](Self::stop) says so.
#[derive(Clone)]
pub struct Distances<S, C> {
    /// Why states may be missing, if they may.
    pub stop: Option<Stop>,
    /// The work done.
    pub stats: Stats,
    /// Its closed states are the settled ones.
    pub(super) nodes: FrozenTable<S, Node<C>>,
    /// Their ids, cheapest first. After an update, the next use sorts them anew.
    pub(super) settled: OnceLock<Vec<Id>>,
    pub(super) extent: Extent<C>,
    /// Made by the first update.
    pub(super) repair: Option<Box<Repair<C>>>,
}

/// The question that a table answers.
#[derive(Clone, Copy)]
pub(super) struct Extent<C> {
    pub leads_to_goals: bool,
    /// The greatest cost that it may hold.
    pub radius: Option<C>,
    /// Whether it has every state within that, and came from Dijkstra's algorithm.
    pub can_be_updated: bool,
}

impl<S: Clone + Eq + Hash, C: Cost> Distances<S, C> {
    pub(super) fn empty(leads_to_goals: bool) -> Self {
        let (nodes, stats) = (FrozenTable::empty(), Stats::default());
        let extent = Extent { leads_to_goals, radius: None, can_be_updated: false };
        Self { stop: None, stats, nodes, settled: OnceLock::new(), extent, repair: None }
    }

    /// The cost for `state`. It is `None` if no path leads there, or the search ended before it.
    pub fn cost(&self, state: &S) -> Option<C> {
        self.find(state).map(|id| self.node(id).g)
    }

    /// Every state with its cost, cheapest first, or with rewards greatest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, C)> + ExactSizeIterator + Clone {
        self.settled().iter().map(|&id| (self.state(id), self.node(id).g))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.repair.as_ref().map_or_else(|| self.settled().len(), |repair| repair.len)
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The neighbour of `state` on its cheapest path: the state before it, or in distances to the
    /// goals, the one to move to. It is `None` where the search began, and without a cost.
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.node(self.find(state)?).parent().map(|id| self.state(id))
    }

    /// A cheapest path from a start to `state`, or in distances to the goals, from `state` to a
    /// goal. It is `None` without a cost. `problem` must be the one that was searched: it gives
    /// the actions. While an [update](Self::update_within) is unfinished, the path guarantees nothing.
    ///
    /// # Errors
    /// [`Error::ProblemChanged`] if the problem does not offer that path at that cost.
    pub fn solution<P>(
        &self,
        problem: &P,
        state: &S,
    ) -> Result<Option<Solution<P::Action, S, C>>, Error>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let Some(id) = self.find(state) else { return Ok(None) };
        let ids = std::iter::successors(Some(id), |&id| self.node(id).parent());
        let mut states: Vec<S> = ids.map(|id| self.state(id).clone()).collect();
        if !self.extent.leads_to_goals {
            states.reverse();
        }
        let path = Retrace::from_real_states(states).into_path(problem)?;
        let (before, now) = (self.node(id).g, path.cost());
        let magnitude = Magnitude::of_path(path.step_costs());
        if magnitude.is_below(before, now, path.len())
            || magnitude.is_below(now, before, path.len())
        {
            let difference = format!("the path found cost {before:?}, and now costs {now:?}");
            return Err(Error::ProblemChanged(difference));
        }
        let is_being_repaired = self.repair.is_some() && self.stop.is_some();
        let guarantee =
            if is_being_repaired { Guarantee::Nothing } else { Guarantee::optimal::<C>() };
        Ok(Some(path.with_guarantee(guarantee)))
    }

    fn settled(&self) -> &[Id] {
        self.settled.get_or_init(|| {
            let ids = (0..self.nodes.data.len() as Id).filter(|&id| self.node(id).is_closed());
            let mut entries = Vec::from_iter(ids.map(|id| (self.node(id).g, id)));
            entries
                .sort_unstable_by(|one, other| one.partial_cmp(other).unwrap_or(Ordering::Equal));
            entries.into_iter().map(|(_, id)| id).collect()
        })
    }

    fn find(&self, state: &S) -> Option<Id> {
        self.nodes.find(state).filter(|&id| self.node(id).is_closed())
    }

    fn state(&self, id: Id) -> &S {
        &self.nodes.states[id as usize]
    }

    fn node(&self, id: Id) -> &Node<C> {
        &self.nodes.data[id as usize]
    }
}

impl<S, C> fmt::Debug for Distances<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances")
            .field("len", &self.nodes.data.iter().filter(|node| node.is_closed()).count())
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}
