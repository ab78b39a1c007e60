//! Repairs a tree of cheapest paths after some steps have changed (Ramalingam and Reps, 1996).
//!
//! *Outward* is the direction in which the table grew from its *roots*, the starts or the goals.
//!
//! 1. A changed state and its children are *doubted*. A doubted state keeps its cost if a cheaper neighbour
//!    still gives it that. Otherwise it loses its cost, and its children are doubted.
//! 2. Dijkstra's algorithm then goes on from the neighbours of all that was changed or lost.
//!
//! Inward steps only name candidates, and every cost comes from an outward step. So the result is that of a
//! fresh search even if, as is usual, the problem gives steps out of a cell that has become a wall.

use std::collections::BinaryHeap;
use std::hash::Hash;

use smallvec::SmallVec;

use super::subtrees::Subtrees;
use crate::engine::best_first::Node;
use crate::limits::Meter;
use crate::storage::{FrozenTable, HeapEntry, Id, MAX_STATES};
use crate::{Cost, Error, Halt, Stop};

/// What a table needs of its problem.
pub(super) trait Steps<S, C> {
    /// Replaces `steps` by the other ends and the costs of the steps at `state`.
    fn list(&self, state: &S, is_outward: bool, steps: &mut Vec<(S, C)>) -> Result<(), Error>;

    fn heap_bytes(&self, state: &S) -> usize;
}

#[derive(Clone, Copy, Default)]
struct Marks {
    is_root: bool,
    is_doubted: bool,
    /// Whether it is to be expanded, if it has a cost.
    is_open: bool,
}

/// The work that is left. It is whole between any two expansions, so further changes may come at any time.
#[derive(Clone)]
pub(super) struct Repair<C> {
    /// The number of states that have a cost.
    pub len: usize,
    /// The states before this one are in `subtrees`.
    linked: usize,
    subtrees: Subtrees,
    marks: Vec<Marks>,
    roots: Vec<Id>,
    /// States whose steps have changed, before anything is done about them.
    pub changed: Vec<Id>,
    doubted: BinaryHeap<HeapEntry<C>>,
    /// States to be opened once no doubts are left.
    seeds: Vec<Id>,
    open: BinaryHeap<HeapEntry<C>>,
    /// The states to which a path overflowed, with the two terms.
    overflows: Vec<(Id, C, C)>,
}

/// A repair with its table and its problem, for one call.
pub(super) struct Repairing<'r, S, C> {
    pub repair: &'r mut Repair<C>,
    pub nodes: &'r mut FrozenTable<S, Node<C>>,
    pub radius: Option<C>,
    pub problem: &'r dyn Steps<S, C>,
    pub meter: &'r mut Meter,
}

impl<C: Cost> Repair<C> {
    /// With a place in each queue.
    pub const BYTES_PER_STATE: usize =
        Subtrees::BYTES_PER_STATE + size_of::<(Marks, HeapEntry<C>)>();

    pub fn new(len: usize) -> Self {
        Self {
            len,
            linked: 0,
            subtrees: Subtrees::default(),
            marks: Vec::new(),
            roots: Vec::new(),
            changed: Vec::new(),
            doubted: BinaryHeap::new(),
            seeds: Vec::new(),
            open: BinaryHeap::new(),
            overflows: Vec::new(),
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Repairing<'_, S, C> {
    /// The id of `state`. If the table lacks the state, it is added without a cost.
    pub fn intern(&mut self, state: S) -> Id {
        self.nodes.find(&state).unwrap_or_else(|| {
            let table = size_of::<(S, Node<C>)>() + FrozenTable::<S, ()>::LOOKUP_BYTES;
            let bytes =
                2 * (table + Repair::<C>::BYTES_PER_STATE) + self.problem.heap_bytes(&state);
            self.meter.memory.charge(bytes);
            let id = self.nodes.push(state, Node::default());
            self.make_room();
            id
        })
    }

    fn make_room(&mut self) {
        self.repair.subtrees.resize(self.nodes.data.len());
        self.repair.marks.resize(self.nodes.data.len(), Marks::default());
    }

    /// Works until the table is right for these `roots`, or a limit is reached.
    pub fn run(&mut self, roots: Vec<S>) -> Result<(), Halt> {
        self.link()?;
        self.set_roots(roots);
        let (mut steps, mut other_steps) = (Vec::new(), Vec::new());
        // Each item is removed only after the calls that may fail.
        while let Some(&id) = self.repair.changed.last() {
            self.list(id, false, &mut steps)?;
            self.repair.changed.pop();
            self.repair
                .seeds
                .extend(steps.iter().filter_map(|step| self.nodes.find(&step.0)).chain([id]));
            self.doubt(id);
            self.doubt_children(id);
        }
        while let Some(&HeapEntry { id, .. }) = self.repair.doubted.peek() {
            let support = self.support_of(id, &mut steps, &mut other_steps)?;
            self.repair.doubted.pop();
            self.repair.marks[id as usize].is_doubted = false;
            self.set(id, support);
            if !support.is_closed() {
                self.doubt_children(id);
            }
        }
        while let Some(id) = self.repair.seeds.pop() {
            if self.node(id).is_closed() && !self.repair.marks[id as usize].is_open {
                self.open(id);
            }
            self.meter.pulse()?;
        }
        while let Some(&HeapEntry { id, .. }) = self.repair.open.peek() {
            steps.clear();
            if self.repair.marks[id as usize].is_open && self.node(id).is_closed() {
                self.list(id, true, &mut steps)?;
            }
            self.repair.open.pop();
            self.repair.marks[id as usize].is_open = false;
            steps.drain(..).for_each(|(far, step)| self.relax(id, far, step));
        }
        self.check_overflows()
    }

    /// Fills in the subtrees and the roots, in the first update.
    fn link(&mut self) -> Result<(), Stop> {
        self.make_room();
        while let Some(node) = self.nodes.data.get_mut(self.repair.linked) {
            let id = self.repair.linked as Id;
            match node.parent() {
                _ if !node.is_closed() => *node = Node::default(),
                Some(parent) => self.repair.subtrees.attach(id, parent),
                None => self.repair.roots.push(id),
            }
            self.repair.linked += 1;
            self.meter.pulse()?;
        }
        self.repair.linked = usize::MAX;
        Ok(())
    }

    fn set_roots(&mut self, roots: Vec<S>) {
        let new = Vec::from_iter(roots.into_iter().map(|root| self.intern(root)));
        let old = std::mem::take(&mut self.repair.roots);
        old.iter().for_each(|&id| self.repair.marks[id as usize].is_root = false);
        for &id in &new {
            self.repair.marks[id as usize].is_root = true;
            if !self.node(id).is_closed()
                || self.node(id).parent().is_some()
                || self.node(id).g != C::ZERO
            {
                self.set(id, Node::closed(C::ZERO, C::ZERO, None));
                self.open(id);
            }
        }
        old.into_iter().for_each(|id| self.doubt(id));
        self.repair.roots = new;
    }

    /// Calls the problem, which counts as an expansion.
    fn list(&mut self, id: Id, is_outward: bool, steps: &mut Vec<(S, C)>) -> Result<(), Halt> {
        if self.meter.expanded >= self.meter.next_check {
            self.meter.check(false)?;
        }
        self.meter.memory.afford(0)?;
        self.meter.expanded += 1;
        self.problem.list(&self.nodes.states[id as usize], is_outward, steps)?;
        self.meter.generated += steps.len() as u64;
        if self.nodes.data.len() + steps.len() > MAX_STATES {
            Err(Stop::OutOfMemory.into())
        } else {
            Ok(())
        }
    }

    fn doubt(&mut self, id: Id) {
        let (node, marks) = (self.node(id), &mut self.repair.marks[id as usize]);
        if node.is_closed() && !marks.is_root && !std::mem::replace(&mut marks.is_doubted, true) {
            self.repair.doubted.push(HeapEntry { priority: node.g, tie_breaker: C::ZERO, id });
        }
    }

    fn doubt_children(&mut self, id: Id) {
        let children = SmallVec::<[Id; 8]>::from_iter(self.repair.subtrees.children(id));
        children.into_iter().for_each(|child| self.doubt(child));
    }

    /// What the node of a doubted state is to be. A neighbour of equal cost might be its descendant, so of
    /// those only its parent can support it. The neighbours of a state that loses its cost become seeds.
    fn support_of(
        &mut self,
        id: Id,
        inward: &mut Vec<(S, C)>,
        outward: &mut Vec<(S, C)>,
    ) -> Result<Node<C>, Halt> {
        let node = self.node(id);
        if self.repair.marks[id as usize].is_root {
            return Ok(node);
        }
        self.list(id, false, inward)?;
        let seeds = self.repair.seeds.len();
        for (neighbour, step) in inward.drain(..) {
            let Some(near) =
                self.nodes.find(&neighbour).filter(|&near| self.node(near).is_closed())
            else {
                continue;
            };
            let near_g = self.node(near).g;
            let suffices = |step: C| near_g.checked_add(step).is_some_and(|g| g <= node.g);
            if suffices(step) && (near_g < node.g || node.parent() == Some(near)) {
                // Only the first call for a state may be stopped, so that each turn gets further.
                self.problem.list(&self.nodes.states[near as usize], true, outward)?;
                let state = &self.nodes.states[id as usize];
                if let Some(&(_, step)) =
                    outward.iter().find(|(far, step)| far == state && suffices(*step))
                {
                    self.repair.seeds.truncate(seeds);
                    return Ok(Node::closed(node.g, step, Some(near)));
                }
            }
            self.repair.seeds.push(near);
        }
        Ok(Node::default())
    }

    fn relax(&mut self, near: Id, far: S, step: C) {
        let near_g = self.node(near).g;
        match near_g.checked_add(step) {
            Some(g) if self.radius.is_none_or(|radius| g <= radius) => {
                let far = self.intern(far);
                if !self.node(far).is_closed() || g < self.node(far).g {
                    self.set(far, Node::closed(g, step, Some(near)));
                    self.open(far);
                }
            }
            // A number that overflows is beyond any radius.
            None if self.radius.is_none() || C::IS_COMPOUND => {
                let far = self.intern(far);
                self.repair.overflows.push((far, near_g, step));
            }
            _ => {}
        }
    }

    /// As in a fresh search, an overflow is harmless if another path reaches its state. One that is not
    /// is looked into again by the next update.
    fn check_overflows(&mut self) -> Result<(), Halt> {
        let mut overflows = std::mem::take(&mut self.repair.overflows);
        overflows.retain(|overflow| C::IS_COMPOUND || !self.node(overflow.0).is_closed());
        self.repair.changed.extend(overflows.iter().map(|overflow| overflow.0));
        overflows.first().map_or(Ok(()), |&(_, g, step)| Err(Error::overflow(g, step).into()))
    }

    fn open(&mut self, id: Id) {
        self.repair.marks[id as usize].is_open = true;
        self.repair.open.push(HeapEntry { priority: self.node(id).g, tie_breaker: C::ZERO, id });
    }

    fn set(&mut self, id: Id, node: Node<C>) {
        let old = std::mem::replace(&mut self.nodes.data[id as usize], node);
        if let Some(parent) = old.parent() {
            self.repair.subtrees.detach(id, parent);
        }
        if let Some(parent) = node.parent() {
            self.repair.subtrees.attach(id, parent);
        }
        self.repair.len =
            self.repair.len + usize::from(node.is_closed()) - usize::from(old.is_closed());
    }

    #[inline]
    fn node(&self, id: Id) -> Node<C> {
        self.nodes.data[id as usize]
    }
}
