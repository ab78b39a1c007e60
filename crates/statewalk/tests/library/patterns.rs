//! Pattern databases and their cache.

use statewalk::{Pattern, SearchProblem};

use crate::graph::{Graph, Storage};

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
    let mut no_search = statewalk::Limits::default();
    no_search.nodes = Some(0);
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
