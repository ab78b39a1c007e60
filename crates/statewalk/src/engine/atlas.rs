//! A state space written out as a graph, for work that needs its edges more than once.

use super::best_first::best_first;
use crate::problem::Absent;
use crate::search::{Meter, Watch};
use crate::storage::{Id, Intake, Probe, Store};
use crate::strategies::Dijkstra;
use crate::{
    Cost, Halt, Limits, SearchProblem, StateIndex, Stop, Successors, for_each_successor,
    start_states,
};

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
            let mut intake = Intake::new(&mut watch.meter);
            for_each_successor(self.problem, state, |action, next, cost| {
                intake.push(&mut batch, (action, next, cost), |step| {
                    self.problem.heap_bytes(&step.1)
                });
            })?;
            intake.finish::<(P::Action, P::State, P::Cost)>(batch.len())?;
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
        watch.meter.memory.reserve(&mut self.arrivals, additional)?;
        Ok(watch.meter.memory.reserve(&mut self.edges, additional)?)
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

    /// The states in order, and the edges.
    pub fn into_parts(self) -> (Vec<P::State>, Vec<Edge<P::Action, P::Cost>>) {
        (self.store.into_states(), self.edges)
    }

    /// Sorts the edges by their ends, by counting.
    pub fn incoming(&self, meter: &mut Meter) -> Result<Incoming<P::Cost>, Stop> {
        let mut firsts: Vec<usize> = meter.memory.zeroed(self.states().len() + 1)?;
        let mut edges = Vec::new();
        meter.memory.reserve(&mut edges, self.edges.len())?;
        for edge in &self.edges {
            firsts[edge.to as usize] += 1;
            edges.push((edge.from, edge.cost));
            meter.pulse()?;
        }
        (1..firsts.len()).for_each(|id| firsts[id] += firsts[id - 1]);
        for edge in &self.edges {
            firsts[edge.to as usize] -= 1;
            edges[firsts[edge.to as usize]] = (edge.from, edge.cost);
            meter.pulse()?;
        }
        Ok(Incoming { firsts, edges })
    }

    /// For each state, the cost of the cheapest charted way to a goal, if there is one. That search
    /// keeps the time and memory limits, and its work is not counted.
    pub fn costs_to_goal(
        &self,
        incoming: &Incoming<P::Cost>,
        meter: &mut Meter,
    ) -> Result<Vec<Option<P::Cost>>, Halt> {
        let (mut goals, mut costs) = (Vec::new(), Vec::new());
        meter.memory.reserve(&mut costs, self.states().len())?;
        for (id, state) in (0..).zip(self.states()) {
            if self.problem.is_goal(state) {
                meter.memory.reserve(&mut goals, 1)?;
                goals.push(id);
            }
            costs.push(None);
            meter.pulse()?;
        }
        if !goals.is_empty() {
            let (upstream, mut watch) = (Upstream { goals, incoming }, Watch::of(meter.fork(1)));
            let mut search = best_first(&upstream, &Limits::default(), Dijkstra);
            search.next_goal(&mut watch).map_err(|halt| meter.limits.restate_halt(halt))?;
            search.costs().for_each(|(&id, cost)| costs[id as usize] = Some(cost));
        }
        Ok(costs)
    }
}

/// The edges into each state.
pub(crate) struct Incoming<C> {
    /// For each state, where its edges begin.
    firsts: Vec<usize>,
    edges: Vec<(Id, C)>,
}

impl<C: Cost> Incoming<C> {
    /// The start and the cost of each edge that ends at `id`.
    pub fn to(&self, id: Id) -> &[(Id, C)] {
        &self.edges[self.firsts[id as usize]..self.firsts[id as usize + 1]]
    }
}

/// An atlas from its goals, against its edges.
struct Upstream<'i, C> {
    goals: Vec<Id>,
    incoming: &'i Incoming<C>,
}

impl<C: Cost> SearchProblem for Upstream<'_, C> {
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
        self.incoming.to(id).iter().for_each(|&(from, cost)| out.push((), from, cost));
    }

    fn index(&self) -> Option<impl StateIndex<Id>> {
        Some(self)
    }
}

impl<C> StateIndex<Id> for Upstream<'_, C> {
    fn size(&self) -> usize {
        self.incoming.firsts.len()
    }

    fn index_of(&self, &id: &Id) -> usize {
        id as usize
    }
}
