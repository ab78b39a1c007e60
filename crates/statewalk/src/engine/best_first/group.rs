//! The fast path of best-first search on a large hash table: expanding ties together.
//!
//! Once a hash table has outgrown the cache, one expansion's few probes cannot hide the wait for
//! memory. States of equal priority may be expanded in any order, so up to [`SIZE`] of them leave
//! the open list as a group. All their successors are generated, hashed and prefetched before the
//! first is relaxed, and the cache misses overlap. A small search does not do this, since a good
//! heuristic would have led past most of the group.
//!
//! A member is closed, and its g noted, when the group is formed. So the search is the same
//! wherever a limit divides a group. A member that is improved meanwhile is reopened as usual.

use std::hash::Hash;
use std::mem::needs_drop;

use super::tree::Path;
use super::{Admission, BestFirst, Node, Order, Relaxer};
use crate::engine::generate;
use crate::limits::{Meter, Tracker};
use crate::problem::Space;
use crate::storage::{CACHED_STATES, Id, SuccessorBuffer, set_bits};
use crate::{Cost, Error, Halt, SearchProblem, Stop};

const SIZE: usize = 32;
/// Generating ends early once there are this many successors.
const MAX_SUCCESSORS: usize = 512;

pub(super) struct Group<S, C> {
    /// For each member, the path to its successors. Those before `next` are expanded.
    members: Vec<Path<C>>,
    next: usize,
    /// Each with the cost of its step and the position of its parent in `members`.
    successors: SuccessorBuffer<S, (C, u32)>,
}

impl<S: Clone + Hash, C: Cost> Group<S, C> {
    pub fn new() -> Self {
        Self { members: Vec::new(), next: 0, successors: SuccessorBuffer::new() }
    }

    #[inline]
    fn is_done(&self) -> bool {
        self.next == self.members.len()
    }
}

impl<S: Clone + Eq + Hash, C: Cost, O: Order> BestFirst<S, C, O> {
    /// The state that a stopped search was about to expand.
    pub fn next_to_expand(&self) -> Option<Id> {
        self.group.members.get(self.group.next).map(|path| path.parent).or(self.selected)
    }

    /// The number of stored states at which groups begin, or `usize::MAX` if they do not apply.
    #[inline(always)]
    pub(super) fn groups_from(&self) -> usize {
        // States that own memory spend their time in the allocator, which likes small batches.
        let suits = self.order.groups_ties()
            && !needs_drop::<S>()
            && (!self.group.is_done() || self.may_form_group());
        if suits { CACHED_STATES } else { usize::MAX }
    }

    #[inline]
    fn may_form_group(&self) -> bool {
        self.tree.nodes.is_due_to_be_hashed() && self.is_routine()
    }

    /// Expands groups until a state is selected, the open list is empty, or groups no longer suit.
    #[inline(never)]
    pub(super) fn expand_groups(
        &mut self,
        space: &impl Space<S, Cost = C>,
        tracker: &mut Tracker<'_, S>,
        admission: &mut impl Admission<C>,
    ) -> Result<(), Halt> {
        loop {
            while !self.group.is_done() {
                let first = self.group.members[self.group.next].parent;
                let allowance = self.tree.allowance(first, tracker)?;
                self.expand_members(
                    space,
                    allowance.min(SIZE as u64) as usize,
                    &mut tracker.meter,
                )?;
            }
            if !self.may_form_group() || !self.form_group(space, admission, &mut tracker.meter)? {
                return Ok(());
            }
        }
    }

    /// Returns false if the open list is empty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form_group(
        &mut self,
        space: &impl Space<S>,
        admission: &mut impl Admission<C>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Self { open, tree, selected, group: Group { members, next, .. }, .. } = self;
        members.clear();
        *next = 0;
        meter.memory.reserve(members, SIZE)?;
        admission.reserve(SIZE, meter)?;
        let mut pops_left = SIZE;
        let has_any = open.pop_ties(
            #[inline(always)]
            |id| {
                if !tree.is_closed(id) {
                    if space.problem().is_goal(tree.state(id)) || !admission.admits(tree.g(id)) {
                        *selected = Some(id);
                        return false;
                    }
                    admission.add(id);
                    tree.close(id);
                    members.push(tree.path_through(Some(id)));
                }
                pops_left -= 1;
                pops_left > 0
            },
        );
        if has_any && members.is_empty() {
            meter.pulse()?;
        }
        Ok(has_any)
    }

    /// Expands between one and `most` of the next members.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand_members(
        &mut self,
        space: &impl Space<S, Cost = C>,
        most: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let end = self.generate_for_members(space.problem(), most, meter)?;
        let count = self.group.successors.as_slice().len();
        self.reserve(space, count, meter)?;
        // From here on nothing can stop the expansions.
        meter.expanded += (end - std::mem::replace(&mut self.group.next, end)) as u64;
        meter.generated += count as u64;
        let Self { order, open, tree, cutoffs, group: Group { members, successors, .. }, .. } =
            self;
        tree.nodes.prepare(space, successors);
        let mut relaxer = Relaxer { order: *order, open, tree, cutoffs, meter, incumbent: None };
        for (chunk, hashes) in successors.chunks() {
            let rejects = |known: &Node<C>, &(cost, parent): &(C, u32)| {
                known.rejects(members[parent as usize].g, cost)
            };
            for at in set_bits(relaxer.tree.nodes.sift(chunk, hashes, rejects)) {
                let (state, (cost, parent)) = chunk[at].clone();
                let hash = hashes.get(at).copied().unwrap_or(0);
                relaxer.relax(space, members[parent as usize], (hash, state), cost, &mut ())?;
            }
        }
        meter.note_stored(tree.nodes.len());
        Ok(())
    }

    /// Fills the buffer. Returns the position after the last member that gave its successors.
    #[inline(never)]
    fn generate_for_members(
        &mut self,
        problem: &impl SearchProblem<State = S, Cost = C>,
        most: usize,
        meter: &mut Meter,
    ) -> Result<usize, Halt> {
        let Self { tree, group: Group { members, next, successors }, .. } = self;
        let mut end = *next;
        successors.refill(problem, meter, |buffer| {
            for member in members[*next..].iter().take(most) {
                generate(
                    problem,
                    tree.state(member.parent),
                    #[inline(always)]
                    |is_live, _, next, cost| buffer.push_if(is_live, next, (cost, end as u32)),
                )?;
                end += 1;
                if buffer.len() >= MAX_SUCCESSORS {
                    break;
                }
            }
            Ok::<_, Error>(())
        })??;
        Ok(end)
    }
}
