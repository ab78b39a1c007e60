//! The rules by which `Auto` chooses.

use crate::{Choice, Error, Halt, Limits, Stop};

/// A search that stores its states is first reviewed after this many expansions. By then the frontier
/// of a map is a small part of its states.
const FIRST_REVIEW: u64 = 1 << 10;
/// The same for a depth-first search, which is then probed.
const FIRST_PROBE: u64 = 1 << 14;
/// A probe by A* gets one expansion for this many depth-first ones, which are about ten times as
/// quick. So probes add about a tenth to the time, and a search that A* would soon end still ends.
const PROBE_SHARE: u64 = 128;
/// A state of this size halves a probe's share.
const LARGE_STATE_BYTES: usize = 256;
/// What A* may hold without a memory limit, where IDA* could go on in its place.
const DEFAULT_BYTES: usize = 2 << 30;

/// What to run, with the reason where there can be several.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Bfs,
    Dijkstra(&'static str),
    Bidirectional,
    AStar(&'static str),
    /// A* for a few expansions, beside a depth-first search.
    Probe,
    /// IDA*, or for rewards branch and bound, as quick as they can be.
    DepthFirst(&'static str),
    /// The same with as large a table as fits, which detects cycles.
    LowMemory,
}

const INFORMED: Method = Method::AStar("there is a heuristic");

impl Method {
    #[inline]
    pub fn choice(self, maximises: bool) -> Choice {
        let depth_first = if maximises { "branch-and-bound" } else { "idastar" };
        let (strategy, reason) = match self {
            Self::Bfs => ("bfs", "there is no heuristic and every step seen costs 1"),
            Self::Dijkstra(reason) => ("dijkstra", reason),
            Self::Bidirectional => {
                ("bidirectional", "there is no heuristic and the states multiply with each step")
            }
            Self::AStar(reason) => ("astar", reason),
            Self::Probe => ("astar", "a short probe by it ended before the depth-first search"),
            Self::DepthFirst(reason) => (depth_first, reason),
            Self::LowMemory => (depth_first, "the states did not fit in memory"),
        };
        Choice { strategy, reason }
    }

    /// The number of its own expansions at which it is next reviewed.
    #[inline]
    pub fn next_review(self, expanded: u64) -> u64 {
        match self {
            Self::DepthFirst(_) => expanded.saturating_mul(4).max(FIRST_PROBE),
            Self::Bidirectional | Self::LowMemory => u64::MAX,
            _ => expanded.saturating_add(expanded / 4).max(FIRST_REVIEW),
        }
    }
}

/// What a problem offers.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub maximises: bool,
    /// Whether it has a heuristic or a bound.
    pub is_informed: bool,
    pub has_dominance: bool,
    pub has_backward: bool,
    pub has_perimeter: bool,
    /// `None` without a walker.
    pub walker_can_revisit: Option<bool>,
}

/// Where an attempt stands at a pause.
#[derive(Clone, Copy)]
pub(super) struct Status {
    pub expanded: u64,
    pub stored: u64,
    pub bytes: usize,
    /// Whether `Method::Bfs` has seen an estimate above zero.
    pub has_estimate: bool,
    /// Whether `Method::Bfs` has met a step that does not cost 1.
    pub has_other_costs: bool,
    /// Whether a probe has reached a higher f than the depth-first search.
    pub is_ahead: bool,
}

impl Status {
    /// Whether the frontier is a large part of the states, as in a puzzle and unlike on a map.
    fn is_multiplying(&self) -> bool {
        self.stored.saturating_sub(self.expanded) > self.expanded / 4
    }
}

pub(super) enum Next {
    GoOn,
    Probe { expansions: u64 },
    Switch(Method),
}

pub(super) struct Rules {
    pub maximises: bool,
    /// The closest approach is lost with the states, so the first choice is final.
    is_final: bool,
    may_go_backward: bool,
    has_memory_limit: bool,
    /// False unless the search begins depth first, and once A* is known not to fit.
    may_probe: bool,
}

impl Rules {
    /// The rules for one search, and what to begin with.
    #[inline]
    pub fn new(traits: Traits, limits: &Limits, keeps_closest: bool) -> (Self, Method) {
        let first = match keeps_closest {
            true => Method::AStar("the closest approach is wanted"),
            false => first_method(traits),
        };
        let rules = Self {
            maximises: traits.maximises,
            is_final: keeps_closest,
            // From both ends, a solution within a depth limit could be missed, and dominance is unused.
            may_go_backward: traits.has_backward && limits.depth.is_none() && !traits.has_dominance,
            has_memory_limit: limits.memory.is_some(),
            may_probe: matches!(first, Method::DepthFirst(_)),
        };
        (rules, first)
    }

    pub fn review(&self, method: Method, status: Status, state_bytes: usize) -> Next {
        let is_too_large = !self.has_memory_limit && status.bytes > DEFAULT_BYTES;
        Next::Switch(match method {
            _ if self.is_final => return Next::GoOn,
            Method::Bfs if status.has_estimate => INFORMED,
            Method::Bfs if status.has_other_costs => {
                Method::Dijkstra("there is no heuristic and not every step costs 1")
            }
            Method::Bfs | Method::Dijkstra(_)
                if self.may_go_backward && status.is_multiplying() =>
            {
                Method::Bidirectional
            }
            Method::AStar(_) if is_too_large && status.is_multiplying() => Method::LowMemory,
            Method::DepthFirst(_) if self.may_probe => {
                let share = PROBE_SHARE * (1 + (state_bytes / LARGE_STATE_BYTES) as u64);
                return match status.expanded / share {
                    0 => Next::GoOn,
                    expansions => Next::Probe { expansions },
                };
            }
            _ => return Next::GoOn,
        })
    }

    /// `status` is `None` if the probe ran out of memory.
    pub fn after_probe(&mut self, status: Option<Status>) -> Next {
        let has_won = |status: Status| {
            if self.maximises { !status.is_multiplying() } else { status.is_ahead }
        };
        if status.is_some_and(has_won) {
            return Next::Switch(Method::AStar(
                "a probe showed that depth-first search repeats its work",
            ));
        }
        // The next probe would be four times as large.
        if status.is_none_or(|status| !self.has_memory_limit && status.bytes > DEFAULT_BYTES / 4) {
            self.may_probe = false;
        }
        Next::GoOn
    }

    /// What can go on where `method` could not, if anything.
    pub fn after_halt(&self, method: Method, halt: &Halt) -> Option<Method> {
        // Without a table, a depth-first search may go round a cycle until its path or g is too large.
        let may_be_cycle =
            lacks_memory(halt) || matches!(halt, Halt::Failed(Error::CostOverflow { .. }));
        match method {
            _ if self.is_final => None,
            Method::LowMemory => None,
            Method::DepthFirst(_) if may_be_cycle && self.may_probe => {
                Some(Method::AStar("the paths of depth-first search grew too long"))
            }
            _ => lacks_memory(halt).then_some(Method::LowMemory),
        }
    }
}

#[inline]
fn first_method(traits: Traits) -> Method {
    let Traits { is_informed, has_dominance, .. } = traits;
    if traits.maximises {
        return match (is_informed, has_dominance) {
            (true, _) => Method::AStar("there is a bound"),
            (false, true) => Method::AStar("states can dominate others"),
            (false, false) => Method::DepthFirst("there is no bound and few paths seem to meet"),
        };
    }
    if traits.has_perimeter {
        return Method::DepthFirst("there is a perimeter table for it to deepen");
    }
    match (is_informed, traits.walker_can_revisit.filter(|_| !has_dominance)) {
        (true, Some(_)) => Method::DepthFirst("there is a heuristic and a walker"),
        (false, Some(false)) => Method::DepthFirst("there is a walker that never revisits a state"),
        (true, None) => INFORMED,
        _ if has_dominance => {
            Method::Dijkstra("there is no heuristic and states can dominate others")
        }
        _ => Method::Bfs,
    }
}

pub(super) fn lacks_memory(halt: &Halt) -> bool {
    matches!(halt, Halt::Stopped(Stop::MemoryLimit(_) | Stop::OutOfMemory))
}
