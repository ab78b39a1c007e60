//! Duplicate detection in depth-first search.
//!
//! The transposition table holds the first so many states that the search meets, and never replaces
//! one. A state that it has no room for is held only while it is on the current path, which is
//! enough to detect cycles.

use super::threshold::Node;
use crate::limits::Meter;
use crate::problem::{Space, unindexed};
use crate::storage::{NodeTable, Probe};
use crate::{Cost, Error, Limits, SearchProblem, StateIndex, Stop};

const DEFAULT_TABLE_STATES: usize = 1 << 20;
/// Without a memory limit, a bounded table stops growing when the search holds this much.
const DEFAULT_TABLE_BYTES: usize = 1 << 30;

/// Which duplicates a depth-first search detects. Cycles are among them, unless it says otherwise.
#[derive(Clone, Copy)]
pub(crate) enum DuplicateDetection {
    /// Only cycles, and with symmetric states told apart, as listing and counting need.
    ExactCycles,
    /// Only cycles.
    Cycles,
    /// A closed list of so many states, each of which is searched once in a pass. With
    /// `usize::MAX`, running out of memory stops the search.
    ClosedList(usize),
    /// A transposition table of so many states. One is searched again if it is reached with a lower
    /// g.
    Table(usize),
    /// A table of the default size, or no detection at all if the problem has a walker.
    TableUnlessWalker,
    /// A table of the default size, or no detection at all if the walker never revisits a state.
    TableUnlessAcyclic,
}

impl DuplicateDetection {
    /// What `with_table` makes of this: a closed list if it keeps no g, and otherwise a table.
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

pub(super) struct TranspositionTable<'p, P: SearchProblem, V> {
    space: (&'p P, Option<AnyIndex<'p, P::State>>),
    kind: DuplicateDetection,
    entries: NodeTable<P::State, Entry<V>>,
    /// `entries` takes no states beyond this many.
    capacity: usize,
    pass: u32,
    /// Whether the g of earlier passes says nothing about this one.
    distrusts_earlier_passes: bool,
    /// The states on the current path that `entries` does not hold, with their depths.
    path: NodeTable<P::State, u32>,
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
        // Under a depth limit, a state must be searched again when it is reached in fewer steps, or
        // a solution within the limit could be missed.
        let kind = if let (ClosedList(states), Some(_)) = (kind, limits.depth) {
            Table(states)
        } else {
            kind
        };
        let capacity = match (kind, walker_can_revisit) {
            (ClosedList(states) | Table(states), _) => states,
            (_, Some(false)) | (TableUnlessWalker, Some(true)) => return None,
            (ExactCycles | Cycles, _) => 0,
            (TableUnlessWalker | TableUnlessAcyclic, _) => DEFAULT_TABLE_STATES,
        };
        // An array far larger than the table would defeat its bound.
        let index = problem.index().filter(|index| index.size() / 8 < capacity);
        let space = (problem, index.map(|index| AnyIndex(Box::new(index))));
        let (entries, path) = (NodeTable::new(&space, limits), NodeTable::hashed());
        Some(Self {
            space,
            kind,
            entries,
            capacity,
            pass: 0,
            distrusts_earlier_passes: false,
            path,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len() + self.path.len()
    }

    pub fn next_pass(&mut self, distrusts_earlier_passes: bool) {
        (self.pass, self.distrusts_earlier_passes) =
            (self.pass.wrapping_add(1), distrusts_earlier_passes);
    }

    /// Makes room for one more state. A bounded table stops growing at half the memory limit,
    /// since the search can do without it.
    #[inline(never)]
    pub fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let half = meter.memory.limit.map_or(DEFAULT_TABLE_BYTES, |limit| limit / 2);
        if self.capacity != usize::MAX && meter.memory.held() > half {
            self.capacity = self.entries.len();
        }
        let is_full = self.entries.len() >= self.capacity;
        if self.capacity > 0 {
            self.entries.reserve(&self.space, usize::from(!is_full), meter)?;
        }
        if is_full { self.path.reserve(&unindexed(self.space.problem()), 1, meter) } else { Ok(()) }
    }

    /// Returns false if `state` is on the current path, was already searched with a lower g, or
    /// with the same g in this pass. Otherwise it is recorded, if `node` `is_within` the threshold.
    #[inline(never)]
    pub fn visit(
        &mut self,
        state: &P::State,
        node: Node<V>,
        is_within: bool,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let problem = self.space.problem();
        let canonical = match self.kind {
            DuplicateDetection::ExactCycles => None,
            _ => problem.canonical(state),
        };
        let state = canonical.as_ref().unwrap_or(state);
        while self.path.data.last().is_some_and(|&depth| depth >= node.depth) {
            self.path.pop(problem, meter);
        }
        let entry = Entry { g: node.g, pass: self.pass };
        match (self.capacity > 0).then(|| self.entries.probe(&self.space, state)).transpose()? {
            Some((Probe::Found(id), _)) => {
                let known = &mut self.entries.data[id as usize];
                let is_new_pass = known.pass != entry.pass;
                let is_better = match self.kind {
                    DuplicateDetection::ClosedList(_) => is_new_pass,
                    _ => {
                        entry.g < known.g
                            || is_new_pass && (entry.g == known.g || self.distrusts_earlier_passes)
                    }
                };
                if is_better && is_within {
                    *known = entry;
                }
                return Ok(is_better);
            }
            Some((Probe::Vacant(slot), hash)) if self.entries.len() < self.capacity => {
                if is_within {
                    self.entries.insert(&self.space, (slot, hash), state.clone(), entry, meter);
                }
                return Ok(true);
            }
            _ => {}
        }
        let space = unindexed(problem);
        let (Probe::Vacant(slot), hash) = self.path.probe(&space, state)? else { return Ok(false) };
        if is_within {
            self.path.insert(&space, (slot, hash), state.clone(), node.depth, meter);
        }
        Ok(true)
    }
}
