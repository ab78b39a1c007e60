//! Tables of edges and of estimates, with or without a header.

use std::collections::HashMap;

use petgraph::graph::NodeIndex;
use statewalk_plugin::{InputError, Record, Text};

use super::{ParsedGraph, Weight};

/// Headings that name the three columns.
const HEADINGS: [&[&str]; 3] = [
    &["from", "source", "src", "origin", "tail", "node1", "from_node", "fromnodeid"],
    &["to", "target", "dst", "dest", "destination", "head", "node2", "to_node", "tonodeid"],
    &["cost", "weight", "distance", "length"],
];
/// Titles and a header are looked for in this many lines at the top.
const MAX_LEADING_LINES: usize = 10;

/// If `fields` is a header, the columns of an edge's source, target and cost.
fn columns(fields: &[String]) -> Option<[usize; 3]> {
    let [from, to, cost] = HEADINGS.map(|names| {
        fields.iter().position(|field| names.contains(&field.to_lowercase().as_str()))
    });
    let (from, to) = (from?, to?);
    Some([from, to, cost.or((from.max(to)..).find(|column| ![from, to].contains(column)))?])
}

pub(super) fn read(text: &Text, ends: [&str; 2]) -> Result<ParsedGraph, InputError> {
    let mut records = text.records();
    let mut leading = records.by_ref().take(MAX_LEADING_LINES).collect::<Result<Vec<_>, _>>()?;
    let header = leading.iter().enumerate().find_map(|(at, record)| {
        let names_an_end = record.fields.iter().any(|field| ends.contains(&field.as_str()));
        let has_number = record.fields.iter().any(|field| Weight::parse(field).is_ok());
        columns(&record.fields)
            .filter(|_| !names_an_end && !has_number)
            .map(|columns| (at, columns))
    });
    let costs_follow = leading.last().is_some_and(|record| record.fields.len() > 2);
    let is_edge = |Record { fields, .. }: &Record| match &fields[..] {
        [_, _] => !costs_follow,
        [_, _, cost] => Weight::parse(cost).is_ok(),
        _ => false,
    };
    let first_edge =
        header.map_or_else(|| leading.iter().position(is_edge).unwrap_or(0), |(at, _)| at + 1);
    let titles: Vec<_> = leading.drain(..first_edge).collect();
    let width = header.map_or(3, |(at, _)| titles[at].fields.len().max(3));
    let columns = header.map_or([0, 1, 2], |(_, columns)| columns);

    let names_cost = header.is_some_and(|(at, _)| {
        titles[at]
            .fields
            .get(columns[2])
            .is_some_and(|name| HEADINGS[2].contains(&name.to_lowercase().as_str()))
    });
    let (mut parsed, mut has_costs, mut decimal_mark) =
        (ParsedGraph::default(), names_cost.then_some(true), None);
    for record in leading.into_iter().map(Ok).chain(records) {
        let record = record?;
        let ([from, to], cost) =
            edge(&record, columns, width).map_err(|cause| text.error(record.line, cause))?;
        if *has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
            return Err(text.error(record.line, "every edge must have a cost, or none may"));
        }
        let mark = record
            .fields
            .get(columns[2])
            .and_then(|cost| cost.chars().find(|mark| ".,".contains(*mark)));
        if mark.is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark) {
            return Err(text.error(record.line, "some costs have a point and some a comma; use one for decimals, and nothing for thousands"));
        }
        parsed.add_edge(from, to, cost.unwrap_or(Weight::Whole(1)));
    }
    let is_node = |name: &String| parsed.nodes.contains_key(name) || ends.contains(&name.as_str());
    for title in titles.iter().take(header.map_or(usize::MAX, |(at, _)| at)) {
        if title.fields.len() > 1 && title.fields[..2].iter().all(is_node)
            || title.fields.len() == 3 && title.fields[..2].iter().any(is_node)
        {
            let cause = edge(title, columns, width)
                .err()
                .unwrap_or("this edge has no cost, or stands above the header".to_owned());
            return Err(text.error(title.line, cause));
        }
    }
    if parsed.nodes.is_empty() { Err(text.error(1, "found no edges")) } else { Ok(parsed) }
}

fn edge(
    record: &Record,
    columns: [usize; 3],
    width: usize,
) -> Result<([&str; 2], Option<Weight>), String> {
    let fields = columns.map(|column| {
        record.fields.get(column).map(String::as_str).filter(|field| !field.is_empty())
    });
    match fields {
        [Some(from), Some(to), cost] if record.fields.len() <= width => Ok((
            [from, to],
            cost.map(Weight::parse).transpose().map_err(|cause| format!("the cost {cause}"))?,
        )),
        _ => Err(format!(
            "expected from,to or from,to,cost, but found {:.60}",
            record.fields.join(",")
        )),
    }
}

pub(super) fn read_estimates(
    text: &Text,
    nodes: &HashMap<String, NodeIndex>,
    estimates: &mut [Weight],
) -> Result<(), InputError> {
    let mut lines = HashMap::new();
    for record in text.records() {
        let Record { line, fields, .. } = record?;
        let estimate = if let [_, estimate] = &fields[..] {
            Weight::parse(estimate)
        } else {
            Err("must be the second of two fields".to_owned())
        };
        match (nodes.get(&fields[0]), estimate) {
            (None, Err(_)) if lines.is_empty() => {}
            (None, _) => {
                return Err(text.error(line, format_args!("no node is named {:?}", fields[0])));
            }
            (Some(_), Err(cause)) => {
                return Err(text.error(line, format_args!("the estimate {cause}")));
            }
            (Some(node), Ok(estimate)) => {
                if let Some(earlier) =
                    lines.insert(node, line).filter(|_| estimates[node.index()] != estimate)
                {
                    return Err(text.error(
                        line,
                        format_args!("line {earlier} gives {:?} another estimate", fields[0]),
                    ));
                }
                estimates[node.index()] = estimate;
            }
        }
    }
    if lines.is_empty() { Err(text.error(1, "found no estimates")) } else { Ok(()) }
}
