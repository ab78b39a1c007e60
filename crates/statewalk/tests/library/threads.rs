//! Several threads give the costs and counts of one, and keep the limits.

use std::time::Duration;

use statewalk::strategies::{Bfs, Builtin};
use statewalk::{Error, Outcome, Search, Stop, unit_problem};

use crate::graph::{Graph, Storage};
use crate::limits::Endless;

/// A search that is slow to begin, so that it uses its threads however little it has to do.
pub fn on_threads<P>(problem: &P, threads: usize) -> Search<'_, P>
where
    P: statewalk::SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
{
    let slowly = |_: &_| std::thread::sleep(Duration::from_millis(1));
    Search::new(problem).threads(threads).on_progress(slowly)
}

fn shared() -> impl Iterator<Item = Builtin> {
    ["idastar", "idastar:2", "backtracking", "backtracking:3", "bfs"]
        .into_iter()
        .map(|name| name.parse().unwrap())
}

#[test]
fn random_graphs() {
    for seed in 0..450 {
        let graph = Graph {
            storage: [Storage::Hashed, Storage::Dense, Storage::Walker][seed as usize % 3],
            ..Graph::random(seed)
        };
        let (alone, together) = (|| Search::new(&graph), || on_threads(&graph, 3));
        shared().for_each(|strategy| {
            graph.assert_true(&together().run(strategy).unwrap().outcome, strategy)
        });
        assert_eq!(together().count().unwrap().count, alone().count().unwrap().count, "{graph:?}");
        assert_eq!(together().explore().unwrap().per_depth, alone().explore().unwrap().per_depth);
    }
}

#[test]
fn spaces_large_enough_to_share() {
    let next = |n: u32| [n * 2 % 100_003, (n + 1) % 100_003, n * 7 % 100_003];
    let ring = unit_problem(
        1,
        |&n, out| next(n).into_iter().for_each(|to| out.step((), to)),
        |&n| n == 77_777,
    );
    let (alone, together) = (|| Search::new(&ring), || Search::new(&ring).threads(4));
    assert_eq!(together().explore().unwrap().per_depth, alone().explore().unwrap().per_depth);
    let fewest = alone().run(Bfs).unwrap().solution().unwrap().len();
    for name in ["bfs", "idastar"] {
        let report = together().run(name.parse::<Builtin>().unwrap()).unwrap();
        report.solution().unwrap().verify(&ring).unwrap();
        assert_eq!(report.solution().unwrap().len(), fewest);
    }
    let stairs = unit_problem(
        0,
        |&at, out| (1..=3).filter(|up| at + up <= 22).for_each(|up| out.step(up, at + up)),
        |&at| at == 22,
    );
    assert_eq!(
        Search::new(&stairs).threads(4).count().unwrap().count,
        Search::new(&stairs).count_by_layers().unwrap().count
    );
}

#[test]
fn limits() {
    let moment = Duration::from_millis(10);
    for strategy in shared() {
        let search = || on_threads(&Endless, 3);
        for (search, expected) in [
            (search().node_limit(5000), Stop::NodeLimit(5000)),
            (search().depth_limit(12), Stop::DepthLimit(12)),
            (search().time_limit(moment), Stop::TimeLimit(moment)),
            (search().memory_limit(100), Stop::MemoryLimit(100)),
        ] {
            let report = search.run(strategy).unwrap();
            assert!(
                matches!(report.outcome, Outcome::Stopped(stop) if stop == expected),
                "{strategy}: {}",
                report.outcome
            );
            assert!(
                expected != Stop::NodeLimit(5000) || (4000..=5000).contains(&report.stats.expanded)
            );
        }
    }
}

#[test]
fn a_panic_or_an_error_in_one_worker_ends_all() {
    for strategy in shared() {
        for panics in [false, true] {
            let tree = unit_problem(
                1_u32,
                |&n, out| match n {
                    40_000 if panics => panic!("the problem's own"),
                    40_000 => out.fail("gone"),
                    ..65_536 => (0..2).for_each(|k| out.step((), 2 * n + k)),
                    _ => {}
                },
                |_| false,
            );
            let result = std::panic::catch_unwind(|| Search::new(&tree).threads(3).run(strategy));
            assert!(
                if panics {
                    result.is_err()
                } else {
                    matches!(result, Ok(Err(Error::Successors(_))))
                },
                "{strategy}"
            );
        }
    }
}

#[test]
fn a_search_in_turns_gets_further_despite_threads() {
    let line = statewalk::unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 25);
    let mut search =
        Search::new(&line).threads(2).node_limit(10).begin(statewalk::strategies::Bfs).unwrap();
    assert_eq!(
        [(); 3].map(|()| search.resume().unwrap().outcome.status()),
        ["stopped", "stopped", "solved"]
    );
}

#[test]
fn threads_keep_the_index_and_check_its_range() {
    use statewalk::SearchProblem;
    const SIZE: usize = 300_007;
    let ring = |size| {
        statewalk::from_unit_successors(1, |&n| [n * 2, n + 1, n * 7].map(|to| to % SIZE))
            .with_goal(|&n| n == 277_777)
            .with_index(size, |&n| n)
    };
    let whole = ring(SIZE);
    let (alone, together) = (|| Search::new(&whole), || on_threads(&whole, 3));
    assert_eq!(together().explore().unwrap().per_depth, alone().explore().unwrap().per_depth);
    let [one, other] = [alone(), together()].map(|search| search.run(Bfs).unwrap().into_solution());
    other.as_ref().unwrap().verify(&whole).unwrap();
    assert_eq!(one.unwrap().len(), other.unwrap().len());
    let error = on_threads(&ring(SIZE - 1), 3).explore().unwrap_err();
    assert!(
        matches!(error, Error::IndexOutOfRange { index: 300_006, size: 300_006, .. }),
        "{error}"
    );
}
