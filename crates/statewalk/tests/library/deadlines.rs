//! What a stopped `solve` has to show.

use statewalk::{Guarantee, Reward, Search, SearchProblem, Stop, maximise, problem};

use crate::oracle::random_graphs;

/// The steps of a tour of 40 cities on a ring, in which neighbours are 10 apart.
fn trips(&(at, left): &(u32, u64)) -> impl Iterator<Item = ((u32, u64), u32)> + use<> {
    let due = (0..40).filter(move |&to| left >> to & 1 == 1 && (to > 0 || left == 1));
    let distance =
        move |to: u32| 10 * (at * 7 + 280 - to * 7 % 40).wrapping_rem(40).abs_diff(20).abs_diff(20);
    due.map(move |to| ((to, left ^ 1 << to), distance(to)))
}

#[test]
fn a_stopped_search_has_a_solution_and_a_bound() {
    let tour = problem((0, (1 << 40) - 1), |at, out| out.extend(trips(at)), |at| at.1 == 0);
    for (nodes, bytes) in [(1000, usize::MAX), (20_000, usize::MAX), (20_000, 2 << 20)] {
        let report = Search::new(&tour).node_limit(nodes).memory_limit(bytes).solve().unwrap();
        assert_eq!(report.outcome, statewalk::Outcome::Stopped(Stop::NodeLimit(nodes)));
        let best = report.best().unwrap();
        best.verify(&tour).unwrap();
        assert_eq!((best.cost(), best.guarantee()), (400, Guarantee::Nothing));
        assert!((10..400).contains(&report.best_bound.unwrap()), "{:?}", report.best_bound);
    }
}

#[test]
fn so_has_one_of_rewards() {
    let tour = maximise((0, (1 << 40) - 1), |at, out| out.extend(trips(at)), |at| at.1 == 0)
        .with_bound(|at| 300 * at.1.count_ones());
    let report = Search::new(&tour).node_limit(3000).solve().unwrap();
    let (reward, Reward(bound)) = (report.best().unwrap().reward(), report.best_bound.unwrap());
    assert!(7000 < reward && reward < bound && bound <= 12_000, "{reward} {bound}");
}

#[test]
fn every_bound_is_true() {
    let mut bounds = 0;
    for (seed, graph) in random_graphs(300, 60, 30) {
        let Some(cheapest) = graph.cheapest() else { continue };
        let unit = graph.priced(|_| 1_u32).estimating(&vec![0; graph.estimates.len()]);
        for (graph, cheapest) in [(&graph, cheapest), (&unit, unit.cheapest().unwrap())] {
            for nodes in [2, 100, 700, 1500] {
                let report = Search::new(graph).node_limit(nodes).solve().unwrap();
                assert!(report.best_bound.is_none_or(|bound| bound <= cheapest), "seed {seed}");
                assert!(
                    report.solution().is_none_or(|best| best.cost() == cheapest),
                    "seed {seed}"
                );
                report.best().inspect(|best| best.verify(graph).unwrap());
                bounds += usize::from(report.best_bound > Some(0));
            }
        }
    }
    assert!(bounds > 200, "{bounds}");
}
