//! A heuristic's file: a node and its estimate in each row.

use std::collections::HashMap;

use statewalk_plugin::{InputError, Record, Text};

use super::columns::{describe, mentions, named};
use super::{ParsedGraph, Weight};

const NODE: &[&str] = &["node", "name", "city", "vertex", "state", "place"];
const ESTIMATE: &[&str] = &["estimate", "h", "heuristic", "cost", "distance", "value"];

/// An estimate for each node. `given` names the two columns, or is empty.
pub(super) fn read(
    text: &Text,
    parsed: &ParsedGraph,
    given: &[String],
) -> Result<Vec<Weight>, InputError> {
    let records = text.records().collect::<Result<Vec<_>, _>>()?;
    let is_node = |field: &String| parsed.nodes.contains_key(field);
    let width = records.last().map_or(0, |last| last.fields.len());
    let is_row = |Record { fields, .. }: &Record| {
        let has_number = fields.iter().any(|field| Weight::is_number(field));
        has_number && (fields.len() == 2 || fields.len() == width && fields.iter().any(is_node))
    };
    let (titles, rows) = records.split_at(records.iter().position(is_row).unwrap_or(records.len()));
    let header = titles.last().filter(|header| header.fields.len() >= width);
    let headings = header.map_or(&[][..], |header| &header.fields);
    let line = header.or(rows.first()).map_or(1, |record| record.line);
    let [node, estimate] = match given {
        [] => columns(headings, rows, is_node),
        [node, estimate] => {
            named(node, headings).and_then(|node| Ok([node, named(estimate, headings)?]))
        }
        _ => Err("--heuristic-columns takes NODE,ESTIMATE".to_owned()),
    }
    .map_err(|cause| text.error(line, cause))?;

    let (mut estimates, mut lines) = (vec![Weight::Whole(0); parsed.nodes.len()], HashMap::new());
    for record @ Record { line, fields, .. } in &records {
        let field = |column: usize| fields.get(column).map_or("", String::as_str);
        let (name, is_title) = (field(node), rows.first().is_none_or(|first| *line < first.line));
        let Some(&node) = parsed.nodes.get(name) else {
            if !is_title {
                return Err(text.error(*line, format_args!("no node is named {name:?}")));
            } else if header != Some(record) {
                text.skip(*line, "a title");
            }
            continue;
        };
        if fields.len() > headings.len().max(rows.first().map_or(2, |first| first.fields.len())) {
            return Err(text.error(*line, "the row has more fields than the first"));
        }
        let value = Weight::parse(field(estimate))
            .map_err(|cause| text.error(*line, format_args!("the estimate {cause}")))?;
        if let Some(earlier) = lines.insert(node, line).filter(|_| estimates[node.index()] != value)
        {
            return Err(
                text.error(*line, format_args!("line {earlier} gives {name:?} another estimate"))
            );
        }
        estimates[node.index()] = value;
    }
    if lines.is_empty() {
        return Err(text.error(1, "found no estimates"));
    }
    let (count, all, column) = (lines.len(), estimates.len(), describe(estimate, headings));
    text.note(format_args!("estimates for {count} of {all} nodes, from {column}"));
    Ok(estimates)
}

/// The columns of the node and of its estimate: by their headings, or else by what they hold.
fn columns(
    headings: &[String],
    rows: &[Record],
    is_node: impl Fn(&String) -> bool,
) -> Result<[usize; 2], String> {
    let width = rows.first().map_or(2, |first| first.fields.len());
    let count = |column: usize, fits: &dyn Fn(&String) -> bool| {
        rows.iter().filter(|row| row.fields.get(column).is_some_and(fits)).count()
    };
    let is_headed =
        |column: usize, names| headings.get(column).is_some_and(|heading| mentions(heading, names));
    // Of equals the last is taken, so the columns go backwards.
    let rank = |&column: &usize| {
        let nodes = count(column, &is_node);
        (nodes > 0 && !is_headed(column, ESTIMATE), nodes, is_headed(column, NODE))
    };
    let node = (0..width).rev().max_by_key(rank).unwrap_or(0);
    let mut others = Vec::from_iter((0..width).filter(|&column| column != node));
    if others.len() > 1 {
        others.retain(|&column| count(column, &|field| Weight::is_number(field)) > 0);
    }
    if others.len() > 1 {
        others.retain(|&column| is_headed(column, ESTIMATE));
    }
    match others[..] {
        [estimate] => Ok([node, estimate]),
        _ => Err(
            "cannot tell which column holds the estimates; give --heuristic-columns NODE,ESTIMATE"
                .to_owned(),
        ),
    }
}
