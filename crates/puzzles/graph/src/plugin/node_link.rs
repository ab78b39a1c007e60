//! Node-link JSON, as networkx and D3 write it.

use statewalk_plugin::{InputError, Text, Value};

use super::columns::{COST, mentions};
use super::{Options, ParsedGraph, Weight};

/// Reads the graph if the text is a JSON object. One below a remark or a code fence counts too, so that the error is
/// about its JSON.
pub(super) fn read(text: &Text, options: &Options) -> Option<Result<ParsedGraph, InputError>> {
    let mut content = text.as_str().trim_start();
    while ["//", "#", "```"].iter().any(|mark| content.starts_with(mark)) {
        content = content.split_once('\n')?.1.trim_start();
    }
    content.strip_prefix('{').filter(|rest| rest.trim_start().starts_with('"'))?;
    Some(match text.as_str().parse::<Value>() {
        Ok(root) => graph(text, &root, options).map_err(|cause| text.file_error(cause)),
        Err(error) => Err(text.error(error.line(), format_args!("not valid JSON: {error}"))),
    })
}

/// A string without its quotes, or else the JSON of a number or a list.
fn name_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn graph(text: &Text, root: &Value, options: &Options) -> Result<ParsedGraph, String> {
    let links = root["links"].as_array().or(root["edges"].as_array());
    let links = links.ok_or(
        "a JSON graph needs a list of \"links\" or \"edges\", each with a source and a target",
    )?;
    let nodes = root["nodes"].as_array().map_or(&[][..], Vec::as_slice);
    let names = Vec::from_iter(nodes.iter().enumerate().map(|(position, node)| {
        let own = if node.is_object() { node.get("id").or(node.get("name")) } else { Some(node) };
        own.map_or_else(|| position.to_string(), name_of)
    }));
    let mut parsed = ParsedGraph::default();
    for name in &names {
        parsed.node(name);
    }
    let has = |key: &&str| links.iter().any(|link| link.get(key).is_some());
    let (from, to, cost) = match &options.columns[..] {
        [from, to, cost @ ..] => (&**from, &**to, cost.first().map(String::as_str)),
        _ if has(&"from") && !has(&"source") => ("from", "to", cost_key(text, links)),
        _ => ("source", "target", cost_key(text, links)),
    };
    // Older files give the position of a node in the list.
    let by_position = !nodes.is_empty()
        && links
            .iter()
            .any(|link| link[from].is_u64() && !parsed.nodes.contains_key(&name_of(&link[from])));
    let is_two_way = root["directed"] == false;
    for (number, link) in (1..).zip(links) {
        let end = |key: &str| match link.get(key) {
            Some(end) if by_position => end.as_u64().and_then(|at| names.get(at as usize)).cloned(),
            end => end.map(name_of),
        };
        let (from, to) = end(from)
            .zip(end(to))
            .ok_or(format!("link {number} lacks a node as its {from:?} or its {to:?}"))?;
        let weight = match cost
            .map(|key| link.get(key).ok_or(format!("link {number} has no {key:?}")))
            .transpose()?
        {
            Some(weight) => Weight::parse(&name_of(weight))
                .map_err(|cause| format!("link {number}: the cost {cause}"))?,
            None => Weight::Whole(1),
        };
        parsed.add_edge([&from, &to], weight, is_two_way);
    }
    parsed.costs = cost.map_or("each costs 1".to_owned(), |key| format!("costs from {key:?}"));
    Ok(parsed)
}

/// The key of the costs. It warns where there is a choice.
fn cost_key<'l>(text: &Text, links: &'l [Value]) -> Option<&'l str> {
    let fields = links.iter().filter_map(Value::as_object).flatten();
    let is_other = |key: &str| ["source", "target", "from", "to", "key", "id"].contains(&key);
    let numeric = std::collections::BTreeSet::from_iter(
        fields
            .filter(|(key, value)| {
                value.is_number() && !is_other(key) || COST.contains(&key.as_str())
            })
            .map(|(key, _)| key.as_str()),
    );
    let mut costs = Vec::from_iter(numeric.iter().copied().filter(|key| mentions(key, COST)));
    costs.sort_by_key(|key| COST.iter().position(|name| name == key).unwrap_or(COST.len()));
    if let Some(other) = costs.get(1).or(numeric.first().filter(|_| costs.is_empty())) {
        let taken = costs.first().map_or("every edge costs 1".to_owned(), |key| {
            format!("the costs are taken from {key:?}")
        });
        text.warn(
            1,
            format_args!("{other:?} may hold costs; {taken}. --columns FROM,TO,COST settles it"),
        );
    }
    costs.first().copied()
}
