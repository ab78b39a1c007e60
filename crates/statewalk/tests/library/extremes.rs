//! Totals near the ends of small number types. The same graph in a wide type is the oracle.

use statewalk::strategies::Builtin;
use statewalk::{Cost, Error, Guarantee, Limits, Outcome, Reward, Search};

use crate::graph::Graph;
use crate::maximising::{Rewards, greatest, maximisers, random_rewards};
use crate::oracle::{patience, random_graphs};

#[test]
fn an_overflow_of_costs_is_an_error_only_where_the_answer_does_not_fit() {
    let (mut fitting, mut overflowing) = (0, 0);
    for (seed, graph) in random_graphs(2500, 0, 0) {
        let mut wide = graph.priced(|cost| (cost % 7) * 39);
        wide.estimates.fill(0);
        let (narrow, cheapest) = (wide.priced(|cost| cost as u8), wide.cheapest());
        let fits = cheapest.is_some_and(|cost| cost <= 255);
        for strategy in Builtin::all() {
            let context = format!("seed {seed}, {strategy}");
            let mut limits = Limits::new();
            limits.nodes = patience(strategy, &wide);
            match Search::new(&narrow).limits(limits).run(strategy).map(|report| report.outcome) {
                Ok(Outcome::Solved(found)) if found.guarantee() == Guarantee::Cheapest => {
                    assert_eq!(Some(found.cost().into()), cheapest, "{context}");
                    fitting += 1;
                }
                Ok(Outcome::Solved(found)) => found.verify_actions(&narrow).unwrap(),
                Ok(Outcome::Unsolvable(_)) => assert_eq!(cheapest, None, "{context}"),
                Ok(_) => {}
                Err(Error::CostOverflow { .. }) => {
                    let exact = ["auto", "dijkstra", "astar", "idastar", "cabs", "bidirectional"];
                    assert!(!fits || !exact.contains(&&*strategy.to_string()), "{context}");
                    overflowing += 1;
                }
                Err(error) => panic!("{context}: {error}"),
            }
        }
        let all = Search::new(&wide).distances().unwrap();
        match Search::new(&narrow).distances() {
            Ok(same) => {
                assert_eq!(same.len(), all.len(), "seed {seed}");
                assert!(same.iter().all(|(node, cost)| all.cost(node) == Some(cost.into())));
            }
            Err(_) => assert!(all.iter().any(|(_, cost)| cost > 255), "seed {seed}"),
        }
    }
    assert!(fitting > 2000 && overflowing > 500, "{fitting} {overflowing}");
}

#[test]
fn a_cheaper_parallel_step_makes_an_overflow_harmless() {
    let graph = Graph::new(&[(0, 1, 141_u8), (1, 2, 117), (1, 2, 93)], 2);
    assert_eq!(Search::new(&graph).distances().unwrap().cost(&2), Some(234));
}

#[test]
fn the_path_of_fewest_steps_may_overflow_where_the_cheapest_does_not() {
    let edges = [(0, 1, 200_u8), (1, 4, 200), (0, 2, 1), (2, 3, 1), (3, 4, 1)];
    let report = Search::new(&Graph::new(&edges, 4)).solve().unwrap();
    assert_eq!(report.solution().unwrap().cost(), 3);
}

/// Returns how many strategies gave an answer. Any other must report an overflow.
fn assert_greatest_or_overflow<R: Copy + Into<i32>>(
    wide: &Rewards,
    narrow: &Graph<Reward<R>>,
    seed: u64,
) -> usize
where
    Reward<R>: Cost,
{
    let answered = maximisers().filter(|strategy| match Search::new(narrow).run(strategy) {
        Ok(report) => {
            let best = report.solution().map(|best| best.reward().into());
            assert_eq!(best, greatest(wide), "seed {seed}, {strategy}");
            true
        }
        Err(Error::CostOverflow { .. }) => false,
        Err(error) => panic!("seed {seed}, {strategy}: {error}"),
    });
    answered.count()
}

#[test]
fn a_small_reward_is_the_greatest_or_an_overflow() {
    let (mut answers, mut runs) = (0, 0);
    for seed in 0..6000 {
        let mut graph = random_rewards(seed);
        graph.extras.ranks = None;
        if graph.edges.iter().any(|&(from, to, _)| from >= to) {
            continue;
        }
        let mut random = fastrand::Rng::with_seed(seed);
        graph.edges.iter_mut().for_each(|edge| edge.2.0 = [0, 10, 55, 200, 255][random.usize(..5)]);
        let mut unsigned = graph.priced(|reward| Reward(reward.0 as u8));
        unsigned.estimates.fill(Reward(u8::MAX));
        answers += assert_greatest_or_overflow(&graph, &unsigned, seed);

        let gains = [-128, -100, -27, 0, 27, 100, 127];
        graph.edges.iter_mut().for_each(|edge| edge.2.0 = gains[random.usize(..7)]);
        let mut signed = graph.priced(|reward| Reward(reward.0 as i8));
        signed.estimates.fill(Reward(i8::MAX));
        answers += assert_greatest_or_overflow(&graph, &signed, seed);
        runs += 2 * maximisers().count();
    }
    assert!(answers > runs / 2 && answers < runs - 1000, "{answers} of {runs}");
}

#[test]
fn the_greatest_value_of_a_type_is_not_taken_for_the_bound() {
    let edges = [(0, 1, Reward(200_u8)), (1, 2, Reward(55)), (2, 3, Reward(10))];
    let line = Graph::new(&edges, 3).estimating(&[Reward(u8::MAX); 4]);
    let anywhere = Graph { goals: vec![0, 1, 2, 3], ..line };
    for strategy in maximisers().chain(["auto".parse().unwrap()]) {
        let result = Search::new(&anywhere).run(strategy);
        assert!(matches!(result, Err(Error::CostOverflow { .. })), "{strategy}: {result:?}");
    }
}
