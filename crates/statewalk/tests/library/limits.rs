//! Every strategy keeps every limit, and says which one stopped it.

use std::cell::Cell;
use std::time::Duration;

use statewalk::strategies::{Backtracking, Bfs, Builtin, Dijkstra};
use statewalk::{
    Backward, CancelToken, Cost, Outcome, Search, SearchProblem, Stats, Stop, Successors,
    unit_problem,
};

use crate::graph::{Extras, Graph, Storage};

/// A binary tree without end, whose goal is in another tree.
pub struct Endless;

impl SearchProblem for Endless {
    type State = (bool, u64);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (bool, u64) {
        (false, 1)
    }

    fn is_goal(&self, &state: &(bool, u64)) -> bool {
        state == (true, 1)
    }

    fn successors(
        &self,
        &(tree, n): &(bool, u64),
        out: &mut impl Successors<(), (bool, u64), u32>,
    ) {
        for branch in [1, 2] {
            out.step((), (tree, n.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(branch)));
        }
    }

    fn backward(&self) -> Option<impl Backward<(bool, u64), u32>> {
        Some(self)
    }
}

impl Backward<(bool, u64), u32> for Endless {
    fn goals(&self) -> Vec<(bool, u64)> {
        vec![(true, 1)]
    }

    fn predecessors(&self, state: &(bool, u64), out: &mut impl Successors<(), (bool, u64), u32>) {
        self.successors(state, out);
    }
}

fn stop(search: Search<'_, Endless>, strategy: Builtin) -> (Stop, Stats) {
    let report = search.run(strategy).unwrap();
    let Outcome::Stopped(stop) = report.outcome else { panic!("{strategy}: {}", report.outcome) };
    (stop, report.stats)
}

#[test]
fn nodes_depth_and_time() {
    for strategy in Builtin::all() {
        let (why, stats) = stop(Search::new(&Endless).node_limit(777), strategy);
        assert_eq!((why, stats.expanded), (Stop::NodeLimit(777), 777), "{strategy}");
        assert_eq!(stop(Search::new(&Endless).depth_limit(6), strategy).0, Stop::DepthLimit(6));
        let limit = Duration::from_millis(5);
        assert_eq!(
            stop(Search::new(&Endless).time_limit(limit), strategy).0,
            Stop::TimeLimit(limit)
        );
    }
}

#[test]
fn memory() {
    for strategy in Builtin::all() {
        let search = Search::new(&Endless).memory_limit(1 << 20).node_limit(400_000);
        let (why, stats) = stop(search, strategy);
        assert!(stats.peak_bytes <= 1 << 20, "{strategy}: {stats:?}");
        let frugal = ["iddfs", "idastar", "auto"].contains(&&*strategy.to_string());
        assert_eq!(why == Stop::MemoryLimit(1 << 20), !frugal, "{strategy}: {why}");
    }
}

#[test]
fn memory_that_states_own_counts() {
    let heavy = unit_problem(
        vec![0_u64; 1000],
        |state, out| out.step((), state.iter().map(|n| n + 1).collect()),
        |_| false,
    );
    for name in ["bfs", "astar", "dfs", "backtracking"] {
        let search = Search::new(&heavy).memory_limit(1 << 20);
        let report = search.run(name.parse::<Builtin>().unwrap()).unwrap();
        assert!(matches!(report.outcome, Outcome::Stopped(Stop::MemoryLimit(_))));
        assert!(report.stats.stored <= 132, "{name}: {:?}", report.stats);
    }
}

#[test]
fn cancelling_from_another_thread() {
    for strategy in Builtin::all() {
        let token = CancelToken::new();
        let remote = token.clone();
        let search = Search::new(&Endless).cancel_with(token).on_progress(move |_| {
            std::thread::scope(|scope| drop(scope.spawn(|| remote.cancel())));
        });
        assert_eq!(stop(search, strategy).0, Stop::Cancelled);
    }
}

#[test]
fn tracing_sees_every_expansion_in_order() {
    for strategy in Builtin::all() {
        let mut seen = 0;
        stop(Search::new(&Endless).node_limit(100).on_expand(|_| seen += 1), strategy);
        assert_eq!(seen, 100, "{strategy}");
    }
    let tree = unit_problem(1, |&n, out| (0..2).for_each(|k| out.step((), 2 * n + k)), |&n| n == 9);
    let mut order = Vec::new();
    Search::new(&tree).on_expand(|&n| order.push(n)).run(Bfs).unwrap();
    assert_eq!(order, [1, 2, 3, 4]);
}

#[test]
fn a_set_of_limits_keeps_those_that_it_lacks() {
    let search =
        Search::new(&Endless).node_limit(1).limits(statewalk::Limits::new().depth_limit(9));
    assert_eq!(search.run(Bfs).unwrap().outcome, Outcome::Stopped(Stop::NodeLimit(1)));
}

thread_local! {
    static ADDITIONS: Cell<u64> = const { Cell::new(0) };
    static ADDING: CancelToken = CancelToken::new();
}

/// Cancels `ADDING` at the hundredth addition. Only a search for costs adds any.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Counting(u32);

impl Cost for Counting {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn checked_add(self, other: Self) -> Option<Self> {
        if ADDITIONS.replace(ADDITIONS.get() + 1) == 100 {
            ADDING.with(CancelToken::cancel);
        }
        self.0.checked_add(other.0).map(Self)
    }
}

#[test]
fn the_search_back_from_the_goals_keeps_the_limits() {
    let line = statewalk::problem(
        0,
        |&n, out| out.push_if(n < 9999, (), n + 1, Counting(1)),
        |&n| n == 9999,
    );
    let checkup = Search::new(&line).cancel_with(ADDING.with(Clone::clone)).check().unwrap();
    assert_eq!((checkup.stop, checkup.stats.expanded), (Some(Stop::Cancelled), 10_000));
    assert!(ADDITIONS.get() < 300, "{}", ADDITIONS.get());
}

#[test]
fn the_open_lists_buckets_are_counted_before_they_grow() {
    let line = Graph::new(&Vec::from_iter((0..9000).map(|at| (at, at + 1, 1))), 9000);
    for limit in (20_000..250_000).step_by(10_000) {
        let report = Search::new(&line).memory_limit(limit).run(Dijkstra).unwrap();
        assert_eq!(report.outcome, Outcome::Stopped(Stop::MemoryLimit(limit)));
        assert!(report.stats.peak_bytes <= limit as u64, "{limit}: {:?}", report.stats);
    }
}

#[test]
fn a_wide_state_below_a_narrow_one_keeps_the_node_limit() {
    let mut edges = vec![(0, 1, 1), (0, 2, 1)];
    edges.extend((3..10_003).map(|leaf| (1 + leaf % 2, leaf, 1)));
    let extras = Extras { snapshots: true, ..Extras::default() };
    let tree = Graph { storage: Storage::Walker, extras, ..Graph::new(&edges, 10_003) };
    for limit in 1..40 {
        let search = || Search::new(&tree).node_limit(limit);
        assert_eq!(search().run(Backtracking).unwrap().stats.expanded, limit);
        #[cfg(feature = "threads")]
        assert!(search().threads(2).run(Backtracking).unwrap().stats.expanded <= limit);
    }
}
