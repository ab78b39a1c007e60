//! A graph's `node_bound` may take linear time, so it is asked for once.

use std::cell::Cell;

use petgraph::stable_graph::{EdgeIndex, NodeIndex, StableDiGraph};
use petgraph::visit::{
    Data, GraphBase, GraphRef, IntoEdgeReferences, IntoEdges, IntoNeighbors, IntoNodeIdentifiers,
    NodeIndexable,
};
use statewalk::conformance;
use statewalk_graph::GraphProblem;

type Inner<'g> = &'g StableDiGraph<(), u32>;

/// A graph that counts the calls of its `node_bound`.
#[derive(Clone, Copy)]
struct Counting<'g>(Inner<'g>, &'g Cell<usize>);

impl GraphBase for Counting<'_> {
    type NodeId = NodeIndex;
    type EdgeId = EdgeIndex;
}

impl GraphRef for Counting<'_> {}

impl Data for Counting<'_> {
    type NodeWeight = ();
    type EdgeWeight = u32;
}

macro_rules! forward {
    ($trait:ident, $method:ident($($node:ident)?), $list:ident $(, $other:ident)?) => {
        impl<'g> $trait for Counting<'g> {
            type $list = <Inner<'g> as $trait>::$list;
            $(type $other = <Inner<'g> as $trait>::$other;)?

            fn $method(self $(, $node: NodeIndex)?) -> Self::$list {
                $trait::$method(self.0 $(, $node)?)
            }
        }
    };
}

forward!(IntoNeighbors, neighbors(node), Neighbors);
forward!(IntoEdges, edges(node), Edges);
forward!(IntoEdgeReferences, edge_references(), EdgeReferences, EdgeRef);
forward!(IntoNodeIdentifiers, node_identifiers(), NodeIdentifiers);

impl NodeIndexable for Counting<'_> {
    fn node_bound(&self) -> usize {
        self.1.set(self.1.get() + 1);
        self.0.node_bound()
    }

    fn to_index(&self, node: NodeIndex) -> usize {
        node.index()
    }

    fn from_index(&self, index: usize) -> NodeIndex {
        NodeIndex::new(index)
    }
}

#[test]
fn the_bound_is_asked_for_once() {
    let (chain, calls) = (StableDiGraph::from_edges((0..20).map(|n| (n, n + 1, 1))), Cell::new(0));
    let problem = GraphProblem::new(Counting(&chain, &calls), 0.into(), [20.into()], |_| 1_u32);
    assert_eq!(conformance(&problem).unwrap(), Some(20));
    assert_eq!(calls.get(), 1);
}
