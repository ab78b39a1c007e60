//! Relaxation, which the general loop and both fast paths share.

use std::hash::Hash;

use super::order::Order;
use super::tree::{Path, SearchTree};
use crate::engine::{Cutoffs, EdgeRecorder};
use crate::limits::Meter;
use crate::problem::Space;
use crate::storage::{OpenList, Probe};
use crate::{Cost, Error, SearchProblem, cost};

/// The parts of a search that a successor changes.
pub(super) struct Relaxer<'s, S, C, O> {
    pub order: O,
    pub open: &'s mut OpenList<C>,
    pub tree: &'s mut SearchTree<S, C, O>,
    pub cutoffs: &'s mut Cutoffs<C>,
    pub meter: &'s mut Meter,
    /// A successor whose f is no lower is dropped.
    pub incumbent: Option<C>,
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> Relaxer<'_, S, C, O> {
    /// Records and queues `state` if the step of this `cost` from `parent` is the cheapest path to
    /// it so far. `edges` is told of the step if the state has an id.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relax<R: EdgeRecorder<(), C>>(
        &mut self,
        space: &impl Space<S, Cost = C>,
        parent: Path<C>,
        (hash, state): (u32, S),
        cost: C,
        edges: &mut R,
    ) -> Result<(), Error> {
        let Self { order, open, tree, cutoffs, meter, incumbent } = self;
        let probe = tree.nodes.probe_with(space, hash, &state)?;
        let is_new = matches!(probe, Probe::Vacant(_));
        let Some(path) = parent.extended(cost) else {
            // A number that overflows is no cutoff if another path to the state is already known.
            if is_new || C::IS_COMPOUND || cost::maximises::<C>() {
                cutoffs.add_step(parent.g, cost);
                tree.note_overflow(space.problem(), state, meter);
            }
            return Ok(());
        };
        // For a problem without dominance, all that depends on this compiles to nothing.
        let dominance = space.problem().dominance().filter(|_| tree.fronts.is_some());
        if dominance.is_some() {
            tree.note_step(parent, path.g, probe.found());
        }
        if let Probe::Found(known) = probe
            && !tree.is_improved(known, path)
        {
            edges.record(parent.parent, known, false, R::label((), cost));
            return Ok(());
        }
        if cost::maximises::<C>() && probe.found() == Some(parent.parent) {
            return Err(Error::RewardCycle);
        }
        let contest = |dominance| tree.contest(&dominance, (&state, probe.found()), path);
        let place = match dominance.map(contest) {
            Some(None) => return Ok(()),
            place => place.flatten(),
        };
        let (g, h) = (path.g, order.h(space.problem(), &state)?);
        let Some(f) = cutoffs.add_estimate(g, h) else {
            if !cost::is_hopeless(h) {
                tree.note_overflow(space.problem(), state, meter);
            }
            return Ok(());
        };
        if incumbent.is_some_and(|incumbent| !cost::may_beat(f, incumbent)) {
            return Ok(());
        }
        // This reopens the state if it was closed.
        let id = tree.record(space, (probe, hash), state, path, meter);
        if let Some((place, fronts)) = place.zip(tree.fronts.as_mut()) {
            fronts.join(place, id);
        }
        open.push(order.rank(g, h, f), || tree.slack(path, f), id, meter);
        edges.record(parent.parent, id, is_new, R::label((), cost));
        Ok(())
    }
}
