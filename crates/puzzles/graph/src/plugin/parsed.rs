//! A graph as read from its file, with its nodes by name.

use std::collections::{HashMap, HashSet};

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use statewalk_plugin::Text;
use unicode_normalization::UnicodeNormalization;

use super::Weight;

/// Shorter names often differ only by case on purpose.
const LEAST_CASELESS_LENGTH: usize = 3;

#[derive(Default)]
pub(super) struct ParsedGraph {
    pub graph: DiGraph<String, Weight>,
    pub nodes: HashMap<String, NodeIndex>,
    /// Where the costs came from, in words.
    pub costs: String,
    /// The edges that the file declares to go both ways.
    two_way: Vec<EdgeIndex>,
}

impl ParsedGraph {
    pub fn node(&mut self, name: &str) -> NodeIndex {
        self.nodes.get(name).copied().unwrap_or_else(|| {
            let node = self.graph.add_node(name.to_owned());
            self.nodes.insert(name.to_owned(), node);
            node
        })
    }

    pub fn add_edge(&mut self, ends: [&str; 2], weight: Weight, is_two_way: bool) {
        let [from, to] = ends.map(|name| self.node(name));
        let edge = self.graph.add_edge(from, to, weight);
        self.two_way.extend(is_two_way.then_some(edge));
    }

    /// Notes what was read, and adds the way back for each edge that has one.
    pub fn finish(&mut self, text: &Text, is_undirected: bool) {
        let (edges, nodes) = (self.graph.edge_count(), self.graph.node_count());
        let ways = match self.two_way.len() {
            _ if is_undirected => "two-way".to_owned(),
            0 => "one-way (--undirected for both ways)".to_owned(),
            all if all == edges => "two-way as the file declares".to_owned(),
            some => format!("{some} of them two-way as the file declares"),
        };
        let plural = |count| if count == 1 { "" } else { "s" };
        let size = format!("{edges} edge{} among {nodes} node{}", plural(edges), plural(nodes));
        text.note(format_args!("{size}, {ways}, {}", self.costs));

        let key = |graph: &DiGraph<String, Weight>, edge: EdgeIndex| {
            let raw = &graph.raw_edges()[edge.index()];
            (raw.source(), raw.target(), raw.weight.to_f64().to_bits())
        };
        // Some files declare an edge two-way and list it both ways too.
        let listed: HashSet<_> = self.two_way.iter().map(|&edge| key(&self.graph, edge)).collect();
        let all = self.graph.edge_indices().filter(|_| is_undirected);
        for edge in all.chain(self.two_way.drain(..).filter(|_| !is_undirected)) {
            let (from, to, cost) = key(&self.graph, edge);
            if from != to && (is_undirected || !listed.contains(&(to, from, cost))) {
                self.graph.add_edge(to, from, self.graph[edge]);
            }
        }
    }

    /// The ends of the first edge that has the same ends as an earlier one.
    pub fn first_repeat(&self) -> Option<[&str; 2]> {
        let mut seen = HashSet::new();
        let mut ends = self.graph.raw_edges().iter().map(|edge| [edge.source(), edge.target()]);
        Some(ends.find(|&ends| !seen.insert(ends))?.map(|node| self.graph[node].as_str()))
    }

    /// Two nodes whose names a reader would take for the same.
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let mut seen = HashMap::new();
        self.graph.node_weights().find_map(|name| {
            let look = Some(look_of(name)).filter(|look| look != name)?;
            let plain = self.nodes.get_key_value(&look).map(|(plain, _)| plain);
            Some([plain.or(seen.insert(look, name))?, name].map(String::as_str))
        })
    }
}

/// `name` without what tells apart its kinds of space, its ways to write an accent, a wide letter or a whole number,
/// and its case.
fn look_of(name: &str) -> String {
    if let Ok(whole) = name.strip_suffix(".0").unwrap_or(name).parse::<u64>() {
        return whole.to_string();
    }
    let spaced = Vec::from_iter(name.split_whitespace()).join(" ");
    let composed = if spaced.is_ascii() { spaced } else { spaced.nfkc().collect() };
    if composed.len() < LEAST_CASELESS_LENGTH { composed } else { composed.to_lowercase() }
}
