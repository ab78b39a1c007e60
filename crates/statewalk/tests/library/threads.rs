//! Several threads give the costs and counts of one, and keep the limits.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread::ThreadId;
use std::time::Duration;

use statewalk::strategies::{Bfs, Builtin};
use statewalk::{Error, Outcome, Search, SearchProblem, Stop, unit_problem};

use crate::graph::{Graph, Storage};
use crate::limits::Endless;

/// A search that is slow to begin, so that it uses its threads however little it has to do.
pub fn on_threads<P>(problem: &P, threads: usize) -> Search<'_, P>
where
    P: SearchProblem<State: Send + Sync, Action: Send, Cost: Send> + Sync,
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

/// Notes the threads that expand states. Past the depth that the calling thread searches alone, a
/// thread waits until a second one has come, so the result does not depend on how they are run.
#[derive(Default)]
struct Rendezvous {
    threads: Mutex<HashSet<ThreadId>>,
    arrival: Condvar,
}

impl Rendezvous {
    fn arrive(&self, caller: ThreadId) {
        let mut threads = self.threads.lock().unwrap();
        threads.insert(std::thread::current().id());
        self.arrival.notify_all();
        if std::thread::current().id() != caller {
            let workers =
                |threads: &mut HashSet<_>| threads.iter().filter(|&&id| id != caller).count();
            // The timeout only keeps a faulty search from hanging the test.
            let patience = Duration::from_secs(60);
            drop(self.arrival.wait_timeout_while(threads, patience, |seen| workers(seen) < 2));
        }
    }
}

#[test]
fn a_second_thread_does_work() {
    for call in ["idastar", "backtracking", "bfs", "count", "explore"] {
        let (rendezvous, caller) = (Rendezvous::default(), std::thread::current().id());
        let tree = unit_problem(
            1_u32,
            |&n, out| {
                if n >= 1 << 14 {
                    rendezvous.arrive(caller);
                } else if n < 64 {
                    // Slow enough to be worth sharing.
                    std::thread::sleep(Duration::from_millis(1));
                }
                (0..2).for_each(|k| out.step_if(n < 1 << 15, (), 2 * n + k));
            },
            |_| false,
        )
        .with_heuristic(|&n| 15 - n.ilog2());
        let search = on_threads(&tree, 3);
        match call {
            "count" => assert_eq!(search.count().unwrap().count, 0),
            "explore" => assert_eq!(search.explore().unwrap().states(), (1 << 16) - 1),
            _ => {
                let report = search.run(call.parse::<Builtin>().unwrap()).unwrap();
                assert_eq!(report.outcome.status(), "unsolvable");
            }
        }
        let mut threads = rendezvous.threads.lock().unwrap();
        threads.remove(&caller);
        assert!(threads.len() >= 2, "{call}: {threads:?}");
    }
}
