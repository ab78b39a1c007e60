//! The shortest trip in a `petgraph` graph.

use statewalk::Search;
use statewalk_graph::GraphProblem;
use statewalk_graph::petgraph::graph::UnGraph;

fn main() -> Result<(), statewalk::Error> {
    let mut roads = UnGraph::new_undirected();
    let [harbour, mill, bridge, castle] =
        ["harbour", "mill", "bridge", "castle"].map(|name| roads.add_node(name));
    roads.extend_with_edges([
        (harbour, mill, 2.5),
        (mill, castle, 6.0),
        (mill, bridge, 1.0),
        (castle, bridge, 3.5),
    ]);

    let trip = GraphProblem::new(&roads, harbour, [castle], |road| *road.weight());
    let report = Search::new(&trip).solve()?;
    println!("{}", report.outcome);
    if let Some(solution) = report.solution() {
        println!(
            "{}",
            solution.states(&trip).map(|place| roads[place]).collect::<Vec<_>>().join(" -> ")
        );
    }
    Ok(())
}
