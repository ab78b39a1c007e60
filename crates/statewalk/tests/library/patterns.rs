//! Pattern databases and their cache.

use statewalk::{Fault, Halt, Limits, Pattern, Search, SearchProblem, Stop, strategies::AStar};

use crate::graph::{Graph, Storage};
use crate::oracle::random_graphs;

#[test]
fn distances_are_exact_with_and_without_predecessors_and_an_index() {
    for graph in (0..200).map(Graph::random) {
        let exact =
            |node| Graph { starts: vec![node], ..graph.clone() }.cheapest().unwrap_or(255).min(255);
        let forward = statewalk::problem(
            graph.start(),
            |node, out| graph.successors(node, out),
            |node| graph.is_goal(node),
        );
        assert_eq!(Pattern::new(forward).build().unwrap().distance(&0), exact(0));
        for storage in [Storage::Hashed, Storage::Dense] {
            let table = Pattern::new(Graph { storage, ..graph.clone() }).build().unwrap();
            assert!((0..graph.estimates.len()).all(|node| table.distance(&node) == exact(node)));
        }
    }
}

#[test]
fn states_that_the_start_does_not_reach_are_not_overestimated() {
    let line = statewalk::unit_problem(
        0,
        |&n: &u32, out| out.step_if(n < 5000, (), n + 1),
        |&n| n == 4990,
    );
    let table = Pattern::new(&line).build().unwrap();
    assert_eq!([4985, 4990, 4991, 0].map(|n| table.distance(&n)), [5, 0, 255, 255]);
    assert!((5001..200_000).all(|n| table.distance(&n) == 0));
    assert!(Pattern::new(&line).merge_low_bits(1).build().is_err());
}

#[test]
fn every_way_of_building_gives_the_exact_distances() {
    for (seed, graph) in random_graphs(600, 6, 6) {
        let exact = Search::new(&graph).distances_to_goals().unwrap();
        for (is_wide, cap) in [(false, 255), (true, 65_535)] {
            let pattern = Pattern::new(&graph);
            let table = if is_wide { pattern.wide() } else { pattern }.build().unwrap();
            for node in 0..graph.estimates.len() {
                assert_eq!(
                    table.get(&node),
                    Some(exact.cost(&node).unwrap_or(cap).min(cap)),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn merged_entries_hold_the_least_of_their_states() {
    for (seed, graph) in random_graphs(400, 6, 6) {
        let graph = graph.priced(|cost| if seed % 4 == 0 { cost } else { 1 });
        let graph = Graph { storage: Storage::Dense, ..graph };
        let exact = Search::new(&graph).distances_to_goals().unwrap();
        let table = Pattern::new(&graph).merge_low_bits(1).build().unwrap();
        for node in 0..graph.estimates.len() {
            let least =
                [node, node ^ 1].iter().filter_map(|twin| exact.cost(twin)).fold(255, u32::min);
            assert_eq!(table.distance(&node), least, "seed {seed}");
        }
    }
}

#[test]
fn fractions_are_added_up_before_they_are_dropped() {
    let line = Graph::new(&[(0, 1, 0.75), (1, 2, 0.75), (2, 3, 300.75_f64)], 3);
    let table = Pattern::new(Graph { storage: Storage::Dense, ..line }).wide().build().unwrap();
    assert_eq!([0, 1, 2, 3].map(|node| table.distance(&node)), [302.0, 301.0, 300.0, 0.0]);
}

/// Wide layers, with free steps among them.
fn large_graph() -> Graph {
    const NODES: usize = 200_000;
    let steps = |node| {
        [(2, 1), (3, 2), (5, u32::from(node % 7 > 0))]
            .map(|(by, cost)| ((node * by + 1) % NODES, node, cost))
    };
    Graph { storage: Storage::Dense, ..Graph::new(&Vec::from_iter((0..NODES).flat_map(steps)), 0) }
}

#[test]
fn an_inverse_index_needs_little_memory_beyond_the_table() {
    let (graph, mut shown) = (large_graph(), 0);
    let exact = Search::new(&graph).distances_to_goals().unwrap();
    let pattern = || Pattern::new(&graph).limits(Limits::new().memory_limit(204_000));
    let mut tables = vec![pattern().build_with_progress(|_| shown += 1).unwrap()];
    #[cfg(feature = "threads")]
    tables.push(pattern().threads(3).build().unwrap());
    for table in tables.drain(..) {
        assert!((0..200_000).all(|node| table.distance(&node) == exact.cost(&node).unwrap_or(255)));
    }
    assert!(shown > 0);
    let pattern = pattern().limits(Limits::new().node_limit(50_000));
    #[cfg(feature = "threads")]
    let pattern = pattern.threads(2);
    assert!(matches!(pattern.build(), Err(Halt::Stopped(Stop::NodeLimit(50_000)))));
}

#[test]
fn a_lookup_outside_the_table_is_counted_and_found() {
    let line = |start| {
        statewalk::unit_problem(start, |&n: &usize, out| out.step_if(n < 9, (), n + 1), |&n| n == 9)
    };
    let hashed = Pattern::new(line(2)).build().unwrap();
    let indexed = Pattern::new(line(2).with_index(10, |&n| n)).build().unwrap();
    for (state, distance) in [(1, None), (2, Some(7)), (9, Some(0)), (10, None)] {
        assert_eq!([hashed.get(&state), indexed.get(&state)], [distance; 2]);
    }
    let whole = line(0).with_heuristic(|n| indexed.distance(n));
    let report = Search::new(&whole).run(AStar).unwrap();
    assert!(report.solution().is_some() && report.stats.outside_table >= 2);
    let checkup = Search::new(&whole).check().unwrap();
    assert!(
        checkup.passed() && checkup.findings.iter().any(|found| found.kind == Fault::OutsideTable)
    );
    let inside = line(2).with_heuristic(|n| indexed.distance(n));
    assert_eq!(Search::new(&inside).run(AStar).unwrap().stats.outside_table, 0);
}

/// Later releases must still read this.
#[cfg(all(feature = "disk", target_pointer_width = "64", target_endian = "little"))]
#[test]
fn format_version_2() {
    let folder = tempfile::tempdir().unwrap();
    let line = Graph { storage: Storage::Dense, ..Graph::new(&[(0, 1, 400), (1, 2, 1_u32)], 2) };
    let file =
        b"statewalk pattern database 2 \"line\" 94cb0bb5f05ed33c\n\x91\x01\x01\0\0\0A\xa7\xcb\x85";
    std::fs::write(folder.path().join("line-7bc1a19a.pdb"), file).unwrap();
    let pattern = Pattern::new(&line).wide().cached_in(folder.path(), "line");
    let table = pattern.limits(Limits::new().node_limit(0)).build().unwrap();
    assert_eq!([0, 1, 2].map(|node| table.distance(&node)), [401, 1, 0]);
}

/// Later releases must still read these.
#[cfg(all(feature = "disk", target_pointer_width = "64", target_endian = "little"))]
#[test]
fn format_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let hashed = [
        &b"730e6f3ad88a253e\n\x05\x01"[..],
        &[0; 22],
        b"\x01}SIQ\xff\xa9\xb2",
        &[0; 24],
        b"\x00\xd912\x1d\xef\x15*\x1f3\xc08",
    ];
    for (storage, name, rest) in [
        (
            Storage::Dense,
            "line-4d73ef7a.pdb",
            &b"66d187f6668f138d\n\x05\x01\x00\xd6\x08\x1d\xa9"[..],
        ),
        (Storage::Hashed, "line-a6797aaa.pdb", &hashed.concat()),
    ] {
        let file = [b"statewalk pattern database 1 \"line\" ", rest].concat();
        std::fs::write(folder.path().join(name), file).unwrap();
        let line = Graph { storage, ..Graph::new(&[(0, 1, 4), (1, 2, 1_u32)], 2) };
        let no_search = statewalk::Limits::new().node_limit(0);
        let table =
            Pattern::new(line).cached_in(folder.path(), "line").limits(no_search).build().unwrap();
        assert_eq!([0, 1, 2].map(|node| table.distance(&node)), [5, 1, 0]);
    }
}

#[cfg(feature = "disk")]
#[test]
fn the_cache_is_used_but_never_trusted() {
    use std::fs;

    let folder = tempfile::tempdir().unwrap();
    let line =
        |cost| Graph { storage: Storage::Dense, ..Graph::new(&[(0, 1, cost), (1, 2, 1_u32)], 2) };
    let pattern = |cost| Pattern::new(line(cost)).cached_in(folder.path(), "../line");
    let distance = |cost| pattern(cost).build().unwrap().distance(&0);
    let files =
        || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();

    std::thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| assert_eq!(distance(4), 5))))
    });
    let [file] = &files()[..] else { panic!("{:?}", files()) };
    let whole = fs::read(file).unwrap();
    assert!(whole.starts_with(b"statewalk pattern database 1 \"../line\" "));
    let no_search = statewalk::Limits::new().node_limit(0);
    assert_eq!(pattern(4).limits(no_search).build().unwrap().distance(&0), 5);

    assert_eq!(distance(8), 9, "another abstraction under the same name");
    let foreign = fs::read(files().iter().find(|other| *other != file).unwrap()).unwrap();
    let flipped =
        (0..whole.len()).map(|at| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    for damaged in flipped.chain(cut).chain([foreign]) {
        fs::write(file, damaged).unwrap();
        assert_eq!((distance(4), fs::read(file).unwrap()), (5, whole.clone()));
    }
    let unwritable = Pattern::new(line(4)).cached_in(file.join("below a file"), "line");
    assert_eq!(unwritable.build().unwrap().distance(&0), 5);
}
