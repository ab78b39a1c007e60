//! An explicit graph with its edges reversed, and the costs to the goals that follow from it.

use super::ExplicitGraph;
use crate::engine::best_first::{BestFirst, UniformCost};
use crate::limits::{Meter, Tracker};
use crate::problem::indexed;
use crate::storage::Id;
use crate::{Cost, Halt, Limits, SearchProblem, StateIndex, Stop, Successors};

/// As a problem, it leads from the graph's goals against its edges.
pub(crate) struct ReverseGraph<C> {
    goals: Vec<Id>,
    /// For each state, where its edges begin, and one more entry for their end.
    firsts: Vec<usize>,
    edges: Vec<(Id, C)>,
}

impl<C: Cost> ReverseGraph<C> {
    /// Orders the edges by their ends, with a counting sort.
    pub fn new<P: SearchProblem<Cost = C>>(
        problem: &P,
        graph: &ExplicitGraph<P>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut firsts: Vec<usize> = meter.memory.zeroed(graph.states().len() + 1)?;
        let (mut goals, mut edges) = (Vec::new(), Vec::new());
        meter.memory.reserve(&mut edges, graph.edges.all.len())?;
        for edge in &graph.edges.all {
            firsts[edge.to as usize] += 1;
            edges.push((edge.from, edge.cost));
            meter.pulse()?;
        }
        for (id, state) in graph.states().iter().enumerate() {
            firsts[id + 1] += firsts[id];
            meter.memory.reserve(&mut goals, 1)?;
            goals.extend(problem.is_goal(state).then_some(id as Id));
            meter.pulse()?;
        }
        for edge in &graph.edges.all {
            firsts[edge.to as usize] -= 1;
            edges[firsts[edge.to as usize]] = (edge.from, edge.cost);
            meter.pulse()?;
        }
        Ok(Self { goals, firsts, edges })
    }

    /// The start and the cost of each edge that ends at `id`.
    pub fn edges_into(&self, id: Id) -> &[(Id, C)] {
        &self.edges[self.firsts[id as usize]..self.firsts[id as usize + 1]]
    }

    /// For each state, the cost of the cheapest path in the graph to a goal, if there is one. This
    /// search keeps the time and memory limits, and its expansions are not counted.
    pub fn costs_to_goal(&self, meter: &mut Meter) -> Result<Vec<Option<C>>, Halt> {
        let mut costs = Vec::new();
        meter.memory.reserve(&mut costs, self.size())?;
        costs.resize(self.size(), None);
        if !self.goals.is_empty() {
            let (space, mut tracker) = (indexed(self), Tracker::new(meter.fork(1)));
            let mut search = BestFirst::new(&space, UniformCost, &Limits::default());
            search.next_goal(&space, &mut tracker)?;
            search.tree.iter().for_each(|(&id, g)| costs[id as usize] = Some(g));
        }
        Ok(costs)
    }
}

impl<C: Cost> SearchProblem for ReverseGraph<C> {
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
        self.edges_into(id).iter().for_each(|&(from, cost)| out.push((), from, cost));
    }

    fn index(&self) -> Option<impl StateIndex<Id>> {
        Some(self)
    }
}

impl<C> StateIndex<Id> for ReverseGraph<C> {
    fn size(&self) -> usize {
        self.firsts.len() - 1
    }

    fn index_of(&self, &id: &Id) -> usize {
        id as usize
    }
}
