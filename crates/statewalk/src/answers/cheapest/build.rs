//! Makes the graph of cheapest solutions from the labels on them. The search kept one step into each
//! label, so this asks for the successors of those labels once more.

use std::cmp::Reverse;

use petgraph::graph::NodeIndex;

use super::loops::drop_pockets;
use super::ties::{Step, Ties, TiesOf, Vertex};
use crate::answers::arrivals::{Onward, TiedLabels};
use crate::answers::spur::Label;
use crate::answers::spur_search::SpurSearch;
use crate::cost::rounding::Sum;
use crate::hash::{HashMap, HashSet};
use crate::limits::{Intake, Meter};
use crate::{Cost, Error, Halt, SearchProblem, StateIndex, Stop, for_each_successor};

/// A label's entries in the maps that merge it with the others of its state.
const LABEL_BYTES: usize = 48;

pub(super) fn build<P: SearchProblem>(
    search: &SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    cheapest: Sum<P::Cost>,
    labels: &TiedLabels<P::Cost>,
    meter: &mut Meter,
) -> Result<TiesOf<P>, Halt> {
    let (spur, tree, mut ties) =
        (&search.spur, &search.astar.tree, Ties { cheapest, ..Ties::empty() });
    let vertices = add_vertices(search, labels, &mut ties, meter)?;
    let position_of = |label: &Label<P::State>| labels.position(search.find(label)?);
    let starts = spur.starts.iter().filter_map(|start| position_of(&(start.clone(), 0)));
    let mut seen = HashSet::default();
    ties.starts =
        starts.map(|position| vertices[position]).filter(|&one| seen.insert(one)).collect();

    let (mut added, mut steps) = (HashSet::default(), Vec::new());
    for (&Onward { id, .. }, &from) in labels.all.iter().zip(&vertices) {
        let mut intake = Intake::new(meter);
        for_each_successor(spur, tree.state(id), |(position, action), next, cost| {
            if let Some(to) = position_of(&next)
                && let Some(rest) = cost.checked_add(labels.all[to].rest)
                && tree.g(id).checked_add(rest).is_some_and(|total| cheapest.ties_with(total))
            {
                intake.push(
                    &mut steps,
                    (vertices[to], Step { action, cost, position, is_new: true }),
                    |_| 0,
                );
            }
        })?;
        intake.finish::<Step<P::Action, P::Cost>>(steps.len())?;
        if steps.is_empty() && !ties.graph[from].is_goal {
            let difference = "a step of a cheapest path is no longer offered".to_owned();
            return Err(Error::ProblemChanged(difference).into());
        }
        // The graph gives a vertex's steps latest first.
        steps.sort_unstable_by_key(|(to, step)| {
            Reverse((ties.graph[*to].steps_left, step.position))
        });
        for (to, step) in steps.drain(..) {
            if to != from && (!spur.counts_steps || added.insert((from, step.position))) {
                ties.add_step((from, to), step, meter)?;
            }
        }
        meter.pulse()?;
    }
    ties.find_components(meter)?;
    drop_pockets(&mut ties, meter)?;
    Ok(ties)
}

/// Gives each state one vertex, and returns that of each label.
fn add_vertices<P: SearchProblem>(
    search: &SpurSearch<'_, P, impl StateIndex<Label<P::State>>>,
    labels: &TiedLabels<P::Cost>,
    ties: &mut TiesOf<P>,
    meter: &mut Meter,
) -> Result<Vec<NodeIndex>, Stop> {
    let (spur, tree) = (&search.spur, &search.astar.tree);
    let (mut vertices, mut by_state) = (Vec::new(), HashMap::<_, NodeIndex>::default());
    meter.memory.reserve(&mut vertices, labels.all.len())?;
    for &Onward { id, rest, steps } in &labels.all {
        let (label, g) = (tree.state(id), tree.g(id));
        let vertex = if let Some(&vertex) = by_state.get(&label.0) {
            let known = &mut ties.graph[vertex];
            known.g = if g < known.g { g } else { known.g };
            known.rest = if rest < known.rest { rest } else { known.rest };
            known.steps_left = known.steps_left.min(steps);
            vertex
        } else {
            let (state, is_goal) = (label.0.clone(), steps == 0);
            let vertex = Vertex {
                state,
                g,
                rest,
                steps_left: steps,
                is_goal,
                is_used: true,
                leads_to_new: true,
                component: 0,
            };
            ties.add_vertex(vertex, spur.heap_bytes(label), meter)?
        };
        if spur.counts_steps {
            meter.memory.claim(LABEL_BYTES)?;
            by_state.insert(&label.0, vertex);
        }
        vertices.push(vertex);
        meter.pulse()?;
    }
    Ok(vertices)
}
