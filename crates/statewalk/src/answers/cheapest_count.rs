//! Counts the cheapest solutions over the steps that waste nothing.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::spur::Spur;
use super::{Count, ROUNDING_MARGIN};
use crate::engine::best_first::best_first;
use crate::search::Watch;
use crate::storage::{HashMap, Id};
use crate::strategies::AStar;
use crate::{Cost, Halt, SearchProblem, Stop, for_each_successor, start_states};

/// A node or an edge of the graph, with its share of the lists and counts beside it.
const NODE_BYTES: usize = 96;
const EDGE_BYTES: usize = 32;

pub(super) fn count<P: SearchProblem>(
    problem: &P,
    watch: &mut Watch<'_, P::State>,
    count: &mut Count,
) -> Result<(), Halt> {
    let whole = Spur {
        problem,
        starts: start_states(problem),
        numbers: &HashMap::default(),
        passed: 0,
        barred: &[],
    };
    let mut search = best_first(&whole, &watch.meter.limits, AStar);
    let Some(goal) = search.next_goal(watch)? else {
        return search.omissions.conclude::<()>().map(drop);
    };
    let steps = whole.vouch_for(search.solution(goal)?)?.len();
    let (cheapest, additions) = (search.cost(goal), steps + ROUNDING_MARGIN);
    let is_within = |cost: P::Cost, least: P::Cost| !least.is_clearly_below(cost, additions);
    while let Some(next) = search.peek(watch)?
        && is_within(search.total(next)?, cheapest)
    {
        search.step(watch)?;
    }
    if search.omissions.has_cut(|least| is_within(least, cheapest)) {
        return Err(Stop::DepthLimit(search.omissions.depth_limit).into());
    }

    watch.meter.claim(search.len() * NODE_BYTES)?;
    let mut steps: DiGraph<bool, ()> = DiGraph::with_capacity(search.len(), 0);
    for (state, cost) in search.costs() {
        steps.add_node(problem.is_goal(state) && is_within(cost, cheapest));
    }
    for from in (0..search.len() as Id).filter(|&id| search.is_closed(id)) {
        let before = steps.edge_count();
        for_each_successor(&whole, search.state(from), |_, next, step| {
            if let Some(to) = search.find(&next).filter(|&to| to != from && search.is_closed(to))
                && search
                    .cost(from)
                    .checked_add(step)
                    .is_some_and(|cost| is_within(cost, search.cost(to)))
            {
                steps.add_edge(from.into(), to.into(), ());
            }
        })?;
        watch.meter.claim((steps.edge_count() - before) * EDGE_BYTES)?;
        watch.meter.pulse()?;
    }
    let ways = ways_to_goals(&steps, watch)?;
    whole
        .starts
        .iter()
        .filter_map(|start| search.find(start))
        .for_each(|start| *count += &ways[start as usize]);
    Ok(())
}

/// For each node, the loop-free paths from it to a node that is marked as a goal.
fn ways_to_goals<S>(
    steps: &DiGraph<bool, ()>,
    watch: &mut Watch<'_, S>,
) -> Result<Vec<Count>, Stop> {
    let mut ways = vec![Count::default(); steps.node_count()];
    // True for the nodes of the current component that are not on the current path.
    let mut is_free = vec![false; steps.node_count()];
    // Each component comes after all that it leads to.
    for component in kosaraju_scc(steps) {
        let mut exits: HashMap<NodeIndex, Count> = HashMap::default();
        for &node in &component {
            let exit = exits.entry(node).or_insert(u64::from(steps[node]).into());
            steps.neighbors(node).for_each(|next| *exit += &ways[next.index()]);
            is_free[node.index()] = true;
        }
        let leads_nowhere = exits.values().all(|exit| *exit == 0);
        for &first in component.iter().filter(|_| !leads_nowhere) {
            let mut path = vec![(first, steps.neighbors(first))];
            (ways[first.index()], is_free[first.index()]) = (exits[&first].clone(), false);
            while let Some((node, onward)) = path.last_mut() {
                watch.meter.pulse()?;
                if let Some(next) = onward.find(|next| is_free[next.index()]) {
                    ways[first.index()] += &exits[&next];
                    is_free[next.index()] = false;
                    path.push((next, steps.neighbors(next)));
                } else {
                    is_free[node.index()] = true;
                    path.pop();
                }
            }
        }
        component.iter().for_each(|node| is_free[node.index()] = false);
    }
    Ok(ways)
}
