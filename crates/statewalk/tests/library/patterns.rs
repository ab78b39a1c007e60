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
