//! Distances that are worked out on the whole graph, once that is written out. The greatest rewards
//! need it, since a longer path may always gain more. So do the costs to the goals of a problem that
//! cannot be run backward.

use super::Distances;
use crate::engine::best_first::Node;
use crate::explicit_graph::{Adjacency, ExplicitGraph};
use crate::limits::{Meter, Tracker, stop_of};
use crate::storage::{Id, OpenList};
use crate::{Cost, Error, Halt, SearchProblem, Stop};

/// The best totals along the edges that `direct` gives. The states that they do not reach stay in the
/// table, and are not closed. After a stop, the table is empty.
pub(super) fn best_totals<P: SearchProblem>(
    problem: &P,
    direct: impl FnOnce(&ExplicitGraph<P>, &mut Meter) -> Result<Adjacency<P::Cost>, Stop>,
    leads_to_goals: bool,
    tracker: &mut Tracker<'_, P::State>,
) -> Result<Distances<P::State, P::Cost>, Error> {
    let mut table = Distances::empty(leads_to_goals);
    let (mut graph, ended) = ExplicitGraph::build(problem, tracker);
    let meter = &mut tracker.meter;
    table.stop = stop_of(ended.and_then(|()| {
        let nodes = direct(&graph, meter)?.best_paths(meter)?;
        table.settled = in_order(&nodes, meter)?.into();
        table.nodes = graph.nodes.freeze_for_reuse(&meter.memory).with_data(nodes);
        Ok(())
    }))?;
    table.stats = meter.stats();
    Ok(table)
}

/// The ids of the closed `nodes`, best first. Unlike a sort, the queue lets the limits be checked.
fn in_order<C: Cost>(nodes: &[Node<C>], meter: &mut Meter) -> Result<Vec<Id>, Halt> {
    let (mut by_total, mut settled) = (OpenList::new(), Vec::new());
    for (id, node) in (0..).zip(nodes).filter(|(_, node)| node.is_closed()) {
        by_total.reserve(1, &mut meter.memory)?;
        by_total.push((node.g, C::ZERO), || 0, id);
        meter.pulse()?;
    }
    meter.memory.reserve(&mut settled, nodes.len())?;
    while let Some(id) = by_total.pop() {
        settled.push(id);
        meter.pulse()?;
    }
    Ok(settled)
}
