//! A perimeter table, and looking states up in it. `crate::perimeter` makes it grow.
//!
//! An entry is four bits: zero if empty, and otherwise one more than the least cost to a goal of any
//! state whose hash leads there. A byte holds two, the first in its low half. In the cache, the
//! entries are followed by the [`Extent`]'s five numbers, in eight bytes each, least significant
//! first.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use super::{Backward, Encoding, SearchProblem, Validating};
use crate::hash::hash_of;
use crate::hints::prefetch;
use crate::{Cost, Error};

/// The greatest cost that an entry can hold.
pub(crate) const MAX_DEPTH: u8 = 14;
/// The number of sizes through which the table grows, each 2 to the power `LEVEL_BITS` times the last.
pub(crate) const LEVELS: usize = 5;
const LEVEL_BITS: usize = 5;
/// The smaller sizes follow the budget only up to this, so that any table begins small.
const MAX_SHARED_BUDGET: usize = 1 << 30;

/// A heuristic from the goal alone: a table of the states `S` within some cost `C` of it.
///
/// The problem needs [`backward`](crate::SearchProblem::backward) and whole costs. A state that the
/// table lacks is estimated to cost one more than its depth, which is at most 14. So it suits
/// problems with many successors and short solutions, such as Rubik's cube. It stores four bits
/// under each state's hash. States that collide share the lower cost, so it never overestimates.
///
/// It begins empty. [`IdaStar`](crate::strategies::IdaStar) deepens it between passes, once the
/// searches so far have done enough work to justify that, so an easy instance stays instant. Any
/// other strategy uses it as it is, and [`fill`](Self::fill) deepens it at once.
///
/// Clones share the table, also between threads, so the statistics of a search depend on those before
/// it. Problems that share it must have the same goals and steps; only their starts may differ.
///
/// ```
/// use statewalk::{Perimeter, Search, SearchProblem, from_unit_successors, strategies::IdaStar};
///
/// // Sort a stack of pancakes by turning over its top.
/// let flips = |stack: &[u8; 8]| {
///     let stack = *stack;
///     (2..=8).map(move |count| {
///         let mut next = stack;
///         next[..count].reverse();
///         next
///     })
/// };
/// let table = Perimeter::new(1 << 20);
/// for (stack, fewest) in [([1, 3, 5, 7, 0, 2, 4, 6], 8), ([7, 6, 5, 4, 3, 2, 1, 0], 1)] {
///     let pancakes = from_unit_successors(stack, flips).with_reversible_moves([[0, 1, 2, 3, 4, 5, 6, 7]]);
///     let report = Search::new(&pancakes.with_perimeter(&table)?).run(IdaStar)?;
///     assert_eq!(report.solution().map(|flips| flips.len()), Some(fewest));
/// }
/// assert!(table.depth() > Some(2));
/// # Ok::<(), statewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Perimeter<S, C> {
    pub(crate) shared: Arc<Shared>,
    /// The costs from zero up.
    pub(crate) costs: [C; MAX_DEPTH as usize + 2],
    #[cfg(feature = "disk")]
    pub(crate) cache: Option<(std::path::PathBuf, String)>,
    /// A value of another type would hash to another entry, and be overestimated.
    pub(crate) states: PhantomData<fn(&S)>,
}

pub(crate) struct Shared {
    budget: usize,
    /// A level stays once it is made, so that lookups need no lock.
    pub levels: [OnceLock<Level>; LEVELS],
    /// The level in use, or else `LEVELS`.
    pub current: AtomicUsize,
    /// A hash of the first problem that the table has met.
    pub identity: OnceLock<u64>,
    /// The states that searches have generated, and that no growth has yet been set against.
    pub credit: AtomicU64,
    /// Locked while the table grows.
    pub extent: Mutex<Extent>,
}

/// How far the table has grown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// The number of costs that it covers, from zero up.
    pub layers: u64,
    /// The states that the last walk met and the entries then in use, each after those of the walk
    /// before.
    pub walked: [u64; 2],
    pub filled: [u64; 2],
}

pub(crate) struct Level {
    pub bytes: Vec<AtomicU8>,
    /// What an empty entry stands for.
    beyond: AtomicU8,
}

impl Level {
    pub fn new(bytes: Vec<AtomicU8>) -> Self {
        Self { bytes, beyond: 0.into() }
    }

    /// Call this once all states of lower costs are entered.
    pub fn set_beyond(&self, cost: u8) {
        self.beyond.store(cost, Release);
    }

    #[inline(always)]
    pub fn place(&self, state: &impl Hash) -> usize {
        ((u128::from(hash_of(state)) * (2 * self.bytes.len() as u64) as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        prefetch(&self.bytes, place / 2);
    }

    #[inline(always)]
    fn get(&self, place: usize) -> u8 {
        let beyond = self.beyond.load(Acquire);
        let entry = self.bytes[place / 2].load(Relaxed) >> (place % 2 * 4) & 15;
        // A walk that is under way may have entered a cost that is still too high.
        entry.wrapping_sub(1).min(beyond)
    }

    /// Only one thread may write. Returns whether the entry was empty.
    #[inline(always)]
    pub fn enter(&self, place: usize, cost: u8) -> bool {
        let (byte, shift) = (&self.bytes[place / 2], place % 2 * 4);
        let pair = byte.load(Relaxed);
        let entry = pair >> shift & 15;
        byte.store(pair ^ (entry ^ (entry.wrapping_sub(1).min(cost) + 1)) << shift, Relaxed);
        entry == 0
    }
}

impl Shared {
    /// All levels together keep to the budget.
    pub fn bytes_of(&self, level: usize) -> usize {
        let share = |level: usize| {
            self.budget.min(MAX_SHARED_BUDGET) >> (LEVEL_BITS * (LEVELS - 1 - level))
        };
        if level + 1 < LEVELS {
            share(level)
        } else {
            self.budget - (0..level).map(share).sum::<usize>()
        }
    }

    #[inline(always)]
    pub fn level(&self) -> Option<&Level> {
        self.levels.get(self.current.load(Acquire))?.get()
    }
}

impl<S: Hash, C: Cost> Perimeter<S, C> {
    /// An empty table that may grow to a size of `bytes`. It holds about one state in each byte.
    pub fn new(bytes: usize) -> Self {
        let (mut costs, mut sum) = ([C::ZERO; MAX_DEPTH as usize + 2], C::ZERO);
        for cost in &mut costs[1..] {
            sum = sum.checked_add(C::ONE).unwrap_or(sum);
            *cost = sum;
        }
        let shared = Shared {
            budget: bytes,
            levels: Default::default(),
            current: LEVELS.into(),
            identity: OnceLock::new(),
            credit: 0.into(),
            extent: Mutex::default(),
        };
        Self {
            shared: shared.into(),
            costs,
            #[cfg(feature = "disk")]
            cache: None,
            states: PhantomData,
        }
    }

    /// At most the cost from `state` to a goal.
    #[inline(always)]
    pub fn estimate(&self, state: &S) -> C {
        let cost = self.shared.level().map_or(0, |level| level.get(level.place(state)));
        self.costs[usize::from(cost & 15)]
    }

    /// The cost up to which it holds every state, or `None` while it is empty.
    pub fn depth(&self) -> Option<usize> {
        self.shared.level().map(|level| usize::from(level.beyond.load(Acquire)) - 1)
    }

    /// Makes the table that of `problem`, or fails if it is seen to be another's: by the goals, the
    /// steps into them, or the rules that an encoding states.
    pub(crate) fn bind(
        &self,
        problem: &impl SearchProblem<State = S, Cost = C>,
    ) -> Result<(), Error> {
        Error::refuse_rewards::<C>()?;
        let backward = problem.backward().ok_or_else(Error::needs_backward)?;
        let mut sum = hash_of(&problem.encoding().map(|encoding| encoding.rules()));
        for goal in backward.goals() {
            sum = sum.wrapping_add(hash_of(&goal));
            let mut steps = Validating::new(|(), before: S, cost: C| {
                sum = sum.wrapping_add(hash_of(&(before, cost.to_key())));
            });
            backward.predecessors(&goal, &mut steps);
            steps.finish()?;
        }
        match *self.shared.identity.get_or_init(|| sum) == sum {
            true => Ok(()),
            false => Err(Error::InvalidProblem(
                "its perimeter table is for other goals or steps".to_owned(),
            )),
        }
    }
}

impl<S: Hash, C: Cost> fmt::Debug for Perimeter<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Perimeter").field("depth", &self.depth()).finish_non_exhaustive()
    }
}
