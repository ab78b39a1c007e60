//! Counts the loop-free paths of a graph that tie with a cheapest solution.
//!
//! Working back from the goals, each vertex gets the number of its paths to a goal for each exact
//! cost. With whole-number costs there is one such cost. With floats there may be several, and
//! keeping them apart is what holds each whole path, and not each step, against the allowance.
//! Only a strongly connected component, whose cycles cost next to nothing, is walked path by path.

use std::cmp::Ordering;

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use smallvec::{SmallVec, smallvec};

use super::ties::Ties;
use crate::cost::rounding::Sum;
use crate::limits::Meter;
use crate::{Cost, Count, Stop};

/// A cost and a number of steps. The steps are counted only under a depth limit.
type Length<C> = (Sum<C>, usize);

/// How many paths there are of each length.
type Tally<C> = SmallVec<[(Length<C>, Count); 1]>;

#[inline(never)]
pub(super) fn count_paths<A, S, C: Cost>(
    ties: &Ties<A, S, C>,
    meter: &mut Meter,
) -> Result<Count, Stop> {
    let size = ties.graph.node_count();
    meter.memory.claim(size * (size_of::<Tally<C>>() + size_of::<u32>() + 1))?;
    let (tallies, is_free, mut readers) =
        (vec![Tally::new(); size], vec![false; size], vec![0; size]);
    let ends = ties.graph.raw_edges().iter().map(|edge| edge.target());
    for vertex in ends.chain(ties.starts.iter().copied()) {
        readers[vertex.index()] += 1;
        meter.pulse()?;
    }
    let (mut counter, mut count) = (Counter { ties, tallies, readers, is_free }, Count::default());
    for component in &ties.components {
        counter.count_from(component, meter)?;
    }
    for start in &ties.starts {
        counter.tallies[start.index()].iter().for_each(|(_, paths)| count += paths);
    }
    Ok(count)
}

struct Counter<'t, A, S, C> {
    ties: &'t Ties<A, S, C>,
    /// For each vertex of the components that are done, its paths to a goal.
    tallies: Vec<Tally<C>>,
    /// For each vertex, how many steps into it are still to be counted, plus one for a start. Its
    /// tally is dropped at zero, since a count may have as many digits as there are vertices.
    readers: Vec<u32>,
    /// True for the vertices of the current component that are not on the current path.
    is_free: Vec<bool>,
}

impl<A, S, C: Cost> Counter<'_, A, S, C> {
    fn count_from(&mut self, component: &[NodeIndex], meter: &mut Meter) -> Result<(), Stop> {
        component.iter().for_each(|vertex| self.is_free[vertex.index()] = true);
        let tallies = component.iter().map(|&first| self.walk_from(first, meter));
        let tallies: SmallVec<[_; 1]> = tallies.collect::<Result<_, _>>()?;
        for (vertex, tally) in component.iter().zip(tallies) {
            self.tallies[vertex.index()] = tally;
            self.is_free[vertex.index()] = false;
        }
        for next in component.iter().flat_map(|&vertex| self.ties.graph.neighbors(vertex)) {
            self.readers[next.index()] -= 1;
            if self.readers[next.index()] == 0 {
                let tally = std::mem::take(&mut self.tallies[next.index()]);
                meter.memory.release(tally.iter().map(|(_, paths)| entry_bytes::<C>(paths)).sum());
            }
        }
        Ok(())
    }

    /// Follows every loop-free path from `first` within its component, and each step out of it.
    fn walk_from(&mut self, first: NodeIndex, meter: &mut Meter) -> Result<Tally<C>, Stop> {
        let (graph, mut tally) = (&self.ties.graph, Tally::new());
        let one_step = usize::from(self.ties.depth_limit.is_some());
        if graph[first].is_goal && self.ties.cheapest.ties_with(graph[first].g) {
            add(&mut tally, (Sum::ZERO, 0), &1.into(), meter)?;
        }
        let mut path: SmallVec<[_; 1]> = smallvec![(first, (Sum::ZERO, 0), graph.edges(first))];
        self.is_free[first.index()] = false;
        while let Some((vertex, length, onward)) = path.last_mut() {
            meter.pulse()?;
            let Some(edge) = onward.next() else {
                self.is_free[vertex.index()] = true;
                path.pop();
                continue;
            };
            let next = edge.target();
            let Some(cost) = length.0.checked_add(edge.weight().cost) else { continue };
            let length = (cost, length.1 + one_step);
            if self.is_free[next.index()] && self.may_tie(first, cost) {
                self.is_free[next.index()] = false;
                path.push((next, length, graph.edges(next)));
            }
            for ((rest, steps), paths) in &self.tallies[next.index()] {
                match cost.checked_add(*rest).filter(|&cost| self.may_tie(first, cost)) {
                    Some(_)
                        if self.ties.depth_limit.is_some_and(|limit| length.1 + steps > limit) => {}
                    Some(cost) => add(&mut tally, (cost, length.1 + steps), paths, meter)?,
                    None => {}
                }
                meter.pulse()?;
            }
        }
        Ok(tally)
    }

    /// Whether a solution that pays `cost` from `vertex` on can be among the cheapest.
    fn may_tie(&self, vertex: NodeIndex, cost: Sum<C>) -> bool {
        let Ties { cheapest, graph, .. } = self.ties;
        graph[vertex].g.checked_add(cost).is_some_and(|total| cheapest.ties_with(total))
    }
}

fn entry_bytes<C>(paths: &Count) -> usize {
    2 * size_of::<(Length<C>, Count)>() + paths.heap_bytes()
}

/// Adds `paths` paths of one `length` to a tally, which stays sorted.
fn add<C: Cost>(
    tally: &mut Tally<C>,
    length: Length<C>,
    paths: &Count,
    meter: &mut Meter,
) -> Result<(), Stop> {
    match tally.binary_search_by(|(known, _)| known.partial_cmp(&length).unwrap_or(Ordering::Equal))
    {
        Ok(at) => {
            let mut charged = entry_bytes::<C>(&tally[at].1);
            tally[at].1 += paths;
            meter.memory.recharge(&mut charged, entry_bytes::<C>(&tally[at].1));
        }
        Err(at) => {
            meter.memory.claim(entry_bytes::<C>(paths))?;
            tally.insert(at, (length, paths.clone()));
        }
    }
    Ok(())
}
