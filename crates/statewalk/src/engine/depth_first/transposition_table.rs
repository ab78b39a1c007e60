//! Duplicate detection in depth-first search.
//!
//! The transposition table holds the first states that the search meets, up to its capacity, and never
//! replaces one. A state that it has no room for is held only while it is on the current path, which is
//! enough to detect cycles. With dominance, the states in the table also prune those that they
//! dominate.

use std::mem::needs_drop;

use super::threshold::Node;
use crate::cost::rounding::is_real_gain;
use crate::limits::Meter;
use crate::problem::{Space, if_present, representative};
use crate::scratch::Reused;
use crate::storage::{Contender, Fronts, NodeTable, PathSet, Probe, TieRule};
use crate::{Cost, Error, Limits, SearchProblem, StateIndex, Stop, cost};

pub(super) const DEFAULT_TABLE_STATES: usize = 1 << 20;
/// Without a memory limit, a bounded table stops growing when the search holds this much.
const DEFAULT_TABLE_BYTES: usize = 1 << 30;

/// The first capacity of a growing closed list, and what each duplicate adds to it.
const FIRST_GROWING_STATES: usize = 1 << 12;
const STATES_PER_DUPLICATE: usize = 4;

/// The number of consecutive misses after which a full table is dropped; see `give_up_when_futile`.
const FUTILE_LOOKUPS: u32 = 1 << 14;

/// Which duplicates a depth-first search detects. Cycles are among them, unless it says otherwise.
#[derive(Clone, Copy)]
pub(crate) enum DuplicateDetection {
    /// Only cycles, and with symmetric states told apart, as listing and counting need.
    ExactCycles,
    /// Only cycles.
    Cycles,
    /// A closed list with this capacity. Each state in it is searched once in a pass. With
    /// `usize::MAX`, running out of memory stops the search.
    ClosedList(usize),
    /// A closed list that begins small and grows with each duplicate, so that a tree takes little
    /// memory. There is no detection at all if the walker never revisits a state.
    GrowingClosedList,
    /// A transposition table with this capacity. A state in it is searched again if it is reached
    /// with a lower g.
    Table(usize),
    /// A table of the default size, or no detection at all if the problem has a walker.
    TableUnlessWalker,
    /// A table of the default size, or no detection at all if the walker never revisits a state.
    TableUnlessAcyclic,
}

impl DuplicateDetection {
    /// The detection after `with_table(states)`, which is a closed list or a transposition table.
    pub fn with_size(self, states: usize) -> Self {
        match self {
            Self::Cycles | Self::ClosedList(_) => Self::ClosedList(states),
            _ => Self::Table(states),
        }
    }
}

/// The least g with which a state was searched, and the latest pass that searched it with that g.
#[derive(Clone, Copy)]
struct Entry<V> {
    g: V,
    pass: u32,
}

/// An index of any type, which spares the loop a type parameter.
struct AnyIndex<'p, S>(Box<dyn StateIndex<S> + 'p>);

impl<S> StateIndex<S> for AnyIndex<'_, S> {
    fn size(&self) -> usize {
        self.0.size()
    }

    fn index_of(&self, state: &S) -> usize {
        self.0.index_of(state)
    }
}

pub(crate) struct TranspositionTable<'p, P: SearchProblem, V> {
    space: Space<'p, P, AnyIndex<'p, P::State>>,
    kind: DuplicateDetection,
    entries: Reused<NodeTable<P::State, Entry<V>>>,
    /// `entries` takes no states beyond this many.
    capacity: usize,
    pass: u32,
    /// Whether the g of earlier passes says nothing about this one.
    distrusts_earlier_passes: bool,
    /// The states on the current path that `entries` does not hold, each with its depth and g. With
    /// rewards it has them all, to tell a cycle that gains from a better path.
    path: PathSet<P::State, (u32, V)>,
    fronts: Option<Fronts<V>>,
    /// If the table may be given up, how many lookups it has missed in a row since it was full.
    misses: Option<u32>,
    /// What each duplicate adds to the capacity.
    growth: usize,
}

impl<'p, P: SearchProblem, V: Cost> TranspositionTable<'p, P, V> {
    /// `None` if there is nothing to detect. `walker_can_revisit` is `None` without a walker.
    pub fn new(
        problem: &'p P,
        kind: DuplicateDetection,
        walker_can_revisit: Option<bool>,
        limits: &Limits,
    ) -> Option<Self> {
        use DuplicateDetection::*;
        let (kind, growth) = match (kind, walker_can_revisit) {
            (GrowingClosedList, Some(false)) => return None,
            (GrowingClosedList, _) => (ClosedList(FIRST_GROWING_STATES), STATES_PER_DUPLICATE),
            _ => (kind, 0),
        };
        // A search with a closed list counts steps as g. Under a depth limit it needs a table, so
        // that a state which is reached in fewer steps is searched again.
        let kind = if let (ClosedList(states), Some(_)) = (kind, limits.depth) {
            Table(states)
        } else {
            kind
        };
        let capacity = match (kind, walker_can_revisit) {
            (ClosedList(0) | Table(0), Some(false)) if problem.dominance().is_none() => {
                return None;
            }
            (ClosedList(states) | Table(states), _) => states,
            (_, Some(false)) | (TableUnlessWalker, Some(true)) => return None,
            (ExactCycles | Cycles | GrowingClosedList, _) => 0,
            (TableUnlessWalker | TableUnlessAcyclic, _) => DEFAULT_TABLE_STATES,
        };
        // An array far larger than the table would defeat its bound.
        let index = problem.index().filter(|index| index.size() / 8 < capacity);
        let space = Space { problem, index: index.map(|index| AnyIndex(Box::new(index))) };
        let (entries, path) = (NodeTable::reused(space.index.as_ref(), limits), PathSet::new());
        Some(Self {
            space,
            kind,
            entries,
            capacity,
            pass: 0,
            distrusts_earlier_passes: false,
            path,
            fronts: None,
            misses: None,
            growth,
        })
    }

    pub fn use_dominance(&mut self, ties: TieRule) {
        self.fronts = (self.capacity > 0).then(|| Fronts::new(ties));
    }

    /// In a single pass, the search soon leaves the states of a full table behind, and each lookup
    /// then only costs a cache miss. A size that the user chose is kept.
    pub fn give_up_when_futile(&mut self) {
        let is_default = matches!(self.kind, DuplicateDetection::TableUnlessAcyclic);
        self.misses = (is_default && self.fronts.is_none()).then_some(0);
    }

    /// `None` without dominance, which is known at compile time for a problem that has none.
    #[inline(always)]
    pub fn fronts(&mut self) -> Option<&mut Fronts<V>> {
        self.space.problem.dominance()?;
        self.fronts.as_mut()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() + self.path.len()
    }

    pub fn next_pass(&mut self, distrusts_earlier_passes: bool) {
        self.pass = self.pass.wrapping_add(1);
        self.distrusts_earlier_passes = distrusts_earlier_passes;
    }

    /// Makes room for one more state.
    #[inline(always)]
    pub fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        // Where states own memory, a bounded table may be full before its vectors are.
        let is_ready = self.entries.has_room(1)
            && (!needs_drop::<P::State>() || self.capacity == usize::MAX)
            && self.fronts().is_none();
        if self.capacity > 0 && !is_ready {
            self.reserve_entry(meter)?;
        }
        if !cost::maximises::<V>() && self.entries.len() < self.capacity {
            return Ok(());
        }
        // The memory that states own is charged as they arrive, so it may have passed the limit.
        if needs_drop::<P::State>() {
            meter.memory.afford(0)?;
        }
        self.path.reserve(1, meter)
    }

    /// A bounded table stops growing at half the memory limit, since the search can do without it.
    #[inline(never)]
    fn reserve_entry(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let half = meter.memory.limit.map_or(DEFAULT_TABLE_BYTES, |limit| limit / 2);
        if self.capacity != usize::MAX && meter.memory.held() > half {
            self.capacity = self.entries.len();
            self.growth = 0;
        }
        let additional = usize::from(self.entries.len() < self.capacity);
        if self.capacity > 0 {
            self.entries.reserve(self.space.index.as_ref(), additional, meter)?;
        }
        let fronts = self.fronts.as_mut();
        if_present(self.space.problem.dominance(), |_| Some(fronts?.reserve(additional, meter)))
            .flatten()
            .unwrap_or(Ok(()))
    }

    /// Returns false if `state` is on the current path, was already searched with a lower g, or
    /// with the same g in this pass, or is dominated. Otherwise it is recorded, if `node`
    /// `is_within` the threshold.
    #[inline(always)]
    pub fn visit(
        &mut self,
        state: &P::State,
        node: Node<V>,
        is_within: bool,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let problem = self.space.problem;
        let canonical = match self.kind {
            DuplicateDetection::ExactCycles => None,
            _ => problem.canonical(state),
        };
        let state = canonical.as_ref().unwrap_or(state);
        while let Some(left) = self.path.pop_if(|&(depth, _)| depth >= node.depth) {
            meter.memory.release(problem.heap_bytes(&left));
        }
        let lookup = match self.capacity {
            0 => Lookup::Unrecorded,
            _ => self.look_up(state, node, is_within, meter)?,
        };
        if lookup == Lookup::Pruned || lookup == Lookup::Recorded && !cost::maximises::<V>() {
            return Ok(lookup == Lookup::Recorded);
        }
        let Some(hash) = self.find_cycle(state, node.g)? else {
            if let Some(fronts) = self.fronts() {
                fronts.ties.assume_longer_paths();
            }
            return Ok(false);
        };
        if is_within {
            meter.memory.charge(problem.heap_bytes(state));
            self.path.push(hash, state.clone(), (node.depth, node.g));
        }
        Ok(true)
    }

    /// Whether `visit` is sure to refuse this light `state`. It looks only in an unbounded closed list,
    /// since a bounded one may grow with each duplicate, and only in the first pass, since a later
    /// one searches the listed states again.
    #[inline(always)]
    pub fn has_closed(&self, state: &P::State) -> bool {
        if !matches!(self.kind, DuplicateDetection::ClosedList(usize::MAX)) || self.pass > 0 {
            return false;
        }
        let state = representative(self.space.problem, state.clone());
        self.entries.find(self.space.index.as_ref(), &state).is_some()
    }

    /// `None` if `state` is on the path, and otherwise its hash.
    #[inline(always)]
    fn find_cycle(&self, state: &P::State, g: V) -> Result<Option<u32>, Error> {
        let parent_g = || self.path.newest().map_or(g, |&(_, g)| g);
        match self.path.find(state) {
            Ok(&(_, before)) if cost::maximises::<V>() && is_real_gain(g, before, parent_g()) => {
                Err(Error::RewardCycle)
            }
            found => Ok(found.err()),
        }
    }

    pub fn holds_only_path(&self) -> bool {
        self.capacity == 0
    }

    pub fn reserve_path(&mut self, states: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.path.reserve(states, meter)
    }

    /// A quick `visit` for a light successor of the last state, where the table `holds_only_path`.
    /// Returns whether the state is new to the path, or `None` for a cycle that gains reward.
    #[inline(always)]
    pub fn extend_path(&mut self, state: &P::State, depth: u32, g: V) -> Option<bool> {
        let state = representative(self.space.problem, state.clone());
        let hash = self.find_cycle(&state, g).ok()?;
        Some(hash.map(|hash| self.path.push(hash, state, (depth, g))).is_some())
    }

    #[inline(always)]
    pub fn shorten_path(&mut self) {
        self.path.pop_if(|_| true);
    }

    #[inline]
    fn look_up(
        &mut self,
        state: &P::State,
        node: Node<V>,
        is_within: bool,
        meter: &mut Meter,
    ) -> Result<Lookup, Error> {
        let (entry, index) = (Entry { g: node.g, pass: self.pass }, self.space.index.as_ref());
        let key = self.entries.key(index, state)?;
        let probe = self.entries.probe(index, key, state);
        if let Some(misses) = self.misses.as_mut().filter(|_| self.entries.len() >= self.capacity) {
            *misses = if probe.found().is_some() { 0 } else { *misses + 1 };
            if *misses == FUTILE_LOOKUPS {
                self.capacity = 0;
            }
        }
        let dominance = self.space.problem.dominance();
        let mut fronts = self.fronts.as_mut().filter(|_| dominance.is_some());
        if let Probe::Found(id) = probe {
            let known = self.entries.data[id as usize];
            let is_new_pass = known.pass != entry.pass;
            let is_better = match self.kind {
                DuplicateDetection::ClosedList(_) => is_new_pass,
                _ => {
                    entry.g < known.g
                        || is_new_pass && (entry.g == known.g || self.distrusts_earlier_passes)
                }
            };
            if !is_better {
                if let Some(fronts) = fronts {
                    fronts.note_second_path(id, known.g, entry.g, node.depth);
                }
                self.capacity += self.growth;
                return Ok(Lookup::Pruned);
            }
        }
        let has_room = probe.found().is_some() || self.entries.len() < self.capacity;
        let lookup = if has_room { Lookup::Recorded } else { Lookup::Unrecorded };
        if !is_within {
            return Ok(lookup);
        }
        let contest = if_present(dominance, |dominance| {
            let contender = Contender { state, known: probe.found(), g: node.g, depth: node.depth };
            let NodeTable { states, data, .. } = &mut *self.entries;
            let members = (&states[..], &mut data[..]);
            let fronts = fronts.as_mut()?;
            Some(fronts.contest(
                &dominance,
                contender,
                members,
                |entry| entry.g,
                |_| has_room,
                meter,
            ))
        });
        let place = match contest.flatten() {
            Some(None) => return Ok(Lookup::Pruned),
            place => place.flatten(),
        };
        let id = match probe {
            Probe::Found(id) => {
                self.entries.data[id as usize] = entry;
                id
            }
            Probe::Vacant(_) if !has_room => return Ok(lookup),
            Probe::Vacant(slot) => {
                self.entries.insert(&self.space, (slot, key), state.clone(), entry, meter)?
            }
        };
        if let Some((fronts, place)) = fronts.zip(place) {
            fronts.join(place, id);
        }
        Ok(lookup)
    }
}

/// What the table makes of a state.
#[derive(Clone, Copy, PartialEq)]
enum Lookup {
    Pruned,
    /// It is to be searched, and the table holds it if it is within the threshold.
    Recorded,
    /// It is to be searched unless it closes a cycle, which the table cannot tell.
    Unrecorded,
}
