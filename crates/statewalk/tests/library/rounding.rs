//! When float costs tie, and when they do not.

use statewalk::strategies::{AStar, AnytimeAStar, Dijkstra};
use statewalk::{Comparison, Cost, Guarantee, Search, SearchProblem, Strategy};

use crate::graph::Graph;

/// Links in a row, each with parallel edges of these costs.
fn chain<C: Cost>(links: &[&[C]]) -> Graph<C> {
    let link = |(at, costs): (usize, &&[C])| {
        costs.iter().map(move |&cost| (at, at + 1, cost)).collect::<Vec<_>>()
    };
    Graph::new(&Vec::from_iter(links.iter().enumerate().flat_map(link)), links.len())
}

/// Separate paths from the start to the goal, with steps of these costs.
fn rivals<C: Cost>(paths: &[&[C]]) -> Graph<C> {
    let mut edges = Vec::new();
    for path in paths {
        let mut from = 0;
        for (step, &cost) in path.iter().enumerate() {
            let to = if step + 1 == path.len() { 1 } else { edges.len() + 2 };
            edges.push((std::mem::replace(&mut from, to), to, cost));
        }
    }
    Graph::new(&edges, 1)
}

/// How many solutions are cheapest, on which listing and counting must agree.
#[track_caller]
fn ties<C: Cost>(graph: &Graph<C>) -> u64 {
    let count = Search::new(graph).count_cheapest().unwrap().count.to_u64().unwrap();
    assert_eq!(Search::new(graph).cheapest_solutions().map(Result::unwrap).count() as u64, count);
    let best = Search::new(graph).best_solutions().take(count as usize + 1).map(Result::unwrap);
    assert_eq!(best.filter(|found| found.guarantee() == Guarantee::Cheapest).count() as u64, count);
    count
}

#[test]
fn exact_sums_tie_only_when_equal() {
    assert_eq!(ties(&chain(&[&[10.0_f32, 11.0][..]; 1000])), 1);
    assert_eq!(ties(&chain(&[&[16_000_000.0_f32], &[1.0, 2.0]])), 1);
    assert_eq!(ties(&chain(&[&[2_000_000.0_f32], &[0.125, 0.25]])), 1);
    assert_eq!(ties(&chain(&[&[8.0_f32], &[0.5_f32.powi(20), 0.5_f32.powi(19)]])), 1);
    assert_eq!(ties(&rivals(&[&[1.0], &[1.0 + f64::EPSILON]])), 1);
    assert_eq!(ties(&rivals(&[&[0.5, 0.25], &[0.75]])), 2);
}

#[test]
fn decimals_tie_however_long_the_path() {
    assert_eq!(ties(&rivals(&[&[0.1, 0.2], &[0.3]])), 2);
    assert_eq!(ties(&rivals(&[&[1.1, 2.2], &[3.3]])), 2);
    assert_eq!(ties(&rivals(&[&[1.1; 50], &[55.0]])), 2);
    assert_eq!(ties(&rivals(&[&[0.001_f32; 2000], &[2.0], &[0.1; 20], &[2.000_01]])), 3);
    assert_eq!(ties(&chain(&[&[10.1_f32, 10.2][..]; 500])), 1);
}

#[test]
fn a_tiny_step_beside_a_large_one_ties_in_either_order() {
    assert_eq!(ties(&chain(&[&[1e-9, 2e-9], &[1e9]])), 2);
    assert_eq!(ties(&chain(&[&[1e9], &[1e-9, 2e-9]])), 2);
    assert_eq!(ties(&rivals(&[&[1e16, 1.0, 1.0], &[1.0, 1.0, 1e16]])), 2);
}

#[test]
fn the_allowance_is_spent_once_per_path() {
    // At this total, f32 tells apart sums that differ by 8: one detour of 5 ties, and two do not.
    let mut links = vec![&[1e8_f32][..]];
    links.extend([&[0.0, 5.0][..]; 20]);
    assert_eq!(ties(&chain(&links)), 1 + 20);
}

#[test]
fn astar_keeps_small_improvements_beside_a_large_cost() {
    for (direct, last) in [(2.0, 0.0), (2.0, 2e6), (1.25, 0.0), (1.3, 0.0)] {
        // Each link has a cheaper detour, which the heuristic hides until the link's end is closed.
        let (links, mut edges) = (300, vec![(0, 1, 2e6_f32)]);
        let mut estimates = vec![0.0; 2 * links + 3];
        for link in 0..links {
            let from = 2 * link + 1;
            edges.extend([
                (from, from + 2, direct),
                (from, from + 1, 0.5),
                (from + 1, from + 2, 0.5),
            ]);
            estimates[from..from + 2].copy_from_slice(&[last, last + (links - link) as f32 - 0.5]);
        }
        edges.push((2 * links + 1, 2 * links + 2, last));
        let graph = Graph::new(&edges, 2 * links + 2).estimating(&estimates);
        for strategy in [&Dijkstra as &dyn Strategy<_>, &AStar, &AnytimeAStar::default()] {
            let found = Search::new(&graph).run(strategy).unwrap().into_solution().unwrap();
            assert_eq!(
                (found.cost(), found.guarantee()),
                (2e6 + 300.0 + last, Guarantee::Cheapest)
            );
        }
    }
}

#[test]
fn rounding_alone_reopens_no_state() {
    let (side, mut random) = (200_usize, fastrand::Rng::with_seed(1));
    let is_wall =
        |cell| cell > 0 && (random.u8(..10) == 0 || cell % side == 180 && cell / side < 190);
    let walls: Vec<_> = (0..side * side).map(is_wall).collect();
    let apart = |a: usize, b: usize| ((a % side).abs_diff(b % side), (a / side).abs_diff(b / side));
    let octile = |a, b| {
        let (x, y) = apart(a, b);
        x.max(y) as f32 + (std::f32::consts::SQRT_2 - 1.0) * x.min(y) as f32
    };
    let pairs = (0..side * side).flat_map(|a| [1, side - 1, side, side + 1].map(|by| (a, a + by)));
    let pairs =
        pairs.filter(|&(a, b)| walls.get(b) == Some(&false) && !walls[a] && apart(a, b).0 < 2);
    let edges: Vec<_> =
        pairs.flat_map(|(a, b)| [(a, b, octile(a, b)), (b, a, octile(a, b))]).collect();
    let goal = (80 * side + 195..).find(|&cell| !walls[cell]).unwrap();
    let grid = Graph::new(&edges, goal)
        .estimating(&Vec::from_iter((0..side * side).map(|cell| octile(cell, goal))));
    let mut seen = std::collections::HashSet::new();
    let search = Search::new(&grid).on_expand(|&cell| assert!(seen.insert(cell), "{cell}"));
    assert!(search.run(AStar).unwrap().solution().is_some() && seen.len() > 10_000);
}

#[test]
fn a_comparison_sees_a_difference_of_one_on_a_long_exact_path() {
    let mut edges: Vec<_> = (0..1000).map(|at| (at, at + 1, 10.0_f32)).collect();
    edges.extend([(1000, 1002, 11.0), (1000, 1001, 5.0), (1001, 1002, 5.0)]);
    let mut graph = Graph::new(&edges, 1002);
    // An overestimate that hides the cheaper end from A*.
    graph.estimates[1001] = 50.0;
    assert_eq!(Comparison::new(&graph).with(AStar).with(Dijkstra).run().disagreements().len(), 1);
}

/// Wraps a float without passing on `value_and_ulp`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Metres(f32);

impl Cost for Metres {
    const ZERO: Self = Self(0.0);
    const ONE: Self = Self(1.0);

    fn checked_add(self, other: Self) -> Option<Self> {
        Cost::checked_add(self.0, other.0).map(Self)
    }
    fn is_clearly_below(self, other: Self, additions: usize) -> bool {
        self.0.is_clearly_below(other.0, additions)
    }
}

#[test]
fn a_wrapped_float_ties_within_a_fixed_margin() {
    assert_eq!(ties(&rivals(&[&[0.1, 0.6], &[0.7], &[0.701]]).priced(Metres)), 2);
    assert_eq!(ties(&chain(&[&[10.0, 11.0][..]; 1000]).priced(Metres)), 1);
}

/// Across open ground, where whole regions tie. Returns the cost and the states expanded.
fn cross_open_ground<C: statewalk::Cost>(
    straight: C,
    diagonal: C,
    times: fn(C, i32) -> C,
) -> (C, u64) {
    let goal = (900, 400);
    let ground = statewalk::from_successors((0, 0), |&(x, y): &(i32, i32)| {
        [(1, 1), (1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1), (-1, -1)].map(
            |(across, down)| {
                ((x + across, y + down), if across * down == 0 { straight } else { diagonal })
            },
        )
    })
    .with_goal(|&at| at == goal)
    .with_heuristic(|&(x, y)| {
        let (across, down) = ((goal.0 - x).abs(), (goal.1 - y).abs());
        times(straight, (across - down).abs())
            .checked_add(times(diagonal, across.min(down)))
            .unwrap()
    });
    let report = Search::new(&ground).run(AStar).unwrap();
    (report.solution().unwrap().cost(), report.stats.expanded)
}

#[test]
fn ties_go_to_the_lowest_estimate_whatever_the_unit_of_cost() {
    for unit in [1, 10_000] {
        let (cost, expanded) = cross_open_ground(5 * unit, 7 * unit, |cost, n| cost * n);
        assert!(cost == 5300 * unit && expanded < 1000, "{unit}: {expanded}");
    }
    let (cost, expanded) = cross_open_ground(1.0, 2_f64.sqrt(), |cost, n| cost * f64::from(n));
    assert!((cost - 500.0 - 400.0 * 2_f64.sqrt()).abs() < 1e-9 && expanded < 3000, "{expanded}");
}
