//! Heuristics from tables of an abstraction's exact distances.

mod build;
#[cfg(feature = "disk")]
mod cached;
mod database;
mod entries;
mod in_place;
mod merging;
mod slots;
mod whole;

use std::fmt;

use build::InPlaceBuilder;
pub use database::PatternDatabase;
use slots::Width;

use crate::limits::{Meter, Tracker};
use crate::{Halt, Limits, SearchProblem, Stats};

/// The recipe for a [`PatternDatabase`].
///
/// An abstraction is a smaller problem onto which yours projects: every goal onto a goal, and every
/// step onto a step that costs no more, or onto no step at all. Its distances then never
/// overestimate yours. Those of several abstractions may be added if no step is paid for in two.
///
/// Three methods are enough, and each further one allows a larger table:
///
/// | The abstraction has | The table | Building it also needs |
/// |---|---|---|
/// | three methods | covers what the starts reach, in 16 to 32 bytes a state | every state and edge |
/// | [`backward`](SearchProblem::backward) | covers every state | every state |
/// | also an [`index`](SearchProblem::index), and whole costs | takes one byte a number | the open states |
/// | also [`state_at`](crate::StateIndex::state_at) | can be built on threads | under 1% of the table |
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
    width: Width,
    limits: Limits,
    /// Only `threads` knows that the abstraction can be shared, so it leaves a function here.
    pub(crate) in_place: InPlaceBuilder<A>,
    #[cfg(feature = "threads")]
    pub(crate) threads: usize,
    #[cfg(feature = "disk")]
    cache: Option<(std::path::PathBuf, String)>,
}

impl<A: SearchProblem<Cost: From<u8>>> Pattern<A> {
    /// The recipe for a table of `abstraction`, with no limits and no cache.
    pub fn new(abstraction: A) -> Self {
        Self {
            abstraction,
            merged_bits: 0,
            width: Width::Narrow,
            in_place: |pattern, tracker| pattern.build_in_place(tracker, |_, _, _, _| None),
            #[cfg(feature = "threads")]
            threads: 1,
            limits: Limits::default(),
            #[cfg(feature = "disk")]
            cache: None,
        }
    }

    /// Keeps one entry, the least, for all states whose index differs only in its lowest `bits`.
    /// That leaves out of the table a detail that the search for distances needs. The abstraction
    /// must have [`backward`](SearchProblem::backward). The search takes two bits for each number
    /// if the index can be inverted and every step costs one, and otherwise stores all its states.
    pub fn merge_low_bits(self, bits: u32) -> Self {
        Self { merged_bits: bits.min(usize::BITS - 1), ..self }
    }

    /// Gives each distance two bytes, so that it may be up to 65,535 instead of 255. A table that is
    /// searched in place is copied once at the end.
    pub fn wide(self) -> Self {
        Self { width: Width::Wide, ..self }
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
        match crate::cache::default_folder() {
            Some(folder) => self.cached_in(folder, name),
            None => self,
        }
    }

    /// Like [`cached`](Self::cached), in a folder of your choice.
    #[cfg(feature = "disk")]
    pub fn cached_in(self, folder: impl Into<std::path::PathBuf>, name: &str) -> Self {
        Self { cache: Some((folder.into(), name.to_owned())), ..self }
    }

    /// Searches the abstraction, unless the table is cached.
    ///
    /// # Errors
    /// A [`Halt`], if a limit is reached or the abstraction misbehaves.
    pub fn build(self) -> Result<PatternDatabase<A>, Halt> {
        self.build_under(Tracker::new(Meter::new(Limits::default())))
    }

    /// Like [`build`](Self::build), and calls `observer` about twenty times a second of the search.
    ///
    /// # Errors
    /// As for `build`.
    pub fn build_with_progress(
        self,
        observer: impl FnMut(&Stats),
    ) -> Result<PatternDatabase<A>, Halt> {
        let mut tracker = Tracker::new(Meter::new(Limits::default()));
        tracker.progress.observer = Some(Box::new(observer));
        self.build_under(tracker)
    }

    fn build_under(self, mut tracker: Tracker<'_, A::State>) -> Result<PatternDatabase<A>, Halt> {
        tracker.meter = Meter::new(self.limits.clone());
        #[cfg(feature = "disk")]
        if let Some(place) = &self.cache {
            let table = cached::table(&self, place, &mut tracker)?;
            return Ok(PatternDatabase::new(self, table));
        }
        let table = build::table(&self, &mut tracker)?;
        Ok(PatternDatabase::new(self, table))
    }
}

impl<A> fmt::Debug for Pattern<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").field("limits", &self.limits).finish_non_exhaustive()
    }
}
