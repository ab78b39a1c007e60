//! An explicit graph whose optional capabilities can be switched on and off.

use std::sync::Arc;

use statewalk::strategies::Builtin;
use statewalk::{
    Actions, Backward, Cost, Dominance, Guarantee, Outcome, SearchProblem, StateIndex, Successors,
    Walker,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Hashed,
    Dense,
    Walker,
    DenseAndWalker,
}

/// The capabilities that combine with any storage. The default is the plainest form of each.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The walker may return to a node on its path, though not by stepping straight back.
    pub revisits: bool,
    pub snapshots: bool,
    /// The walker leaves estimates to the problem.
    pub defers_estimates: bool,
    /// Breaks the contract of `walker`.
    pub walks_from_zero_only: bool,
    /// The index cannot be inverted.
    pub one_way_index: bool,
    /// Nodes `2n` and `2n + 1` are symmetric.
    pub is_mirrored: bool,
    /// Sorted.
    pub dead_ends: Vec<usize>,
    /// For each node, its key and a rank. A lower or equal rank dominates.
    pub ranks: Option<Vec<(u8, i64)>>,
}

/// Actions are positions in `edges`.
#[derive(Clone, Debug)]
pub struct Graph<C = u32> {
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    pub storage: Storage,
    pub extras: Extras,
    /// For each node, the edges that leave it and those that enter it.
    pub incident: Arc<[[Vec<usize>; 2]]>,
}

impl<C: Cost> Graph<C> {
    /// From node 0 to `goal`.
    pub fn new(edges: &[(usize, usize, C)], goal: usize) -> Self {
        let nodes = edges.iter().map(|edge| edge.0.max(edge.1)).fold(goal, usize::max) + 1;
        let mut incident = vec![[Vec::new(), Vec::new()]; nodes];
        for (number, &(from, to, _)) in edges.iter().enumerate() {
            incident[from][0].push(number);
            incident[to][1].push(number);
        }
        Self {
            edges: edges.to_vec(),
            starts: vec![0],
            goals: vec![goal],
            estimates: vec![C::ZERO; nodes],
            storage: Storage::Hashed,
            extras: Extras::default(),
            incident: incident.into(),
        }
    }

    /// The same graph with every cost and estimate converted.
    pub fn priced<D: Cost>(&self, convert: impl Fn(C) -> D) -> Graph<D> {
        Graph {
            edges: self.edges.iter().map(|&(from, to, cost)| (from, to, convert(cost))).collect(),
            estimates: self.estimates.iter().map(|&estimate| convert(estimate)).collect(),
            starts: self.starts.clone(),
            goals: self.goals.clone(),
            storage: self.storage,
            extras: self.extras.clone(),
            incident: self.incident.clone(),
        }
    }

    pub fn has_walker(&self) -> bool {
        matches!(self.storage, Storage::Walker | Storage::DenseAndWalker)
    }

    pub fn estimating(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    pub fn leaving(&self, node: usize) -> impl Iterator<Item = (usize, usize, C)> {
        self.incident[node][0].iter().map(|&edge| (edge, self.edges[edge].1, self.edges[edge].2))
    }

    pub fn entering(&self, node: usize) -> impl Iterator<Item = (usize, C)> {
        self.incident[node][1].iter().map(|&edge| (self.edges[edge].0, self.edges[edge].2))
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

    pub fn cheapest_from(&self, node: usize) -> Option<u32> {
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
        self.assert_true_given(self.cheapest(), outcome, strategy);
    }

    /// The same, where the oracle's `cheapest` cost is known.
    #[track_caller]
    pub fn assert_true_given(
        &self,
        cheapest: Option<u32>,
        outcome: &Outcome<usize, usize, u32>,
        strategy: Builtin,
    ) {
        let shown = (self.edges.len() < 100).then_some(self);
        let context = format_args!("{strategy} says {outcome} on {shown:?}");
        let solution = match outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(_) => return assert_eq!(cheapest, None, "{context}"),
            _ => panic!("{context}"),
        };
        solution.verify(self).unwrap();
        let (mut here, mut paid) = (*solution.start(), 0);
        for &action in solution.actions() {
            let (from, to, cost) = self.edges[action];
            assert_eq!(from, here, "{context}");
            (here, paid) = (to, paid + cost);
        }
        assert!(
            self.is_goal(&here) && (&here, paid) == (solution.goal(), solution.cost()),
            "{context}"
        );
        let cheapest = cheapest.unwrap();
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
        matches!(self.storage, Storage::Dense | Storage::DenseAndWalker).then_some(self)
    }

    fn walker(&self, start: usize) -> Option<impl Walker<usize, usize, C>> {
        let is_offered = self.has_walker() && (start == 0 || !self.extras.walks_from_zero_only);
        is_offered.then(|| Trail(self, vec![start]))
    }

    fn is_dead_end(&self, node: &usize) -> bool {
        self.extras.dead_ends.binary_search(node).is_ok()
    }

    fn canonical(&self, &node: &usize) -> Option<usize> {
        (self.extras.is_mirrored && node % 2 == 1).then(|| node - 1)
    }

    fn dominance(&self) -> Option<impl Dominance<usize>> {
        self.extras.ranks.as_deref().map(Ranks)
    }

    fn encoding(&self) -> Option<impl statewalk::Encoding<usize>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<usize, C>> {
        Some(self)
    }
}

struct Ranks<'g>(&'g [(u8, i64)]);

impl Dominance<usize> for Ranks<'_> {
    type Key = u8;

    fn key(&self, &node: &usize) -> u8 {
        self.0[node].0
    }

    fn dominates(&self, &one: &usize, &other: &usize) -> bool {
        self.0[one].1 <= self.0[other].1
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
        (!self.extras.one_way_index).then_some(index)
    }
}

impl<C: Cost> Backward<usize, C> for Graph<C> {
    fn goals(&self) -> Vec<usize> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &usize, out: &mut impl Successors<(), usize, C>) {
        self.entering(node).for_each(|(from, cost)| out.push((), from, cost));
    }
}

/// A walker that holds its whole path.
struct Trail<'g, C>(&'g Graph<C>, Vec<usize>);

impl<C: Cost> Walker<usize, usize, C> for Trail<'_, C> {
    fn can_revisit(&self) -> bool {
        self.0.extras.revisits
    }

    fn actions(&self, last: Option<&usize>, out: &mut impl Actions<usize, C>) {
        let is_barred = |to: &usize| match self.can_revisit() {
            true => last.is_some_and(|&edge| self.0.edges[edge].0 == *to),
            false => self.1.contains(to),
        };
        let onward = self.0.leaving(self.state()).filter(|(_, to, _)| !is_barred(to));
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
        (!self.0.extras.defers_estimates).then(|| self.0.estimates[self.0.edges[edge].1])
    }

    fn is_dead_end(&self) -> bool {
        self.0.is_dead_end(&self.state())
    }

    fn snapshot(&self) -> Option<Self> {
        self.0.extras.snapshots.then(|| Trail(self.0, self.1.clone()))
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
