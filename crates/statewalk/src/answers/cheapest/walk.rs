//! Lists the loop-free paths of the graph that tie, depth first.
//!
//! Each vertex knows its least cost to a goal, so the walk takes no step that cannot tie. Inside a
//! component with loops, it also takes none from which its own path bars every exit. So the time
//! from one solution to the next does not grow with the number of paths.

use petgraph::Direction::Outgoing;
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::ties::Ties;
use crate::cost::rounding::Sum;
use crate::limits::Meter;
use crate::solution::Draft;
use crate::{Cost, Solution, Stop};

struct Level<C> {
    vertex: NodeIndex,
    g: Sum<C>,
    /// The step that led here, unless this is the first level, and the next one to try, if it
    /// is not `EdgeIndex::end()`.
    taken: EdgeIndex,
    untried: EdgeIndex,
    /// Whether a step up to here is new to the listing.
    is_new: bool,
}

pub(super) struct Walk<C> {
    /// The vertices at which paths are still to begin, last first.
    starts: Vec<NodeIndex>,
    path: Vec<Level<C>>,
    /// True for the vertices on the path, and for those that `can_leave` has met.
    is_barred: Vec<bool>,
    /// Whether the path is one that was returned.
    is_at_end: bool,
    /// How many of its levels the path shares with the one returned before it.
    shared: usize,
}

impl<C: Cost> Walk<C> {
    /// Its memory is part of what the graph was charged.
    pub fn new<A, S>(ties: &Ties<A, S, C>) -> Self {
        let is_barred = vec![false; ties.graph.node_count()];
        let mut walk =
            Self { starts: Vec::new(), path: Vec::new(), is_barred, is_at_end: false, shared: 0 };
        walk.restart(&ties.starts);
        walk
    }

    /// Begins again at other vertices, each at its least cost.
    pub fn restart(&mut self, starts: &[NodeIndex]) {
        self.starts = starts.iter().rev().copied().collect();
        self.path.drain(..).for_each(|level| self.is_barred[level.vertex.index()] = false);
        self.is_at_end = false;
    }

    pub fn vertices(&self) -> impl Iterator<Item = NodeIndex> {
        self.path.iter().map(|level| level.vertex)
    }

    /// The current path as a solution. `draft` holds the path before it, or nothing at first.
    #[inline]
    pub fn solution<A: Clone, S: Clone>(
        &self,
        ties: &Ties<A, S, C>,
        draft: &mut Draft<A, S, C>,
    ) -> Solution<A, S, C> {
        let state = |level: &Level<C>| ties.graph[level.vertex].state.clone();
        match self.shared.checked_sub(1) {
            Some(steps) => draft.truncate(steps),
            None => draft.restart(state(&self.path[0])),
        }
        for level in &self.path[self.shared.max(1)..] {
            let step = &ties.graph[level.taken];
            draft.push(step.action.clone(), state(level), step.cost.rounded());
        }
        draft.to_solution(self.path[self.path.len() - 1].g.rounded(), ties.guarantee)
    }

    /// Goes on to the next path that ends at a goal. Returns false once there is none.
    pub fn next_solution<A, S>(
        &mut self,
        ties: &Ties<A, S, C>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.next_path(ties, |vertex| ties.graph[vertex].is_goal, meter)
    }

    /// Like `next_solution`, for paths that end at the first vertex that `is_end`.
    pub fn next_path<A, S>(
        &mut self,
        ties: &Ties<A, S, C>,
        is_end: impl Fn(NodeIndex) -> bool,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if std::mem::take(&mut self.is_at_end) {
            self.retreat();
        }
        self.shared = self.path.len();
        loop {
            let steps = self.path.len();
            let (vertex, g, taken, is_new) = if let Some(level) = self.path.last_mut() {
                let taken = level.untried;
                let Some(step) = ties.graph.raw_edges().get(taken.index()) else {
                    self.retreat();
                    continue;
                };
                level.untried = step.next_edge(Outgoing);
                let Some(g) = level.g.checked_add(step.weight.cost) else { continue };
                let (next, is_new) = (step.target(), level.is_new | step.weight.is_new);
                if ties.has_loops()
                    && ties.are_in_one_component(level.vertex, next)
                    && !self.can_leave(ties, next, meter)?
                {
                    meter.pulse()?;
                    continue;
                }
                (next, g, taken, is_new)
            } else {
                let Some(start) = self.starts.pop() else { return Ok(false) };
                (start, ties.graph[start].g, EdgeIndex::end(), false)
            };
            meter.pulse()?;
            let node = &ties.graph.raw_nodes()[vertex.index()];
            let fewest_steps = steps + node.weight.steps_left;
            if (is_new || node.weight.leads_to_new)
                && ties.may_tie(g, vertex)
                && ties.depth_limit.is_none_or(|limit| fewest_steps <= limit)
            {
                self.path.push(Level {
                    vertex,
                    g,
                    taken,
                    untried: node.next_edge(Outgoing),
                    is_new,
                });
                self.is_barred[vertex.index()] = true;
                if is_end(vertex) {
                    self.is_at_end = true;
                    return Ok(true);
                }
            }
        }
    }

    #[inline(always)]
    fn retreat(&mut self) {
        if let Some(level) = self.path.pop() {
            self.is_barred[level.vertex.index()] = false;
        }
        self.shared = self.shared.min(self.path.len());
    }

    /// Whether `first` is off the path, and a path that stays off it leads out of the component.
    #[cold]
    fn can_leave<A, S>(
        &mut self,
        ties: &Ties<A, S, C>,
        first: NodeIndex,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (mut open, mut met, mut can_leave) = (vec![first], Vec::new(), false);
        while let Some(vertex) = open.pop().filter(|_| !can_leave) {
            if !std::mem::replace(&mut self.is_barred[vertex.index()], true) {
                met.push(vertex);
                can_leave = ties.is_exit(vertex);
                // The step that gets nearest to a goal goes on top.
                let known = open.len();
                open.extend(ties.graph.neighbors(vertex));
                open[known..].reverse();
                meter.pulse()?;
            }
        }
        met.into_iter().for_each(|vertex| self.is_barred[vertex.index()] = false);
        Ok(can_leave)
    }
}
