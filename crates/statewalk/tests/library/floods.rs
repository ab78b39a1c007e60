//! Flood fills, components and sequences, against `pathfinding` and plain loops.

use pathfinding::prelude::{bfs_reach, connected_components};
use statewalk::{
    Error, Halt, Search, Stop, from_unit_successors, period_of, state_after, unit_space,
};

use crate::oracle::random_graphs;

#[test]
fn a_flood_is_breadth_first() {
    for (seed, graph) in random_graphs(1000, 10, 20) {
        let next = |&node: &Option<usize>| match node {
            None => Vec::from_iter(graph.starts.iter().copied().map(Some)),
            Some(node) => graph.leaving(node).map(|step| Some(step.1)).collect(),
        };
        let expected = Vec::from_iter(bfs_reach(None, next).flatten());
        for search in [Search::new(&graph), Search::new(&graph).memory_limit(1 << 30)] {
            assert_eq!(
                search.reachable().collect::<Result<Vec<_>, _>>().unwrap(),
                expected,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_flood_is_lazy_and_expands_each_state_once() {
    let calls = std::cell::Cell::new(0);
    let line = from_unit_successors(0_i32, |&at| {
        calls.set(calls.get() + 1);
        [at - 1, at + 1]
    });
    assert_eq!(Search::new(&line).reachable().nth(100).unwrap().unwrap(), 50);
    assert!(calls.get() < 130, "{calls:?}");
    calls.set(0);
    let ring = from_unit_successors(0, |&at| {
        calls.set(calls.get() + 1);
        [(at + 1) % 9000, (at + 2) % 9000, (at + 2) % 9000]
    });
    assert_eq!((Search::new(&ring).reachable().count(), calls.get()), (9000, 9000));
}

#[test]
fn a_flood_ends_with_its_halt() {
    let line = from_unit_successors(0, |&at| [at + 1]);
    let items = Vec::from_iter(Search::new(&line).depth_limit(2).reachable());
    assert!(matches!(items[..], [Ok(0), Ok(1), Ok(2), Err(Halt::Stopped(Stop::DepthLimit(2)))]));
    for last in [2, 5000] {
        let broken = unit_space(
            0,
            |&at, out| if at == last { out.fail("no") } else { out.step((), at + 1) },
        );
        let items = Vec::from_iter(Search::new(&broken).reachable());
        assert!(matches!(items[last..], [Ok(_), Err(Halt::Failed(Error::Successors(_)))]));
    }
}

#[test]
fn components_take_steps_as_two_way() {
    for (seed, graph) in random_graphs(500, 10, 5) {
        let nodes = Vec::from_iter(0..graph.estimates.len());
        let expected = connected_components(&nodes, |&node| graph.leaving(node).map(|step| step.1));
        let found = Search::new(&graph).components(nodes.iter().copied().chain([0])).unwrap();
        assert_eq!(found.len(), expected.len(), "seed {seed}");
        for (number, group) in found.iter().enumerate() {
            let group = std::collections::HashSet::from_iter(group.copied());
            assert!(expected.contains(&group), "seed {seed}");
            assert!(group.iter().all(|node| found.number_of(node) == Some(number)));
        }
    }
    let line = from_unit_successors(0, |&at| [at + 1]);
    assert!(Search::new(&line).components([]).unwrap().is_empty());
    let stopped = Search::new(&line).node_limit(9).components([3]).unwrap();
    assert_eq!((stopped.len(), stopped.stop), (0, Some(Stop::NodeLimit(9))));
}

#[test]
fn sequences_of_every_small_shape() {
    for (lead_in, length) in
        (0..20).flat_map(|lead_in| (1..20).map(move |length| (lead_in, length)))
    {
        let next = |&at: &u64| if at + 1 == lead_in + length { lead_in } else { at + 1 };
        let period = period_of(0, next);
        assert_eq!((period.lead_in, period.length), (lead_in, length));
        for steps in (0..70).chain([1_000_000_000_000, u64::MAX]) {
            let expected =
                if steps < lead_in { steps } else { lead_in + (steps - lead_in) % length };
            assert_eq!(state_after(0, next, steps), expected);
        }
    }
    assert_eq!(state_after(0, |&at| at + 1, 1000), 1000);
}
