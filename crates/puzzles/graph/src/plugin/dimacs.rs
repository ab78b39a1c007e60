//! The DIMACS shortest-path format: `p sp NODES ARCS`, then `a FROM TO COST` lines.

use statewalk_plugin::{InputError, Text};

use super::{ParsedGraph, Weight};

pub(super) fn is_dimacs(text: &Text) -> bool {
    let is_problem =
        |line: &str| matches!(line.split_whitespace().collect::<Vec<_>>()[..], ["p", _, _, _]);
    text.lines()
        .take_while(|(_, line)| !line.starts_with("a "))
        .take(1000)
        .any(|(_, line)| is_problem(line))
}

/// Reads the graph. Nodes without arcs are left out, unless they are among `ends`.
pub(super) fn read(text: &Text, ends: [&str; 2]) -> Result<ParsedGraph, InputError> {
    let (mut parsed, mut problem) = (ParsedGraph::default(), None);
    for (line, content) in text.lines() {
        let count = |word: &str| {
            word.parse::<u64>()
                .map_err(|_| text.error(line, format_args!("{word:?} is no whole number")))
        };
        match (&content.split_whitespace().collect::<Vec<_>>()[..], problem) {
            (["c", ..], _) => {}
            (["p", "sp", nodes, arcs], None) => problem = Some((line, count(nodes)?, count(arcs)?)),
            (["p", ..], _) => return Err(text.error(line, "expected one line `p sp NODES ARCS`")),
            (_, None) => {}
            (&["a", from, to, cost], Some((_, nodes, _))) => {
                let [from, to] = [count(from)?, count(to)?];
                if let Some(node) = [from, to].into_iter().find(|node| !(1..=nodes).contains(node))
                {
                    return Err(
                        text.error(line, format_args!("node {node} is not between 1 and {nodes}"))
                    );
                }
                let cost = Weight::parse(cost)
                    .map_err(|cause| text.error(line, format_args!("the cost {cause}")))?;
                parsed.add_edge(&from.to_string(), &to.to_string(), cost);
            }
            _ => return Err(text.error(line, "expected `a FROM TO COST`")),
        }
    }
    let (line, nodes, arcs) = problem.unwrap_or((1, 0, 0));
    let found = parsed.graph.edge_count() as u64;
    if found != arcs {
        return Err(
            text.error(line, format_args!("the file should have {arcs} arcs, but has {found}"))
        );
    }
    for end in ends.into_iter().filter(|end| {
        end.parse().is_ok_and(|node: u64| (1..=nodes).contains(&node) && node.to_string() == *end)
    }) {
        parsed.node(end);
    }
    Ok(parsed)
}
