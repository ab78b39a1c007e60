//! The greatest reward to every state. A longer path may always gain more, so no total is final
//! before the whole graph is known.

use super::Distances;
use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Tracker, stop_of};
use crate::storage::OpenList;
use crate::{Cost, Error, Halt, SearchProblem};

/// After a stop, the table is empty.
pub(super) fn greatest_totals<P: SearchProblem>(
    problem: &P,
    leads_to_goals: bool,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Distances<P::State, P::Cost>, Error> {
    let mut table = Distances::empty(leads_to_goals);
    table.stop = stop_of(fill(problem, &mut table, tracker))?;
    table.stats = tracker.meter.stats();
    Ok(table)
}

fn fill<P: SearchProblem>(
    problem: &P,
    table: &mut Distances<P::State, P::Cost>,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<(), Halt> {
    let (mut graph, ended) = ExplicitGraph::build(problem, tracker);
    ended?;
    let meter = &mut tracker.meter;
    let nodes = Adjacency::forward(&graph, meter)?.best_paths(meter)?;
    // Unlike a sort, the queue lets the limits be checked on the way.
    let (mut by_total, mut settled) = (OpenList::new(), Vec::new());
    for (id, node) in (0..).zip(&nodes) {
        by_total.reserve(1, &mut meter.memory)?;
        by_total.push((node.g, P::Cost::ZERO), || 0, id);
        meter.pulse()?;
    }
    meter.memory.reserve(&mut settled, nodes.len())?;
    while let Some(id) = by_total.pop() {
        settled.push(id);
        meter.pulse()?;
    }
    table.nodes = graph.nodes.freeze().with_data(nodes);
    table.settled = settled;
    Ok(())
}
