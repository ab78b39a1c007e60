//! Closures reach every capability that the trait has.

use statewalk::strategies::{AStar, Bfs, Bidirectional, Dfs, Dijkstra, IdaStar};
use statewalk::{
    Error, Guarantee, Search, SearchProblem, Strategy, from_successors, from_unit_successors,
    problem,
};

use crate::graph::Graph;
use crate::oracle::random_graphs;

#[test]
fn wrapped_closures_are_true_in_every_loop() {
    for (_, graph) in random_graphs(600, 0, 0) {
        let next =
            |&node: &usize, out: &mut statewalk::Batch<_, _, _>| out.extend(graph.leaving(node));
        let closures = problem(graph.start(), next, |node| graph.is_goal(node))
            .with_backward(graph.goals.clone(), |&node, out| out.extend(graph.entering(node)))
            .with_index(graph.estimates.len(), |&node| node)
            .with_further_starts(graph.further_starts())
            .with_dead_ends(|node| graph.is_dead_end(node))
            .with_symmetry(|node| graph.canonical(node).unwrap_or(*node))
            .with_heuristic(|node| graph.heuristic(node));
        for strategy in [&Bfs as &dyn Strategy<_>, &AStar, &Bidirectional, &IdaStar] {
            let outcome = Search::new(&closures).run(strategy).unwrap().outcome;
            graph.assert_true(&outcome, strategy.name().parse().unwrap());
        }
    }
}

#[test]
fn reversible_moves_are_checked() {
    let ring = |cost: fn(u32) -> u32| {
        from_successors(0_u32, move |&at| [(at + 1) % 9, (at + 8) % 9].map(|to| (to, cost(to))))
            .with_reversible_moves([6])
    };
    let even = ring(|_| 2);
    assert_eq!(Search::new(&even).run(Bidirectional).unwrap().solution().unwrap().cost(), 6);
    assert!(Search::new(&even).check().unwrap().passed());
    assert!(!Search::new(&ring(|to| to + 1)).check().unwrap().passed());
}

#[test]
fn any_number_of_pushes_keeps_its_order_and_a_failure() {
    for count in 0..40 {
        let fan = statewalk::unit_space(0, |_, out| (0..count).for_each(|n| out.step(n, n)));
        let mut actions = Vec::new();
        statewalk::for_each_successor(&fan, &0, |action, _, _| actions.push(action)).unwrap();
        assert_eq!(actions, Vec::from_iter(0..count));
        let failing = statewalk::unit_space(0, |&at, out| {
            (0..count).for_each(|n| out.step(n, at + n));
            out.step(0, at + 1);
            if at == 7 {
                out.fail("no more");
            }
        });
        assert!(matches!(Search::new(&failing).distances(), Err(Error::Successors(_))));
    }
}

#[test]
fn tuples_are_compared_in_order() {
    for (seed, graph) in random_graphs(800, 3, 3) {
        let mut whole = graph.priced(|cost| cost % 7 % 3 * 100_000 + cost % 5);
        whole.estimates.fill(0);
        whole.extras.revisits = false;
        let pairs: Graph<(u16, u32)> =
            whole.priced(|cost| ((cost / 100_000) as u16, cost % 100_000));
        let is_tiny = graph.estimates.len() <= 16;
        let strategies = [&Dijkstra as &dyn Strategy<_>, &AStar, &Bidirectional, &IdaStar];
        for strategy in strategies.into_iter().take(if is_tiny { 4 } else { 3 }) {
            let report = Search::new(&pairs).run(strategy).unwrap();
            let cost = report.solution().map(|solution| solution.cost());
            let cost = cost.map(|(first, second)| u32::from(first) * 100_000 + second);
            assert_eq!(cost, whole.cheapest(), "seed {seed}, {}", strategy.name());
        }
        if is_tiny {
            let counted = Search::new(&pairs).count_cheapest().unwrap().count;
            assert_eq!(counted, Search::new(&whole).count_cheapest().unwrap().count, "seed {seed}");
        }
    }
}

#[test]
fn a_tuple_that_overflows_in_its_second_part_voids_the_guarantee() {
    let graph = Graph::<(u8, u8)>::new(&[(0, 1, (0, 200)), (1, 2, (0, 200)), (0, 2, (1, 0))], 2);
    let solution = Search::new(&graph).run(Dijkstra).unwrap().into_solution().unwrap();
    assert_eq!((solution.cost(), solution.guarantee()), ((1, 0), Guarantee::Nothing));
    assert!(matches!(Search::new(&graph).distances(), Err(Error::CostOverflow { .. })));
}

#[test]
fn an_index_costs_only_what_the_search_touches() {
    // The state `bad` gets a number that is out of range.
    let line = |goal: usize, size: usize, bad: usize| {
        from_unit_successors(0, |&at| [at + 1])
            .with_goal(move |&at| at == goal)
            .with_index(size, move |&at| if at == bad { size } else { at })
    };
    let short = line(20, 2048 * 2048, usize::MAX);
    for strategy in [&Bfs as &dyn Strategy<_>, &Dijkstra, &Dfs] {
        let stats = Search::new(&short).run(strategy).unwrap().stats;
        assert!(stats.peak_bytes < 64 << 10, "{}: {stats:?}", strategy.name());
    }
    // While the table is still hashed, and after it has moved to an array.
    for (size, bad) in [(1 << 22, 5), (1 << 18, 100_000)] {
        let indexed = line(200_000, size, bad);
        for result in [Search::new(&indexed).run(Bfs), Search::new(&indexed).run(Dijkstra)] {
            assert!(matches!(result, Err(Error::IndexOutOfRange { .. })), "{size}");
        }
    }
}
