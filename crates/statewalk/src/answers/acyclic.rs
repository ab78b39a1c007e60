//! Counts the paths of a directed acyclic graph. Breadth-first search expands each state once and
//! records its edges. Then each state passes its number of paths on, in topological order (Kahn's
//! method).

use super::Count;
use crate::engine::breadth_first::{BreadthFirst, EdgeRecorder};
use crate::limits::{Meter, Tracker, stop_of};
use crate::problem::unindexed;
use crate::storage::Id;
use crate::{Error, Halt, SearchProblem, Stop, Successors, start_states};

/// The problem with its goals as states that lead nowhere, so that a search goes on past them.
struct UpToGoals<'p, P>(&'p P);

impl<P: SearchProblem> SearchProblem for UpToGoals<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.0.start()
    }

    /// A start that is given twice must count once, unlike two that are symmetric.
    fn further_starts(&self) -> Vec<P::State> {
        start_states(self.0).split_off(1)
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(
        &self,
        state: &P::State,
        out: &mut impl Successors<P::Action, P::State, P::Cost>,
    ) {
        if !self.0.is_goal(state) {
            self.0.successors(state, out);
        }
    }

    #[inline]
    fn is_dead_end(&self, state: &P::State) -> bool {
        self.0.is_dead_end(state)
    }

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        self.0.canonical(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    /// Where its edges lie in `Edges::ends`.
    first_edge: u32,
    edges: u32,
    /// The edges into it over which no paths have come yet.
    waiting: u32,
}

#[derive(Default)]
struct Edges {
    vertices: Vec<Vertex>,
    ends: Vec<Id>,
    /// Symmetric starts are one state, which then stands here several times.
    starts: Vec<Id>,
}

impl<A, C> EdgeRecorder<A, C> for Edges {
    #[inline]
    fn reserve(&mut self, edges: usize, meter: &mut Meter) -> Result<(), Stop> {
        if self.ends.len() + edges >= u32::MAX as usize {
            return Err(Stop::OutOfMemory);
        }
        meter.memory.reserve(&mut self.vertices, edges)?;
        meter.memory.reserve(&mut self.ends, edges)
    }

    #[inline]
    fn record(&mut self, from: Id, to: Id, is_new: bool, step: Option<(A, C)>) {
        if is_new {
            self.vertices.push(Vertex::default());
        }
        if step.is_none() {
            self.starts.push(to);
            return;
        }
        let vertex = &mut self.vertices[from as usize];
        vertex.first_edge = self.ends.len() as u32 - vertex.edges;
        vertex.edges += 1;
        self.vertices[to as usize].waiting += 1;
        self.ends.push(to);
    }
}

impl Edges {
    #[inline]
    fn ends_from(&self, id: Id) -> std::ops::Range<usize> {
        let Vertex { first_edge, edges, .. } = self.vertices[id as usize];
        first_edge as usize..(first_edge + edges) as usize
    }

    /// Calls `visit` with each state and the ends of its edges, in topological order, and returns that
    /// order. States on or beyond a cycle are missing, and still wait.
    fn sort(
        &mut self,
        meter: &mut Meter,
        mut visit: impl FnMut(Id, &[Id], &mut Meter) -> Result<(), Stop>,
    ) -> Result<Vec<Id>, Stop> {
        let (mut order, mut done) = (Vec::new(), 0);
        meter.memory.reserve(&mut order, self.vertices.len())?;
        let starts = self.starts.iter().max().map_or(0, |last| last + 1);
        order.extend((0..starts).filter(|&id| self.vertices[id as usize].waiting == 0));
        while let Some(&id) = order.get(done) {
            let ends = &self.ends[self.ends_from(id)];
            for &end in ends {
                self.vertices[end as usize].waiting -= 1;
                if self.vertices[end as usize].waiting == 0 {
                    order.push(end);
                }
            }
            done += 1;
            visit(id, ends, meter)?;
        }
        Ok(order)
    }

    /// The number of steps of the longest path through the states in `order`.
    fn most_steps(&self, order: &[Id], meter: &mut Meter) -> Result<usize, Stop> {
        let mut most: Vec<u32> = meter.memory.zeroed(self.vertices.len())?;
        for &id in order.iter().rev() {
            let onward = self.ends[self.ends_from(id)].iter().map(|&end| most[end as usize] + 1);
            most[id as usize] = onward.max().unwrap_or(0);
            meter.pulse()?;
        }
        Ok(most.into_iter().max().unwrap_or(0) as usize)
    }
}

/// How many paths end at each state.
struct Paths(Vec<Count>);

impl Paths {
    fn new(states: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut counts = Vec::new();
        meter.memory.reserve(&mut counts, states)?;
        counts.resize(states, Count::default());
        Ok(Self(counts))
    }

    #[inline]
    fn take(&mut self, id: Id, meter: &mut Meter) -> Count {
        meter.memory.release(self.0[id as usize].heap_bytes());
        std::mem::take(&mut self.0[id as usize])
    }

    #[inline(always)]
    fn add(&mut self, ends: &[Id], paths: &Count, meter: &mut Meter) -> Result<(), Stop> {
        for &end in ends {
            let count = &mut self.0[end as usize];
            if !count.add_small(paths) {
                let before = count.heap_bytes();
                *count += paths;
                meter.memory.claim(count.heap_bytes() - before)?;
            }
        }
        meter.pulse()
    }
}

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    tracker: &mut Tracker<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let up_to_goals = UpToGoals(problem);
    let space = unindexed(&up_to_goals);
    let mut search = BreadthFirst::exploring(space.index.as_ref(), &tracker.meter.limits);
    let mut edges = Edges::default();
    let stop = stop_of(search.run(&space, &mut edges, usize::MAX, tracker))?;
    if let Some(stop) =
        stop.filter(|stop| !matches!(stop, Stop::DepthLimit(_) | Stop::NodeLimit(_)))
    {
        return Err(stop.into());
    }
    let (states, meter) = (&search.nodes.states[..], &mut tracker.meter);
    let is_goal = |id: Id| problem.is_goal(&states[id as usize]);
    let (mut paths, mut total) = (Paths::new(states.len(), meter)?, Count::default());
    paths.add(&edges.starts, &1.into(), meter)?;
    let order = edges.sort(meter, |id, ends, meter| {
        let here = paths.take(id, meter);
        if ends.is_empty() && is_goal(id) {
            total += &here;
        }
        paths.add(ends, &here, meter)
    })?;
    if order.len() < states.len() {
        for id in (0..states.len() as Id).filter(|&id| edges.vertices[id as usize].waiting > 0) {
            if is_goal(id) {
                let needed = "a problem without cycles; `find_cycle` shows the cycle, and `count` \
                              gives the loop-free solutions of any problem";
                return Err(Error::Needs(needed.to_owned()).into());
            }
            paths.take(id, meter);
            meter.pulse()?;
        }
    }
    let depth = meter.limits.depth;
    let depth_limit = match depth {
        Some(limit) if edges.most_steps(&order, meter)? > limit => limit,
        _ => {
            *count = total;
            let is_cut = !(search.next as Id..states.len() as Id).all(is_goal);
            return stop.filter(|_| is_cut).map_or(Ok(()), |stop| Err(stop.into()));
        }
    };
    // Some paths are too long, so all advance one step at a time, along the recorded edges.
    paths.add(&edges.starts, &1.into(), meter)?;
    let (mut next, mut layer) = (Paths::new(states.len(), meter)?, edges.starts.clone());
    for _ in 0..=depth_limit {
        let mut reached = Vec::new();
        for id in layer {
            let (here, ends) = (paths.take(id, meter), &edges.ends[edges.ends_from(id)]);
            if here == 0 {
                continue;
            }
            if ends.is_empty() && is_goal(id) {
                *count += &here;
            }
            reached.extend(ends.iter().filter(|&&end| next.0[end as usize] == 0));
            next.add(ends, &here, meter)?;
        }
        std::mem::swap(&mut paths, &mut next);
        layer = reached;
    }
    Err(stop.unwrap_or(Stop::DepthLimit(depth_limit)).into())
}
