//! The passes of iterative deepening grow geometrically, whatever the costs are.

use statewalk::strategies::{AStar, IdaStar, Iddfs};
use statewalk::{Cost, Guarantee, Search, SearchProblem, from_successors, unit_problem};

use crate::turns::finish;

/// A cost that cannot be scaled.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Plain(u64);

impl Cost for Plain {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}

/// A binary tree in which hardly any two paths cost the same. One in 3,001 states is a goal.
fn tree<C: Cost>(
    seed: u64,
    cost: fn(u64) -> C,
) -> impl SearchProblem<State = u64, Action = (), Cost = C> + Sync {
    let mix = move |node: u64| (node ^ seed << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44;
    from_successors(1, move |&node| {
        [2 * node, 2 * node + 1].map(|to| (to, cost(500_000 + mix(to))))
    })
    .with_goal(move |&node| node > 4000 && mix(node) % 3001 == 0)
}

fn assert_geometric<C: Cost>(cost: fn(u64) -> C) {
    for seed in 0..4 {
        let tree = tree(seed, cost);
        let (plain, deepened) =
            (Search::new(&tree).run(AStar).unwrap(), Search::new(&tree).run(IdaStar).unwrap());
        let best = deepened.solution().unwrap();
        assert_eq!(
            (best.cost(), best.guarantee()),
            (plain.solution().unwrap().cost(), Guarantee::Cheapest)
        );
        assert!(
            deepened.stats.expanded < 20_000 + 12 * plain.stats.expanded,
            "{:?} {:?}",
            deepened.stats,
            plain.stats
        );
        let in_turns = finish(Search::new(&tree).node_limit(333).begin(IdaStar).unwrap());
        assert_eq!(
            (in_turns.outcome, in_turns.stats.expanded),
            (deepened.outcome, deepened.stats.expanded)
        );
    }
}

#[test]
fn varied_costs_of_any_type() {
    assert_geometric(|cost| cost as f64 / 7e9);
    assert_geometric(|cost| (cost as u32, 1_u8));
    assert_geometric(Plain);
}

#[test]
fn a_long_corridor_takes_linear_time() {
    let corridor = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 50_000);
    for report in [Search::new(&corridor).run(IdaStar), Search::new(&corridor).run(Iddfs)] {
        let report = report.unwrap();
        assert!(report.solution().unwrap().len() == 50_000 && report.stats.expanded < 400_000);
    }
}

#[test]
fn a_stretched_pass_gives_up_before_a_cliff() {
    // A corridor with its goal at 3,000. Just beyond the goal's cost, a tree of free steps begins.
    let cliff = from_successors(0_u64, |&n| match n {
        0 => vec![(1 << 20, 3001), (1, 1)],
        1..3000 => vec![(n + 1, 1_u32)],
        _ => Vec::from_iter(
            [2 * n, 2 * n + 1].into_iter().filter(|to| to >> 60 == 0).map(|to| (to, 0)),
        ),
    })
    .with_goal(|&n| n == 3000);
    let report = Search::new(&cliff).node_limit(1_000_000).run(IdaStar).unwrap();
    assert_eq!(report.solution().unwrap().to_string(), "3000 steps, cost 3000 (cheapest)");
}

#[test]
fn passes_that_grow_by_themselves_are_not_stretched() {
    let tree =
        unit_problem(1_u32, |&n, out| out.extend([(2 * n, 1), (2 * n + 1, 1)]), |&n| n == 1 << 16);
    let passes = (1..=16).map(|depth| (1 << depth) - 1).sum::<u64>();
    assert_eq!(Search::new(&tree).run(IdaStar).unwrap().stats.expanded, passes + 16);
}

#[cfg(feature = "threads")]
#[test]
fn threads_give_way_where_passes_creep() {
    let tree = tree(0, |cost| cost);
    let report = Search::new(&tree).threads(2).node_limit(2_000_000).run(IdaStar).unwrap();
    let plain = Search::new(&tree).run(AStar).unwrap();
    assert_eq!(report.solution().unwrap().cost(), plain.solution().unwrap().cost());
}
