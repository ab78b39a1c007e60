//! Adjacency matrices: a square of costs, in which a row is where the edges begin.

use statewalk_plugin::{InputError, Text};

use super::columns::headed_ends;
use super::notations::Row;
use super::{Options, ParsedGraph, Weight};

/// An edge list has up to this many columns, unless they have headings.
const EDGE_COLUMNS: usize = 3;
const NO_EDGE: [&str; 9] = ["", "-", "x", "inf", "infinity", "∞", "nan", "none", "null"];

struct Square {
    names: Vec<String>,
    is_labelled: bool,
    rows: Vec<Row>,
}

/// Reads the graph if it is a matrix.
pub(super) fn read(text: &Text, options: &Options) -> Option<Result<ParsedGraph, InputError>> {
    if !options.matrix && !options.columns.is_empty() {
        return None;
    }
    let Some(square) = square(text, options) else {
        let cause = "--matrix needs as many rows as columns, perhaps with the nodes' names above and to the left";
        return options.matrix.then(|| Err(text.file_error(cause)));
    };
    let Square { names, rows, is_labelled } = &square;
    let has_no_loops =
        rows.iter().enumerate().all(|(at, row)| is_zero(&row.1[at]) || is_absent(&row.1[at]));
    if options.matrix || *is_labelled || names.len() > EDGE_COLUMNS {
        return Some(square.graph(text));
    }
    let is_symmetric = (0..names.len()).all(|y| (0..y).all(|x| rows[y].1[x] == rows[x].1[y]));
    if has_no_loops || is_symmetric && names.len() == EDGE_COLUMNS {
        text.warn(rows[0].0, "taken as a list of edges; if it is an adjacency matrix, give --matrix. --columns settles the former");
    }
    None
}

fn is_absent(entry: &str) -> bool {
    NO_EDGE.iter().any(|word| entry.eq_ignore_ascii_case(word)) || entry.parse() == Ok(-1.0)
}

fn is_zero(entry: &str) -> bool {
    entry.parse() == Ok(0.0)
}

fn is_entry(entry: &str) -> bool {
    is_absent(entry) || Weight::is_number(entry)
}

fn square(text: &Text, options: &Options) -> Option<Square> {
    // Nested lists become one row a line.
    let is_nested = text.as_str().trim_start().starts_with('[');
    let flat = is_nested.then(|| text.replacing('[', "").replacing(']', "\n").replacing(',', " "));
    let records = flat.as_ref().unwrap_or(text).records().map_while(Result::ok);
    let (mut rows, mut widest) = (Vec::<Row>::new(), 0);
    for record in records.filter(|record| record.line > options.skip_lines.unwrap_or(0)) {
        widest = widest.max(record.fields.len());
        rows.push((record.line, record.fields));
        if rows.len() > widest + super::notations::MAX_LEADING_LINES {
            return None;
        }
    }
    let (above, size) =
        (0..rows.len()).map(|above| (above, rows.len() - above)).find(|&(above, size)| {
            let is_plain =
                |row: &Row| row.1.len() == size && row.1.iter().all(|entry| is_entry(entry));
            size > 1
                && (rows[above..].iter().all(is_plain)
                    || above > 0 && has_labels(&rows[above - 1], &rows[above..]))
        })?;
    let mut body = rows.split_off(above);
    let is_labelled = rows.last().is_some_and(|header| has_labels(header, &body));
    let names = if is_labelled {
        rows.pop();
        Vec::from_iter(body.iter_mut().map(|row| row.1.remove(0)))
    } else if let Some((_, headings)) = rows.pop_if(|header| header.1.len() == size) {
        // Numbers above the square make it a longer list of edges.
        Some(headings).filter(|names| {
            headed_ends(names).is_none()
                && !names.iter().any(|name| Weight::is_number(name))
                && (size > EDGE_COLUMNS || options.matrix)
        })?
    } else {
        (0..size).map(|node| node.to_string()).collect()
    };
    let is_size = |row: &Row| row.1.iter().all(|field| field.parse() == Ok(size));
    if !rows.iter().all(|row| {
        is_size(row)
            || !row.1.iter().skip(1).all(|field| is_entry(field))
            || row.1.len() == 1 && !is_entry(&row.1[0])
    }) {
        return None;
    }
    body.iter_mut().for_each(|row| row.1.resize(size, String::new()));
    Some(Square { names, is_labelled, rows: body })
}

/// Whether the `header` ends with the names with which the `rows` begin.
fn has_labels(header: &Row, rows: &[Row]) -> bool {
    let corner = header.1.len().wrapping_sub(rows.len());
    let fits = |(name, row): (&String, &Row)| {
        *name == row.1[0]
            && row.1.len() <= rows.len() + 1
            && row.1[1..].iter().all(|entry| is_entry(entry))
    };
    let is_edge =
        header.1.len() <= EDGE_COLUMNS && header.1.iter().all(|field| Weight::is_number(field));
    corner <= 1 && !is_edge && header.1[corner..].iter().zip(rows).all(fits)
}

impl Square {
    fn graph(&self, text: &Text) -> Result<ParsedGraph, InputError> {
        let entries = || {
            self.rows
                .iter()
                .enumerate()
                .flat_map(|(y, row)| row.1.iter().enumerate().map(move |(x, entry)| (y, x, entry)))
        };
        // Where something else marks the missing edges, a zero is a free one.
        let is_zero_free = entries().any(|(y, x, entry)| y != x && is_absent(entry));
        let mut parsed = ParsedGraph::default();
        for name in &self.names {
            parsed.node(name);
        }
        for (y, x, entry) in entries().filter(|&(y, x, entry)| {
            !is_absent(entry) && (!is_zero(entry) || is_zero_free && y != x)
        }) {
            let cost = Weight::parse(entry)
                .map_err(|cause| text.error(self.rows[y].0, format_args!("the cost {cause}")))?;
            parsed.add_edge([&self.names[y], &self.names[x]], cost, false);
        }
        let numbering = if self.names[0] == "0" { ", nodes from 0" } else { "" };
        parsed.costs = format!(
            "from a matrix in which 0 is {}{numbering}",
            if is_zero_free { "a free edge" } else { "no edge" }
        );
        Ok(parsed)
    }
}
