//! What a best-first search knows of each state: g, the parent, and whether it is closed.
//!
//! A node is g and four bytes, so that many fit the cache. h is not stored, and neither is the
//! action, which `Retrace` finds again for the few states on the solution. What only some searches
//! need lies in vectors beside the nodes.

use std::hash::Hash;

use super::order::Order;
use crate::cost::rounding::{excess, is_float, is_real_gain, noise_in_ulps, rounding_error};
use crate::limits::{Meter, Tracker};
use crate::problem::Space;
use crate::storage::{Arrival, Fronts, Id, NodeTable, Place, Probe};
use crate::{Cost, Dominance, Error, Halt, Limits, SearchProblem, Stop, cost};

const CLOSED: u32 = 1 << 31;
const NO_PARENT: Id = !CLOSED;

#[derive(Clone, Copy)]
pub(crate) struct Node<C> {
    pub g: C,
    /// The parent's id, and `CLOSED` once the state is expanded, put into a group, pruned or taken
    /// as a goal with this g.
    link: u32,
}

impl<C: Cost> Node<C> {
    /// Whether a path that costs `g`, and then `cost` to come here, is sure to be no improvement.
    #[inline(always)]
    pub(super) fn rejects(&self, g: C, cost: C) -> bool {
        g.checked_add(cost).is_some_and(|g| g >= self.g)
    }
}

impl<C> Node<C> {
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub fn parent(&self) -> Option<Id> {
        Some(self.link & !CLOSED).filter(|&id| id != NO_PARENT)
    }
}

const _: () = assert!(size_of::<Node<u32>>() == 8);

/// A path to a state, which may or may not be recorded.
#[derive(Clone, Copy)]
pub(super) struct Path<C> {
    pub g: C,
    /// The exact cost less `g`.
    error: f64,
    pub parent: Id,
}

impl<C: Cost> Path<C> {
    /// `None` if the sum overflows.
    #[inline]
    pub fn extended(self, cost: C) -> Option<Self> {
        let g = self.g.add_step(cost)?;
        Some(Self { g, error: self.error + rounding_error(self.g, cost, g), ..self })
    }
}

pub(crate) struct SearchTree<S, C, O> {
    pub nodes: NodeTable<S, Node<C>>,
    /// Each node's `Path::error`, if `tracks_rounding`.
    errors: Vec<f64>,
    /// Each node's number of steps, under a depth limit or a width.
    pub(super) depths: Option<Vec<u32>>,
    /// The same for each expanded node, only while the meter counts expansions by depth.
    observed_depths: Vec<u32>,
    /// If dominance is used.
    pub(super) fronts: Option<Box<Fronts<C>>>,
    /// Whether a state was ever reopened. Until then, each g is the cost of the path of parents.
    pub has_reopened: bool,
    /// The states to which a path overflowed while no other path to them was known.
    overflowed: Vec<S>,
    order: O,
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> SearchTree<S, C, O> {
    pub(super) fn new(space: &impl Space<S>, order: O, limits: &Limits) -> Self {
        let keeps_depths = limits.depth.or(order.width()).is_some();
        let (nodes, depths) = (NodeTable::new(space, limits), keeps_depths.then(Vec::new));
        Self {
            nodes,
            errors: Vec::new(),
            depths,
            observed_depths: Vec::new(),
            fronts: None,
            has_reopened: false,
            overflowed: Vec::new(),
            order,
        }
    }

    /// With float costs, equally cheap paths round differently, and reopening a state for that
    /// alone would multiply the work. Without a heuristic, no closed state is ever improved.
    fn tracks_rounding(&self) -> bool {
        self.order.is_informed() && self.order.reopens() && is_float::<C>()
    }

    #[inline(never)]
    pub(super) fn reserve(
        &mut self,
        space: &impl Space<S>,
        additional: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.nodes.reserve(space, additional, meter)?;
        if self.tracks_rounding() {
            meter.memory.reserve(&mut self.errors, additional)?;
        }
        self.fronts.as_mut().map_or(Ok(()), |fronts| fronts.reserve(additional, meter))?;
        self.depths.as_mut().map_or(Ok(()), |depths| meter.memory.reserve(depths, additional))
    }

    /// `Tracker::allowance`, for the expansion of `id`.
    #[inline(always)]
    pub(super) fn allowance(&mut self, id: Id, tracker: &mut Tracker<'_, S>) -> Result<u64, Stop> {
        let counts_depths = tracker.meter.by_depth.is_some();
        tracker.allowance_at_depth(|trace| {
            trace(self.state(id));
            counts_depths.then(|| self.observe_depth(id))
        })
    }

    /// A parent is expanded before its children, so its depth is known.
    #[cold]
    fn observe_depth(&mut self, id: Id) -> usize {
        self.observed_depths.resize(self.nodes.len(), 0);
        let parent = self.nodes.data[id as usize].parent();
        let depth = parent.map_or(0, |parent| self.observed_depths[parent as usize] + 1);
        self.observed_depths[id as usize] = depth;
        depth as usize
    }

    /// The path to a successor of `parent`, before its last step is added.
    #[inline]
    pub(super) fn path_through(&self, parent: Option<Id>) -> Path<C> {
        let Some(id) = parent else { return Path { g: C::ZERO, error: 0.0, parent: NO_PARENT } };
        let error = if self.tracks_rounding() { self.errors[id as usize] } else { 0.0 };
        Path { g: self.g(id), error, parent: id }
    }

    /// Whether the table can tell at once that it has a path to `state` that is no worse than one
    /// that costs `g` and then `cost`.
    #[inline(always)]
    pub(super) fn is_quickly_rejected(
        &self,
        space: &impl Space<S>,
        state: &S,
        g: C,
        cost: C,
    ) -> bool {
        self.nodes.quick_lookup(space, state).is_some_and(|known| known.rejects(g, cost))
    }

    #[cold]
    pub(super) fn note_overflow(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
        meter: &mut Meter,
    ) {
        meter.memory.charge(2 * size_of::<S>() + problem.heap_bytes(&state));
        self.overflowed.push(state);
    }

    /// Whether sums overflowed, and only on the way to states that a cheaper path has reached since.
    pub(super) fn has_bypassed_overflows(&self, space: &impl Space<S>) -> bool {
        !self.overflowed.is_empty()
            && !C::IS_COMPOUND
            && !cost::maximises::<C>()
            && self.overflowed.iter().all(|state| self.nodes.find(space, state).is_some())
    }

    /// Whether `path` should replace the known path to `id`.
    #[inline]
    pub(super) fn is_improved(&self, id: Id, path: Path<C>) -> bool {
        let is_only_rounding = || {
            self.tracks_rounding()
                && excess((path.g, path.error), (self.g(id), self.errors[id as usize])) >= 0.0
        };
        // Among free steps, a state with a stale g could prune its own only way to a goal.
        let reopens = || {
            self.order.reopens()
                || self.fronts.as_ref().is_some_and(|fronts| fronts.ties.has_free_steps())
        };
        if cost::maximises::<C>() && path.parent != NO_PARENT {
            return is_real_gain(path.g, self.g(id), self.g(path.parent));
        }
        path.g < self.g(id) && (!self.is_closed(id) || reopens() && !is_only_rounding())
    }

    /// Tells the fronts of a step from `parent` that reaches a state, which may be `known`, for `g`.
    #[inline]
    pub(super) fn note_step(&mut self, parent: Path<C>, g: C, known: Option<Id>) {
        let known = known.map(|id| (id, self.g(id)));
        if let Some(fronts) = &mut self.fronts
            && let Some(depth) = fronts.depth(parent.parent)
        {
            fronts.ties.note_step(parent.g, g);
            if let Some((id, known_g)) = known {
                fronts.note_second_path(id, known_g, g, depth + 1);
            }
        }
    }

    /// Returns `None` if another state prunes `state`. Otherwise it closes those that `state`
    /// prunes. The tree must have fronts.
    #[inline]
    pub(super) fn contest(
        &mut self,
        dominance: &impl Dominance<S>,
        (state, known): (&S, Option<Id>),
        path: Path<C>,
    ) -> Option<Place> {
        let fronts = self.fronts.as_mut()?;
        let depth = fronts.depth(path.parent).map_or(0, |depth| depth + 1);
        let close = |node: &mut Node<C>| {
            node.link |= CLOSED;
            true
        };
        let arrival = Arrival { state, known, g: path.g, depth };
        fronts.contest(dominance, arrival, self.nodes.states_and_data(), |node| node.g, close)
    }

    /// By how many ulps `f` may be too high only because `path` was rounded. Without this slack,
    /// rounding would split every tie, and A* would search all of open ground.
    #[inline(always)]
    pub(super) fn slack(&self, path: Path<C>, f: C) -> u64 {
        if self.tracks_rounding() { noise_in_ulps(path.g, path.error, f) } else { 0 }
    }

    /// Makes `path` the known path to `state`, which is then open. The probe must be the latest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn record(
        &mut self,
        space: &impl Space<S>,
        (probe, hash): (Probe, u32),
        state: S,
        path: Path<C>,
        meter: &mut Meter,
    ) -> Id {
        let node = Node { g: path.g, link: path.parent };
        let id = match probe {
            Probe::Found(id) => {
                debug_assert!(
                    path.g < self.g(id),
                    "so only a cycle that gains joins the parents up"
                );
                self.has_reopened |= self.is_closed(id);
                self.nodes.data[id as usize] = node;
                id
            }
            Probe::Vacant(slot) => self.nodes.insert(space, (slot, hash), state, node, meter),
        };
        if self.tracks_rounding() {
            match self.errors.get_mut(id as usize) {
                Some(error) => *error = path.error,
                None => self.errors.push(path.error),
            }
        }
        if let Some(depths) = &mut self.depths {
            depths.resize(self.nodes.len(), 0);
            depths[id as usize] = depths.get(path.parent as usize).map_or(0, |depth| depth + 1);
        }
        id
    }

    #[inline]
    pub fn close(&mut self, id: Id) {
        self.nodes.data[id as usize].link |= CLOSED;
    }

    pub(super) fn open(&mut self, id: Id) {
        self.nodes.data[id as usize].link &= !CLOSED;
    }

    #[inline]
    pub fn is_closed(&self, id: Id) -> bool {
        self.nodes.data[id as usize].is_closed()
    }

    #[inline]
    pub fn state(&self, id: Id) -> &S {
        &self.nodes.states()[id as usize]
    }

    #[inline]
    pub fn g(&self, id: Id) -> C {
        self.nodes.data[id as usize].g
    }

    /// Asks the heuristic again.
    pub fn f(&self, problem: &impl SearchProblem<State = S, Cost = C>, id: Id) -> Result<C, Error> {
        let (g, h) = (self.g(id), self.order.h(problem, self.state(id))?);
        Ok(cost::add_estimate(g, h).unwrap_or(g))
    }

    #[inline]
    pub(super) fn depth(&self, id: Id) -> Option<usize> {
        self.depths.as_ref().map(|depths| depths[id as usize] as usize)
    }

    /// The least f of the open states. No solution that is still to come costs less.
    pub fn least_open_f(
        &self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        meter: &mut Meter,
    ) -> Result<Option<C>, Halt> {
        let mut least = None;
        for id in 0..self.nodes.len() as Id {
            if !self.is_closed(id) {
                cost::lower(&mut least, self.f(problem, id)?);
            }
            meter.pulse()?;
        }
        Ok(least)
    }

    /// Every state with its g, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&S, C)> {
        self.nodes.states().iter().zip(self.nodes.data.iter().map(|node| node.g))
    }

    fn ancestor_ids(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.nodes.data[id as usize].parent())
    }

    /// The states from `id` back to a start. With rewards, call `check_ancestors` first.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = &S> {
        self.ancestor_ids(id).map(|id| self.state(id))
    }

    /// Fails if the parents of `id` lead round in a circle, which Brent's method finds.
    pub fn check_ancestors(&self, id: Id) -> Result<(), Error> {
        let mut mark = id;
        for (steps, ancestor) in self.ancestor_ids(id).enumerate().skip(1) {
            if ancestor == mark {
                return Err(Error::RewardCycle);
            }
            mark = if steps.is_power_of_two() { ancestor } else { mark };
        }
        Ok(())
    }
}
