//! The formats that are not read. Their lines could pass for edges, so they are refused by name.

use statewalk_plugin::{InputError, Text};

use super::notations::MAX_LEADING_LINES;

pub(super) fn refuse(text: &Text) -> Result<(), InputError> {
    let top = Vec::from_iter(
        text.lines()
            .take(5 * MAX_LEADING_LINES)
            .map(|(line, content)| (line, format!("{:.200}", content.trim()).to_lowercase())),
    );
    for (at, (line, content)) in top.iter().enumerate() {
        let next = top.get(at + 1).map_or("", |next| &next.1);
        let keyword = content
            .strip_prefix("strict ")
            .unwrap_or(content)
            .split([' ', '\t', '{', '['])
            .next()
            .unwrap_or("");
        let opens = |bracket| content.contains(bracket) || next.starts_with(bracket);
        let (name, reader) = match keyword {
            "digraph" | "graph"
                if opens('{') && !content.contains("{'") && !content.ends_with("{}") =>
            {
                ("DOT", "nx.nx_pydot.read_dot")
            }
            "graph" if opens('[') => ("GML", "nx.read_gml"),
            "*vertices" | "*network" | "*edges" | "*arcs" => ("Pajek", "nx.read_pajek"),
            _ if content.contains("<graphml") => ("GraphML", "nx.read_graphml"),
            _ if content.contains("<gexf") => ("GEXF", "nx.read_gexf"),
            _ if at == 0
                && content.strip_prefix('%').and_then(|rest| rest.split_whitespace().next())
                    == Some("bip") =>
            {
                let advice = "its two columns number different nodes, so put a letter before each, as awk '!/^%/ {print \"a\" $1, \"b\" $2}' does, and give --undirected";
                return Err(text.error(
                    *line,
                    format_args!("a bipartite KONECT file (bip) is not read; {advice}"),
                ));
            }
            _ => continue,
        };
        let advice =
            format!("convert it with networkx: json.dump(nx.node_link_data({reader}(FILE)), OUT)");
        return Err(text.error(*line, format_args!("{name} is not read; {advice}")));
    }
    Ok(())
}
