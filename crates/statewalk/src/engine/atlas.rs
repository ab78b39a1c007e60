//! A state space written out as a graph, for work that needs its edges more than once.

use super::best_first::best_first;
use crate::problem::Absent;
use crate::search::Watch;
use crate::storage::{Id, Probe, Store};
use crate::strategies::Dijkstra;
use crate::{Cost, Halt, Limits, SearchProblem, Successors, for_each_successor, start_states};

pub(crate) struct Edge<A, C> {
    pub from: Id,
    pub to: Id,
    pub action: A,
    pub cost: C,
}

/// The states reachable from the starts, numbered breadth first, with every edge. It trusts only
/// `successors`, `Eq` and `Hash`.
pub(crate) struct Atlas<'p, P: SearchProblem> {
    problem: &'p P,
    store: Store<&'p P, Absent>,
    /// Ordered by `from`.
    pub edges: Vec<Edge<P::Action, P::Cost>>,
    /// For each state, the edge that first reached it; the starts have none.
    arrivals: Vec<Option<usize>>,
    /// The states before this one have all their edges.
    pub expanded: usize,
}

impl<'p, P: SearchProblem> Atlas<'p, P> {
    pub fn new(problem: &'p P) -> Self {
        let store = Store::new(problem, None, &Limits::default());
        Self { problem, store, edges: Vec::new(), arrivals: Vec::new(), expanded: 0 }
    }

    pub fn states(&self) -> &[P::State] {
        self.store.states()
    }

    pub fn find(&self, state: &P::State) -> Option<Id> {
        self.store.find(state)
    }

    pub fn edges_from(&self, id: Id) -> &[Edge<P::Action, P::Cost>] {
        let end = |id: Id| self.edges.partition_point(|edge| edge.from < id);
        &self.edges[end(id)..end(id + 1)]
    }

    /// The edges of a path with the fewest steps to `id`, last first.
    pub fn way_back(&self, id: Id) -> impl Iterator<Item = &Edge<P::Action, P::Cost>> {
        let arrival = |id: Id| self.arrivals[id as usize].map(|edge| &self.edges[edge]);
        std::iter::successors(arrival(id), move |edge| arrival(edge.from))
    }

    /// How many states there are at each depth that is wholly known.
    pub fn layers(&self) -> Vec<u64> {
        let (mut layers, mut first) = (Vec::new(), 0);
        while first < self.arrivals.len() && first <= self.expanded {
            let is_nearer = |arrival: &Option<usize>| {
                arrival.is_none_or(|edge| (self.edges[edge].from as usize) < first)
            };
            let end = self.arrivals.partition_point(is_nearer);
            layers.push((end - first) as u64);
            first = end;
        }
        layers
    }

    /// Expands every state. Call it once.
    pub fn chart(&mut self, watch: &mut Watch<'_, P::State>) -> Result<(), Halt> {
        let starts = start_states(self.problem);
        self.reserve(starts.len(), watch)?;
        starts.into_iter().try_for_each(|start| self.enter(start, None, watch).map(drop))?;
        let (mut batch, mut depth, mut layer_end) = (Vec::new(), 0, self.store.len());
        while let Some(state) = self.store.states().get(self.expanded) {
            if self.expanded == layer_end {
                (depth, layer_end) = (depth + 1, self.store.len());
            }
            if watch.meter.limits.depth == Some(depth) {
                return Err(crate::Stop::DepthLimit(depth).into());
            }
            watch.allowance(|trace| trace(state))?;
            for_each_successor(self.problem, state, |action, next, cost| {
                batch.push((action, next, cost))
            })?;
            self.reserve(batch.len(), watch)?;
            for (action, next, cost) in batch.drain(..) {
                let to = self.enter(next, Some(self.edges.len()), watch)?;
                self.edges.push(Edge { from: self.expanded as Id, to, action, cost });
            }
            self.expanded += 1;
            watch.meter.expanded += 1;
        }
        Ok(())
    }

    fn reserve(&mut self, additional: usize, watch: &mut Watch<'_, P::State>) -> Result<(), Halt> {
        self.store.reserve(additional, &mut watch.meter)?;
        watch.meter.reserve(&mut self.arrivals, additional)?;
        Ok(watch.meter.reserve(&mut self.edges, additional)?)
    }

    fn enter(
        &mut self,
        state: P::State,
        arrival: Option<usize>,
        watch: &mut Watch<'_, P::State>,
    ) -> Result<Id, Halt> {
        watch.meter.generated += 1;
        let key = self.store.key(&state);
        Ok(match self.store.probe(key, &state)? {
            Probe::Found(id) => id,
            Probe::Vacant(place) => {
                self.arrivals.push(arrival);
                watch.meter.note_stored(self.arrivals.len());
                self.store.insert(place, key, state, &mut watch.meter)
            }
        })
    }

    pub fn incoming(&self) -> Incoming<P::Cost> {
        let mut edges: Vec<_> =
            self.edges.iter().map(|edge| (edge.to, edge.from, edge.cost)).collect();
        edges.sort_unstable_by_key(|edge| edge.0);
        Incoming(edges)
    }

    /// For each state, the cost of the cheapest charted way to a goal, if there is one.
    pub fn costs_to_goal(&self) -> Result<Vec<Option<P::Cost>>, Halt> {
        let incoming = self.incoming();
        let goals = (0..).zip(self.states()).filter(|(_, state)| self.problem.is_goal(state));
        let upstream = Upstream { goals: goals.map(|(id, _)| id).collect(), incoming };
        let mut costs = vec![None; self.states().len()];
        if !upstream.goals.is_empty() {
            let mut search = best_first(&upstream, &Limits::default(), Dijkstra);
            search.next_goal(&mut Watch::new(Limits::default()))?;
            search.costs().for_each(|(&id, cost)| costs[id as usize] = Some(cost));
        }
        Ok(costs)
    }
}

/// Each edge's end, start and cost, ordered by end.
pub(crate) struct Incoming<C>(Vec<(Id, Id, C)>);

impl<C: Cost> Incoming<C> {
    /// The start and the cost of each edge that ends at `id`.
    pub fn to(&self, id: Id) -> impl Iterator<Item = (Id, C)> {
        let first = self.0.partition_point(|edge| edge.0 < id);
        self.0[first..].iter().take_while(move |edge| edge.0 == id).map(|edge| (edge.1, edge.2))
    }
}

/// An atlas from its goals, against its edges.
struct Upstream<C> {
    goals: Vec<Id>,
    incoming: Incoming<C>,
}

impl<C: Cost> SearchProblem for Upstream<C> {
    type State = Id;
    type Action = ();
    type Cost = C;

    fn start(&self) -> Id {
        self.goals[0]
    }

    fn further_starts(&self) -> Vec<Id> {
        self.goals[1..].to_vec()
    }

    fn is_goal(&self, _: &Id) -> bool {
        false
    }

    fn successors(&self, &id: &Id, out: &mut impl Successors<(), Id, C>) {
        self.incoming.to(id).for_each(|(from, cost)| out.push((), from, cost));
    }
}
