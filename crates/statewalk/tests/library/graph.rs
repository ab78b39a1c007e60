//! A small explicit graph whose optional capabilities can be switched on and off.

use statewalk::strategies::Builtin;
use statewalk::{
    Actions, Backward, Cost, Guarantee, Outcome, SearchProblem, StateIndex, Successors, Walker,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Hashed,
    Dense,
    Walker,
}

/// Actions are positions in `edges`.
#[derive(Clone, Debug)]
pub struct Graph<C = u32> {
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    pub storage: Storage,
}

impl<C: Cost> Graph<C> {
    /// From node 0 to `goal`.
    pub fn new(edges: &[(usize, usize, C)], goal: usize) -> Self {
        let nodes = edges.iter().map(|edge| edge.0.max(edge.1)).fold(goal, usize::max) + 1;
        let (edges, estimates) = (edges.to_vec(), vec![C::ZERO; nodes]);
        Self { edges, starts: vec![0], goals: vec![goal], estimates, storage: Storage::Hashed }
    }

    pub fn estimating(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    pub fn leaving(&self, node: usize) -> impl Iterator<Item = (usize, usize, C)> {
        let edges = self.edges.iter().enumerate().filter(move |(_, edge)| edge.0 == node);
        edges.map(|(number, &(_, to, cost))| (number, to, cost))
    }

    /// Every strategy on every storage.
    pub fn configurations(&self) -> Vec<(Builtin, Self)> {
        let storages = [Storage::Hashed, Storage::Dense, Storage::Walker];
        let graphs = storages.map(|storage| Self { storage, ..self.clone() });
        Builtin::all().flat_map(|strategy| graphs.clone().map(|graph| (strategy, graph))).collect()
    }
}

impl Graph {
    /// Zero costs, self-loops, parallel edges, several starts and goals, and an admissible but
    /// inconsistent heuristic. A third of them have costs beyond the bucket queue.
    pub fn random(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (nodes, scale) = (random.usize(1..9), [1, 1, 3001][random.usize(..3)]);
        let edges: Vec<_> = (0..random.usize(..nodes * 3))
            .map(|_| (random.usize(..nodes), random.usize(..nodes), random.u32(..5) * scale))
            .collect();
        let mut graph = Self::new(&edges, nodes - 1);
        graph.starts.extend((random.u8(..4) == 0).then(|| random.usize(..nodes)));
        graph.goals.extend((random.u8(..4) == 0).then(|| random.usize(..nodes)));
        graph.estimates = (0..nodes)
            .map(|node| random.u32(..=graph.cheapest_from(node).unwrap_or(9 * scale)))
            .collect();
        graph
    }

    fn cheapest_from(&self, node: usize) -> Option<u32> {
        let next = |&node: &usize| self.leaving(node).map(|(_, to, cost)| (to, cost));
        pathfinding::prelude::dijkstra(&node, next, |node| self.is_goal(node)).map(|path| path.1)
    }

    pub fn cheapest(&self) -> Option<u32> {
        self.starts.iter().filter_map(|&start| self.cheapest_from(start)).min()
    }

    pub fn fewest_steps(&self) -> Option<usize> {
        let next = |&node: &usize| self.leaving(node).map(|(_, to, _)| to);
        let path = |start| pathfinding::prelude::bfs(start, next, |node| self.is_goal(node));
        self.starts.iter().filter_map(path).map(|path| path.len() - 1).min()
    }

    /// Holds an outcome against the oracle, and replays its solution by its actions.
    #[track_caller]
    pub fn assert_true(&self, outcome: &Outcome<usize, usize, u32>, strategy: Builtin) {
        let context = format!("{strategy} says {outcome} on {self:?}");
        let solution = match outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(_) => return assert_eq!(self.cheapest(), None, "{context}"),
            _ => panic!("{context}"),
        };
        solution.verify(self).unwrap();
        let (mut here, mut paid) = (*solution.start(), 0);
        for &action in solution.actions() {
            let (from, to, cost) = self.edges[action];
            assert_eq!(from, here, "{context}");
            (here, paid) = (to, paid + cost);
        }
        assert!(self.is_goal(&here) && paid == solution.cost(), "{context}");
        let cheapest = self.cheapest().unwrap();
        match solution.guarantee() {
            Guarantee::Cheapest => assert_eq!(paid, cheapest, "{context}"),
            Guarantee::FewestSteps => assert_eq!(Some(solution.len()), self.fewest_steps()),
            Guarantee::WithinFactor(factor) => {
                assert!(f64::from(paid) <= factor * f64::from(cheapest), "{context}");
            }
            _ => {}
        }
    }
}

impl<C: Cost> SearchProblem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        self.starts[0]
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &usize, out: &mut impl Successors<usize, usize, C>) {
        self.leaving(node).for_each(|(edge, to, cost)| out.push(edge, to, cost));
    }

    fn heuristic(&self, &node: &usize) -> C {
        self.estimates[node]
    }

    fn further_starts(&self) -> Vec<usize> {
        self.starts[1..].to_vec()
    }

    fn index(&self) -> Option<impl StateIndex<usize>> {
        (self.storage == Storage::Dense).then_some(self)
    }

    fn walker(&self, start: usize) -> Option<impl Walker<usize, usize, C>> {
        (self.storage == Storage::Walker).then(|| Trail(self, vec![start]))
    }

    fn encoding(&self) -> Option<impl statewalk::Encoding<usize>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<usize, C>> {
        Some(self)
    }
}

impl<C> StateIndex<usize> for Graph<C> {
    fn size(&self) -> usize {
        self.estimates.len()
    }

    fn index_of(&self, &node: &usize) -> usize {
        node
    }

    fn state_at(&self, index: usize) -> Option<usize> {
        Some(index)
    }
}

impl<C: Cost> Backward<usize, C> for Graph<C> {
    fn goals(&self) -> Vec<usize> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &usize, out: &mut impl Successors<(), usize, C>) {
        let arriving = self.edges.iter().filter(|edge| edge.1 == node);
        arriving.for_each(|&(from, _, cost)| out.push((), from, cost));
    }
}

/// Never returns to a node on its path.
struct Trail<'g, C>(&'g Graph<C>, Vec<usize>);

impl<C: Cost> Walker<usize, usize, C> for Trail<'_, C> {
    fn can_revisit(&self) -> bool {
        false
    }

    fn actions(&self, _: Option<&usize>, out: &mut impl Actions<usize, C>) {
        let onward = self.0.leaving(self.state()).filter(|(_, to, _)| !self.1.contains(to));
        onward.for_each(|(edge, _, cost)| out.push(edge, cost));
    }

    fn apply(&mut self, &edge: &usize) {
        self.1.push(self.0.edges[edge].1);
    }

    fn undo(&mut self, _: &usize) {
        self.1.pop();
    }

    fn is_goal(&self) -> bool {
        self.0.is_goal(&self.state())
    }

    fn state(&self) -> usize {
        *self.1.last().unwrap()
    }

    fn estimate_after(&self, &edge: &usize) -> Option<C> {
        Some(self.0.estimates[self.0.edges[edge].1])
    }
}

/// Wider than a sort key, with the node at the far end.
impl<C: Cost> statewalk::Encoding<usize> for Graph<C> {
    fn width(&self) -> usize {
        10
    }

    fn encode(&self, &node: &usize, bytes: &mut [u8]) {
        bytes[6..].copy_from_slice(&(node as u32).to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> usize {
        u32::from_be_bytes(bytes[6..].try_into().unwrap()) as usize
    }

    fn rules(&self) -> Vec<u8> {
        self.edges.iter().flat_map(|edge| [edge.0 as u8, edge.1 as u8]).collect()
    }
}
