//! An explicit graph's edges by their starts or by their ends, and the costs that follow from them.

use super::{Edge, ExplicitGraph};
use crate::engine::best_first::policies::{Layers, RewardChecks};
use crate::engine::best_first::{
    Arrival, BestFirst, Node, Order, Policy, TreeOf, Verdict, compose_policies,
};
use crate::engine::memoised::{Event, Memoised};
use crate::limits::{Meter, Tracker};
use crate::problem::indexed;
use crate::scratch::Reused;
use crate::storage::Id;
use crate::{Cost, Error, Halt, Limits, SearchProblem, StateIndex, Stop, Successors, cost};

type IdSearch<C> = Reused<BestFirst<(), Id, C>>;

/// As a problem, it leads from its roots along its edges.
pub(crate) struct Adjacency<C> {
    roots: Vec<Id>,
    /// For each state, where its edges begin, and one more entry for their end.
    firsts: Vec<usize>,
    edges: Vec<(Id, C)>,
}

impl<C: Cost> Adjacency<C> {
    /// From the starts, along the graph's edges.
    pub fn forward<P: SearchProblem<Cost = C>>(
        graph: &ExplicitGraph<P>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let is_start = |id| graph.path_back(id).next().is_none();
        Self::new(graph, is_start, |edge| (edge.from, edge.to), meter)
    }

    /// From the goals, against the graph's edges.
    pub fn reverse<P: SearchProblem<Cost = C>>(
        problem: &P,
        graph: &ExplicitGraph<P>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let is_goal = |id: Id| problem.is_goal(&graph.states()[id as usize]);
        Self::new(graph, is_goal, |edge| (edge.to, edge.from), meter)
    }

    /// Orders the edges by the first of their `ends`, with a counting sort.
    fn new<P: SearchProblem<Cost = C>>(
        graph: &ExplicitGraph<P>,
        is_root: impl Fn(Id) -> bool,
        ends: impl Fn(&Edge<P::Action, C>) -> (Id, Id),
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut firsts: Vec<usize> = meter.memory.zeroed(graph.states().len() + 1)?;
        let (mut roots, mut edges) = (Vec::new(), Vec::new());
        meter.memory.reserve(&mut edges, graph.edges.all.len())?;
        for edge in &graph.edges.all {
            firsts[ends(edge).0 as usize] += 1;
            edges.push((0, edge.cost));
            meter.pulse()?;
        }
        for id in 0..graph.states().len() {
            firsts[id + 1] += firsts[id];
            meter.memory.reserve(&mut roots, 1)?;
            roots.extend(is_root(id as Id).then_some(id as Id));
            meter.pulse()?;
        }
        for edge in &graph.edges.all {
            let (near, far) = ends(edge);
            firsts[near as usize] -= 1;
            edges[firsts[near as usize]] = (far, edge.cost);
            meter.pulse()?;
        }
        Ok(Self { roots, firsts, edges })
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The other end and the cost of each edge from `id`.
    pub fn edges_at(&self, id: Id) -> &[(Id, C)] {
        &self.edges[self.firsts[id as usize]..self.firsts[id as usize + 1]]
    }

    /// For each state, whether the roots reach it.
    pub fn reached(&self, meter: &mut Meter) -> Result<Vec<bool>, Stop> {
        let (mut is_reached, mut open) = (meter.memory.zeroed::<bool>(self.size())?, Vec::new());
        meter.memory.reserve(&mut open, self.size())?;
        open.extend(&self.roots);
        self.roots.iter().for_each(|&root| is_reached[root as usize] = true);
        while let Some(near) = open.pop() {
            for &(far, _) in self.edges_at(near) {
                if !std::mem::replace(&mut is_reached[far as usize], true) {
                    open.push(far);
                }
            }
            meter.pulse()?;
        }
        Ok(is_reached)
    }

    /// The states of a cycle that the roots reach, in order, or none. It leaves only the states from
    /// which a path `goes_on`.
    pub fn find_cycle(
        &self,
        goes_on: &dyn Fn(Id) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<Id>, Stop> {
        const ON_PATH: u8 = 1;
        const FINISHED: u8 = 2;
        let mut marks: Vec<u8> = meter.memory.zeroed(self.size())?;
        // Each state on the path, with the number of its edges that were followed.
        let (mut path, mut roots) = (Vec::<(Id, usize)>::new(), self.roots.iter().copied());
        loop {
            meter.pulse()?;
            let next = match path.last_mut() {
                Some((near, followed)) => {
                    *followed += 1;
                    self.edges_at(*near).get(*followed - 1).map(|edge| edge.0)
                }
                None => roots.next(),
            };
            match next {
                Some(id) if marks[id as usize] != FINISHED && goes_on(id) => {
                    meter.memory.reserve(&mut path, 1)?;
                    marks[id as usize] = ON_PATH;
                    path.push((id, 0));
                    // Looking at all its edges before following any keeps the cycle short.
                    let mut ends = self.edges_at(id).iter().map(|edge| edge.0);
                    if let Some(first) = ends.find(|&end| marks[end as usize] == ON_PATH) {
                        let ids = path.iter().map(|step| step.0);
                        return Ok(ids.skip_while(|&other| other != first).collect());
                    }
                }
                Some(_) => {}
                None => match path.pop() {
                    Some((id, _)) => marks[id as usize] = FINISHED,
                    None => return Ok(Vec::new()),
                },
            }
        }
    }

    /// For each state, the total of the best path from a root, if there is one.
    pub fn costs(&self, meter: &mut Meter) -> Result<Vec<Option<C>>, Halt> {
        let nodes = self.best_paths(meter)?;
        Ok(nodes.into_iter().map(|node| node.is_closed().then_some(node.g)).collect())
    }

    /// For each state, the end of the best path from a root. It is closed if there is one. This search
    /// keeps the time and memory limits, and its expansions are not counted.
    #[inline(never)]
    pub fn best_paths(&self, meter: &mut Meter) -> Result<Vec<Node<C>>, Halt> {
        let mut nodes = Vec::new();
        meter.memory.reserve(&mut nodes, self.size())?;
        nodes.resize(self.size(), Node::default());
        if self.roots.is_empty()
            || const { cost::maximises::<C>() } && self.relax_in_order(&mut nodes, meter)?
        {
            return Ok(nodes);
        }
        let (search, ended) = self.search(meter);
        ended?;
        search.tree.cutoffs.check_rewards()?;
        let (ids, found) = (&search.tree.nodes.states, &search.tree.nodes.data);
        for (&id, node) in ids.iter().zip(found.iter()) {
            let parent = node.parent().map(|parent| ids[parent as usize]);
            nodes[id as usize] = Node::closed(node.g, node.step, parent);
        }
        Ok(nodes)
    }

    /// The states of a cycle that gains a reward and that the roots reach, in order, or none.
    pub fn find_gaining_cycle(&self, meter: &mut Meter) -> Result<Vec<Id>, Halt> {
        let (search, ended) = self.search(meter);
        let (tree, ids) = (&search.tree, &search.tree.nodes.states);
        if !matches!(ended, Err(Halt::Failed(Error::RewardCycle))) {
            ended?;
            tree.cutoffs.check_rewards()?;
            return Ok(Vec::new());
        }
        // Either the parents lead round in a circle, or one step returns to its own state.
        let suspect = search.in_progress().unwrap_or(0);
        let Some(first) = tree.ancestors(suspect).nth(ids.len()) else {
            let gains =
                |&id: &Id| self.edges_at(id).iter().any(|&(far, step)| far == id && step < C::ZERO);
            return Ok(Vec::from_iter(ids.iter().copied().find(gains)));
        };
        let others = tree.ancestors(first).skip(1).take_while(|&other| other != first);
        let mut cycle = Vec::from_iter(others.chain([first]).map(|node| ids[node as usize]));
        cycle.reverse();
        Ok(cycle)
    }

    /// Runs Dijkstra's algorithm from the roots, or for rewards that of Bellman and Ford.
    fn search(&self, meter: &Meter) -> (IdSearch<C>, Result<(), Halt>) {
        let (space, mut tracker) = (indexed(self), Tracker::new(meter.fork(1)));
        let mut search = BestFirst::exploring(space.index.as_ref(), Order::G, &Limits::default());
        let ended = if const { cost::maximises::<C>() } {
            let layers = Some(Layers::new(usize::MAX).into());
            let mut policy = BellmanFord { checks: Some(Box::default()), layers };
            search.run(&space, &mut policy, &mut tracker)
        } else {
            search.run(&space, &mut (), &mut tracker)
        };
        (search, ended.map(drop))
    }

    /// Fills in `nodes` in topological order, which takes linear time. Returns false if there is a cycle.
    fn relax_in_order(&self, nodes: &mut [Node<C>], meter: &mut Meter) -> Result<bool, Halt> {
        let (space, mut tracker) = (indexed(self), Tracker::new(meter.fork(1)));
        let mut search = Memoised::new(space.index.as_ref(), false, &Limits::default());
        if search.run(&space, &mut tracker)? == Event::Unsuited {
            return Ok(false);
        }
        for &root in &self.roots {
            nodes[root as usize].close();
        }
        for &near in search.finished_states().iter().rev() {
            let near_g = nodes[near as usize].g;
            for &(far, step) in self.edges_at(near).iter().filter(|edge| edge.0 != near) {
                let g = near_g.checked_add(step).ok_or_else(|| Error::overflow(near_g, step))?;
                let known = &mut nodes[far as usize];
                if !known.is_closed() || g < known.g {
                    *known = Node::closed(g, step, Some(near));
                }
            }
            meter.pulse()?;
        }
        Ok(true)
    }
}

struct BellmanFord<C> {
    checks: Option<Box<RewardChecks>>,
    layers: Option<Box<Layers<C>>>,
}

impl<P: SearchProblem> Policy<P> for BellmanFord<P::Cost> {
    compose_policies!(self => self.checks, self.layers);
}

impl<C: Cost> SearchProblem for Adjacency<C> {
    type State = Id;
    type Action = ();
    type Cost = C;

    fn start(&self) -> Id {
        self.roots[0]
    }

    fn further_starts(&self) -> Vec<Id> {
        self.roots[1..].to_vec()
    }

    fn is_goal(&self, _: &Id) -> bool {
        false
    }

    fn successors(&self, &id: &Id, out: &mut impl Successors<(), Id, C>) {
        self.edges_at(id).iter().for_each(|&(far, cost)| out.push((), far, cost));
    }

    fn index(&self) -> Option<impl StateIndex<Id>> {
        Some(self)
    }
}

impl<C> StateIndex<Id> for Adjacency<C> {
    fn size(&self) -> usize {
        self.firsts.len() - 1
    }

    fn index_of(&self, &id: &Id) -> usize {
        id as usize
    }
}
