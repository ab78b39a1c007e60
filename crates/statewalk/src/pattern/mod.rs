//! Heuristics from tables of an abstraction's exact distances.

mod build;
#[cfg(feature = "disk")]
mod cache;
mod slots;

use std::fmt;

use crate::limits::{Meter, Tracker};
use crate::{Halt, Limits, SearchProblem, StateIndex};

/// The recipe for a [`PatternDatabase`].
///
/// An abstraction is a smaller problem onto which yours projects: every goal onto a goal, and every
/// step onto a step that costs no more, or onto no step at all. Its distances then never
/// overestimate yours. Those of several abstractions may be added if no step is paid for in two.
///
/// Three methods are enough. The table then covers what the abstraction's starts reach, and gives
/// zero elsewhere. With [`backward`](SearchProblem::backward) it covers every state and builds in
/// far less memory. With an [`index`](SearchProblem::index) it takes one byte a number; without, 16
/// to 32 a state.
///
/// ```
/// use statewalk::{Pattern, Search, SearchProblem, strategies::AStar, unit_problem};
///
/// // Two dials, each to be turned to zero. The abstraction sees one dial.
/// let turns = |dial: u8| [(dial + 3) % 50, (dial + 7) % 50];
/// let dial = |start| {
///     unit_problem(
///         start,
///         move |&at, out| turns(at).into_iter().for_each(|to| out.step((), to)),
///         |&at| at == 0,
///     )
/// };
/// let table = Pattern::new(dial(1)).build()?;
///
/// let safe = unit_problem(
///     (1, 26),
///     |&(a, b), out| {
///         turns(a).into_iter().for_each(|a| out.step("first", (a, b)));
///         turns(b).into_iter().for_each(|b| out.step("second", (a, b)));
///     },
///     |&dials| dials == (0, 0),
/// )
/// .with_heuristic(|(a, b)| table.distance(a) + table.distance(b));
/// let report = Search::new(&safe).run(AStar)?;
/// assert_eq!(report.solution().map(|solution| solution.cost()), Some(11));
/// assert_eq!(report.stats.expanded, 11);
/// # Ok::<(), statewalk::Halt>(())
/// ```
#[must_use = "a pattern does nothing until it is built"]
pub struct Pattern<A> {
    abstraction: A,
    merged_bits: u32,
    limits: Limits,
    #[cfg(feature = "disk")]
    cache: Option<cache::Place>,
}

impl<A: SearchProblem<Cost: From<u8>>> Pattern<A> {
    /// The recipe for a table of `abstraction`, with no limits and no cache.
    pub fn new(abstraction: A) -> Self {
        Self {
            abstraction,
            merged_bits: 0,
            limits: Limits::default(),
            #[cfg(feature = "disk")]
            cache: None,
        }
    }

    /// Keeps one entry, the least, for all states whose index differs only in its lowest `bits`.
    /// That leaves out of the table a detail that the search for distances needs. The abstraction
    /// must have [`backward`](SearchProblem::backward).
    pub fn merge_low_bits(self, bits: u32) -> Self {
        Self { merged_bits: bits.min(usize::BITS - 1), ..self }
    }

    /// Limits building the table, or loading it from the cache. A depth limit is ignored.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits: Limits { depth: None, ..limits }, ..self }
    }

    /// Keeps the table on disk: in the folder that `STATEWALK_CACHE` names, or else in the
    /// platform's cache folder. Change `name` whenever the abstraction changes. A file that is
    /// damaged or belongs to another table is rebuilt, and a folder that cannot be written is
    /// ignored. It needs the `disk` feature.
    #[cfg(feature = "disk")]
    pub fn cached(self, name: &str) -> Self {
        match cache::default_folder() {
            Some(folder) => self.cached_in(folder, name),
            None => self,
        }
    }

    /// Like [`cached`](Self::cached), in a folder of your choice.
    #[cfg(feature = "disk")]
    pub fn cached_in(self, folder: impl Into<std::path::PathBuf>, name: &str) -> Self {
        Self { cache: Some(cache::Place { folder: folder.into(), name: name.to_owned() }), ..self }
    }

    /// Searches the abstraction, unless the table is cached.
    ///
    /// # Errors
    /// A [`Halt`], if a limit is reached or the abstraction misbehaves.
    pub fn build(self) -> Result<PatternDatabase<A>, Halt> {
        let tracker = &mut Tracker::new(Meter::new(self.limits));
        let build = |tracker: &mut Tracker<'_, _>| {
            build::table(&self.abstraction, self.merged_bits, tracker)
        };
        #[cfg(feature = "disk")]
        let table = match &self.cache {
            Some(place) => {
                place.load_or_build(&self.abstraction, self.merged_bits, tracker, build)?
            }
            None => build(tracker)?,
        };
        #[cfg(not(feature = "disk"))]
        let table = build(tracker)?;
        let unmet = build::unmet_distance(&self.abstraction);
        Ok(PatternDatabase {
            unmet,
            abstraction: self.abstraction,
            merged_bits: self.merged_bits,
            table,
        })
    }
}

impl<A> fmt::Debug for Pattern<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// An abstraction's distances to its goals, made by a [`Pattern`].
#[derive(Clone)]
pub struct PatternDatabase<A> {
    abstraction: A,
    merged_bits: u32,
    table: Vec<u8>,
    unmet: u8,
}

impl<A: SearchProblem<Cost: From<u8>>> PatternDatabase<A> {
    /// At most the cost from `state` to a goal of the abstraction: rounded down to a whole number,
    /// and never above 255.
    #[inline]
    pub fn distance(&self, state: &A::State) -> A::Cost {
        match self.abstraction.index() {
            Some(index) => self
                .table
                .get(index.index_of(state) >> self.merged_bits)
                .map_or(0, |&distance| distance),
            None => slots::hashed_distance(&self.table, state).unwrap_or(self.unmet),
        }
        .into()
    }

    /// The size of the table.
    pub fn bytes(&self) -> usize {
        self.table.len()
    }
}

impl<A> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("bytes", &self.table.len()).finish_non_exhaustive()
    }
}
