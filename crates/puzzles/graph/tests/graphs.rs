//! Every kind of `petgraph` graph is a problem.

use petgraph::graphmap::UnGraphMap;
use petgraph::stable_graph::StableDiGraph;
use petgraph::visit::EdgeRef;
use statewalk::conformance;
use statewalk_graph::GraphProblem;

const EDGES: [(u32, u32, u32); 4] = [(0, 1, 4), (0, 2, 1), (2, 1, 1), (3, 1, 5)];

#[test]
fn directed_and_undirected() {
    let directed = petgraph::graph::DiGraph::<(), u32>::from_edges(EDGES);
    let cheapest = |goal: u32| {
        conformance(&GraphProblem::new(&directed, 0.into(), [goal.into()], |edge| *edge.weight()))
    };
    assert_eq!((cheapest(1).unwrap(), cheapest(3).unwrap()), (Some(2), None));
    let undirected = petgraph::graph::UnGraph::<(), u32>::from_edges(EDGES);
    assert_eq!(
        conformance(&GraphProblem::new(&undirected, 0.into(), [3.into()], |edge| *edge.weight()))
            .unwrap(),
        Some(7)
    );
}

#[test]
fn maps_holes_and_compressed_rows() {
    let map = UnGraphMap::<u32, u32>::from_edges(EDGES);
    assert_eq!(
        conformance(&GraphProblem::new(&map, 3, [0, 2], |edge| *edge.weight())).unwrap(),
        Some(6)
    );
    let mut stable = StableDiGraph::<(), u32>::from_edges(EDGES);
    stable.remove_node(2.into());
    assert_eq!(
        conformance(&GraphProblem::new(&stable, 0.into(), [1.into()], |edge| *edge.weight()))
            .unwrap(),
        Some(4)
    );
    let rows = petgraph::csr::Csr::<(), u32>::from_sorted_edges(&EDGES).unwrap();
    assert_eq!(
        conformance(&GraphProblem::new(&rows, 0, [1], |edge| *edge.weight())).unwrap(),
        Some(2)
    );
}
