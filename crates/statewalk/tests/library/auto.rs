//! `Search::solve`: what it picks, and that a wrong guess costs only time.

use fastrand::Rng;
use statewalk::strategies::{AStar, Auto, Dijkstra};
use statewalk::{
    Actions, Guarantee, Outcome, Perimeter, ReportOf, Search, SearchProblem, Stop, Successors,
    Walker, maximise, problem, unit_problem,
};

use crate::graph::Graph;

fn picked<A, S, C>(report: &statewalk::Report<A, S, C>) -> &'static str {
    report.choice.unwrap().strategy
}

/// Also checks that short turns give the same solution, choice and work.
fn solve<P>(problem: &P) -> ReportOf<P>
where
    P: SearchProblem<Action: PartialEq + std::fmt::Debug, State: std::fmt::Debug>,
{
    let whole = Search::new(problem).solve().unwrap();
    let mut search = Search::new(problem).node_limit(97).begin(Auto).unwrap();
    let last = std::iter::repeat_with(|| search.resume().unwrap())
        .find(|report| !matches!(report.outcome, Outcome::Stopped(Stop::NodeLimit(97))))
        .unwrap();
    assert_eq!((&last.outcome, last.choice), (&whole.outcome, whole.choice));
    assert_eq!(last.stats.expanded, whole.stats.expanded);
    whole
}

#[test]
fn one_odd_cost_anywhere_is_never_missed() {
    let mut kept_to_bfs = 0;
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let nodes = [12, 60, 3000][seed as usize % 3];
        let mut edge = || (random.usize(..nodes), random.usize(..nodes), 1);
        let mut edges = Vec::from_iter(std::iter::repeat_with(&mut edge).take(nodes * 3));
        let odd = random.usize(..edges.len());
        edges[odd].2 = [0, 7][random.usize(..2)];
        if random.bool() {
            edges[odd].1 = nodes - 1;
        }
        let graph = Graph::new(&edges, nodes - 1);
        let report = solve(&graph);
        graph.assert_true(&report.outcome, "dijkstra".parse().unwrap());
        kept_to_bfs += usize::from(picked(&report) == "bfs");
    }
    assert!((30..270).contains(&kept_to_bfs), "{kept_to_bfs}");
}

#[test]
fn a_free_step_after_the_first_goal_is_seen() {
    let graph = Graph::new(&[(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 0)], 3);
    let report = solve(&graph);
    assert_eq!((report.solution().unwrap().cost(), picked(&report)), (1, "dijkstra"));
}

#[test]
fn bfs_proves_its_solution_the_cheapest() {
    let line = unit_problem(0, |&n, out| out.step((), n + 1), |&n| n == 5000);
    let report = solve(&line);
    assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Cheapest);
    assert!(report.choice.unwrap().to_string().starts_with("bfs, since there is no heuristic"));
    assert_eq!(Search::new(&line).run(Dijkstra).unwrap().choice, None);
}

fn plane(goal: (i32, i32)) -> impl SearchProblem<State = (i32, i32), Action = (), Cost = u32> {
    let around = |(x, y)| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    let steps = move |&at: &_, out: &mut statewalk::Batch<_, _, _>| {
        around(at).into_iter().for_each(|next| out.step((), next));
    };
    unit_problem((0, 0), steps, move |&at| at == goal)
}

#[test]
fn a_heuristic_is_used_even_if_it_is_zero_at_the_start() {
    let away = |&(x, y): &(i32, i32)| x.abs_diff(300) + y.abs_diff(0);
    assert_eq!(picked(&solve(&plane((300, 0)).with_heuristic(away))), "astar");
    let late = plane((300, 0)).with_heuristic(|at| if *at == (0, 0) { 0 } else { away(at) });
    let report = solve(&late);
    assert!(picked(&report) == "astar" && report.stats.expanded < 2000, "{:?}", report.stats);
}

#[test]
fn both_ends_are_searched_where_the_states_multiply() {
    assert_eq!(picked(&solve(&plane((60, 0)).with_reversible_moves([(60, 0)]))), "bfs");
    let flips = |&bits: &u32, out: &mut statewalk::Batch<_, _, _>| {
        (0..30).for_each(|bit| out.step(bit, bits ^ 1 << bit));
    };
    let switches = unit_problem(0, flips, |&bits| bits == 63).with_reversible_moves([63]);
    let report = solve(&switches);
    assert_eq!((report.solution().unwrap().cost(), picked(&report)), (6, "bidirectional"));
}

#[test]
fn idastar_goes_on_where_astar_runs_out_of_memory() {
    let tree =
        problem(1_u64, |&n, out| out.extend([(2 * n, 1), (2 * n + 1, 2)]), |&n| n == (1 << 12) - 1)
            .with_heuristic(|&n| 11_u32.saturating_sub(n.ilog2()));
    let search = || Search::new(&tree).memory_limit(100_000);
    assert_eq!(search().run(AStar).unwrap().outcome, Outcome::Stopped(Stop::MemoryLimit(100_000)));
    let report = search().solve().unwrap();
    let solution = report.solution().unwrap();
    assert_eq!((solution.cost(), solution.guarantee()), (22, Guarantee::Cheapest));
    assert_eq!(
        report.choice.unwrap().to_string(),
        "idastar, since the states did not fit in memory"
    );
    assert!(report.stats.peak_bytes <= 100_000);
}

type Cell = (u32, u32);
type Step = (Cell, Cell);

/// A square of cells, with a walker that IDA* cannot stop from going round in circles.
struct Yard {
    side: u32,
    goal: Cell,
    cost: u32,
    /// How much of the distance the heuristic sees.
    insight: u32,
}

struct Stroller<'y>(&'y Yard, Cell);

impl Yard {
    /// Only the step into the goal is sure to cost something.
    fn cost_of(&self, (_, to): Step) -> u32 {
        if to == self.goal { 1 } else { self.cost }
    }

    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = Step> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let side = self.side;
        around.into_iter().filter(move |to| to.0.max(to.1) < side).map(move |to| ((x, y), to))
    }
}

impl SearchProblem for Yard {
    type State = Cell;
    type Action = Step;
    type Cost = u32;

    fn start(&self) -> Cell {
        (0, 0)
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        at == self.goal
    }

    fn successors(&self, &at: &Cell, out: &mut impl Successors<Step, Cell, u32>) {
        self.steps(at).for_each(|step| out.push(step, step.1, self.cost_of(step)));
    }

    fn heuristic(&self, &(x, y): &Cell) -> u32 {
        (x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)).min(self.insight)
    }

    fn walker(&self, at: Cell) -> Option<impl Walker<Step, Cell, u32>> {
        Some(Stroller(self, at))
    }
}

impl Walker<Step, Cell, u32> for Stroller<'_> {
    fn can_revisit(&self) -> bool {
        true
    }

    fn actions(&self, _: Option<&Step>, out: &mut impl Actions<Step, u32>) {
        self.0.steps(self.1).for_each(|step| out.push(step, self.0.cost_of(step)));
    }

    fn apply(&mut self, step: &Step) {
        self.1 = step.1;
    }

    fn undo(&mut self, step: &Step) {
        self.1 = step.0;
    }

    fn is_goal(&self) -> bool {
        self.1 == self.0.goal
    }

    fn state(&self) -> Cell {
        self.1
    }
}

#[test]
fn a_walker_is_used_only_while_it_pays() {
    let outcome = |yard: Yard| {
        let report = solve(&yard);
        assert!(report.stats.expanded < 300_000, "{:?}", report.stats);
        (report.solution().map(|path| path.cost()), picked(&report))
    };
    let yard = |side, goal, cost, insight| Yard { side, goal, cost, insight };
    assert_eq!(outcome(yard(50, (40, 40), 1, 99)), (Some(80), "idastar"));
    assert_eq!(outcome(yard(50, (40, 40), 1, 2)), (Some(80), "astar"));
    // IDA* alone would never end on these two.
    assert_eq!(outcome(yard(9, (40, 40), 1, 99)), (None, "astar"));
    assert_eq!(outcome(yard(9, (4, 4), 0, 1)), (Some(1), "astar"));
}

#[test]
fn rewards_are_searched_depth_first_unless_paths_meet() {
    let gain = |at: u32| at.wrapping_mul(2_654_435_761) >> 28;
    let climb = |next: fn(u32) -> [u32; 2], height| {
        let steps = move |&(level, at): &(u32, u32), out: &mut statewalk::RewardBatch<_, _, _>| {
            for to in next(at) {
                out.push_if(level < height, (), (level + 1, to), gain(to + level));
            }
        };
        let hill = maximise((0, 1), steps, move |&(level, _)| level == height);
        let (report, plain) = (solve(&hill), Search::new(&hill).run(AStar).unwrap());
        assert_eq!(report.solution().unwrap().reward(), plain.solution().unwrap().reward());
        assert_eq!(report.solution().unwrap().guarantee(), Guarantee::Greatest);
        picked(&report)
    };
    assert_eq!(climb(|at| [2 * at, 2 * at + 1], 16), "branch-and-bound");
    assert_eq!(climb(|at| [at, at + 1], 90), "dynamic-programming");
}

#[test]
fn the_closest_approach_is_kept() {
    let corridor = unit_problem(0_u32, |&at, out| out.step_if(at < 6, (), at + 1), |&at| at == 9)
        .with_heuristic(|&at| 9 - at);
    let report = Search::new(&corridor).keep_closest().solve().unwrap();
    assert_eq!(report.closest_approach(&corridor).unwrap().unwrap().end(), &6);
}

/// Its heuristic is zero near the start.
struct Wary;

impl SearchProblem for Wary {
    type State = (i32, i32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }

    fn is_goal(&self, &at: &(i32, i32)) -> bool {
        at == (500, 500)
    }

    fn successors(&self, &(x, y): &(i32, i32), out: &mut impl Successors<(), (i32, i32), u32>) {
        out.extend([(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 2)));
    }

    fn heuristic(&self, &(x, y): &(i32, i32)) -> u32 {
        if x.abs() + y.abs() < 9 { 0 } else { 2 * (x.abs_diff(500) + y.abs_diff(500)) }
    }
}

#[test]
fn dijkstra_gives_way_to_a_heuristic_that_shows_late() {
    let report = solve(&Wary);
    assert!(picked(&report) == "astar" && report.stats.expanded < 4000, "{:?}", report.stats);
}

#[test]
fn a_perimeter_table_is_deepened_only_where_the_states_multiply() {
    let (map, table) = (plane((60, 0)).with_reversible_moves([(60, 0)]), Perimeter::new(1 << 16));
    assert_eq!(
        picked(&Search::new(&map.with_perimeter(&table).unwrap()).solve().unwrap()),
        "astar"
    );
    assert_eq!(table.depth(), None);
    let flips = |&bits: &u32, out: &mut statewalk::Batch<_, _, _>| {
        (0..20).for_each(|bit| out.step(bit, bits ^ 1 << bit));
    };
    let switches = unit_problem(0, flips, |&bits| bits == 63).with_reversible_moves([63]);
    let report =
        Search::new(&switches.with_perimeter(&Perimeter::new(1 << 20)).unwrap()).solve().unwrap();
    assert_eq!((report.solution().unwrap().cost(), picked(&report)), (6, "idastar"));
}

#[test]
fn a_dominance_rule_that_prunes_nothing_is_seldom_asked() {
    let comparisons = std::cell::Cell::new(0);
    let count = |a: &_, b: &_| comparisons.replace(comparisons.get() + 1) < u64::MAX && a == b;
    let report = Search::new(&plane((200, 0)).with_dominance(|_| (), count)).solve().unwrap();
    assert_eq!((report.solution().unwrap().cost(), report.stats.dominated), (200, 0));
    assert!(comparisons.get() < 400_000, "{comparisons:?}");

    let leaps = |&at: &u32, out: &mut statewalk::RewardBatch<_, _, _>| {
        out.extend((at + 1..=(at + 9).min(5000)).map(|to| (to, 1_u32)));
    };
    let report = Search::new(&maximise(0, leaps, |_| true).with_dominance(|_| (), |a, b| a == b))
        .solve()
        .unwrap();
    assert!(
        report.solution().unwrap().reward() == 5000 && report.stats.expanded < 20_000,
        "{:?}",
        report.stats
    );
}

#[test]
fn a_dominance_rule_that_hardly_prunes_adds_little_to_a_dynamic_program() {
    let knapsack = || {
        let choose = |&(item, weight): &(u32, u32), out: &mut statewalk::RewardBatch<_, _, _>| {
            let heavier = weight + 1 + item * 7 % 13;
            out.push_if(item < 100, (), (item + 1, weight), 0);
            out.push_if(item < 100 && heavier <= 400, (), (item + 1, heavier), item * 5 % 11);
        };
        maximise((0, 0), choose, |_| true)
    };
    let plain = Search::new(&knapsack()).solve().unwrap();
    let useless = knapsack().with_dominance(|state| state.0, |a, b| a == b);
    let report = Search::new(&useless).solve().unwrap();
    assert_eq!(report.solution().unwrap().reward(), plain.solution().unwrap().reward());
    assert!(report.stats.expanded < plain.stats.expanded / 4 * 5, "{:?}", report.stats);
}
