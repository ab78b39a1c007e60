//! What stands above the first edge: titles, a line of counts and a header.

use statewalk_plugin::Text;

use super::columns::{headed_ends, named};
use super::notations::{MAX_LEADING_LINES, Row, has_arrow};
use super::{Options, ParsedGraph, Weight};

pub(super) struct Leading {
    pub header: Option<Row>,
    /// Whether the edges are written as `a -> b`.
    pub has_arrows: bool,
    titles: Vec<Row>,
}

impl Leading {
    /// Takes them off the front of `rows`.
    pub fn take(rows: &mut Vec<Row>, options: &Options) -> Self {
        let has_arrows = 2 * rows.iter().filter(|row| has_arrow(&row.1)).count() > rows.len();
        let has_number = |fields: &[String]| fields.iter().any(|field| Weight::is_number(field));
        let is_headed = |(_, fields): &Row| {
            let by_option =
                |name: &String| name.parse::<usize>().is_err() && named(name, fields).is_ok();
            let names_an_end = fields.iter().any(|field| options.ends.contains(field));
            options.columns.iter().any(by_option)
                || headed_ends(fields).is_some()
                    && !names_an_end
                    && !has_number(fields)
                    && !has_arrows
        };
        let width = rows.last().map_or(0, |row| row.1.len());
        let is_edge = |(_, fields): &Row| match &fields[..] {
            _ if has_arrows => has_arrow(fields),
            [_, _] => width <= 2,
            [_, _, cost] if options.columns.is_empty() => Weight::is_number(cost),
            _ => {
                width > 2
                    && fields.len() == width
                    && has_number(fields)
                    && (width > 3 || !options.columns.is_empty())
            }
        };
        let reach = if options.skip_lines.is_some() { 1 } else { MAX_LEADING_LINES };
        let headed = rows.iter().take(reach).position(is_headed).map(|at| at + 1);
        let first_edge = rows.iter().take(reach + 1).position(is_edge).unwrap_or(0);
        let mut titles = Vec::from_iter(rows.drain(..headed.unwrap_or(first_edge)));
        let fits_as_header = |(_, fields): &mut Row| {
            headed.is_some()
                || width > 2 && fields.len() == width && !has_number(fields) && !has_arrows
        };
        let header = titles.pop_if(fits_as_header);
        if options.skip_lines.is_some() {
            rows.splice(..0, titles.drain(..));
        }
        Self { header, has_arrows, titles }
    }

    /// Reports each line that was left out, and refuses one that looks like a damaged edge. `fault`
    /// says what is wrong with a row as an edge.
    pub fn account(
        &self,
        text: &Text,
        (parsed, edges): (&ParsedGraph, usize),
        options: &Options,
        fault: impl Fn(&Row) -> Option<String>,
    ) -> Result<(), statewalk_plugin::InputError> {
        let is_node =
            |name: &String| parsed.nodes.contains_key(name) || options.ends.contains(name);
        for row @ (line, fields) in self.titles.iter().chain(&self.header) {
            let is_header = self.header.as_ref() == Some(row);
            let nodes = fields.iter().take(2).filter(|field| is_node(field)).count();
            if is_header
                && (headed_ends(fields).is_some() || nodes == 0 || !options.columns.is_empty())
            {
                continue;
            }
            if stated_nodes(fields, edges).is_some() {
                text.skip(*line, "the counts");
                continue;
            }
            if nodes == 2 || nodes == 1 && fields.len() == 3 {
                let cause = fault(row)
                    .unwrap_or("this edge has no cost, or stands above the header".to_owned());
                return Err(text.error(
                    *line,
                    format_args!("{cause}; if it is no edge, give --skip-lines {line}"),
                ));
            }
            text.skip(*line, "a title");
            if fields.len() > 1
                && fields.iter().any(is_node)
                && fields.last().is_some_and(|last| Weight::is_number(last))
            {
                let doubt = "skipped as a title, but it may be an edge. Put names that hold spaces in quotes, or give";
                text.warn(*line, format_args!("{doubt} --skip-lines {line}"));
            }
        }
        Ok(())
    }
}

/// The number of nodes, if `fields` can be read as `NODES EDGES ..` or as `NODES NODES EDGES` above so
/// many `edges`.
pub(super) fn stated_nodes(fields: &[String], edges: usize) -> Option<usize> {
    let numbers: Option<Vec<usize>> = fields.iter().map(|field| field.parse().ok()).collect();
    match numbers?[..] {
        [nodes, stated, ..] if stated == edges => Some(nodes),
        [nodes, again, stated] if (again, stated) == (nodes, edges) => Some(nodes),
        _ => None,
    }
}

/// Whether a comment at the top says that the graph is undirected, as those of SNAP and KONECT do.
pub(super) fn declares_two_ways(text: &Text) -> bool {
    let mut comments = text.lines().map_while(|(_, line)| line.strip_prefix(['#', '%']));
    comments.any(|comment| {
        let comment = comment.trim().to_lowercase();
        comment.starts_with("undirected") || comment.starts_with("sym ")
    })
}
