//! Searching on disk.

use std::fs;
use std::time::Duration;

use statewalk::strategies::{Bfs, DiskBfs};
use statewalk::{Error, Limits, Search, SearchProblem, Stop};

use crate::graph::{Extras, Graph};
use crate::oracle::{Size, random_graph};
use crate::turns::finish;

#[test]
fn directed_graphs_in_next_to_no_memory() {
    for graph in (0..60).map(Graph::random) {
        let folder = tempfile::tempdir().unwrap();
        let search = || Search::new(&graph).memory_limit(100);
        let solution = search().run(DiskBfs::new(folder.path())).unwrap().outcome;
        graph.assert_true(&solution, "bfs".parse().unwrap());
        assert_eq!(
            search().explore_on_disk(&folder).unwrap().per_depth,
            Search::new(&graph).explore().unwrap().per_depth
        );
        let again = search().run(DiskBfs::new(folder.path())).unwrap();
        assert_eq!(
            again.outcome.to_string().split(',').next(),
            Search::new(&graph).run(Bfs).unwrap().outcome.to_string().split(',').next()
        );
    }
}

fn line() -> Graph {
    Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 0, 1)], 2)
}

#[test]
fn a_stopped_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let first = Search::new(&line()).node_limit(2).explore_on_disk(&folder).unwrap();
    assert_eq!((first.stop, first.states()), (Some(Stop::NodeLimit(2)), 3));
    let second = Search::new(&line()).explore_on_disk(&folder).unwrap();
    assert_eq!((second.stop, second.states(), second.stats.expanded), (None, 3, 1));
}

/// Later releases must still read this.
#[test]
fn format_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = b"statewalk layers 1 d9816699c0e5bb05\n".to_vec();
    file.extend([0; 14].into_iter().chain([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0]));
    file.extend([64, 1, 209, 146]);
    fs::write(folder.path().join("layers.statewalk"), file).unwrap();
    let resumed = Search::new(&line()).explore_on_disk(&folder).unwrap();
    assert_eq!((resumed.per_depth, resumed.stats.expanded), (vec![1, 1, 1], 2));
}

#[test]
fn damaged_foreign_and_busy_folders_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (layers, notes) = (folder.path().join("layers.statewalk"), folder.path().join("notes.txt"));
    fs::write(&notes, "mine").unwrap();
    Search::new(&line()).explore_on_disk(&folder).unwrap();
    let refusal = |graph: &Graph| match Search::new(graph).explore_on_disk(&folder) {
        Err(Error::Io(error)) => format!("{:?}: {error}", error.kind()),
        other => panic!("{other:?}"),
    };
    assert!(refusal(&Graph::new(&[(0, 1, 1), (1, 2, 1)], 2)).contains("another problem"));
    let graph = line();
    let holder = Search::new(&graph).begin(DiskBfs::new(folder.path())).unwrap();
    assert!(refusal(&graph).starts_with("ResourceBusy"));
    drop(holder);

    let whole = fs::read(&layers).unwrap();
    let flipped =
        (0..whole.len()).map(|at| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat());
    for damaged in flipped.chain((0..whole.len()).map(|length| whole[..length].to_vec())) {
        fs::write(&layers, &damaged).unwrap();
        assert!(refusal(&graph).contains("damaged"));
        assert_eq!(fs::read(&layers).unwrap(), damaged);
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
fn every_capability_in_turns_and_in_a_shared_folder() {
    for seed in 0..60 {
        let graph = random_graph(seed, if seed < 54 { Size::Tiny } else { Size::Large });
        let folder = tempfile::tempdir().unwrap();
        let search = || Search::new(&graph).memory_limit(1 << 20);
        // Layers that an exploration left are a start for the search, and the other way round.
        if seed % 2 == 0 {
            search().depth_limit(seed as usize % 3).explore_on_disk(&folder).unwrap();
        }
        let turn = match seed % 3 {
            0 => Limits::new().time_limit(Duration::from_nanos(1)),
            _ => Limits::new().node_limit(1 + seed / 54 * 100),
        };
        let paused = search().limits(turn).begin(DiskBfs::new(folder.path())).unwrap();
        let again = || search().run(DiskBfs::new(folder.path())).unwrap();
        for report in [finish(paused), again()] {
            graph.assert_true(&report.outcome, "bfs".parse().unwrap());
        }
        assert_eq!(
            search().explore_on_disk(&folder).unwrap().per_depth,
            Search::new(&graph).explore().unwrap().per_depth,
            "seed {seed}"
        );
    }
}

/// Node 0 leads to the symmetric nodes 2 and 3, which lead to the goals and to dead ends.
fn mirrored() -> Graph {
    let edges = [(0, 2, 1), (0, 3, 1), (2, 4, 1), (3, 5, 1), (2, 6, 1), (3, 7, 1)];
    let extras = Extras { is_mirrored: true, dead_ends: vec![6, 7], ..Extras::default() };
    Graph { goals: vec![4, 5], extras, ..Graph::new(&edges, 5) }
}

#[test]
fn symmetric_states_are_stored_once_and_dead_ends_never() {
    let folder = tempfile::tempdir().unwrap();
    let report = Search::new(&mirrored()).run(DiskBfs::new(folder.path())).unwrap();
    assert_eq!((report.stats.expanded, report.stats.stored), (2, 3));
    assert_eq!(report.solution().unwrap().actions(), [0, 2]);
}

/// Later releases must still read this.
#[test]
fn reduced_format_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = b"statewalk reduced 1 ce2a958a75c17c64\n".to_vec();
    for (node, depth) in [(0, 0), (2, 1), (4, 2)] {
        file.extend([0, 0, 0, 0, 0, 0, 0, 0, 0, node, depth, 0, 0, 0]);
    }
    file.extend([66, 80, 161, 215]);
    fs::write(folder.path().join("reduced.statewalk"), file).unwrap();
    let report = Search::new(&mirrored()).run(DiskBfs::new(folder.path())).unwrap();
    assert_eq!((report.stats.expanded, report.solution().unwrap().len()), (0, 2));
}

#[test]
fn layers_that_a_closure_has_pruned_are_neither_reused_nor_kept() {
    let folder = tempfile::tempdir().unwrap();
    let fork = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 4, 1)], 3);
    for (goal, dead_end) in [(3, 2), (4, 1)] {
        let graph = Graph { goals: vec![goal], ..fork.clone() };
        let pruned = graph.with_dead_ends(|&node| node == dead_end);
        let report = Search::new(&pruned).run(DiskBfs::new(folder.path())).unwrap();
        assert_eq!(report.solution().map(|solution| *solution.goal()), Some(goal));
    }
    for name in ["reduced.statewalk", "scratch.statewalk"] {
        assert!(!folder.path().join(name).exists(), "{name}");
    }
}
