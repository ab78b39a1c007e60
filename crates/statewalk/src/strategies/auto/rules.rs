//! The rules by which `solve` and `find_any` choose.

use super::method::Method;
use crate::limits::DEFAULT_BYTES;
use crate::{Error, Halt, Limits, Stop};

/// A search is first judged after this many expansions. By then the frontier of a map is a small part
/// of its states.
pub(super) const FIRST_REVIEW: u64 = 1 << 10;
/// A depth-first search may get a rival after this many.
const FIRST_RIVAL: u64 = 1 << 14;

const REPEATS: &str = "depth-first search repeats its work";
const INFORMED: Method = Method::AStar("there is a heuristic");

/// What a problem offers, and what is asked of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub wants_any: bool,
    /// The closest approach is lost with the states, so the first choice is then final.
    pub keeps_closest: bool,
    /// Whether no state is to be expanded twice, which also makes the first choice final.
    pub is_costly: bool,
    pub has_threads: bool,
    pub maximises: bool,
    /// Whether it has a heuristic or a bound.
    pub is_informed: bool,
    pub has_dominance: bool,
    pub has_backward: bool,
    pub has_perimeter: bool,
    pub is_in_place: bool,
    /// `None` without a walker, unless the problem is in place.
    pub walker_can_revisit: Option<bool>,
}

/// Where an attempt stood at its latest pause.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub expanded: u64,
    pub stored: u64,
    pub dominated: u64,
    pub bytes: usize,
    /// Whether a depth-first search seems to be in a finite tree.
    pub is_tree: bool,
    /// Whether a search that does not use the heuristic has seen an estimate above zero.
    pub has_estimate: bool,
}

impl Status {
    fn open(&self) -> u64 {
        self.stored.saturating_sub(self.expanded)
    }

    /// Whether dominance prunes enough to be worth its time.
    fn is_pruning(&self) -> bool {
        self.dominated > self.expanded / 64
    }

    /// Whether the frontier is a large part of the states, as in a puzzle and unlike on a map.
    fn is_multiplying(&self) -> bool {
        self.open() > self.expanded / 4
    }
}

impl Traits {
    /// Whether the first method runs alone, and to its end.
    pub fn is_final(self) -> bool {
        self.keeps_closest || self.is_costly
    }

    #[inline]
    pub fn first_method(self, limits: &Limits) -> Method {
        let Self { is_informed, has_dominance, .. } = self;
        if self.wants_any {
            return match self.walker_can_revisit {
                Some(false) => Method::Dfs,
                // Under a depth limit, only breadth-first search is sure to find what is within it.
                _ if is_informed && !self.maximises && limits.depth.is_none() => {
                    Method::WeightedAStar
                }
                _ => Method::Bfs,
            };
        }
        if self.keeps_closest {
            return Method::AStar("the closest approach is wanted");
        }
        if self.is_costly {
            return if is_informed { INFORMED } else { Method::Dijkstra("there is no heuristic") };
        }
        if self.maximises {
            return match (is_informed, has_dominance) {
                (_, false) if self.is_in_place => {
                    Method::BranchAndBound("the state changes in place")
                }
                (true, _) => Method::AStar("there is a bound"),
                (false, true) => Method::AStar("states can dominate others"),
                (false, false) => Method::Memoised,
            };
        }
        match (is_informed, self.walker_can_revisit.filter(|_| !has_dominance)) {
            _ if self.has_perimeter => Method::AStar("there is a perimeter table"),
            (true, Some(_)) => {
                Method::IdaStar("there is a heuristic, and the state changes in place")
            }
            (false, Some(false)) => Method::IdaStar("no path returns to a state"),
            (true, None) => INFORMED,
            _ if has_dominance => {
                Method::Dijkstra("there is no heuristic and states can dominate others")
            }
            _ => Method::UnitBfs,
        }
    }

    /// What is to replace the main `method`, if anything.
    pub fn review(self, method: Method, status: Status, limits: &Limits) -> Option<Method> {
        if self.is_final() || status.expanded < FIRST_REVIEW {
            return None;
        }
        // From both ends, a solution within a depth limit could be missed, and dominance is unused.
        let may_go_backward = self.has_backward && limits.depth.is_none() && !self.has_dominance;
        let is_too_large = limits.memory.is_none() && status.bytes > DEFAULT_BYTES;
        let is_first = status.expanded == FIRST_REVIEW;
        Some(match method {
            Method::UnitBfs | Method::Dijkstra(_) if status.has_estimate => INFORMED,
            Method::UnitBfs | Method::Dijkstra(_) if may_go_backward && status.is_multiplying() => {
                Method::Bidirectional
            }
            Method::AStar(_)
                if self.has_perimeter && is_first && status.open() > status.expanded =>
            {
                Method::IdaStar("there is a perimeter table for it to deepen")
            }
            Method::AStar(_) if is_too_large && status.is_multiplying() => Method::LowMemory,
            _ => return None,
        })
    }

    /// What is to run beside the main `method`, in case that was the wrong choice.
    pub fn rival(self, method: Method, status: Status) -> Option<Method> {
        let is_due = status.expanded >= FIRST_RIVAL;
        match method {
            Method::Bfs | Method::WeightedAStar => Some(Method::Dfs),
            Method::BranchAndBound(_) if is_due && self.is_informed => Some(Method::AStar(REPEATS)),
            Method::BranchAndBound(_) if is_due => Some(Method::Memoised),
            Method::Dfs if is_due => Some(Method::Bfs),
            Method::Memoised if is_due && status.is_tree => {
                Some(Method::BranchAndBound("there is no bound and few paths meet"))
            }
            Method::IdaStar(_) if is_due => Some(Method::AStar(REPEATS)),
            Method::AStar(_) if self.maximises && self.has_dominance && !self.is_informed => {
                (!status.is_pruning() && status.expanded >= FIRST_REVIEW)
                    .then_some(Method::Memoised)
            }
            _ => None,
        }
    }

    /// What can go on where the main `method` could not, if anything.
    pub fn after_halt(self, method: Method, status: Status, halt: &Halt) -> Option<Method> {
        let has_given_up = matches!(halt, Halt::Stopped(Stop::Incomplete));
        Some(match method {
            _ if self.is_final() || self.wants_any => return None,
            Method::UnitBfs if has_given_up && status.has_estimate => INFORMED,
            Method::UnitBfs if has_given_up => {
                Method::Dijkstra("there is no heuristic and not every step costs 1")
            }
            Method::Memoised if has_given_up => Method::AStar("not every path ends"),
            // Without a table, IDA* may go round a cycle until its path or g is too large.
            Method::IdaStar(_) if lacks_memory(halt) || overflows(halt) => {
                Method::AStar("the paths of depth-first search grew too long")
            }
            Method::LowMemory => return None,
            _ => lacks_memory(halt).then_some(Method::LowMemory)?,
        })
    }
}

/// What a unit of work costs the main attempt, and what it costs its rival. The one that is likelier
/// to end first pays less.
pub(super) fn prices((method, main): (Method, Status), (rival, its): (Method, Status)) -> [u64; 2] {
    match rival {
        // A walker is about ten times as quick, so this adds about a tenth to its time.
        Method::AStar(_) => [1, 128],
        Method::Bfs if main.is_tree => [1, 128],
        Method::Memoised if matches!(method, Method::BranchAndBound(_)) => {
            [1, if its.is_tree { 256 } else { 4 }]
        }
        Method::BranchAndBound(_) if main.is_tree => [32, 1],
        Method::Dfs if its.is_tree => [16, 1],
        Method::Memoised if main.is_pruning() => [1, 16],
        // An expansion with dominance takes several times as long.
        Method::Memoised => [16, 1],
        _ => [1, 1],
    }
}

pub(super) fn lacks_memory(halt: &Halt) -> bool {
    matches!(halt, Halt::Stopped(Stop::MemoryLimit(_) | Stop::OutOfMemory))
}

pub(super) fn overflows(halt: &Halt) -> bool {
    matches!(halt, Halt::Failed(Error::CostOverflow { .. }))
}
