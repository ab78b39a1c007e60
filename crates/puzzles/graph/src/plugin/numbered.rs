//! The formats that number their nodes from 1 and state their size: DIMACS and Matrix Market.

use std::collections::BTreeSet;

use statewalk_plugin::{InputError, Text};

use super::{ParsedGraph, Weight};

const BANNER: &str = "%matrixmarket";

/// Reads the graph if it has one of these formats. Nodes without edges are left out, unless they are
/// among `ends`.
pub(super) fn read(
    text: &Text,
    ends: &BTreeSet<String>,
) -> Option<Result<ParsedGraph, InputError>> {
    let mut top = text.lines().take_while(|(_, line)| !line.starts_with("a ")).take(1000);
    let has_banner = |&(_, line): &(usize, &str)| line.to_lowercase().contains(BANNER);
    let reader = Reader { text, ends, parsed: ParsedGraph::default(), size: None };
    match top.clone().find(has_banner) {
        Some(banner) => Some(reader.matrix_market(banner)),
        None => top.any(|(_, line)| is_problem_line(line)).then(|| reader.dimacs()),
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn is_problem_line(line: &str) -> bool {
    matches!(words(line)[..], ["p", kind, _, _] if kind.parse::<f64>().is_err())
}

struct Reader<'t> {
    text: &'t Text,
    ends: &'t BTreeSet<String>,
    parsed: ParsedGraph,
    /// The line that states the size, the number of nodes, and the number of edges.
    size: Option<(usize, u64, u64)>,
}

impl Reader<'_> {
    /// `p sp NODES ARCS`, then `a FROM TO COST` lines.
    fn dimacs(mut self) -> Result<ParsedGraph, InputError> {
        let text = self.text;
        for (line, content) in text.lines() {
            match (&words(content)[..], self.size) {
                ([first, ..], _) if first.starts_with('c') => {}
                (&["p", "sp", nodes, arcs], None) => self.set_size(line, nodes, arcs)?,
                (["p", ..], _) => {
                    return Err(text.error(line, "expected one line `p sp NODES ARCS`"));
                }
                (_, None) => text.skip(line, "a title"),
                (&["a", from, to, cost], _) => self.add(line, [from, to], cost, false)?,
                _ => return Err(text.error(line, "expected `a FROM TO COST`")),
            }
        }
        self.parsed.costs = "the arcs' costs".to_owned();
        self.finish("arcs")
    }

    /// A banner, `ROWS COLUMNS ENTRIES`, then `ROW COLUMN VALUE` lines. A row is where an edge begins.
    fn matrix_market(mut self, (first, banner): (usize, &str)) -> Result<ParsedGraph, InputError> {
        let (text, banner) = (self.text, banner.to_lowercase());
        let [
            _,
            "matrix",
            "coordinate",
            values @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
            symmetry @ ("general" | "symmetric"),
        ] = words(&banner)[..]
        else {
            let cause = "a graph must be a coordinate matrix of real, integer or pattern entries, general or symmetric";
            return Err(text.error(first, cause));
        };
        let (is_pattern, is_two_way) = (values == "pattern", symmetry == "symmetric");
        for (line, content) in text.lines() {
            match (&words(content)[..], self.size) {
                ([word, ..], _) if word.starts_with('%') => {}
                _ if line < first => text.skip(line, "a title"),
                (&[rows, columns, entries], None) if rows == columns => {
                    self.set_size(line, rows, entries)?;
                }
                (_, None) => {
                    return Err(
                        text.error(line, "expected `ROWS COLUMNS ENTRIES` of a square matrix")
                    );
                }
                (&[from, to], _) if is_pattern => self.add(line, [from, to], "1", is_two_way)?,
                (&[from, to, cost], _) if !is_pattern => {
                    self.add(line, [from, to], cost, is_two_way)?
                }
                _ if is_pattern => return Err(text.error(line, "expected `ROW COLUMN`")),
                _ => return Err(text.error(line, "expected `ROW COLUMN VALUE`")),
            }
        }
        if let Some([from, to]) = self.parsed.first_repeat().filter(|_| !is_pattern) {
            text.warn(first, format_args!("the entry {from} {to} is given twice; each is taken as an edge of its own, while SciPy would add them up"));
        }
        self.parsed.costs =
            if is_pattern { "each costs 1" } else { "the entries as costs" }.to_owned();
        self.finish("entries")
    }

    fn whole(&self, line: usize, word: &str) -> Result<u64, InputError> {
        word.parse().map_err(|_| self.text.error(line, format_args!("{word:?} is no whole number")))
    }

    fn set_size(&mut self, line: usize, nodes: &str, edges: &str) -> Result<(), InputError> {
        self.size = Some((line, self.whole(line, nodes)?, self.whole(line, edges)?));
        Ok(())
    }

    fn add(
        &mut self,
        line: usize,
        [from, to]: [&str; 2],
        cost: &str,
        is_two_way: bool,
    ) -> Result<(), InputError> {
        let (ends, (_, nodes, _)) =
            ([self.whole(line, from)?, self.whole(line, to)?], self.size.unwrap_or_default());
        if let Some(node) = ends.into_iter().find(|node| !(1..=nodes).contains(node)) {
            return Err(self
                .text
                .error(line, format_args!("node {node} is not between 1 and {nodes}")));
        }
        let cost = Weight::parse(cost)
            .map_err(|cause| self.text.error(line, format_args!("the cost {cause}")))?;
        let [from, to] = ends.map(|node| node.to_string());
        self.parsed.add_edge([&from, &to], cost, is_two_way);
        Ok(())
    }

    fn finish(mut self, noun: &str) -> Result<ParsedGraph, InputError> {
        let (line, nodes, stated) =
            self.size.ok_or_else(|| self.text.error(1, "found no edges"))?;
        let found = self.parsed.graph.edge_count() as u64;
        if found != stated {
            let cause = format!("the file should have {stated} {noun}, but has {found}");
            return Err(self.text.error(line, cause));
        }
        let is_node = |end: &&str| {
            end.parse()
                .is_ok_and(|node: u64| (1..=nodes).contains(&node) && node.to_string() == *end)
        };
        for end in self.ends.iter().map(String::as_str).filter(is_node) {
            self.parsed.node(end);
        }
        Ok(self.parsed)
    }
}
