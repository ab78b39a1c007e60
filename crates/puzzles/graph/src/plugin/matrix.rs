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
    if options.matrix || square.is_labelled || square.names.len() > EDGE_COLUMNS {
        return Some(square.graph(text));
    }
    if square.resembles_matrix() {
        let doubt = "taken as a list of edges; give --matrix if it is an adjacency matrix, \
                     or --columns if it is such a list";
        text.warn(square.rows[0].0, doubt);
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

/// The square of entries with which the file ends, if there is one and only a heading is above it.
fn square(text: &Text, options: &Options) -> Option<Square> {
    let mut above = rows_of_square(text, options)?;
    let mut rows = above.split_off(first_row_of_square(&above)?);
    let size = rows.len();
    let is_labelled = above.pop_if(|header| has_labels(header, &rows)).is_some();
    let names = if is_labelled {
        Vec::from_iter(rows.iter_mut().map(|row| row.1.remove(0)))
    } else if let Some((_, headings)) = above.pop_if(|header| header.1.len() == size) {
        Some(headings).filter(|headings| are_node_names(headings, options))?
    } else {
        (0..size).map(|node| node.to_string()).collect()
    };
    if !above.iter().all(|row| is_title_or_size(row, size)) {
        return None;
    }
    rows.iter_mut().for_each(|row| row.1.resize(size, String::new()));
    Some(Square { names, is_labelled, rows })
}

/// The file's rows. It gives up as soon as they are too many for a square, as in a long edge list.
fn rows_of_square(text: &Text, options: &Options) -> Option<Vec<Row>> {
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
    Some(rows)
}

/// The first position from which the `rows` are a square of two or more, with or without labels.
fn first_row_of_square(rows: &[Row]) -> Option<usize> {
    (0..rows.len().saturating_sub(1)).find(|&first| {
        let (above, square) = rows.split_at(first);
        let is_plain =
            |row: &Row| row.1.len() == square.len() && row.1.iter().all(|entry| is_entry(entry));
        square.iter().all(is_plain) || above.last().is_some_and(|header| has_labels(header, square))
    })
}

/// Whether these `headings` above a square name its nodes. Otherwise they name the columns of an edge
/// list, or are numbers and so one more edge.
fn are_node_names(headings: &[String], options: &Options) -> bool {
    headed_ends(headings).is_none()
        && !headings.iter().any(|name| Weight::is_number(name))
        && (headings.len() > EDGE_COLUMNS || options.matrix)
}

/// Whether a row above a square of this `size` can be skipped without losing entries.
fn is_title_or_size((_, fields): &Row, size: usize) -> bool {
    // The first of several fields may be a label.
    let cells = if fields.len() == 1 { &fields[..] } else { fields.get(1..).unwrap_or_default() };
    fields.iter().all(|field| field.parse() == Ok(size)) || !cells.iter().all(|cell| is_entry(cell))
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
    /// Whether a square that could be an edge list has an empty diagonal, or is symmetric.
    fn resembles_matrix(&self) -> bool {
        let (size, entry) = (self.names.len(), |y: usize, x: usize| &self.rows[y].1[x]);
        let has_no_loops = (0..size).all(|at| is_zero(entry(at, at)) || is_absent(entry(at, at)));
        let is_symmetric = (0..size).all(|y| (0..y).all(|x| entry(y, x) == entry(x, y)));
        has_no_loops || is_symmetric && size == EDGE_COLUMNS
    }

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
