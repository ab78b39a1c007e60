//! Dominance pruning. For each key, a *front* lists the stored states that no other prunes.
//!
//! A front is a chain of ids, found by the key's 64-bit hash. Keys are not stored: they are
//! compared only when one state is about to prune another.
//!
//! **Ties.** A state that was reached for strictly less may always prune, since the other is then
//! on no best path. Pruning at equal cost can go round in a circle: if waiting is free, "ten
//! minutes left" prunes "nine minutes left", its own only way to the goal. No such circle exists if
//! every step raises g. Nor does it if no state prunes a deeper one, and no state is reached again
//! by an equally good path of more steps, for then the depth only rises. So ties prune as far as
//! what has been seen allows. If a later step shows that this went too far, the search must begin
//! again, which happens at most twice. Float rewards that differ only by rounding count as equal.

use super::hash_table::HashTable;
use super::{Id, MAX_STATES};
use crate::cost::rounding::Magnitude;
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::{Cost, Dominance, Stop};

const END: Id = MAX_STATES as Id;

#[derive(Clone, Copy)]
struct Member {
    next: Id,
    depth: u32,
}

/// A path to a state, which contests its place in a front.
pub(crate) struct Arrival<'s, S, C> {
    pub state: &'s S,
    /// Its id, if the state is stored already.
    pub known: Option<Id>,
    pub g: C,
    pub depth: u32,
}

/// A front that an arrival may join.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    key_hash: u64,
    front: Option<Id>,
    depth: u32,
}

pub(crate) struct Fronts<C> {
    table: HashTable,
    /// By front.
    key_hashes: Vec<u64>,
    heads: Vec<Id>,
    /// By state.
    members: Vec<Member>,
    pub ties: Ties,
    /// Of every total that has arrived.
    magnitude: Magnitude<C>,
}

/// What decides whether a state may prune another of equal g.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ties {
    has_free_steps: bool,
    /// Whether a state was reached again with the same g, in more steps.
    has_longer_paths: bool,
    have_pruned: bool,
    have_pruned_deeper: bool,
}

impl Ties {
    #[inline]
    pub fn note_step<C: Cost>(&mut self, parent_g: C, g: C) {
        self.has_free_steps |= g <= parent_g;
    }

    /// Call this where such a path may exist, and would not be seen.
    pub fn assume_longer_paths(&mut self) {
        self.has_longer_paths = true;
    }

    pub fn has_free_steps(self) -> bool {
        self.has_free_steps
    }

    #[inline]
    fn may_prune(&mut self, pruner_depth: u32, pruned_depth: u32) -> bool {
        let is_deeper = pruned_depth > pruner_depth;
        let is_safe = !self.has_free_steps || !(is_deeper || self.has_longer_paths);
        self.have_pruned |= is_safe;
        self.have_pruned_deeper |= is_safe && is_deeper;
        is_safe
    }

    /// Whether a tie may have pruned a state that is needed.
    #[inline]
    pub fn need_restart(self) -> bool {
        self.has_free_steps
            && (self.have_pruned_deeper || self.have_pruned && self.has_longer_paths)
    }

    pub fn restarted(self) -> Self {
        Self { have_pruned: false, have_pruned_deeper: false, ..self }
    }
}

impl<C: Cost> Fronts<C> {
    pub fn new(ties: Ties) -> Self {
        let (key_hashes, heads, members) = (Vec::new(), Vec::new(), Vec::new());
        let (table, magnitude) = (HashTable::default(), Magnitude::ZERO);
        Self { table, key_hashes, heads, members, ties, magnitude }
    }

    /// Empties every front, for a search that begins again and keeps its ids.
    pub fn restart(&mut self) {
        self.heads.fill(END);
        self.ties = self.ties.restarted();
    }

    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.table.reserve(&self.key_hashes, additional, meter)?;
        meter.memory.reserve(&mut self.key_hashes, additional)?;
        meter.memory.reserve(&mut self.heads, additional)?;
        meter.memory.reserve(&mut self.members, additional)
    }

    /// The number of steps of the path with which `id` joined its front.
    #[inline]
    pub fn depth(&self, id: Id) -> Option<u32> {
        self.members.get(id as usize).map(|member| member.depth)
    }

    /// Call this when a second path, of `depth` steps, reaches `id` for `g`.
    #[inline]
    pub fn note_second_path(&mut self, id: Id, known_g: C, g: C, depth: u32) {
        let differs = |low, high| self.magnitude.is_surely_below(low, high, 2 * depth as usize);
        if !differs(known_g, g) && !differs(g, known_g) {
            self.ties.has_longer_paths |= self.depth(id).is_none_or(|known| depth > known);
        }
    }

    /// Starts to load the front of `state`, unless its key may be costly to make twice.
    #[inline(always)]
    pub fn prefetch<S, D: Dominance<S>>(&self, dominance: &D, state: &S) {
        if !std::mem::needs_drop::<D::Key>() {
            self.table.prefetch(hash_of(&hash_of(&dominance.key(state))) as u32);
        }
    }

    /// Returns `None` if a member of its front prunes `arrival`. Members that the arrival prunes
    /// are offered to `evict`, and leave the front if that returns true.
    #[inline]
    pub fn contest<S, D>(
        &mut self,
        dominance: &impl Dominance<S>,
        arrival: Arrival<'_, S, C>,
        (states, data): (&[S], &mut [D]),
        g_of: impl Fn(&D) -> C,
        mut evict: impl FnMut(&mut D) -> bool,
    ) -> Option<Place> {
        let Arrival { state, known, g, depth } = arrival;
        self.magnitude = self.magnitude.with(g);
        // An id must stay in one front, even if equal states should give different keys.
        let state = known.map_or(state, |id| &states[id as usize]);
        let key = dominance.key(state);
        let key_hash = hash_of(&key);
        let place = Place { key_hash, front: self.table.find(&key_hash, &self.key_hashes), depth };
        let Some(front) = place.front else { return Some(place) };
        let (mut previous, mut id) = (END, self.heads[front as usize]);
        while let Some(&member) = self.members.get(id as usize) {
            let held = (&states[id as usize], g_of(&data[id as usize]), member.depth);
            let mut prunes = |one: (&S, C, u32), other: (&S, C, u32)| {
                let steps = one.2.max(other.2) as usize * 2;
                one.1 <= other.1
                    && dominance.dominates(one.0, other.0)
                    && dominance.key(held.0) == key
                    && (self.magnitude.is_surely_below(one.1, other.1, steps)
                        || self.ties.may_prune(one.2, other.2))
            };
            let leaves = if known == Some(id) {
                true
            } else if prunes(held, (state, g, depth)) {
                return None;
            } else {
                prunes((state, g, depth), held) && evict(&mut data[id as usize])
            };
            match self.members.get_mut(previous as usize) {
                _ if !leaves => previous = id,
                Some(before) => before.next = member.next,
                None => self.heads[front as usize] = member.next,
            }
            id = member.next;
        }
        Some(place)
    }

    /// Puts `id` at the `place` that the latest contest gave it.
    #[inline]
    pub fn join(&mut self, place: Place, id: Id) {
        let front = place.front.unwrap_or_else(|| {
            let hash = hash_of(&place.key_hash) as u32;
            self.table.find_or_insert(hash, &place.key_hash, &self.key_hashes);
            self.key_hashes.push(place.key_hash);
            self.heads.push(END);
            self.heads.len() as Id - 1
        });
        let next = std::mem::replace(&mut self.heads[front as usize], id);
        let member = Member { next, depth: place.depth };
        match self.members.get_mut(id as usize) {
            Some(earlier) => *earlier = member,
            None => self.members.push(member),
        }
    }
}
