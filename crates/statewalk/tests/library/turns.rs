//! A search in turns ends, and with the result of one uninterrupted run.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::time::Duration;

use statewalk::strategies::{AStar, Bfs, Builtin, Dfs};
use statewalk::{
    CancelToken, Limits, Outcome, Paused, ReportOf, Search, SearchProblem, Stop, Strategy,
    unit_problem,
};

use crate::oracle::{patience, random_graphs, strategies};

/// Resumes for as long as the stop says that it helps.
pub fn finish<P: SearchProblem>(mut search: Paused<'_, P>) -> ReportOf<P> {
    let is_last = |report: &ReportOf<P>| !matches!(report.outcome, Outcome::Stopped(stop) if stop.is_resumable());
    (0..5_000_000).map(|_| search.resume().unwrap()).find(is_last).expect("the turns should end")
}

#[test]
fn stops_of_every_kind_at_random_points_change_nothing() {
    for (seed, graph) in random_graphs(300, 10, 10) {
        let mut random = fastrand::Rng::with_seed(seed);
        for strategy in strategies(seed) {
            let mut limits = Limits::new();
            limits.depth =
                random.bool().then(|| random.usize(..2 * graph.fewest_steps().unwrap_or(3) + 1));
            let search = || Search::new(&graph).limits(limits.clone());
            let budget = patience(strategy, &graph).unwrap_or(u64::MAX);
            let whole = search().node_limit(budget).run(strategy).unwrap();
            if whole.outcome == Outcome::Stopped(Stop::NodeLimit(budget)) {
                continue;
            }
            let (mut paused, mut bytes) = (search().begin(strategy).unwrap(), 0);
            let report = loop {
                paused.set_limits(match random.u8(..3) {
                    0 => Limits::new().time_limit(Duration::from_nanos(1)),
                    // A bounded table stops growing at half the limit, and `auto` gives way to IDA*.
                    1 if patience(strategy, &graph).is_none()
                        && graph.estimates.len() > 16
                        && strategy.to_string() != "auto" =>
                    {
                        Limits::new().memory_limit(bytes + random.usize(..4000))
                    }
                    _ => Limits::new().node_limit(random.u64(..2 + whole.stats.expanded / 20)),
                });
                let report = paused.resume().unwrap();
                bytes = report.stats.peak_bytes as usize;
                match report.outcome {
                    Outcome::Stopped(
                        Stop::TimeLimit(_) | Stop::NodeLimit(_) | Stop::MemoryLimit(_),
                    ) => {}
                    _ => break report,
                }
            };
            let summary = |report: ReportOf<crate::graph::Graph>| {
                (report.outcome, report.stats.expanded, report.stats.generated)
            };
            assert_eq!(summary(report), summary(whole), "seed {seed}, {strategy}");
        }
    }
}

thread_local! {
    /// Cancelled at regular counts of hashes, so that some cancellations fall within a rehash.
    static TOKEN: RefCell<CancelToken> = RefCell::default();
    static HASHES: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cancelling(u32);

impl Hash for Cancelling {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if HASHES.replace(HASHES.get() + 1).is_multiple_of(1009) {
            TOKEN.with_borrow(CancelToken::cancel);
        }
        self.0.hash(hasher);
    }
}

#[test]
fn a_rehash_stops_soon_and_goes_on() {
    let next = |n: u32| [n * 2 % 200_003, (n + 1) % 200_003].map(Cancelling);
    let ring = unit_problem(
        Cancelling(1),
        |n, out| next(n.0).into_iter().for_each(|to| out.step((), to)),
        |_| false,
    );
    for strategy in [&Bfs as &dyn Strategy<_>, &AStar, &Dfs] {
        let (mut paused, mut most_hashes) = (Search::new(&ring).begin(strategy).unwrap(), 0);
        let report = loop {
            TOKEN.set(CancelToken::new());
            paused.set_limits(Limits::new().cancel_with(TOKEN.with_borrow(Clone::clone)));
            let (before, report) = (HASHES.get(), paused.resume().unwrap());
            most_hashes = most_hashes.max(HASHES.get() - before);
            if report.outcome != Outcome::Stopped(Stop::Cancelled) {
                break report;
            }
        };
        assert_eq!((report.outcome.status(), report.stats.expanded), ("unsolvable", 200_003));
        assert!(most_hashes < 1009 + 400, "{}: {most_hashes}", strategy.name());
    }
}

#[test]
fn many_short_turns_do_not_blunt_the_limits() {
    let (token, calls) = (CancelToken::new(), Cell::new(0));
    let line = unit_problem(
        0,
        |&n, out| {
            if calls.replace(calls.get() + 1) == 30_000 {
                token.cancel();
            }
            out.step((), n + 1);
        },
        |&n| n == 1_000_000,
    );
    let search = Search::new(&line).node_limit(100).time_limit(Duration::from_secs(600));
    let mut paused = search.begin(AStar).unwrap();
    for turn in 1..=200 {
        assert_eq!(paused.resume().unwrap().stats.expanded, 100 * turn);
    }
    paused.set_limits(Limits::new().cancel_with(token.clone()));
    assert_eq!(paused.resume().unwrap().outcome, Outcome::Stopped(Stop::Cancelled));
    assert!(calls.get() <= 30_001 + 32, "{calls:?}");
}

#[test]
fn a_solution_that_is_found_is_kept_whatever_limit_comes_next() {
    for name in ["bfs", "dijkstra", "astar", "greedy", "anytime-astar", "cabs", "dfs", "auto"] {
        let token = CancelToken::new();
        let is_goal = |&n: &u32| {
            if n == 10_000 {
                token.cancel();
            }
            n == 10_000
        };
        let line = unit_problem(0, |&n, out| out.step((), n + 1), is_goal);
        let search = Search::new(&line).cancel_with(token.clone());
        let report = search.run(name.parse::<Builtin>().unwrap()).unwrap();
        let kept = report.solution().or(report.best_so_far.as_ref());
        assert_eq!(kept.map(|solution| solution.len()), Some(10_000), "{name}");
    }
}

#[test]
fn very_many_starts_are_read_once_and_taken_a_few_in_each_turn() {
    struct Crowd(Cell<u32>);
    impl SearchProblem for Crowd {
        type State = u32;
        type Action = ();
        type Cost = u32;

        fn start(&self) -> u32 {
            0
        }
        fn further_starts(&self) -> Vec<u32> {
            self.0.set(self.0.get() + 1);
            (1..50_000).collect()
        }
        fn is_goal(&self, &at: &u32) -> bool {
            at == 50_001
        }
        fn successors(&self, &at: &u32, out: &mut impl statewalk::Successors<(), u32, u32>) {
            out.step_if(at >= 49_999, (), at + 1);
        }
    }
    for strategy in [&Bfs as &dyn Strategy<_>, &AStar, &Dfs] {
        let crowd = Crowd(Cell::new(0));
        let search = Search::new(&crowd).time_limit(Duration::from_nanos(1));
        let mut paused = search.begin(strategy).unwrap();
        assert!(paused.resume().unwrap().stats.generated < 100, "{}", strategy.name());
        assert_eq!(finish(paused).solution().unwrap().len(), 2);
        // Once for the search, and once to confirm the solution's start.
        assert!(crowd.0.get() <= 2, "{}: {:?}", strategy.name(), crowd.0);
    }
}

#[test]
fn each_expansion_is_shown_once_and_empty_turns_are_not_resumable() {
    for strategy in ["bfs", "astar", "dfs"].map(|name| name.parse::<Builtin>().unwrap()) {
        let edges: Vec<_> = (0..3000).map(|at| (at, at + 1, 1)).collect();
        let (line, mut shown) = (crate::graph::Graph::new(&edges, 3000), Vec::new());
        let search = Search::new(&line).time_limit(Duration::from_nanos(1));
        finish(search.on_expand(|&at| shown.push(at)).begin(strategy).unwrap());
        assert_eq!(shown, Vec::from_iter(0..3000));
    }
    assert!(!Stop::NodeLimit(0).is_resumable());
}
