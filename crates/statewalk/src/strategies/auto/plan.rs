//! The rules by which `Auto` chooses.

use crate::problem::sampled_starts;
use crate::{Choice, Cost, Error, Halt, Limits, SearchProblem, Stop, Walker, cost};

/// A search that stores its states is first reviewed after so many expansions. By then the frontier
/// of a map is a small part of its states.
const FIRST_REVIEW: u64 = 1 << 10;
/// The same for a depth-first search, which is then probed.
const FIRST_PROBE: u64 = 1 << 14;
/// A probe by A* gets one expansion for so many depth-first ones, which are about ten times as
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
    pub fn choice<C: Cost>(self) -> Choice {
        let depth_first = if cost::maximises::<C>() { "branch-and-bound" } else { "idastar" };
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
    pub fn next_review(self, expanded: u64) -> u64 {
        match self {
            Self::DepthFirst(_) => expanded.saturating_mul(4).max(FIRST_PROBE),
            Self::Bidirectional | Self::LowMemory => u64::MAX,
            _ => expanded.saturating_add(expanded / 4).max(FIRST_REVIEW),
        }
    }
}

/// Where an attempt stands at a pause.
#[derive(Clone, Copy)]
pub(super) struct Status<C> {
    pub expanded: u64,
    pub stored: u64,
    pub bytes: usize,
    /// How far A* or IDA* has got. For `Method::Bfs`, any estimate above zero.
    pub f: Option<C>,
    /// Whether `Method::Bfs` met a step that does not cost 1.
    pub has_other_costs: bool,
}

impl<C> Status<C> {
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

pub(super) struct Plan<C> {
    /// The closest approach is lost with the states, so the first choice is final.
    is_final: bool,
    may_go_backward: bool,
    has_memory_limit: bool,
    /// How many depth-first expansions pay for one of a probe. `None` once A* is known not to fit.
    probe_share: Option<u64>,
    /// How far the depth-first search had got when the probe began.
    threshold: Option<C>,
}

impl<C: Cost> Plan<C> {
    /// The plan, and what to begin with.
    pub fn new<P: SearchProblem<Cost = C>>(
        problem: &P,
        limits: &Limits,
        keeps_closest: bool,
    ) -> (Self, Method) {
        let first = match keeps_closest {
            true => Method::AStar("the closest approach is wanted"),
            false => first_method(problem),
        };
        let probe_share = matches!(first, Method::DepthFirst(_))
            .then(|| PROBE_SHARE * (1 + (state_bytes(problem) / LARGE_STATE_BYTES) as u64));
        // From both ends, a solution within a depth limit could be missed, and dominance is unused.
        let may_go_backward =
            limits.depth.is_none() && problem.dominance().is_none() && problem.backward().is_some();
        let has_memory_limit = limits.memory.is_some();
        let is_final = keeps_closest;
        (Self { is_final, may_go_backward, has_memory_limit, probe_share, threshold: None }, first)
    }

    pub fn review(&mut self, method: Method, status: Status<C>) -> Next {
        let is_too_large = !self.has_memory_limit && status.bytes > DEFAULT_BYTES;
        Next::Switch(match method {
            _ if self.is_final => return Next::GoOn,
            Method::Bfs if status.f.is_some() => INFORMED,
            Method::Bfs if status.has_other_costs => {
                Method::Dijkstra("there is no heuristic and not every step costs 1")
            }
            Method::Bfs | Method::Dijkstra(_)
                if self.may_go_backward && status.is_multiplying() =>
            {
                Method::Bidirectional
            }
            Method::AStar(_) if is_too_large && status.is_multiplying() => Method::LowMemory,
            Method::DepthFirst(_) => {
                self.threshold = status.f;
                return match self.probe_share.map(|share| status.expanded / share) {
                    Some(expansions @ 1..) => Next::Probe { expansions },
                    _ => Next::GoOn,
                };
            }
            _ => return Next::GoOn,
        })
    }

    /// `status` is `None` if the probe ran out of memory.
    pub fn after_probe(&mut self, status: Option<Status<C>>) -> Next {
        let has_won = |status: Status<C>| match cost::maximises::<C>() {
            true => !status.is_multiplying(),
            false => status.f.zip(self.threshold).is_some_and(|(f, threshold)| f > threshold),
        };
        if status.is_some_and(has_won) {
            return Next::Switch(Method::AStar(
                "a probe showed that depth-first search repeats its work",
            ));
        }
        // The next probe would be four times as large.
        if status.is_none_or(|status| !self.has_memory_limit && status.bytes > DEFAULT_BYTES / 4) {
            self.probe_share = None;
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
            Method::DepthFirst(_) if may_be_cycle && self.probe_share.is_some() => {
                Some(Method::AStar("the paths of depth-first search grew too long"))
            }
            _ => lacks_memory(halt).then_some(Method::LowMemory),
        }
    }
}

fn first_method<P: SearchProblem>(problem: &P) -> Method {
    let is_informed =
        sampled_starts(problem).any(|start| problem.heuristic(&start) != cost::least());
    let has_dominance = problem.dominance().is_some();
    if cost::maximises::<P::Cost>() {
        return match (is_informed, has_dominance) {
            (true, _) => Method::AStar("there is a bound"),
            (false, true) => Method::AStar("states can dominate others"),
            (false, false) => Method::DepthFirst("there is no bound and few paths seem to meet"),
        };
    }
    if problem.perimeter().is_some() {
        return Method::DepthFirst("there is a perimeter table for it to deepen");
    }
    let walker = (!has_dominance).then(|| problem.walker(problem.start())).flatten();
    match (is_informed, walker.map(|walker| walker.can_revisit())) {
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

/// What the start takes, which stands for every state.
pub(super) fn state_bytes<P: SearchProblem>(problem: &P) -> usize {
    size_of::<P::State>().saturating_add(problem.heap_bytes(&problem.start()))
}
