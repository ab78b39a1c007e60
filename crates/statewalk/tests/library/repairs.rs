//! A repaired table of distances equals a fresh one.

use std::cell::Cell;

use statewalk::{
    Distances, Error, Guarantee, Limits, Search, SearchProblem, Stop, from_successors,
    from_unit_successors,
};

use crate::graph::Graph;
use crate::oracle::random_graphs;

fn fresh(graph: &Graph, kind: u64) -> Distances<usize, u32> {
    let search = Search::new(graph);
    match kind {
        0 => search.distances(),
        1 => search.distances_within(7),
        _ => search.distances_to_goals(),
    }
    .unwrap()
}

/// Removes, adds and reprices steps at a few nodes, and now and then moves the roots.
fn change(graph: &mut Graph, random: &mut fastrand::Rng) -> Vec<usize> {
    let (nodes, mut edges) = (graph.estimates.len(), graph.edges.clone());
    let changed = Vec::from_iter((0..random.usize(..3)).map(|_| random.usize(..nodes)));
    for &node in &changed {
        edges.retain_mut(|edge| {
            let is_touched = (edge.0 == node || edge.1 == node) && random.bool();
            edge.2 = if is_touched { random.u32(..4) } else { edge.2 };
            !is_touched || random.bool()
        });
        for _ in 0..random.usize(..3) {
            let mut ends = [node, random.usize(..nodes)];
            random.shuffle(&mut ends);
            edges.push((ends[0], ends[1], random.u32(..3)));
        }
    }
    let (starts, goals, storage) = (graph.starts.clone(), graph.goals.clone(), graph.storage);
    *graph = Graph { starts, goals, storage, ..Graph::new(&edges, nodes - 1) };
    if random.u8(..8) == 0 {
        graph.starts = Vec::from_iter((0..random.usize(1..3)).map(|_| random.usize(..nodes)));
        graph.goals = Vec::from_iter((0..random.usize(..3)).map(|_| random.usize(..nodes)));
    }
    changed
}

#[test]
fn after_any_changes_it_equals_a_fresh_table() {
    for (seed, mut graph) in random_graphs(2000, 4, 24) {
        let (mut random, mut table) = (fastrand::Rng::with_seed(seed), fresh(&graph, seed % 4));
        let nodes = graph.estimates.len();
        for round in 0..16 {
            let changed = change(&mut graph, &mut random);
            let limits = Limits::new().node_limit([u64::MAX, random.u64(..9)][random.usize(..2)]);
            if random.u8(..4) == 0 {
                table.update(&graph, changed).unwrap();
            } else if !table.update_within(&graph, changed, limits).unwrap() {
                assert!(matches!(table.stop, Some(Stop::NodeLimit(_))));
                let path =
                    |node| std::iter::successors(Some(node), |node| table.parent(node).copied());
                assert!((0..nodes.min(20)).all(|node| path(node).nth(nodes).is_none()));
                if random.bool() {
                    continue;
                }
                while !table.update_within(&graph, [], Limits::new().node_limit(1)).unwrap() {}
            }
            let (expected, context) =
                (fresh(&graph, seed % 4), format!("seed {seed}, round {round}"));
            assert!((0..nodes).all(|node| table.cost(&node) == expected.cost(&node)), "{context}");
            assert!(
                table.iter().map(|pair| pair.1).eq(expected.iter().map(|pair| pair.1)),
                "{context}"
            );
            assert_eq!((table.len(), table.stop), (expected.len(), None), "{context}");
            for node in (0..nodes).step_by(1 + nodes / 9) {
                let path = table.solution(&graph, &node).unwrap();
                assert_eq!(path.map(|path| path.cost()), expected.cost(&node), "{context}");
            }
        }
    }
}

#[test]
fn a_wall_that_changes_no_other_cost_takes_little_work() {
    let (wall, calls) = (Cell::new((0, 0)), Cell::new(0));
    // As people write it, this gives steps out of a wall too.
    let field = from_unit_successors((1, 1), |&(x, y): &(u8, u8)| {
        calls.set(calls.get() + 1);
        let is_free =
            |at: &(u8, u8)| at.0.min(at.1) > 0 && at.0.max(at.1) < 100 && *at != wall.get();
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter().filter(is_free)
    })
    .with_reversible_moves([(1, 1)]);
    let mut table = Search::new(&field).distances_to_goals().unwrap();
    wall.set((3, 3));
    calls.set(0);
    table.update(&field, [(3, 3)]).unwrap();
    assert_eq!((table.cost(&(3, 3)), table.len()), (None, 99 * 99 - 1));
    assert!(calls.get() < 20, "{calls:?}");
}

#[test]
fn an_overflow_is_an_error_until_it_is_mended() {
    let toll = Cell::new(1_u8);
    let line = from_successors(0_u8, |&at| {
        [(at.saturating_sub(1), toll.get()), ((at + 1).min(3), toll.get())]
    })
    .with_reversible_moves([0]);
    let mut table = Search::new(&line).distances().unwrap();
    toll.set(100);
    assert!(matches!(table.update(&line, 0..4), Err(Error::CostOverflow { .. })));
    assert!(table.update(&line, []).is_err() && table.stop.is_some());
    toll.set(80);
    table.update(&line, 0..4).unwrap();
    assert_eq!((table.cost(&3), table.stop), (Some(240), None));
}

#[test]
fn what_cannot_be_repaired_is_refused() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1)], 2);
    let mut stopped = Search::new(&graph).node_limit(1).distances().unwrap();
    assert!(matches!(stopped.update(&graph, [1]), Err(Error::Needs(_))));
    let forward = from_successors(0_usize, |_| [(1, 1_u32)]);
    let mut table = Search::new(&forward).distances().unwrap();
    assert!(matches!(table.update(&forward, [1]), Err(Error::Needs(_))));
    assert_eq!((table.cost(&1), table.stop), (Some(1), None));
}

#[test]
fn a_path_guarantees_nothing_while_a_repair_is_unfinished() {
    let mut edges = Vec::from_iter((0..20).map(|node| (node, node + 1, 1)));
    let mut table = fresh(&Graph::new(&edges, 20), 0);
    edges.push((0, 10, 1));
    let shorter = Graph::new(&edges, 20);
    let to_end = |table: &Distances<_, _>| {
        let path = table.solution(&shorter, &20).unwrap().unwrap();
        (path.cost(), path.guarantee())
    };
    assert!(!table.update_within(&shorter, [10], Limits::new().node_limit(1)).unwrap());
    assert_eq!(to_end(&table), (20, Guarantee::Nothing));
    table.update(&shorter, []).unwrap();
    assert_eq!(to_end(&table), (11, Guarantee::Cheapest));
}
