//! Graphs on the command line.

mod columns;
mod drawing;
mod edge_list;
mod estimates;
mod leading;
mod notations;
mod numbered;
mod parsed;
mod weight;

use std::path::PathBuf;

use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use statewalk::{Backward, Cost, Encoding, SearchProblem, SolutionOf, StateIndex, Successors};
use statewalk_plugin::{Input, InputError, Instance, Picture, Puzzle, Value, clap};

use crate::GraphProblem;
use parsed::ParsedGraph;
use weight::Weight;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The node at which to begin
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    start: String,
    /// The node to reach
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    goal: String,
    /// Let every edge be taken both ways
    #[arg(long)]
    undirected: bool,
    /// The columns to read, by heading or by number from 1; without COST every edge costs 1
    #[arg(long, value_name = "FROM,TO,COST", value_delimiter = ',')]
    columns: Vec<String>,
    /// Leave out N lines at the top, and take no other for a title or for counts
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// A file with a node and its estimate in each row; other nodes get 0
    #[arg(long, value_name = "FILE")]
    heuristic: Option<PathBuf>,
    /// The columns of that file, by heading or by number from 1
    #[arg(long, value_name = "NODE,ESTIMATE", value_delimiter = ',')]
    heuristic_columns: Vec<String>,
}

/// A graph whose nodes hold their name and their h.
type Named<C> = DiGraph<(String, C), C>;
type EdgeCost<C> = fn(EdgeReference<'static, C>) -> C;

/// The `graph` plugin: a graph from a file, with named nodes.
#[derive(Debug)]
pub struct NamedGraph<C: 'static = u64>(GraphProblem<&'static Named<C>, EdgeCost<C>, C>);

fn instance<C>(
    graph: DiGraph<(String, Weight), Weight>,
    [start, goal]: [NodeIndex; 2],
    cost: fn(Weight) -> C,
) -> Instance
where
    C: Cost + Send + Sync + 'static,
{
    let graph =
        graph.map_owned(|_, (name, estimate)| (name, cost(estimate)), |_, weight| cost(weight));
    // `GraphProblem` borrows its graph. Leaking it is harmless, since a command reads only a few.
    let graph: &'static Named<C> = Box::leak(Box::new(graph));
    Instance::new(
        1,
        NamedGraph(GraphProblem::new(graph, start, [goal], (|edge| *edge.weight()) as EdgeCost<C>)),
    )
}

/// Not generic, so that the strategies are compiled here and not in every program.
#[inline(never)]
fn read_instances(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
    let (text, ends) = (input.text()?, [options.start.as_str(), &options.goal]);
    let mut parsed =
        numbered::read(&text, ends).unwrap_or_else(|| edge_list::read(&text, options))?;
    parsed.finish(&text, options.undirected);
    if let Some([one, other]) = parsed.lookalikes() {
        let line = text.lines().find(|(_, line)| line.contains(other)).map_or(1, |line| line.0);
        let [one, other] = [one, other].map(|name| name.escape_default().to_string());
        let advice = "look alike, but are different nodes; if they are one, write them the same";
        text.warn(line, format_args!("\"{one}\" and \"{other}\" {advice}"));
    }
    let [start, goal] = ends.map(|name| {
        let node = parsed.nodes.get(name).copied();
        node.ok_or_else(|| {
            // Names that were split wrongly show at once.
            let first = parsed
                .graph
                .node_weights()
                .take(3)
                .map(|name| format!("{:?}", format!("{name:.40}")));
            let first = Vec::from_iter(first).join(", ");
            text.file_error(format_args!("no node is named {name:?}; the first are {first}"))
        })
    });
    let estimates = match &options.heuristic {
        Some(path) => estimates::read(&input.text_of(path)?, &parsed, &options.heuristic_columns)?,
        None => vec![Weight::Whole(0); parsed.nodes.len()],
    };
    let graph = in_file_order(parsed.graph)
        .map_owned(|node, name| (name, estimates[node.index()]), |_, weight| weight);
    let is_whole = graph.edge_weights().chain(&estimates).all(|weight| weight.whole().is_some());
    let ends = [start?, goal?];
    Ok(vec![match is_whole {
        true => instance(graph, ends, |weight| weight.whole().unwrap_or(0)),
        false => instance(graph, ends, Weight::to_f64),
    }])
}

impl<C: Cost + Send + Sync> Puzzle for NamedGraph<C> {
    const NAME: &str = "graph";
    const ABOUT: &str = "Cheapest paths in an explicit graph";
    const INPUT: &str =
        "A file of from,to[,cost] lines, or one in the format of DIMACS, Matrix Market or networkx";
    const EXAMPLE: &str = "roads.csv --start Bern --goal Chur --undirected";
    type Options = Options;

    fn read(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
        read_instances(input, options)
    }

    fn show_state(&self, &node: &NodeIndex) -> Value {
        self.name(node).into()
    }

    fn show_as_input(&self, solution: &SolutionOf<Self>) -> String {
        format!("--start '{}'", self.name(*solution.start()).replace('\'', r"'\''"))
    }

    fn show_action(&self, &edge: &EdgeIndex) -> String {
        let ends = self.0.graph().edge_endpoints(edge);
        ends.map(|(from, to)| format!("{} -> {}", self.name(from), self.name(to)))
            .unwrap_or_default()
    }

    fn draw_solution(&self, solution: &SolutionOf<Self>) -> Option<Picture> {
        drawing::layers(self.0.graph(), &solution.states(self).collect::<Vec<_>>(), |node| {
            self.name(node)
        })
    }
}

/// Reverses the order of the edges. `petgraph` lists a node's edges newest first, so successors
/// then come in the file's order.
fn in_file_order<N, E>(graph: DiGraph<N, E>) -> DiGraph<N, E> {
    let (nodes, edges) = graph.into_nodes_edges();
    let mut graph = DiGraph::with_capacity(nodes.len(), edges.len());
    for node in nodes {
        graph.add_node(node.weight);
    }
    for edge in edges.into_iter().rev() {
        graph.add_edge(edge.source(), edge.target(), edge.weight);
    }
    graph
}

impl<C: Cost> NamedGraph<C> {
    fn name(&self, node: NodeIndex) -> &str {
        &self.0.graph()[node].0
    }
}

impl<C: Cost> SearchProblem for NamedGraph<C> {
    type State = NodeIndex;
    type Action = EdgeIndex;
    type Cost = C;

    fn start(&self) -> NodeIndex {
        self.0.start()
    }

    fn is_goal(&self, node: &NodeIndex) -> bool {
        self.0.is_goal(node)
    }

    fn successors(&self, node: &NodeIndex, out: &mut impl Successors<EdgeIndex, NodeIndex, C>) {
        self.0.successors(node, out);
    }

    fn heuristic(&self, &node: &NodeIndex) -> C {
        self.0.graph()[node].1
    }

    fn index(&self) -> Option<impl StateIndex<NodeIndex>> {
        self.0.index()
    }

    fn encoding(&self) -> Option<impl Encoding<NodeIndex>> {
        Some(self)
    }

    fn backward(&self) -> Option<impl Backward<NodeIndex, C>> {
        self.0.backward()
    }
}

impl<C: Cost> Encoding<NodeIndex> for NamedGraph<C> {
    fn width(&self) -> usize {
        4
    }

    fn encode(&self, state: &NodeIndex, bytes: &mut [u8]) {
        bytes.copy_from_slice(&(state.index() as u32).to_be_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> NodeIndex {
        NodeIndex::from(bytes.try_into().map_or(0, u32::from_be_bytes))
    }

    fn rules(&self) -> Vec<u8> {
        let ends =
            self.0.graph().raw_edges().iter().flat_map(|edge| [edge.source(), edge.target()]);
        b"graph"
            .iter()
            .copied()
            .chain(ends.flat_map(|node| (node.index() as u32).to_be_bytes()))
            .collect()
    }
}
