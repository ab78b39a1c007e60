//! Keeping a table of distances right while its problem changes.

use std::hash::Hash;
use std::sync::OnceLock;

use super::repair::{Repair, Repairing, Steps};
use super::{Distances, least_costs};
use crate::engine::best_first::Node;
use crate::limits::{Meter, Tracker, stop_of};
use crate::problem::{Reversed, Validating, WholeSpace, all_starts};
use crate::search::{backward_help, forward_help};
use crate::storage::FrozenTable;
use crate::{Backward, Cost, Error, Limits, SearchProblem, Stop, for_each_successor};

/// A repair takes several times as long for a state as a fresh search does. So `update` changes to that after
/// one expansion for every `REPAIR_SHARE` states, and not before `LEAST_REPAIR` expansions.
const REPAIR_SHARE: usize = 6;
const LEAST_REPAIR: usize = 64;

impl<S: Clone + Eq + Hash, C: Cost> Distances<S, C> {
    /// Repairs the table after steps have appeared, vanished or changed their cost. Each such step must begin
    /// or end at one of the `changed` states. The starts, or the goals, may have changed too, and need not be
    /// named. The costs are then those of a fresh search of `problem`, which needs
    /// [`backward`](SearchProblem::backward).
    ///
    /// The work is in proportion to the part of the table that changes, and `stats` tells it.
    ///
    /// ```
    /// use statewalk::{Search, SearchProblem, from_unit_successors};
    ///
    /// let ring = |wall: u32| {
    ///     let steps = move |&at: &u32| [(at + 1) % 12, (at + 11) % 12].into_iter().filter(move |&next| next != wall);
    ///     from_unit_successors(0, steps).with_reversible_moves([0])
    /// };
    /// let mut field = Search::new(&ring(6)).distances_to_goals()?;
    /// assert_eq!((field.cost(&4), field.parent(&4)), (Some(4), Some(&3)));
    /// field.update(&ring(2), [6, 2])?;
    /// assert_eq!((field.cost(&4), field.parent(&4)), (Some(8), Some(&5)));
    /// # Ok::<(), statewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the problem misbehaves or a cost overflows; the next update then goes on from there. It is
    /// [`Error::Needs`] without `backward`, and for a table of rewards, from `difficulty`, or whose search was
    /// stopped.
    pub fn update<P>(
        &mut self,
        problem: &P,
        changed: impl IntoIterator<Item = S>,
    ) -> Result<(), Error>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let patience = LEAST_REPAIR.max(self.len() / REPAIR_SHARE) as u64;
        if self.update_within(problem, changed, Limits::new().node_limit(patience))? {
            return Ok(());
        }
        let (radius, mut tracker) = (self.extent.radius, Tracker::new(Meter::new(Limits::new())));
        *self = match Reversed::new(problem, false) {
            _ if !self.extent.leads_to_goals => least_costs(
                &WholeSpace::new(problem),
                radius,
                false,
                forward_help(None, problem),
                &mut tracker,
            )?,
            Some(reversed) => {
                least_costs(&reversed, radius, true, backward_help(None, problem), &mut tracker)?
            }
            None => Self { extent: self.extent, ..Self::empty(true) },
        };
        Ok(())
    }

    /// Like [`update`](Self::update), within the time, node and memory `limits`. Returns whether the table is
    /// finished. If not, [`stop`](Self::stop) says why, and the next update goes on, with or without further
    /// changes.
    ///
    /// Until then, a state may have an old cost or none, and its [`parent`](Self::parent) may lie beyond a new
    /// wall. The parents never lead round in a circle.
    ///
    /// # Errors
    /// As for `update`.
    pub fn update_within<P>(
        &mut self,
        problem: &P,
        changed: impl IntoIterator<Item = S>,
        limits: Limits,
    ) -> Result<bool, Error>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        Error::refuse_rewards::<C>()?;
        let backward = problem.backward().ok_or_else(Error::needs_backward)?;
        let leads_to_goals = self.extent.leads_to_goals;
        let roots = if leads_to_goals { backward.goals() } else { all_starts(problem).collect() };
        let steps = BothWays { problem, backward, leads_to_goals };
        self.repair(&steps, roots, &mut changed.into_iter(), limits)
    }

    fn repair(
        &mut self,
        problem: &dyn Steps<S, C>,
        roots: Vec<S>,
        changed: &mut dyn Iterator<Item = S>,
        limits: Limits,
    ) -> Result<bool, Error> {
        if !self.extent.can_be_updated {
            let needed = "a table from `distances`, `distances_within` or `distances_to_goals`, whose search was not stopped";
            return Err(Error::Needs(needed.to_owned()));
        }
        let (len, mut meter) = (self.len(), Meter::new(limits));
        // As in a search in turns, each call then gets further however short the time is.
        meter.is_resumed = true;
        let table = size_of::<(S, Node<C>)>() + FrozenTable::<S, ()>::LOOKUP_BYTES;
        let owned = self.nodes.states.first().map_or(0, |state| problem.heap_bytes(state));
        meter
            .memory
            .charge(self.nodes.states.len() * (table + owned + Repair::<C>::BYTES_PER_STATE));
        let repair = self.repair.get_or_insert_with(|| Repair::new(len).into());
        let (nodes, radius) = (&mut self.nodes, self.extent.radius);
        let mut work = Repairing { repair, nodes, radius, problem, meter: &mut meter };
        for state in changed {
            let id = work.intern(state);
            work.repair.changed.push(id);
        }
        self.settled = OnceLock::new();
        self.stop = Some(Stop::Incomplete);
        self.stop = stop_of(work.run(roots))?;
        self.stats = meter.stats();
        Ok(self.stop.is_none())
    }
}

struct BothWays<'p, P, B> {
    problem: &'p P,
    backward: B,
    leads_to_goals: bool,
}

impl<S, C: Cost, P: SearchProblem<State = S, Cost = C>, B: Backward<S, C>> Steps<S, C>
    for BothWays<'_, P, B>
{
    fn list(&self, state: &S, is_outward: bool, steps: &mut Vec<(S, C)>) -> Result<(), Error> {
        steps.clear();
        if is_outward != self.leads_to_goals {
            return for_each_successor(self.problem, state, |_, next, cost| {
                steps.push((next, cost))
            });
        }
        let mut out = Validating::new(|(), previous, cost| steps.push((previous, cost)));
        self.backward.predecessors(state, &mut out);
        out.finish()
    }

    fn heap_bytes(&self, state: &S) -> usize {
        self.problem.heap_bytes(state)
    }
}
