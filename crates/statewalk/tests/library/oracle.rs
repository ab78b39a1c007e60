//! Random graphs with every capability in random combination, against `pathfinding` and
//! enumeration.

use fastrand::Rng;
use statewalk::strategies::Builtin;
use statewalk::{Guarantee, Halt, Limits, Outcome, Search, Solutions, Stop};

use crate::enumeration::{all_paths, sorted};
use crate::graph::{Extras, Graph, Storage};

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// Few enough paths to list them all.
    Tiny,
    /// Thousands of nodes, so that every table grows.
    Large,
    /// Solutions of hundreds of steps, deeper than the recursive fast path goes at once.
    Long,
}

fn random_edges(random: &mut Rng, size: Size) -> (usize, Vec<(usize, usize, u32)>) {
    let nodes = match size {
        Size::Tiny => random.usize(1..9),
        Size::Large => random.usize(1000..6000),
        Size::Long => random.usize(200..700),
    };
    let count = match size {
        Size::Tiny => random.usize(..nodes * 3),
        Size::Large => nodes * 5 / 2,
        Size::Long => random.usize(..14),
    };
    let (scale, costs) = ([1, 1, 3001][random.usize(..3)], [2, 5, 12][random.usize(..3)]);
    let spine = (1..nodes).filter(|_| size == Size::Long).map(|node| (node - 1, node));
    let mut ends: Vec<_> = spine.collect();
    for _ in 0..count {
        let from = random.usize(..nodes);
        let near = (from + random.usize(..9)).saturating_sub(2).min(nodes - 1);
        ends.push((from, if size == Size::Long { near } else { random.usize(..nodes) }));
    }
    random.shuffle(&mut ends);
    (nodes, ends.into_iter().map(|(from, to)| (from, to, random.u32(..costs) * scale)).collect())
}

/// The heuristic is admissible, and either zero, exact or inconsistent.
pub fn random_graph(seed: u64, size: Size) -> Graph {
    let mut random = Rng::with_seed(seed);
    let (nodes, edges) = random_edges(&mut random, size);
    // A mirrored graph has two copies of each node, and each edge either stays or crosses over.
    let copies = if random.u8(..3) == 0 { 2 } else { 1 };
    let copy = |(from, to, cost)| {
        let crossing = random.usize(..copies);
        (0..copies).map(move |side| (from * copies + side, to * copies + (side ^ crossing), cost))
    };
    let mut graph =
        Graph::new(&Vec::from_iter(edges.into_iter().flat_map(copy)), nodes * copies - 1);
    graph.starts = vec![random.usize(..copies)];
    graph.starts.extend((random.u8(..4) == 0).then(|| random.usize(..nodes * copies)));
    let goals = [nodes - 1].into_iter().chain((random.u8(..4) == 0).then(|| random.usize(..nodes)));
    graph.goals = goals.flat_map(|goal| goal * copies..(goal + 1) * copies).collect();

    let to_goal = pathfinding::prelude::dijkstra_all(&None, |node| match *node {
        None => Vec::from_iter(graph.goals.iter().map(|&goal| (Some(goal), 0))),
        Some(node) => graph.entering(node).map(|(from, cost)| (Some(from), cost)).collect(),
    });
    let (heuristic, knows_dead_ends) = (random.u8(..4), random.bool());
    for node in (0..nodes * copies).step_by(copies) {
        let exact = to_goal.get(&Some(node)).map(|&(_, cost)| cost);
        let most = exact.unwrap_or(9);
        let estimate = [0, most, random.u32(..=most), random.u32(..=most)][usize::from(heuristic)];
        graph.estimates[node..node + copies].fill(estimate);
        if exact.is_none() && knows_dead_ends && random.bool() {
            graph.extras.dead_ends.extend(node..node + copies);
        }
    }
    graph.storage = [Storage::Hashed, Storage::Dense, Storage::Walker, Storage::DenseAndWalker]
        [random.usize(..4)];
    graph.extras = Extras {
        revisits: random.bool(),
        snapshots: random.bool(),
        defers_estimates: random.bool(),
        one_way_index: random.bool(),
        is_mirrored: copies == 2,
        ..graph.extras
    };
    graph
}

/// The given number of graphs of each size, each with its seed.
pub fn random_graphs(tiny: u64, large: u64, long: u64) -> impl Iterator<Item = (u64, Graph)> {
    let sizes = [(Size::Tiny, tiny), (Size::Large, large), (Size::Long, long)].into_iter();
    sizes.flat_map(|(size, count)| (0..count).map(move |seed| (seed, random_graph(seed, size))))
}

const DEPTH_FIRST: [&str; 7] =
    ["dfs", "backtracking", "restarts", "discrepancy", "iddfs", "idastar", "branch-and-bound"];

/// Every strategy, and the depth-first ones also with a table of a size that `seed` picks.
pub fn strategies(seed: u64) -> impl Iterator<Item = Builtin> {
    let size = [0, 2, 300, 100_000][seed as usize % 4];
    let sized = DEPTH_FIRST.into_iter().filter(|&name| name != "restarts");
    Builtin::all().chain(sized.map(move |name| format!("{name}:{size}").parse().unwrap()))
}

fn stem(name: &str) -> &str {
    name.split(':').next().unwrap()
}

/// The node limit of a strategy that may need exponential time on `graph`, or never end.
pub fn patience(strategy: Builtin, graph: &Graph) -> Option<u64> {
    let name = strategy.to_string();
    let may_circle =
        graph.has_walker() && graph.extras.revisits && ["iddfs", "idastar"].contains(&&*name);
    let is_large = graph.estimates.len() > 16 && DEPTH_FIRST.contains(&stem(&name));
    (may_circle || is_large).then_some(if is_large { 8000 } else { 1000 })
}

/// Runs every strategy, with and without a depth limit, on searches that `search` sets up.
pub fn assert_strategies_true(
    seed: u64,
    graph: &Graph,
    search: impl Fn(&Graph) -> Search<'_, Graph>,
) {
    let (fewest, cheapest) = (graph.fewest_steps(), graph.cheapest());
    let near_fewest = (fewest.unwrap_or(2) + seed as usize % 4).saturating_sub(1);
    for (strategy, depth) in
        strategies(seed).flat_map(|one| [(one, None), (one, Some(near_fewest))])
    {
        let mut limits = Limits::new();
        (limits.nodes, limits.depth) = (patience(strategy, graph), depth);
        let outcome = search(graph).limits(limits.clone()).run(strategy).unwrap().outcome;
        let context = format_args!("seed {seed}, {strategy}, depth {depth:?}: {outcome}");
        match &outcome {
            Outcome::Stopped(Stop::NodeLimit(limit)) => assert_eq!(Some(*limit), limits.nodes),
            Outcome::Stopped(Stop::Incomplete) => assert_eq!(stem(&strategy.to_string()), "beam"),
            Outcome::Stopped(stop) => {
                assert_eq!(Some(*stop), depth.map(Stop::DepthLimit), "{context}");
                let misses_none =
                    ["bfs", "iddfs", "dfs", "backtracking"].contains(&stem(&strategy.to_string()));
                assert!(
                    !misses_none || fewest.is_none_or(|steps| steps > near_fewest),
                    "{context}"
                );
            }
            Outcome::Solved(solution) if depth.is_some_and(|depth| solution.len() > depth) => {
                panic!("{context}")
            }
            _ => graph.assert_true_given(cheapest, &outcome, strategy),
        }
    }
}

#[test]
fn strategies_are_true() {
    for (seed, graph) in random_graphs(3000, 24, 24) {
        assert_strategies_true(seed, &graph, |graph| Search::new(graph));
    }
}

#[cfg(feature = "threads")]
#[test]
fn two_threads_are_true() {
    for (seed, graph) in random_graphs(120, 6, 6) {
        assert_strategies_true(seed, &graph, |graph| crate::threads::on_threads(graph, 2));
        let depth = seed as usize % 12;
        let search = |threads| crate::threads::on_threads(&graph, threads).depth_limit(depth);
        let [alone, together] = [1, 2].map(|threads| {
            let (counted, explored) = (search(threads).count(), search(threads).explore());
            (counted.unwrap().count, explored.map(|all| (all.per_depth, all.stop)).unwrap())
        });
        assert_eq!(alone, together, "seed {seed}");
    }
}

type Path = (u32, usize, Vec<usize>);

/// The listed paths, those that claim to be cheapest, and whether the depth limit ended the list.
fn drain(solutions: Solutions<'_, Graph>) -> (Vec<Path>, Vec<u32>, bool) {
    let (mut paths, mut claims) = (Vec::new(), Vec::new());
    for item in solutions {
        match item {
            Ok(found) => {
                paths.push((found.cost(), *found.start(), found.actions().to_vec()));
                claims.extend((found.guarantee() == Guarantee::Cheapest).then_some(found.cost()));
            }
            Err(Halt::Stopped(Stop::DepthLimit(_))) => return (paths, claims, true),
            Err(halt) => panic!("{halt}"),
        }
    }
    (paths, claims, false)
}

fn cheapest_of(paths: &[Path]) -> Vec<Path> {
    paths.iter().filter(|path| path.0 == paths[0].0).cloned().collect()
}

#[test]
fn listings_and_counts_give_exactly_the_solutions_within_the_depth_limit() {
    for (seed, graph) in random_graphs(6000, 0, 0) {
        let all = all_paths(&graph);
        for depth in [None, Some(seed as usize % 5)] {
            let context = format!("seed {seed}, depth {depth:?}");
            let search = || depth.into_iter().fold(Search::new(&graph), Search::depth_limit);
            let is_within = |path: &&Path| depth.is_none_or(|depth| path.2.len() <= depth);
            let within: Vec<_> = all.iter().filter(is_within).cloned().collect();
            let cheapest = (cheapest_of(&within), cheapest_of(&all));
            for (listing, is_ranked, (expected, unlimited)) in [
                (search().solutions(), false, (&within, &all)),
                (search().best_solutions(), true, (&within, &all)),
                (search().cheapest_solutions(), true, (&cheapest.0, &cheapest.1)),
            ] {
                let (paths, claims, is_cut) = drain(listing);
                assert!(!is_ranked || paths.is_sorted_by_key(|path| path.0), "{context}");
                assert_eq!(sorted(paths), *expected, "{context}");
                assert!(claims.iter().all(|&cost| cost == all[0].0), "{context}");
                assert!(if is_cut { depth.is_some() } else { expected == unlimited }, "{context}");
            }
            for (counted, (expected, unlimited)) in [
                (search().count().unwrap(), (&within, &all)),
                (search().count_cheapest().unwrap(), (&cheapest.0, &cheapest.1)),
            ] {
                assert_eq!(counted.count, expected.len() as u64, "{context}");
                match counted.stop {
                    None => assert_eq!(expected, unlimited, "{context}"),
                    stop => assert_eq!(stop, depth.map(Stop::DepthLimit), "{context}"),
                }
            }
        }
    }
}

#[test]
fn counting_by_layers_agrees_where_there_are_no_cycles() {
    let mut counted_some = 0;
    for (seed, graph) in random_graphs(3000, 0, 0) {
        let nodes = graph.estimates.len();
        let unlimited = Search::new(&graph).depth_limit(nodes).count_by_layers().unwrap();
        if unlimited.stop.is_none() {
            let (all, depth) = (all_paths(&graph), seed as usize % 4);
            assert_eq!(unlimited.count, all.len() as u64, "seed {seed}");
            let near = Search::new(&graph).depth_limit(depth).count_by_layers().unwrap();
            assert_eq!(near.count, all.iter().filter(|path| path.2.len() <= depth).count() as u64);
            counted_some += usize::from(all.len() > 1);
        }
    }
    assert!(counted_some > 100);
}

#[test]
fn exploring_and_checking_see_the_whole_space() {
    for (seed, graph) in random_graphs(500, 6, 6) {
        let mut layer = sorted(statewalk::start_states(&graph));
        let (mut seen, mut layers) = (std::collections::HashSet::<usize>::new(), Vec::new());
        seen.extend(&layer);
        while !layer.is_empty() {
            layers.push(layer.len() as u64);
            let next = layer.iter().flat_map(|&node| graph.leaving(node)).map(|step| step.1);
            layer = next.filter(|&node| seen.insert(node)).collect();
        }
        for depth in [usize::MAX - 1, seed as usize % 7] {
            let search = || Search::new(&graph).depth_limit(depth);
            for explored in [search().explore().unwrap(), search().explore_graph().unwrap().0] {
                assert_eq!(explored.per_depth, layers[..layers.len().min(depth + 1)]);
            }
            let checkup = search().check().unwrap();
            assert!(checkup.passed(), "seed {seed}: {checkup}");
            assert_eq!(checkup.states, layers.iter().take(depth + 1).sum::<u64>());
        }
    }
}

/// Tenths do not add up exactly as floats, so the same graph in whole numbers is the oracle.
fn assert_tenths_agree<C: statewalk::Cost>(seed: u64, whole: &Graph, tenths: &Graph<C>) {
    let cost_of = |actions: &[usize]| actions.iter().map(|&edge| whole.edges[edge].2).sum::<u32>();
    for strategy in Builtin::all() {
        let mut limits = Limits::new();
        limits.nodes = patience(strategy, whole);
        let report = Search::new(tenths).limits(limits).run(strategy).unwrap();
        if let Some(solution) = report.solution() {
            assert_eq!(solution.overestimated_at(), None, "seed {seed}, {strategy}");
            if solution.guarantee() == Guarantee::Cheapest {
                assert_eq!(Some(cost_of(solution.actions())), whole.cheapest(), "seed {seed}");
            }
        }
    }
    let expected = Search::new(whole).count_cheapest().unwrap().count;
    assert_eq!(Search::new(tenths).count_cheapest().unwrap().count, expected, "seed {seed}");
    let listed = Search::new(tenths).cheapest_solutions().take(12).map(Result::unwrap);
    let costs: Vec<_> = listed.map(|solution| cost_of(solution.actions())).collect();
    assert_eq!(costs.len() as u64, expected.to_u64().unwrap().min(12), "seed {seed}");
    assert!(costs.iter().all(|&cost| Some(cost) == whole.cheapest()), "seed {seed}");
}

#[test]
fn float_costs_tie_where_their_decimals_do() {
    for (seed, whole) in random_graphs(2000, 0, 30) {
        assert_tenths_agree(seed, &whole, &whole.priced(|cost| f64::from(cost) / 10.0));
        assert_tenths_agree(seed, &whole, &whole.priced(|cost| cost as f32 / 10.0));
    }
}
