//! The oracle's graphs with states that own memory, and with very large states. Tables and buffers
//! treat both differently from small values.

use statewalk::strategies::{AStar, Bfs, Dfs};
use statewalk::{
    Backward, Limits, Search, SearchProblem, StateIndex, Strategy, Successors, unit_problem,
};

use crate::graph::{Graph, Storage};
use crate::oracle::{patience, random_graphs, strategies};
use crate::turns::finish;

/// The state is the node's number as text.
struct Named(Graph);

fn node(name: &str) -> usize {
    name.parse().unwrap()
}

fn names(nodes: &[usize]) -> Vec<String> {
    nodes.iter().map(usize::to_string).collect()
}

impl SearchProblem for Named {
    type State = String;
    type Action = String;
    type Cost = u32;

    fn start(&self) -> String {
        self.0.start().to_string()
    }
    fn further_starts(&self) -> Vec<String> {
        names(&self.0.further_starts())
    }
    fn is_goal(&self, name: &String) -> bool {
        self.0.is_goal(&node(name))
    }
    fn successors(&self, name: &String, out: &mut impl Successors<String, String, u32>) {
        for (edge, to, cost) in self.0.leaving(node(name)) {
            out.push(edge.to_string(), to.to_string(), cost);
        }
    }
    fn heuristic(&self, name: &String) -> u32 {
        self.0.heuristic(&node(name))
    }
    fn is_dead_end(&self, name: &String) -> bool {
        self.0.is_dead_end(&node(name))
    }
    fn canonical(&self, name: &String) -> Option<String> {
        self.0.canonical(&node(name)).map(|node| node.to_string())
    }
    fn index(&self) -> Option<impl StateIndex<String>> {
        self.0.index().map(|_| self)
    }
    fn backward(&self) -> Option<impl Backward<String, u32>> {
        Some(self)
    }
}

impl StateIndex<String> for Named {
    fn size(&self) -> usize {
        self.0.estimates.len()
    }
    fn index_of(&self, name: &String) -> usize {
        node(name)
    }
}

impl Backward<String, u32> for Named {
    fn goals(&self) -> Vec<String> {
        names(&self.0.goals)
    }
    fn predecessors(&self, name: &String, out: &mut impl Successors<(), String, u32>) {
        self.0.entering(node(name)).for_each(|(from, cost)| out.push((), from.to_string(), cost));
    }
}

#[test]
fn states_that_own_memory_give_true_answers_in_one_run_and_in_turns() {
    for (seed, graph) in random_graphs(600, 4, 4) {
        let storage = if graph.index().is_some() { Storage::Dense } else { Storage::Hashed };
        let named = Named(Graph { storage, ..graph });
        let graph = &named.0;
        for strategy in strategies(seed) {
            let mut limits = Limits::new().memory_limit(1 << 30);
            limits.nodes = patience(strategy, graph);
            let report = Search::new(&named).limits(limits).run(strategy).unwrap();
            let context = format!("seed {seed}, {strategy}: {}", report.outcome);
            match report.solution() {
                Some(solution) => {
                    solution.verify_actions(&named).unwrap();
                    match solution.guarantee().to_string().as_str() {
                        "cheapest" => assert_eq!(Some(solution.cost()), graph.cheapest()),
                        "fewest steps" => assert_eq!(Some(solution.len()), graph.fewest_steps()),
                        _ => {}
                    }
                }
                None if report.outcome.status() == "stopped" => {
                    let may_stop = patience(strategy, graph).is_some();
                    assert!(may_stop || strategy.to_string() == "beam", "{context}");
                    continue;
                }
                None => assert_eq!(graph.cheapest(), None, "{context}"),
            }
            let turn = 1 + report.stats.expanded / 7;
            let in_turns = finish(Search::new(&named).node_limit(turn).begin(strategy).unwrap());
            assert_eq!(in_turns.outcome, report.outcome, "{context}");
        }
        let by_name = Search::new(&named).distances().unwrap();
        let by_number = Search::new(graph).distances().unwrap();
        assert_eq!(by_name.len(), by_number.len());
        assert!(by_name.iter().all(|(name, cost)| by_number.cost(&node(name)) == Some(cost)));
        // Free cycles are walked path by path, which only a tiny graph allows.
        if graph.estimates.len() <= 16 {
            let counts =
                (Search::new(&named).count_cheapest(), Search::new(graph).count_cheapest());
            assert_eq!(counts.0.unwrap().count, counts.1.unwrap().count, "seed {seed}");
        }
    }
}

#[test]
fn states_of_16_kib_fit_a_stack_of_2_mib() {
    let search = || {
        let counter = unit_problem(
            [0_u8; 16_384],
            |state, out| {
                let mut next = *state;
                next[0] += 1;
                out.step((), next);
            },
            |state| state[0] == 5,
        );
        for strategy in [&Bfs as &dyn Strategy<_>, &AStar, &Dfs] {
            assert_eq!(Search::new(&counter).run(strategy).unwrap().solution().unwrap().len(), 5);
        }
        assert_eq!(Search::new(&counter).solve().unwrap().solution().unwrap().len(), 5);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap().join().unwrap();
}
