//! Float rewards of mixed sizes, whose sums cancel. The same graph in whole tenths is the oracle.

use statewalk::{Error, Guarantee, Reward, Search, Strategy, strategies::Auto};

use crate::graph::Graph;
use crate::maximising::{Rewards, greatest, maximisers, random_rewards};

type Floats = Graph<Reward<f64>>;

fn in_tenths(whole: &Rewards) -> Floats {
    whole.priced(|Reward(tenths)| {
        Reward(if tenths == i32::MAX { f64::INFINITY } else { f64::from(tenths) / 10.0 })
    })
}

/// The best total in tenths under every strategy that maximises, each with its guarantee.
#[track_caller]
fn assert_greatest(whole: &Rewards, context: &str) {
    let (floats, expected) = (in_tenths(whole), greatest(whole));
    for strategy in maximisers().chain(["auto".parse().unwrap()]) {
        let context = format!("{context}, {strategy}");
        let report = Search::new(&floats).run(strategy).expect(&context);
        let tenths = |edges: &[usize]| edges.iter().map(|&edge| whole.edges[edge].2.0).sum();
        assert_eq!(report.solution().map(|best| tenths(best.actions())), expected, "{context}");
        let guarantee = report.solution().map(|best| best.guarantee());
        assert!(guarantee.is_none_or(|given| given == Guarantee::Greatest), "{context}");
    }
    let checkup = Search::new(&floats).check().expect(context);
    assert!(checkup.passed(), "{context}: {checkup}");
}

/// Gives each node a potential of any size, which leaves every cycle's total as it is. Goals have
/// none, so the same paths are best.
fn with_potentials(seed: u64, mut graph: Rewards) -> Rewards {
    let mut random = fastrand::Rng::with_seed(seed);
    let potential = |node| match graph.goals.contains(&node) {
        true => 0,
        false => [0, 1, 3, 10_000, -10_000, 7_000_003][random.usize(..6)],
    };
    let potentials = Vec::from_iter((0..graph.estimates.len()).map(potential));
    for (from, to, reward) in &mut graph.edges {
        reward.0 += potentials[*to] - potentials[*from];
    }
    for (node, potential) in potentials.into_iter().enumerate() {
        if graph.estimates[node].0 != i32::MAX {
            graph.estimates[node].0 -= potential;
        }
        if let Some(ranks) = &mut graph.extras.ranks {
            ranks[node].1 = ranks[node]
                .1
                .saturating_add(potential.into())
                .max(if ranks[node].1 == i64::MAX { i64::MAX } else { i64::MIN });
        }
    }
    graph
}

#[test]
fn rewards_of_mixed_sizes_give_the_greatest_total() {
    let mut tried = 0;
    for seed in 0..8000 {
        let whole = with_potentials(seed, random_rewards(seed));
        if !matches!(Search::new(&whole).check(), Err(Error::RewardCycle)) {
            assert_greatest(&whole, &format!("seed {seed}"));
            tried += 1;
        }
    }
    assert!(tried > 5000, "{tried}");
}

fn unbounded(edges: &[(usize, usize, i32)], goal: usize) -> Rewards {
    let edges = Vec::from_iter(edges.iter().map(|&(from, to, gain)| (from, to, Reward(gain))));
    let mut graph = Graph::new(&edges, goal);
    graph.estimates.fill(Reward(i32::MAX));
    graph
}

#[test]
fn a_state_that_dominates_the_goal_does_not_prune_it_by_rounding() {
    let mut graph = unbounded(&[(0, 1, 3), (1, 2, -10_000), (2, 3, 10_000)], 3);
    graph.extras.ranks = Some(vec![(1, 0), (0, 0), (2, 0), (0, 1)]);
    assert_greatest(&graph, "0.3, -1000, 1000");
}

#[test]
fn a_cycle_whose_steps_cancel_gains_nothing() {
    let edges = [(0, 1, 1), (1, 2, 10_000), (2, 3, -10_000), (3, 1, 0), (3, 4, 0)];
    assert_greatest(&unbounded(&edges, 4), "0.1, then 1000, -1000, 0");
}

#[test]
fn exact_bounds_keep_the_guarantee_where_the_total_is_near_zero() {
    let graph = unbounded(&[(0, 1, 1), (1, 2, 2), (2, 3, -3)], 3);
    assert_greatest(&graph.estimating(&[0, -1, -3, 0].map(Reward)), "0.1 + 0.2 - 0.3");
}

#[test]
fn the_least_gain_that_the_type_holds_counts() {
    let edges = [(0, 1, Reward(1_000_000_f32)), (0, 1, Reward(1_000_001.0)), (1, 2, Reward(0.0))];
    let graph = Graph::new(&edges, 2).estimating(&[Reward(f32::INFINITY); 3]);
    for strategy in [&Auto as &dyn Strategy<_>, &statewalk::strategies::AStar] {
        let best = Search::new(&graph).run(strategy).unwrap().into_solution().unwrap();
        assert_eq!(best.reward(), 1_000_001.0);
    }
}
