//! Perimeter tables, against exact distances.

use statewalk::strategies::{Builtin, IdaStar};
use statewalk::{Error, Halt, Limits, Outcome, Perimeter, Search, SearchProblem, Stop};

use crate::graph::{Graph, Storage};
use crate::oracle::random_graphs;

#[test]
fn a_table_of_any_size_never_overestimates_and_a_roomy_one_is_exact() {
    let mut cut_short = 0;
    for (seed, graph) in random_graphs(1500, 3, 0) {
        let (exact, depth) =
            (Search::new(&graph).distances_to_goals().unwrap(), seed as usize % 16);
        let (tight, roomy) = (Perimeter::new(seed as usize % 40), Perimeter::new(1 << 30));
        for table in [&tight, &roomy] {
            table.fill(&graph, Limits::new().depth_limit(depth), |_| ()).unwrap();
        }
        let reached = roomy.depth().unwrap();
        assert!(reached <= depth.min(14), "seed {seed}");
        cut_short += usize::from(reached < depth.min(14));
        let mut lowered = 0;
        for node in 0..graph.estimates.len() {
            let cost = exact.cost(&node).unwrap_or(u32::MAX);
            assert!(tight.estimate(&node) <= cost && roomy.estimate(&node) <= cost, "seed {seed}");
            lowered += usize::from(roomy.estimate(&node) < cost.min(reached as u32 + 1));
        }
        assert!(lowered <= 1 || graph.estimates.len() > 16, "seed {seed}");
    }
    assert!(cut_short < 100, "{cut_short}");
}

#[test]
fn idastar_stays_optimal_while_the_table_deepens() {
    let name = "idastar".parse::<Builtin>().unwrap();
    for (seed, graph) in random_graphs(2000, 0, 0) {
        let graph = Graph { storage: Storage::Hashed, ..graph };
        let guided =
            (&graph).with_perimeter(&Perimeter::new([8, 4096][seed as usize % 2])).unwrap();
        let mut search = Search::new(&guided).node_limit(1 + seed % 50).begin(IdaStar).unwrap();
        let mut turns = std::iter::repeat_with(|| search.resume().unwrap().outcome);
        graph.assert_true(
            &turns.find(|outcome| !matches!(outcome, Outcome::Stopped(_))).unwrap(),
            name,
        );
    }
}

#[test]
fn a_free_step_beyond_the_rim_is_not_overestimated() {
    let both_ways = [(0, 1, 1), (1, 0, 1), (1, 2, 0), (2, 1, 0_u32)];
    let mut graph = Graph { storage: Storage::Walker, ..Graph::new(&both_ways, 0) };
    (graph.extras.snapshots, graph.extras.revisits) = (true, true);
    let table = Perimeter::new(1 << 20);
    table.fill(&graph.with_reversible_moves([0]), Limits::new().depth_limit(1), |_| ()).unwrap();
    assert_eq!([0, 1, 2].map(|node| table.estimate(&node)), [0, 1, 1]);
}

/// A ternary tree whose edges lead to its root, with a way back down.
fn tree(start: usize) -> Graph {
    let edges = (1..30_000).flat_map(|node| [((node - 1) / 3, node, 1), (node, (node - 1) / 3, 1)]);
    Graph { starts: vec![start], ..Graph::new(&Vec::from_iter(edges), 0) }
}

#[test]
fn it_grows_only_as_far_as_the_searches_justify() {
    let table = Perimeter::new(1 << 30);
    let solve =
        |start| Search::new(&tree(start).with_perimeter(&table).unwrap()).run(IdaStar).unwrap();
    assert!(solve(5).stats.peak_bytes < 1 << 20 && table.depth() < Some(6), "{table:?}");
    let before = table.depth();
    assert_eq!(solve(29_999).solution().map(|path| path.len()), Some(10));
    assert!(table.depth() > before);
}

#[test]
fn filling_keeps_the_limits_and_refuses_what_does_not_suit() {
    let (graph, table) = (tree(1), Perimeter::new(1 << 20));
    let stopped = table.fill(&graph, Limits::new().node_limit(100), |_| ());
    assert!(
        matches!(stopped, Err(Halt::Stopped(Stop::NodeLimit(100)))) && table.depth() == Some(3)
    );
    let stopped = table.fill(&graph, Limits::new().memory_limit(20_000), |_| ());
    assert!(matches!(stopped, Err(Halt::Stopped(Stop::MemoryLimit(_)))));
    let elsewhere = Graph { goals: vec![7], ..graph }.with_perimeter(&table);
    assert!(matches!(elsewhere, Err(Error::InvalidProblem(_))));
    let halves = Graph::new(&[(0, 1, 0.5)], 1);
    let refused = Perimeter::new(1 << 10).fill(&halves, Limits::new(), |_| ());
    assert!(matches!(refused, Err(Halt::Failed(Error::Needs(_)))));
}

/// Later releases must still read this.
#[cfg(all(feature = "disk", target_pointer_width = "64", target_endian = "little"))]
#[test]
fn format_version_1() {
    let (folder, line) = (tempfile::tempdir().unwrap(), Graph::new(&[(0, 1, 4), (1, 2, 1_u32)], 2));
    let numbers = [15, 3, 3, 3, 3_u64].map(u64::to_le_bytes).concat();
    let first = b"statewalk perimeter table 1 \"line\" e90e4b8345ad66c2\n\x06\x01\0\0\0 \0\0";
    let file = [&first[..], &numbers, b"\xcbt\x06\xfb"].concat();
    let path = folder.path().join("line-b289374e.perimeter");
    // A damaged file is rebuilt, and a whole one needs no search.
    for (content, nodes) in [(&file[1..], u64::MAX), (&file[..], 0)] {
        std::fs::write(&path, content).unwrap();
        let table = Perimeter::new(8).cached_in(folder.path(), "line");
        table.fill(&line, Limits::new().node_limit(nodes), |_| ()).unwrap();
        assert_eq!([0, 1, 2].map(|node| table.estimate(&node)), [5, 1, 0]);
        assert_eq!(std::fs::read(&path).unwrap(), file);
    }
}
