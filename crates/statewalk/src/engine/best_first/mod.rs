//! Best-first search: Dijkstra's algorithm, A* and their kin, which differ only in their [`Order`].
//!
//! The loop *selects* the open state of the lowest priority, *expands* it into a buffer, and
//! *relaxes* each successor: if the path to it is the cheapest so far, the [`Tree`] records
//! that path and the state is queued. An older entry for the state stays in the open list, and is
//! dropped when it comes up and finds the state closed.
//!
//! Once a hash table has outgrown the cache, Dijkstra's algorithm and A* expand states of equal
//! priority as a group, so that the cache misses of all their successors overlap. A small search
//! does not do this, since a good heuristic would have led past most of the group.
//!
//! All else, such as pruning by depth, by dominance or by an incumbent, is a [`Policy`].

mod control;
mod guessing;
mod order;
pub(crate) mod policies;
mod policy;
mod sieve;
mod tree;

use std::borrow::Cow;
use std::hash::Hash;
use std::mem::needs_drop;

pub(crate) use order::Order;
pub(crate) use policy::{Arrival, Policy, Verdict, compose_policies};
pub(crate) use tree::{Node, Tree, TreeOf};

use super::SuccessorBuffer;
use super::lookahead::Lookahead;
use crate::limits::{Meter, Tracker};
use crate::problem::{BatchOf, Space, Successor, fill_batch, is_absent, is_light};
use crate::storage::{Id, OpenList};
use crate::{Cost, Error, Halt, SearchProblem, StateIndex, cost};

/// The most states in a group.
const GROUP: usize = 32;
/// The buffer is relaxed early once it has this many successors.
const MAX_SUCCESSORS: usize = 512;

/// Why the loop returned. A state that it returns is still open, and is the next to be selected.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    Goal(Id),
    /// The policy holds the search at this state.
    Held(Id),
    Exhausted,
}

enum Selection {
    State(Id),
    Event(Event),
}

/// What the policy has said of itself, so that the loop need not ask it for each state.
#[derive(Clone, Copy)]
struct Hooks {
    reviews: bool,
    has_own_list: bool,
}

/// A search with actions `A`, states `S` and costs `C`. It holds no reference to the problem.
pub(crate) struct BestFirst<A, S, C> {
    pub tree: Tree<A, S, C>,
    open: OpenList<C>,
    successors: SuccessorBuffer<A, S, C>,
    /// A state that has left the open list, and is still to be judged.
    held: Option<Id>,
    /// A state that is judged and closed, and is still to be expanded.
    selected: Option<Id>,
    /// How many states have given the successors that are in the buffer, and the first of them.
    group_len: usize,
    first_of_group: Id,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> BestFirst<A, S, C> {
    /// Searches until the next event. After a stop, it goes on as if there had been none.
    #[inline(never)]
    pub fn run_with<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        policy: &mut impl Policy<P>,
        mut ahead: Option<&mut Lookahead<'_, A, S, C>>,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<Event, Halt> {
        let hooks = Hooks {
            reviews: policy.reviews_paths(space.problem),
            has_own_list: policy.has_own_open_list(),
        };
        // States that own memory spend their time in the allocator, which likes small batches.
        let may_group = !needs_drop::<S>() && !hooks.reviews && self.tree.is_exact();
        // After a stop, the buffer may hold starts, or the successors of some or all of a group.
        let mut is_full = match self.group_len {
            0 => !self.successors.is_empty(),
            _ => !self.group_has_room(may_group),
        };
        loop {
            if self.successors.has_starts_left {
                self.successors.add_starts(space.problem, &mut tracker.meter)?;
                is_full = true;
            }
            while !is_full {
                let id = match self.select(space.problem, (policy, hooks), &mut tracker.meter)? {
                    Selection::State(id) => id,
                    // The event comes up again once the buffer is relaxed.
                    Selection::Event(_) if self.group_len > 0 => break,
                    Selection::Event(event) => {
                        if event == Event::Exhausted {
                            self.tree.forget_bypassed_overflows(space.index.as_ref());
                        }
                        return Ok(event);
                    }
                };
                let expanded =
                    self.expand(space, (policy, hooks), (id, ahead.as_deref_mut()), tracker);
                expanded.inspect_err(|_| self.selected = Some(id))?;
                if self.group_len == 0 {
                    self.first_of_group = id;
                }
                self.group_len += 1;
                is_full = !self.group_has_room(may_group);
            }
            self.relax_all(space, (policy, hooks), &mut tracker.meter)?;
            self.group_len = 0;
            is_full = false;
        }
    }

    /// Whether another state is to be expanded before the buffer is relaxed.
    #[inline(always)]
    fn group_has_room(&self, may_group: bool) -> bool {
        self.tree.nodes.is_large()
            && may_group
            && self.group_len < GROUP
            && self.successors.batch.offered() < MAX_SUCCESSORS
    }

    /// Closes and returns the next state to expand, unless an event comes first. Within a group, that
    /// state has the priority of the one before.
    #[inline(always)]
    fn select<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        problem: &P,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        meter: &mut Meter,
    ) -> Result<Selection, Halt> {
        if let Some(id) = self.selected {
            self.selected = None;
            return Ok(Selection::State(id));
        }
        loop {
            let next = match self.held.take() {
                None if hooks.has_own_list => policy.pop(&self.tree, self.group_len == 0),
                None if self.group_len == 0 => self.open.pop(),
                None => self.open.pop_tie(),
                held => held,
            };
            let Some(id) = next else { return Ok(Selection::Event(Event::Exhausted)) };
            if !self.tree.is_closed(id) {
                if problem.is_goal(self.tree.state(id)) && policy.admits_goal(&mut self.tree, id) {
                    self.held = Some(id);
                    return Ok(Selection::Event(Event::Goal(id)));
                }
                let verdict = policy.judge(problem, &mut self.tree, id, meter);
                let verdict = verdict.inspect_err(|_| self.held = Some(id))?;
                if verdict == Verdict::Hold {
                    self.held = Some(id);
                    return Ok(Selection::Event(Event::Held(id)));
                }
                self.tree.close(id);
                if verdict == Verdict::Expand {
                    return Ok(Selection::State(id));
                }
            }
            meter.pulse()?;
        }
    }

    /// Puts the successors of a selected state into the buffer.
    #[inline(always)]
    fn expand<P: SearchProblem<Action = A, State = S, Cost = C>, I: StateIndex<S>>(
        &mut self,
        space: &Space<'_, P, I>,
        (policy, hooks): (&impl Policy<P>, Hooks),
        (id, ahead): (Id, Option<&mut Lookahead<'_, A, S, C>>),
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Halt> {
        self.tree.check_limits(id, tracker)?;
        if cfg!(feature = "threads")
            && let Some(ahead) = ahead
            && ahead.is_on(&tracker.meter)
        {
            return self.expand_with_help(space, policy, (id, ahead), tracker);
        }
        let (problem, tree, state) = (space.problem, &self.tree, self.tree.state(id));
        let may_sieve = !hooks.reviews && !self.successors.has_merged;
        let generate = |batch: &mut BatchOf<P>| {
            if const { !is_absent::<I>() && is_light::<S>() && is_light::<A>() }
                && may_sieve
                && let Some(index) = tree.nodes.dense(space.index.as_ref())
            {
                sieve::fill_through_sieve(
                    (problem, index),
                    &tree.nodes,
                    (state, tree.g(id)),
                    batch,
                );
            } else {
                fill_batch(problem, state, batch);
            }
        };
        self.successors.expand_by(generate, problem, (state, id), &mut tracker.meter)
    }

    /// Empties the buffer. A stop comes before the first successor is relaxed, or not at all.
    #[inline(always)]
    fn relax_all<P: SearchProblem<Action = A, State = S, Cost = C>>(
        &mut self,
        space: &Space<'_, P, impl StateIndex<S>>,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Self { tree, open, successors, .. } = self;
        let (index, batch) = (space.index.as_ref(), &mut successors.batch);
        tree.reserve(index, batch.offered(), meter)?;
        if !hooks.has_own_list {
            open.reserve(batch.offered(), &mut meter.memory)?;
        }
        policy.prepare(space.problem, batch, meter)?;
        let suffices = (!hooks.reviews).then_some(Tree::rejects);
        let has_keys = successors.prepare_lookups((&tree.nodes, index), suffices)?;
        successors.batch.take_each(
            #[inline(always)]
            |next| {
                Self::relax(tree, open, space, (policy, hooks), (next, has_keys), meter)
                    .map(|()| true)
            },
        )?;
        meter.note_frontier(tree.nodes.len(), tree.closed);
        Ok(())
    }

    /// Records and queues the successor if this is the cheapest path to it so far.
    #[inline(always)]
    fn relax<P: SearchProblem<Action = A, State = S, Cost = C>>(
        tree: &mut Tree<A, S, C>,
        open: &mut OpenList<C>,
        space: &Space<'_, P, impl StateIndex<S>>,
        (policy, hooks): (&mut impl Policy<P>, Hooks),
        (successor, has_key): (Cow<'_, Successor<A, S, C>>, bool),
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let Successor { ref state, cost: step, parent, .. } = *successor;
        let (index, parent_g) = (space.index.as_ref(), tree.g_of_parent(parent));
        let Some(g) = parent_g.add_step(step) else {
            tree.note_overflow(space, (parent_g, step), state, false, meter);
            return Ok(());
        };
        let key = successor.key(has_key);
        let probe = tree.nodes.probe(index, key, state);
        let is_cheaper = probe.found().is_none_or(|id| g < tree.g(id));
        if !is_cheaper && !hooks.reviews {
            return Ok(());
        }
        let error = tree.rounding_error(parent, step, g);
        let mut is_kept =
            is_cheaper && probe.found().is_none_or(|id| tree.may_improve(id, g, error));
        if hooks.reviews {
            let mut arrival = Arrival { state, known: probe.found(), parent, step, g, is_kept };
            policy.review(space.problem, tree, &mut arrival, meter)?;
            is_kept = arrival.is_kept;
        }
        if !is_kept {
            return Ok(());
        }
        let h = tree.order.h(space.problem, state)?;
        let Some(f) = cost::add_estimate(g, h) else {
            if !cost::is_hopeless(h) {
                tree.note_overflow(space, (g, h), state, true, meter);
            }
            return Ok(());
        };
        if hooks.reviews && !policy.admits_estimate(f) {
            return Ok(());
        }
        let id = tree.record(
            space,
            probe,
            Successor { key, ..successor.into_owned() },
            (g, error),
            meter,
        )?;
        let rank = tree.order.rank(g, h, f);
        policy.queue(space.problem, tree, id, rank)?;
        if !hooks.has_own_list {
            open.push(rank, || tree.slack(g, error, f), id);
        }
        Ok(())
    }
}
