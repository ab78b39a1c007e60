//! A graph's edges in both directions, and the two searches that a table of landmarks needs on them.

use std::ops::Range;

use crate::explicit_graph::Adjacency;
use crate::limits::Meter;
use crate::problem::landmarks::Region;
use crate::storage::{Id, OpenList};
use crate::{Cost, StateIndex, Stop};

const UNSEEN: u32 = u32::MAX;

/// The edges of one direction. Their costs lie apart, since threads may share only what holds none.
pub(super) struct Links {
    /// For each state, where its edges begin, and one more entry for their end.
    firsts: Vec<usize>,
    ends: Vec<Id>,
}

impl Links {
    /// Appends the edges' costs to `costs`. Each state's edges are ordered by their ends, so a graph in
    /// which every step can be taken back has equal links in both directions.
    pub fn new<C: Cost>(
        graph: &Adjacency<C>,
        costs: &mut Vec<C>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut links, mut edges) = (Self { firsts: vec![0], ends: Vec::new() }, Vec::new());
        meter.memory.reserve(&mut links.firsts, graph.size())?;
        meter.memory.reserve(&mut links.ends, graph.edge_count())?;
        meter.memory.reserve(costs, graph.edge_count())?;
        for id in 0..graph.size() as Id {
            graph.edges_at(id).clone_into(&mut edges);
            edges.sort_unstable_by_key(|edge| edge.0);
            links.ends.extend(edges.iter().map(|edge| edge.0));
            costs.extend(edges.iter().map(|edge| edge.1));
            links.firsts.push(links.ends.len());
            meter.pulse()?;
        }
        Ok(links)
    }

    pub fn states(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn edges(&self) -> usize {
        self.ends.len()
    }

    pub fn has_same_edges(&self, other: &Self) -> bool {
        self.firsts == other.firsts && self.ends == other.ends
    }

    fn span(&self, id: Id) -> Range<usize> {
        self.firsts[id as usize]..self.firsts[id as usize + 1]
    }

    /// Dijkstra's algorithm, which lowers the `totals` that a path from the `sources` improves. Sums are
    /// rounded down, so no total exceeds its neighbour's by more than the step between them. A path whose sum
    /// overflows is left out.
    pub fn lower_totals<C: Cost>(
        &self,
        costs: &[C],
        sources: &[Id],
        totals: &mut [Option<C>],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (held, mut open) = (meter.memory.held(), OpenList::new());
        let mut is_open: Vec<bool> = meter.memory.zeroed(self.states())?;
        for &source in sources {
            totals[source as usize] = Some(C::ZERO);
            is_open[source as usize] = true;
            open.reserve(1, &mut meter.memory)?;
            open.push((C::ZERO, C::ZERO), || 0, source);
        }
        while let Some(near) = open.pop() {
            let was_open = std::mem::take(&mut is_open[near as usize]);
            let Some(near_total) = totals[near as usize].filter(|_| was_open) else { continue };
            let span = self.span(near);
            open.reserve(span.len(), &mut meter.memory)?;
            for (&far, &step) in self.ends[span.clone()].iter().zip(&costs[span]) {
                if let Some(total) = near_total.add_rounding_down(step)
                    && totals[far as usize].is_none_or(|known| total < known)
                {
                    totals[far as usize] = Some(total);
                    is_open[far as usize] = true;
                    open.push((total, C::ZERO), || 0, far);
                }
            }
            meter.pulse()?;
        }
        meter.release_to(held);
        Ok(())
    }

    /// All states, in the order in which depth-first search finishes them.
    fn finishing_order(&self, meter: &mut Meter) -> Result<Vec<Id>, Stop> {
        let (mut order, mut path) = (Vec::new(), Vec::<(Id, Range<usize>)>::new());
        let mut is_seen: Vec<bool> = meter.memory.zeroed(self.states())?;
        meter.memory.reserve(&mut order, self.states())?;
        let mut roots = 0..self.states() as Id;
        loop {
            let next = match path.last_mut() {
                Some((_, edges)) => edges.next().map(|edge| self.ends[edge]),
                None => roots.next(),
            };
            match next {
                Some(id) if !std::mem::replace(&mut is_seen[id as usize], true) => {
                    meter.memory.reserve(&mut path, 1)?;
                    path.push((id, self.span(id)));
                }
                Some(_) => {}
                None => match path.pop() {
                    Some((id, _)) => order.push(id),
                    None => return Ok(order),
                },
            }
            meter.pulse()?;
        }
    }
}

/// The region of each state. The ranks come from Kosaraju's method.
pub(super) fn regions(
    forward: &Links,
    backward: &Links,
    meter: &mut Meter,
) -> Result<Vec<Region>, Stop> {
    let (mut regions, states) = (Vec::new(), forward.states());
    meter.memory.reserve(&mut regions, states)?;
    let held = meter.memory.held();
    let order = forward.finishing_order(meter)?;
    let ranks = label(&[backward], &mut order.iter().rev().copied(), meter)?;
    let components = label(&[forward, backward], &mut (0..states as Id), meter)?;
    regions.extend(
        components.into_iter().zip(ranks).map(|(component, rank)| Region { component, rank }),
    );
    meter.release_to(held);
    Ok(regions)
}

/// Floods along all the `links` from each root that has no label yet, and gives each flood the next number.
fn label(
    links: &[&Links],
    roots: &mut dyn Iterator<Item = Id>,
    meter: &mut Meter,
) -> Result<Vec<u32>, Stop> {
    let (mut labels, mut open, mut count) = (Vec::new(), Vec::new(), 0);
    meter.memory.reserve(&mut labels, links[0].states())?;
    meter.memory.reserve(&mut open, links[0].states())?;
    labels.resize(links[0].states(), UNSEEN);
    for root in roots {
        if labels[root as usize] != UNSEEN {
            continue;
        }
        labels[root as usize] = count;
        open.push(root);
        while let Some(near) = open.pop() {
            for &far in links.iter().flat_map(|links| &links.ends[links.span(near)]) {
                if labels[far as usize] == UNSEEN {
                    labels[far as usize] = count;
                    open.push(far);
                }
            }
            meter.pulse()?;
        }
        count += 1;
    }
    Ok(labels)
}
