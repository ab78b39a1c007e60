//! Landmarks on random graphs, against `pathfinding`.

use pathfinding::prelude::dijkstra_all;
use statewalk::strategies::Builtin;
use statewalk::{Cost, Error, Fault, Halt, Outcome, Proof, Search, SearchProblem, from_successors};

use crate::graph::{Graph, Storage};
use crate::oracle::random_graphs;

fn two_way(graph: &Graph) -> Graph {
    let both =
        graph.edges.iter().flat_map(|&(from, to, cost)| [(from, to, cost), (to, from, cost)]);
    let (starts, storage) = (graph.starts.clone(), graph.storage);
    Graph { starts, storage, ..Graph::new(&Vec::from_iter(both), graph.estimates.len() - 1) }
}

#[test]
fn any_query_gets_its_cheapest_cost() {
    let mut refused = 0;
    for (seed, graph) in random_graphs(1500, 6, 6) {
        let mut graph = if seed % 3 == 0 { two_way(&graph) } else { graph };
        let (mut random, nodes) = (fastrand::Rng::with_seed(seed), graph.estimates.len());
        let search = Search::new(&graph);
        #[cfg(feature = "threads")]
        let search = search.threads(if seed % 50 < 2 { 3 } else { 1 });
        let landmarks = search.landmarks(seed as usize % 7).unwrap();
        // The table stays valid while costs rise. The other goals' estimates must not be used.
        graph.edges.iter_mut().for_each(|edge| edge.2 += u32::from(seed % 2 == 1 && random.bool()));
        graph.estimates.iter_mut().for_each(|estimate| *estimate = 77);
        graph.extras.dead_ends.clear();
        for _ in 0..6 {
            let (start, goal) = (random.usize(..nodes), random.usize(..nodes));
            graph.starts = vec![start];
            let costs =
                dijkstra_all(&start, |&node| graph.leaving(node).map(|step| (step.1, step.2)));
            let expected =
                if start == goal { Some(0) } else { costs.get(&goal).map(|known| known.1) };
            let trip = (&graph).with_landmarks(&landmarks, goal);
            for name in ["auto", "bidirectional"] {
                let report = Search::new(&trip).run(name.parse::<Builtin>().unwrap()).unwrap();
                assert_eq!(report.solution().map(|route| route.cost()), expected, "seed {seed}");
                refused +=
                    u32::from(matches!(report.outcome, Outcome::Unsolvable(Proof::Known(_))));
            }
            assert!(nodes > 99 || Search::new(&trip).check().unwrap().passed(), "seed {seed}");
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn floats_never_overestimate() {
    // Far from the landmarks, rounding is large beside the cost of a short query.
    let price = |cost: u32| if cost == 4 { 1e6_f32 } else { 0.1 + cost as f32 * 0.7 };
    for (seed, graph) in random_graphs(300, 0, 10) {
        let graph = Graph { storage: Storage::Dense, ..two_way(&graph) }.priced(price);
        let landmarks = Search::new(&graph).landmarks(4).unwrap();
        for &(from, to, cost) in &graph.edges {
            let estimate = (&graph).with_landmarks(&landmarks, to).heuristic(&from);
            assert!(estimate <= cost, "seed {seed}: {estimate} > {cost}");
        }
    }
}

#[test]
fn each_component_has_landmarks_of_its_own() {
    let rings = |&(ring, at): &(u8, u8)| {
        [1, 199].map(|by| ((ring, ((u32::from(at) + by) % 200) as u8), 9_u8))
    };
    let whole = from_successors((0, 0), rings).with_further_starts([(1, 0)]);
    // Half a ring costs more than the type holds, which a short query need not mind.
    let landmarks = Search::new(&whole).landmarks(16).unwrap();
    let solve = |goal| {
        Search::new(&from_successors((1, 5), rings).with_landmarks(&landmarks, goal))
            .solve()
            .unwrap()
    };
    assert_eq!(
        (solve((1, 15)).solution().unwrap().cost(), solve((1, 15)).stats.expanded),
        (90, 10)
    );
    for goal in [(0, 15), (2, 0)] {
        assert_eq!((solve(goal).outcome.status(), solve(goal).stats.expanded), ("unsolvable", 0));
    }
}

#[test]
fn another_index_than_that_of_the_table_is_not_trusted() {
    let steps = |&(x, y): &(usize, usize)| [(((x + 1) % 9, y), 1), ((x, (y + 1) % 9), 5)];
    let by_rows = from_successors((0, 0), steps).with_index(81, |&(x, y)| 9 * y + x);
    let landmarks = Search::new(&by_rows).landmarks(8).unwrap();
    let trip = from_successors((0, 0), steps).with_index(81, |&(x, y)| 9 * x + y);
    assert!(Search::new(&trip.with_landmarks(&landmarks, (4, 4))).check().unwrap().passed());
}

#[test]
fn the_checker_finds_a_stale_table() {
    let old = Graph { starts: vec![0, 3], ..Graph::new(&[(0, 1, 5), (1, 2, 5), (3, 3, 1)], 2) };
    let landmarks = Search::new(&old).landmarks(4).unwrap();
    let new = Graph::new(&[(0, 1, 5), (1, 2, 1), (2, 3, 1)], 2);
    let fault = |goal| {
        Search::new(&(&new).with_landmarks(&landmarks, goal)).check().unwrap().findings[0].kind
    };
    assert_eq!(fault(2), Fault::Inadmissible);
    assert!(!Search::new(&(&new).with_landmarks(&landmarks, 3)).check().unwrap().passed());
}

#[test]
fn costs_that_cannot_be_subtracted_are_refused() {
    let pairs = from_successors(0, |&at| [(at, <(u8, u8)>::ONE)]);
    assert!(matches!(Search::new(&pairs).landmarks(4), Err(Halt::Failed(Error::Needs(_)))));
}
