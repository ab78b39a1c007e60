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
//!
//! **Cost.** A rule that prunes nothing makes the fronts long, and comparing each state with its whole
//! front would take quadratic time. So comparisons are paid from a *credit*. Each state adds a little
//! to it, and each state that is pruned pays for several whole fronts. Without credit, a state joins its
//! front uncompared. A rule that prunes one state in [`FRONTS_PER_PRUNING`] is never held back.

use super::{CACHED_STATES, Id, MAX_STATES, Probe};
use crate::cost::rounding::Magnitude;
use crate::hash::hash_of;
use crate::limits::Meter;
use crate::slots::Slots;
use crate::{Cost, Dominance, Stop};

const END: Id = MAX_STATES as Id;

/// Each contender adds 1 to the credit.
const FIRST_CREDIT: i64 = 1 << 19;
const COMPARISON_PRICE: i64 = 8;
const FRONTS_PER_PRUNING: i64 = 16;

#[derive(Clone, Copy)]
struct Member {
    next: Id,
    depth: u32,
}

/// A path to a state, which contests its place in a front.
pub(crate) struct Contender<'s, S, C> {
    pub state: &'s S,
    /// Its id, if the state is stored already.
    pub known: Option<Id>,
    pub g: C,
    pub depth: u32,
}

/// A front that a contender may join.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    key_hash: u64,
    /// `None` if it is a member already, or was pruned once and stays out.
    front: Option<Probe>,
    depth: u32,
}

pub(crate) struct Fronts<C> {
    slots: Slots,
    /// By front.
    key_hashes: Vec<u64>,
    heads: Vec<Id>,
    /// By state.
    members: Vec<Member>,
    pub ties: TieRule,
    /// Of every total that has arrived.
    magnitude: Magnitude<C>,
    credit: i64,
    /// The most comparisons that one contender has taken.
    longest: i64,
}

/// What decides whether a state may prune another of equal g.
#[derive(Clone, Copy, Default)]
pub(crate) struct TieRule {
    has_free_steps: bool,
    /// Whether a state was reached again with the same g, in more steps.
    has_longer_paths: bool,
    have_pruned: bool,
    have_pruned_deeper: bool,
}

impl TieRule {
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
    pub fn new(ties: TieRule) -> Self {
        let (key_hashes, heads, members) = (Vec::new(), Vec::new(), Vec::new());
        let (slots, magnitude) = (Slots::default(), Magnitude::ZERO);
        Self {
            slots,
            key_hashes,
            heads,
            members,
            ties,
            magnitude,
            credit: FIRST_CREDIT,
            longest: 0,
        }
    }

    /// Empties every front, for a search that begins again and keeps its ids.
    pub fn restart(&mut self) {
        self.heads.fill(END);
        self.ties = self.ties.restarted();
    }

    pub fn reserve(&mut self, additional: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (len, needed) = (self.key_hashes.len(), (self.key_hashes.len() + additional).max(1));
        if needed > self.slots.room {
            let fill = |first: usize, _, keys: &mut [u32]| {
                let pairs = keys.iter_mut().zip(&self.key_hashes[first..]);
                pairs.for_each(|(key, &hash)| *key = hash as u32);
            };
            self.slots.grow((len, needed), &fill, meter)?;
        }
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

    /// Whether lookups miss the cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.members.len() >= CACHED_STATES
    }

    /// Starts to load the front of `state`, unless its key may be costly to make twice.
    #[inline(always)]
    pub fn prefetch<S, D: Dominance<S>>(&self, dominance: &D, state: &S) {
        if !std::mem::needs_drop::<D::Key>() {
            self.slots.prefetch_hashed(hash_of(&dominance.key(state)) as u32);
        }
    }

    /// Returns `None` if a member of its front prunes `contender`. Members that the contender prunes
    /// are offered to `evict`, and leave the front if that returns true.
    #[inline]
    pub fn contest<S, D>(
        &mut self,
        dominance: &impl Dominance<S>,
        contender: Contender<'_, S, C>,
        (states, data): (&[S], &mut [D]),
        g_of: impl Fn(&D) -> C,
        mut evict: impl FnMut(&mut D) -> bool,
        meter: &mut Meter,
    ) -> Option<Place> {
        let Contender { state, known, g, depth } = contender;
        self.magnitude = self.magnitude.with(g);
        // An id must stay in one front, even if equal states should give different keys.
        let state = known.map_or(state, |id| &states[id as usize]);
        let key = dominance.key(state);
        let key_hash = hash_of(&key);
        let is_front = |front| self.key_hashes.get(front as usize) == Some(&key_hash);
        let probe = self.slots.probe_hashed(key_hash as u32, is_front);
        let place = Place { key_hash, front: Some(probe), depth };
        self.credit = self.credit.saturating_add(1);
        let Probe::Found(front) = probe else { return Some(place) };
        if self.credit <= 0 {
            return Some(Place { front: place.front.filter(|_| known.is_none()), ..place });
        }
        let (mut previous, mut id) = (END, self.heads[front as usize]);
        let (mut comparisons, mut pruned, mut place) = (0, 0, Some(place));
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
                pruned += 1;
                place = None;
                break;
            } else {
                let leaves = prunes((state, g, depth), held) && evict(&mut data[id as usize]);
                pruned += i64::from(leaves);
                leaves
            };
            comparisons += 1;
            match self.members.get_mut(previous as usize) {
                _ if !leaves => previous = id,
                Some(before) => before.next = member.next,
                None => self.heads[front as usize] = member.next,
            }
            id = member.next;
        }
        self.longest = self.longest.max(comparisons);
        let earned = pruned * FRONTS_PER_PRUNING * self.longest;
        self.credit = self.credit.saturating_add((earned - comparisons) * COMPARISON_PRICE);
        meter.dominated += pruned as u64;
        place
    }

    /// Puts `id` at the `place` that the latest contest gave it.
    #[inline]
    pub fn join(&mut self, place: Place, id: Id) {
        let front = match place.front {
            None => {
                self.members[id as usize].depth = place.depth;
                return;
            }
            Some(Probe::Found(front)) => front,
            Some(Probe::Vacant(slot)) => {
                self.slots.insert_hashed(slot, place.key_hash as u32, self.heads.len() as Id);
                self.key_hashes.push(place.key_hash);
                self.heads.push(END);
                self.heads.len() as Id - 1
            }
        };
        let next = std::mem::replace(&mut self.heads[front as usize], id);
        let member = Member { next, depth: place.depth };
        match self.members.get_mut(id as usize) {
            Some(earlier) => *earlier = member,
            None => self.members.push(member),
        }
    }
}
