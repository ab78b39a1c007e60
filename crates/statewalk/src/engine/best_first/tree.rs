//! What a best-first search knows of each state: g, the parent, and whether it is closed.
//!
//! A node is two costs and four bytes, so that many fit the cache. h is not stored. What is seldom read
//! lies in vectors beside the nodes.

use std::hash::Hash;

use super::order::Order;
use crate::cost::rounding::{excess, is_float, noise_in_ulps, rounding_error};
use crate::engine::Cutoffs;
use crate::limits::{Column, Meter, Tracker};
use crate::problem::{NO_PARENT, Space, Successor};
use crate::scratch::{Reusable, bytes_of};
use crate::storage::{Id, LastActions, NodeTable, PathIds, Probe};
use crate::{Cost, Error, Limits, SearchProblem, StateIndex, Stop, cost};

const CLOSED: u32 = !NO_PARENT;

#[derive(Clone, Copy)]
pub(crate) struct Node<C> {
    pub g: C,
    /// The cost of the last step.
    pub step: C,
    /// The parent's id, and `CLOSED` once the state has been selected or pruned with this g.
    link: u32,
}

impl<C: Cost> Default for Node<C> {
    fn default() -> Self {
        Self { g: C::ZERO, step: C::ZERO, link: NO_PARENT }
    }
}

impl<C> Node<C> {
    pub fn closed(g: C, step: C, parent: Option<Id>) -> Self {
        Self { g, step, link: parent.unwrap_or(NO_PARENT) | CLOSED }
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub fn close(&mut self) {
        self.link |= CLOSED;
    }

    #[inline]
    pub fn parent(&self) -> Option<Id> {
        Some(self.link & !CLOSED).filter(|&id| id != NO_PARENT)
    }
}

pub(crate) type TreeOf<P> =
    Tree<<P as SearchProblem>::Action, <P as SearchProblem>::State, <P as SearchProblem>::Cost>;

pub(crate) struct Tree<A, S, C> {
    pub nodes: NodeTable<S, Node<C>>,
    pub actions: LastActions<A>,
    /// The number of closed states, from which the size of the frontier follows.
    pub(super) closed: usize,
    pub order: Order,
    /// Whether a closed state is opened again when a cheaper path to it appears.
    pub reopens: bool,
    pub cutoffs: Cutoffs<C>,
    /// Whether `errors` is kept for float costs. Equally cheap paths round differently, and
    /// reopening a state for that alone would multiply the work.
    pub tracks_rounding: bool,
    /// Each path's exact cost minus its g.
    errors: Column<f64>,
    /// The states to which a path overflowed while no other path to them was known.
    overflowed: Vec<S>,
    /// Each expanded node's number of steps, only while the meter counts expansions by depth.
    observed_depths: Vec<u32>,
}

impl<A: Clone, S: Clone + Eq + Hash, C: Cost> Tree<A, S, C> {
    pub(super) fn new() -> Self {
        Self {
            nodes: NodeTable::hashed(),
            actions: LastActions::new(),
            closed: 0,
            order: Order::G,
            reopens: true,
            cutoffs: Cutoffs::new(&Limits::default()),
            tracks_rounding: false,
            errors: Column::new(),
            overflowed: Vec::new(),
            observed_depths: Vec::new(),
        }
    }

    /// Sets up an empty tree.
    #[inline]
    pub(super) fn set_up(
        &mut self,
        index: Option<&impl StateIndex<S>>,
        order: Order,
        limits: &Limits,
    ) {
        self.nodes.use_index(index, limits);
        self.order = order;
        self.reopens = order != Order::H;
        self.cutoffs = Cutoffs::new(limits);
        // Without a heuristic, no closed state is ever improved.
        self.tracks_rounding = matches!(order, Order::F | Order::Weighted(_));
    }

    /// Whether the first goal is the cheapest, unlike in greedy, weighted and beam search. Most states
    /// of equal priority are then expanded anyway, so groups waste little.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.reopens && matches!(self.order, Order::G | Order::F)
    }

    #[inline(always)]
    fn has_errors(&self) -> bool {
        is_float::<C>() && self.tracks_rounding
    }

    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        index: Option<&impl StateIndex<S>>,
        additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self.nodes.has_room(additional) {
            return Ok(());
        }
        let room = self.grow(index, additional, meter);
        self.nodes.limit_room(room.unwrap_or(0));
        room.map(drop)
    }

    /// Returns for how many states the vectors beside the nodes have room.
    #[inline(never)]
    fn grow(
        &mut self,
        index: Option<&impl StateIndex<S>>,
        additional: usize,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let needed = self.nodes.len() + additional;
        let mut room = self.actions.reserve(needed, meter)?;
        if self.has_errors() {
            room = room.min(self.errors.reserve(needed, &mut meter.memory)?);
        }
        self.nodes.reserve(index, additional, meter).map(|()| room)
    }

    /// Call this before `id` is expanded. It also shows the state to the observers.
    #[inline(always)]
    pub(super) fn check_limits(
        &mut self,
        id: Id,
        tracker: &mut Tracker<'_, S>,
    ) -> Result<(), Stop> {
        if tracker.is_check_due() {
            self.check_in(id, tracker)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check_in(&mut self, id: Id, tracker: &mut Tracker<'_, S>) -> Result<(), Stop> {
        if tracker.check_in_before(self.state(id))? && tracker.meter.by_depth.is_some() {
            let parent = self.parent(id);
            tracker.meter.count_at_depth(observe_depth(&mut self.observed_depths, id, parent));
        }
        Ok(())
    }

    /// Zero for the parent of a start.
    #[inline(always)]
    pub fn g_of_parent(&self, parent: Id) -> C {
        self.nodes.data.get(parent as usize).map_or(C::ZERO, |node| node.g)
    }

    /// Whether the path to `next` is no cheaper than the `known` one. `nodes` has its parent.
    #[inline(always)]
    pub(super) fn rejects(next: &Successor<A, S, C>, known: &Node<C>, nodes: &[Node<C>]) -> bool {
        let parent = nodes.get(next.parent as usize);
        parent.and_then(|parent| parent.g.checked_add(next.cost)).is_some_and(|g| g >= known.g)
    }

    /// The exact cost less `g`, for the path that ends with this `step` from `parent`.
    #[inline(always)]
    pub(super) fn rounding_error(&self, parent: Id, step: C, g: C) -> f64 {
        match self.errors.get(parent as usize) {
            Some(earlier) if is_float::<C>() => earlier + rounding_error(self.g(parent), step, g),
            _ => 0.0,
        }
    }

    /// The same for the known path to `id`.
    #[inline(always)]
    pub fn rounding_error_of(&self, id: Id) -> f64 {
        if self.has_errors() { self.errors[id as usize] } else { 0.0 }
    }

    /// Whether a path of this lower `g` and rounding `error` may replace the known path to `id`.
    #[inline(always)]
    pub(super) fn may_improve(&self, id: Id, g: C, error: f64) -> bool {
        let is_only_rounding = || {
            self.has_errors() && excess((g, error), (self.g(id), self.errors[id as usize])) >= 0.0
        };
        !self.is_closed(id) || self.reopens && !is_only_rounding()
    }

    /// By how many ulps `f` may be too high only because its path was rounded. Without this slack,
    /// rounding would split every tie, and A* would search all of open ground.
    #[inline(always)]
    pub(super) fn slack(&self, g: C, error: f64, f: C) -> u64 {
        if self.has_errors() { noise_in_ulps(g, error, f) } else { 0 }
    }

    /// Makes this the known path to the successor, which is then open. The probe must be the latest.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        probe: Probe,
        Successor { state, action, cost, parent, key }: Successor<A, S, C>,
        (g, error): (C, f64),
        meter: &mut Meter,
    ) -> Result<Id, Error> {
        let node = Node { g, step: cost, link: parent };
        match probe {
            Probe::Vacant(vacant) => {
                let id = self.nodes.insert(space, (vacant, key), state, node, meter)?;
                self.actions.push(id, action);
                if self.has_errors() {
                    self.errors.push(error);
                }
                Ok(id)
            }
            Probe::Found(id) => {
                self.count_as_open(id);
                self.nodes.data[id as usize] = node;
                self.actions.replace(id, action);
                if self.has_errors() {
                    self.errors[id as usize] = error;
                }
                Ok(id)
            }
        }
    }

    /// Notes that the sum of `terms` overflows on the way to `state`. An overflow of g is ignored
    /// if the state is stored, since the stored path is then cheaper. That does not hold for tuples
    /// or rewards.
    #[cold]
    #[inline(never)]
    pub(super) fn note_overflow(
        &mut self,
        space: &Space<'_, impl SearchProblem<State = S>, impl StateIndex<S>>,
        terms: (C, C),
        state: &S,
        is_f: bool,
        meter: &mut Meter,
    ) {
        if C::IS_COMPOUND || cost::maximises::<C>() {
            self.cutoffs.note_overflow(terms);
        } else if is_f || self.nodes.find(space.index.as_ref(), state).is_none() {
            self.cutoffs.note_overflow(terms);
            meter.memory.charge(2 * size_of::<S>() + space.problem.heap_bytes(state));
            self.overflowed.push(state.clone());
        }
    }

    /// Forgets the overflows if a cheaper path has since reached every state that they led to.
    #[inline(never)]
    pub(super) fn forget_bypassed_overflows(&mut self, index: Option<&impl StateIndex<S>>) {
        let is_stored = |state| self.nodes.find(index, state).is_some();
        if !self.overflowed.is_empty() && self.overflowed.iter().all(is_stored) {
            self.cutoffs.forget_overflow();
        }
    }

    #[inline]
    pub fn close(&mut self, id: Id) {
        self.closed += usize::from(!self.is_closed(id));
        self.nodes.data[id as usize].close();
    }

    pub(super) fn reopen(&mut self, id: Id) {
        self.count_as_open(id);
        self.nodes.data[id as usize].link &= !CLOSED;
    }

    /// Saturates, since `closed` leaves out the nodes that were closed without `Tree::close`.
    #[inline]
    fn count_as_open(&mut self, id: Id) {
        self.closed = self.closed.saturating_sub(usize::from(self.is_closed(id)));
    }

    #[inline]
    pub fn is_closed(&self, id: Id) -> bool {
        self.nodes.data[id as usize].is_closed()
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.nodes.states[id as usize]
    }

    #[inline]
    pub fn g(&self, id: Id) -> C {
        self.nodes.data[id as usize].g
    }

    #[inline]
    pub fn parent(&self, id: Id) -> Option<Id> {
        self.nodes.data[id as usize].parent()
    }

    /// g + h, or g if that overflows. This calls the heuristic, since h is not stored.
    #[inline(never)]
    pub fn f(&self, problem: &impl SearchProblem<State = S, Cost = C>, id: Id) -> Result<C, Error> {
        let (g, h) = (self.g(id), self.order.h(problem, self.state(id))?);
        Ok(cost::add_estimate(g, h).unwrap_or(g))
    }

    /// Every state with its g, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        self.nodes.states.iter().zip(self.nodes.data.iter().map(|node| node.g))
    }

    /// The ids from `id` back to a start. With rewards, they may go round a cycle for ever.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    #[inline]
    pub fn path_to(&self, id: Id) -> PathIds {
        let mut path = PathIds::new();
        for id in self.ancestors(id) {
            path.push(id);
        }
        path
    }

    /// Fails if the parents of `id` lead round in a circle, which Brent's method finds.
    pub fn check_ancestors(&self, id: Id) -> Result<(), Error> {
        let mut mark = id;
        for (steps, ancestor) in self.ancestors(id).enumerate().skip(1) {
            if ancestor == mark {
                return Err(Error::RewardCycle);
            }
            mark = if steps.is_power_of_two() { ancestor } else { mark };
        }
        Ok(())
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.actions.bytes() + bytes_of(&self.errors)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.actions.clear();
        self.closed = 0;
        self.cutoffs.clear();
        self.errors.reset();
        self.overflowed = Vec::new();
        self.observed_depths = Vec::new();
    }
}

/// A parent is expanded before its children, so its depth is known.
#[cold]
fn observe_depth(depths: &mut Vec<u32>, id: Id, parent: Option<Id>) -> usize {
    depths.resize(depths.len().max(id as usize + 1), 0);
    depths[id as usize] = parent.map_or(0, |parent| depths[parent as usize] + 1);
    depths[id as usize] as usize
}
