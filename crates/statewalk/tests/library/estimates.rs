//! `count_up_to` and `estimate`.

use statewalk::{Search, SearchProblem, Stop, from_unit_successors};

use crate::oracle::random_graphs;

#[test]
fn counting_ends_at_its_number() {
    for (seed, graph) in random_graphs(500, 0, 0) {
        let all = Search::new(&graph).count().unwrap().count.to_u128().unwrap() as u64;
        let counted = Search::new(&graph).count_up_to(seed % 4).unwrap();
        assert!(counted.count == all.min(seed % 4) && counted.stop.is_none(), "seed {seed}");
    }
}

/// Walks on a square that cross no cell twice, although the state does not know of them.
fn walks(side: i32) -> impl SearchProblem<State = (i32, i32)> {
    from_unit_successors((0, 0), move |&(x, y)| {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
        around.into_iter().filter(move |to| to.0.min(to.1) >= 0 && to.0.max(to.1) < side)
    })
    .with_goal(move |&at| at == (side - 1, side - 1))
}

#[test]
fn a_small_tree_is_known_exactly() {
    let (estimate, counted) =
        (Search::new(&walks(2)).estimate(9).unwrap(), Search::new(&walks(2)).count().unwrap());
    assert_eq!((estimate.expanded, estimate.relative_error), (counted.stats.expanded as f64, 0.0));
}

#[test]
fn probes_come_near_the_true_size_also_under_a_depth_limit() {
    for (side, depth) in [(5, 25), (30, 13)] {
        let square = walks(side);
        let search = || Search::new(&square).depth_limit(depth);
        // The node limit ends the timed search early, and then the probes.
        let estimate = search().node_limit(100_000).estimate(3000).unwrap();
        let share = estimate.expanded / search().count().unwrap().stats.expanded as f64;
        assert!(estimate.probes > 1000 && estimate.relative_error < 0.2, "{estimate:?}");
        assert!((share - 1.0).abs() < 4.0 * estimate.relative_error, "{share} {estimate:?}");
    }
}

#[test]
fn too_few_probes_are_said_to_be_uncertain() {
    let estimate = Search::new(&walks(30)).node_limit(50).estimate(100).unwrap();
    assert_eq!((estimate.stop, estimate.relative_error), (Some(Stop::NodeLimit(50)), 1.0));
    assert!(estimate.to_string().contains("many times"), "{estimate}");
}
