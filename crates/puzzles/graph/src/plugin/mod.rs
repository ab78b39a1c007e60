//! Graphs on the command line.

mod columns;
mod drawing;
mod edge_list;
mod estimates;
mod foreign;
mod leading;
mod matrix;
mod node_link;
mod notations;
mod numbered;
mod parsed;
mod queries;
mod weight;

use std::collections::BTreeSet;
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;

use petgraph::graph::{DiGraph, EdgeIndex, EdgeReference, NodeIndex};
use statewalk::{Backward, Cost, Encoding, SearchProblem, SolutionOf, StateIndex, Successors};
use statewalk_plugin::{
    Input, InputError, Instance, Picture, Puzzle, TableBuilder, Text, Value, clap,
};

use crate::GraphProblem;
use parsed::ParsedGraph;
use weight::Weight;

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The node at which to begin
    #[arg(
        long,
        value_name = "NAME",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    start: Option<String>,
    /// The node to reach
    #[arg(
        long,
        value_name = "NAME",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    goal: Option<String>,
    /// A file with a start and a goal in each row, of which every row is an instance
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "goal", "heuristic"])]
    queries: Option<PathBuf>,
    /// Estimate by the costs to N landmarks [default: 16 if the queries repay them, or else 0]
    #[arg(long, value_name = "N")]
    landmarks: Option<usize>,
    /// Let every edge be taken both ways
    #[arg(long)]
    undirected: bool,
    /// The columns to read, by heading or by number from 1; without COST every edge costs 1
    #[arg(long, value_name = "FROM,TO,COST", value_delimiter = ',')]
    columns: Vec<String>,
    /// Read an adjacency matrix, where the file could also be a list of edges
    #[arg(long, conflicts_with = "columns")]
    matrix: bool,
    /// Leave out N lines at the top, and take no other for a title or for counts
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// A file with a node and its estimate in each row; other nodes get 0
    #[arg(long, value_name = "FILE")]
    heuristic: Option<PathBuf>,
    /// The columns of that file, by heading or by number from 1
    #[arg(long, value_name = "NODE,ESTIMATE", value_delimiter = ',')]
    heuristic_columns: Vec<String>,
    /// The names of all starts and goals, once they are read.
    #[arg(skip)]
    ends: BTreeSet<String>,
}

/// A graph whose nodes hold their name and their h.
type Named<C> = DiGraph<(String, C), C>;
type EdgeCost<C> = fn(EdgeReference<'static, C>) -> C;

/// The `graph` plugin: a graph from a file, with named nodes.
#[derive(Debug)]
pub struct NamedGraph<C: 'static = u64>(
    GraphProblem<&'static Named<C>, EdgeCost<C>, C>,
    Option<Guide<C>>,
);

/// What landmarks say about one query. As a field and not a wrapper, it spares the command line a second copy
/// of every strategy.
struct Guide<C> {
    estimate: Box<dyn Fn(&NodeIndex) -> C + Send + Sync>,
    refusal: Option<String>,
}

// Nothing in a guide changes once it is made.
impl<C> UnwindSafe for Guide<C> {}
impl<C> RefUnwindSafe for Guide<C> {}

impl<C> fmt::Debug for Guide<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide").field("refusal", &self.refusal).finish_non_exhaustive()
    }
}

fn instances<C: Cost + Send + Sync + 'static>(
    graph: DiGraph<(String, Weight), Weight>,
    ends: &[[NodeIndex; 2]],
    cost: fn(Weight) -> C,
    (text, options, builder): (&Text, &Options, &TableBuilder),
) -> Result<Vec<Instance>, InputError> {
    let graph =
        graph.map_owned(|_, (name, estimate)| (name, cost(estimate)), |_, weight| cost(weight));
    // `GraphProblem` borrows its graph. Leaking it is harmless, since a command reads only a few.
    let graph: &'static Named<C> = Box::leak(Box::new(graph));
    let query = |&[start, goal]: &[NodeIndex; 2]| {
        NamedGraph(
            GraphProblem::new(graph, start, [goal], (|edge| *edge.weight()) as EdgeCost<C>),
            None,
        )
    };
    let mut queries = Vec::from_iter(ends.iter().map(query));
    let landmarks = builder.landmarks(&queries, options.landmarks);
    if let Some(landmarks) =
        landmarks.map_err(|halt| InputError::new(format_args!("--landmarks: {halt}")))?
    {
        text.note("with landmarks");
        for (named, ends) in queries.iter_mut().zip(ends) {
            let guided = query(ends).0.with_landmarks(&landmarks, ends[1]);
            let refusal = guided.known_unsolvable();
            named.1 =
                Some(Guide { estimate: Box::new(move |node| guided.heuristic(node)), refusal });
        }
    }
    Ok((1..).zip(queries).map(|(number, query): (usize, _)| Instance::new(number, query)).collect())
}

/// Not generic, so that the strategies are compiled here and not in every program.
#[inline(never)]
fn read_instances(input: &Input, options: &Options) -> Result<Vec<Instance>, InputError> {
    let text = input.text()?;
    let listed = options.queries.as_ref().map(|path| input.text_of(path)).transpose()?;
    let queries = match &listed {
        Some(listed) => queries::read(listed)?,
        None => {
            vec![(0, [&options.start, &options.goal].map(|name| name.clone().unwrap_or_default()))]
        }
    };
    let ends = queries.iter().flat_map(|query| query.1.clone()).collect();
    let options = &Options { ends, ..options.clone() };
    let special = node_link::read(&text, options).or_else(|| numbered::read(&text, &options.ends));
    let mut parsed = special.unwrap_or_else(|| {
        foreign::refuse(&text)?;
        matrix::read(&text, options).unwrap_or_else(|| edge_list::read(&text, options))
    })?;
    parsed.finish(&text, options.undirected);
    if let Some([one, other]) = parsed.lookalikes() {
        let line = text.lines().find(|(_, line)| line.contains(other)).map_or(1, |line| line.0);
        let [one, other] = [one, other].map(|name| name.escape_default().to_string());
        let advice = "look alike, but are different nodes; if they are one, write them the same";
        text.warn(line, format_args!("\"{one}\" and \"{other}\" {advice}"));
    }
    let node = |line: usize, name: &str| {
        let node = parsed.nodes.get(name).copied();
        node.ok_or_else(|| {
            // Names that were split wrongly show at once.
            let first = parsed
                .graph
                .node_weights()
                .take(3)
                .map(|name| format!("{:?}", format!("{name:.40}")));
            let first = Vec::from_iter(first).join(", ");
            let cause = format!("no node is named {name:?}; the first are {first}");
            listed
                .as_ref()
                .map_or_else(|| text.file_error(&cause), |listed| listed.error(line, &cause))
        })
    };
    let ends =
        queries.iter().map(|(line, [start, goal])| Ok([node(*line, start)?, node(*line, goal)?]));
    let ends: Result<Vec<_>, InputError> = ends.collect();
    let estimates = match &options.heuristic {
        Some(path) => estimates::read(&input.text_of(path)?, &parsed, &options.heuristic_columns)?,
        None => vec![Weight::Whole(0); parsed.nodes.len()],
    };
    let graph = in_file_order(parsed.graph)
        .map_owned(|node, name| (name, estimates[node.index()]), |_, weight| weight);
    let is_whole = graph.edge_weights().chain(&estimates).all(|weight| weight.whole().is_some());
    let settings = (&text, options, input.table_builder());
    match is_whole {
        true => instances(graph, &ends?, |weight| weight.whole().unwrap_or(0), settings),
        false => instances(graph, &ends?, Weight::to_f64, settings),
    }
}

impl<C: Cost + Send + Sync> Puzzle for NamedGraph<C> {
    const NAME: &str = "graph";
    const ABOUT: &str = "Cheapest paths in an explicit graph";
    const INPUT: &str = "A file of from,to[,cost] lines, an adjacency matrix, node-link JSON, or DIMACS, Matrix Market or networkx";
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
        let own = self.0.graph()[node].1;
        self.1
            .as_ref()
            .map(|guide| (guide.estimate)(&node))
            .filter(|&bound| bound > own)
            .unwrap_or(own)
    }

    fn known_unsolvable(&self) -> Option<String> {
        self.1.as_ref()?.refusal.clone()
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
