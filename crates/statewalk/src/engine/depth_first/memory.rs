//! What keeps a depth-first search out of loops and out of states that it has searched.

use crate::problem::Absent;
use crate::search::Meter;
use crate::storage::{Probe, Store};
use crate::{Cost, Error, Limits, SearchProblem, StateIndex, Stop};

/// The size of the table that iterative deepening keeps where it has no walker.
const DEFAULT_TABLE_STATES: usize = 1 << 20;
/// Without a memory limit, a bounded table stops growing when the search holds this much.
const DEFAULT_TABLE_BYTES: usize = 1 << 30;

/// Which states a depth-first search remembers.
#[derive(Clone, Copy)]
pub(crate) enum Remember {
    /// Those on the current path, telling symmetric states apart.
    ExactPath,
    /// Those on the current path.
    Path,
    /// The first so many, each to be searched once. The path covers the rest.
    Visited(usize),
    /// The least measure of the first so many. The path covers the rest.
    Least(usize),
    /// As `Least` at the default size, but nothing at all if the problem has a walker.
    LeastUnlessWalker,
    /// As `Least` at the default size, but nothing at all if the walker never revisits a state.
    LeastUnlessLoopFree,
}

impl Remember {
    /// A table size that only the memory limit bounds.
    pub const ALL: usize = usize::MAX;

    /// Up to `states` visited states. Under a depth limit, a state is searched again when it is
    /// reached in fewer steps, or a solution within the limit could be missed.
    pub fn visited(states: usize, limits: &Limits) -> Self {
        if limits.depth.is_some() { Self::Least(states) } else { Self::Visited(states) }
    }

    pub(super) fn matters_to_walker(self, can_revisit: bool) -> bool {
        match self {
            Self::ExactPath | Self::Path | Self::LeastUnlessLoopFree => can_revisit,
            Self::Visited(_) | Self::Least(_) => true,
            Self::LeastUnlessWalker => false,
        }
    }
}

/// The least measure at which a state was reached, and the latest pass that searched it so.
#[derive(Clone, Copy)]
struct Record<V> {
    least: V,
    pass: u32,
}

/// How the current position stands to the bound.
#[derive(Clone, Copy)]
pub(super) struct Arrival<V> {
    pub depth: usize,
    pub measure: V,
    pub within_bound: bool,
    /// Whether the records of earlier passes say nothing about this one.
    pub afresh: bool,
}

pub(super) struct Memory<'p, P: SearchProblem, I, V> {
    problem: &'p P,
    remember: Remember,
    table: Store<&'p P, I>,
    records: Vec<Record<V>>,
    /// The table takes no states beyond this many.
    capacity: usize,
    pass: u32,
    /// The states on the path that the table does not hold, and their depths.
    path: Store<&'p P, Absent>,
    path_depths: Vec<usize>,
}

impl<'p, P: SearchProblem, I: StateIndex<P::State>, V: Cost> Memory<'p, P, I, V> {
    pub fn new(problem: &'p P, index: Option<I>, remember: Remember, limits: &Limits) -> Self {
        let capacity = match remember {
            Remember::ExactPath | Remember::Path => 0,
            Remember::Visited(states) | Remember::Least(states) => states,
            Remember::LeastUnlessWalker | Remember::LeastUnlessLoopFree => DEFAULT_TABLE_STATES,
        };
        // An array far larger than the table would defeat its bound.
        let index = index.filter(|index| index.size() / 8 < capacity);
        Self {
            problem,
            remember,
            table: Store::new(problem, index, limits),
            records: Vec::new(),
            capacity,
            pass: 0,
            path: Store::new(problem, None, limits),
            path_depths: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.table.len() + self.path.len()
    }

    pub fn next_pass(&mut self) {
        self.pass = self.pass.wrapping_add(1);
    }

    /// Makes room for one more state. A bounded table stops growing at half the memory limit,
    /// since the search can do without it.
    #[inline(never)]
    pub fn reserve(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let half = meter.limits.memory.map_or(DEFAULT_TABLE_BYTES, |limit| limit / 2);
        if self.capacity != Remember::ALL && meter.memory.held() > half {
            self.capacity = self.table.len();
        }
        if self.capacity > 0 {
            self.table.reserve(usize::from(self.table.len() < self.capacity), meter)?;
        }
        if self.table.len() < self.capacity {
            meter.memory.reserve(&mut self.records, 1)
        } else {
            self.path.reserve(1, meter)?;
            meter.memory.reserve(&mut self.path_depths, 1)
        }
    }

    /// Whether arriving at `state` so is worth anything. If it is, and within the bound, it is
    /// remembered.
    #[inline(never)]
    pub fn admits(
        &mut self,
        state: &P::State,
        arrival: Arrival<V>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let canonical = match self.remember {
            Remember::ExactPath => None,
            _ => self.problem.canonical(state),
        };
        let state = canonical.as_ref().unwrap_or(state);
        while self.path_depths.pop_if(|depth| *depth >= arrival.depth).is_some() {}
        self.path.truncate(self.path_depths.len(), meter);

        let record = Record { least: arrival.measure, pass: self.pass };
        if self.capacity > 0 {
            let key = self.table.key(state);
            match self.table.probe(key, state)? {
                Probe::Found(id) => {
                    let known = &mut self.records[id as usize];
                    let is_stale = record.pass != known.pass;
                    let worthwhile = match self.remember {
                        Remember::Visited(_) => is_stale,
                        _ => {
                            record.least < known.least
                                || is_stale && (arrival.afresh || record.least == known.least)
                        }
                    };
                    if worthwhile && arrival.within_bound {
                        *known = record;
                    }
                    return Ok(worthwhile);
                }
                Probe::Vacant(place) if self.table.len() < self.capacity => {
                    if arrival.within_bound {
                        self.table.insert(place, key, state.clone(), meter);
                        self.records.push(record);
                    }
                    return Ok(true);
                }
                Probe::Vacant(_) => {}
            }
        }
        let key = self.path.key(state);
        let Probe::Vacant(place) = self.path.probe(key, state)? else { return Ok(false) };
        if arrival.within_bound {
            self.path.insert(place, key, state.clone(), meter);
            self.path_depths.push(arrival.depth);
        }
        Ok(true)
    }
}
