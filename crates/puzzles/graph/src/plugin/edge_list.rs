//! Tables of edges, with or without a header.

use statewalk_plugin::{InputError, Text};

use super::columns::{Columns, Way, describe};
use super::leading::{Leading, declares_two_ways, stated_nodes};
use super::notations::{MAX_LEADING_LINES, Row, networkx, remove_arrow, tight_arrows};
use super::{Options, ParsedGraph, Weight};

type Rows<'t> = Box<dyn Iterator<Item = Result<Row, InputError>> + 't>;

pub(super) fn read(text: &Text, options: &Options) -> Result<ParsedGraph, InputError> {
    let skipped = options.skip_lines.unwrap_or(0);
    text.lines().take_while(|line| line.0 <= skipped).for_each(|line| text.skip(line.0, "asked"));
    let rows = || -> Result<Rows<'_>, InputError> {
        let Some(listed) = networkx(text).or_else(|| tight_arrows(text).map(Ok)) else {
            let rows =
                text.records().map(|record| record.map(|record| (record.line, record.fields)));
            return Ok(Box::new(
                rows.filter(|row| !row.as_ref().is_ok_and(|row| row.0 <= skipped)),
            ));
        };
        Ok(Box::new(listed?.into_iter().map(Ok)))
    };
    let mut rest = rows()?;
    let mut first = rest.by_ref().take(MAX_LEADING_LINES).collect::<Result<Vec<_>, _>>()?;
    let leading = Leading::take(&mut first, options);
    let (line, headings) = leading.header.clone().unwrap_or((1, Vec::new()));
    let columns = match &leading.header {
        _ if !options.columns.is_empty() => Columns::given(&options.columns, &headings)
            .map_err(|cause| text.error(line, format_args!("--columns: {cause}")))?,
        Some(header) => Columns::headed(text, header, &first)?,
        None => Columns::usual(),
    };
    let is_free_width = headings.is_empty() && !options.columns.is_empty();
    let table = Table {
        width: if is_free_width { usize::MAX } else { headings.len().max(3) },
        columns,
        has_arrows: leading.has_arrows,
        is_two_way: declares_two_ways(text),
    };

    // A line of counts may look just like an edge. Only the lines below it can tell.
    let may_count = |(_, fields): &&Row| {
        options.skip_lines.is_none()
            && headings.is_empty()
            && fields.iter().all(|field| field.parse::<usize>().is_ok())
    };
    let mut counted = None;
    if let Some((line, fields)) = first.first().filter(may_count) {
        let below = || {
            Ok::<_, InputError>(rows()?.filter(|row| !row.as_ref().is_ok_and(|row| row.0 <= *line)))
        };
        if let Some(nodes) = stated_nodes(fields, below()?.count())
            && let Ok(read) = table.read(text, Box::new(below()?))
            && is_numbered_up_to(&read.0, nodes)
        {
            text.skip(*line, "the counts");
            if table.edge(fields.clone()).is_ok_and(|edge| edge.cost.is_some() == read.2) {
                text.warn(*line, "taken as the numbers of nodes and edges; if it is an edge, give --skip-lines 0");
            }
            counted = Some(read);
        }
    }
    let all = || table.read(text, Box::new(first.into_iter().map(Ok).chain(rest)));
    let (mut parsed, edges, has_costs) = counted.map_or_else(all, Ok)?;
    leading.account(text, (&parsed, edges), options, |row| table.edge(row.1.clone()).err())?;
    parsed.costs = match table.columns.cost.filter(|_| has_costs) {
        Some(column) => {
            format!("costs from {}", describe(column + usize::from(table.has_arrows), &headings))
        }
        None => "each costs 1".to_owned(),
    };
    parsed.costs.extend(
        table
            .columns
            .reverse_cost
            .map(|back| format!(" and back from {}", describe(back, &headings))),
    );
    if parsed.nodes.is_empty() { Err(text.error(1, "found no edges")) } else { Ok(parsed) }
}

/// Whether the nodes are numbered from 0 or from 1, and are a fair part of `count`.
fn is_numbered_up_to(parsed: &ParsedGraph, count: usize) -> bool {
    let numbers = || parsed.nodes.keys().filter_map(|name| name.parse::<usize>().ok());
    let is_named = numbers().next().is_none() && parsed.nodes.len() == count;
    let highest = numbers()
        .max()
        .map(|highest| highest.saturating_add(usize::from(parsed.nodes.contains_key("0"))));
    is_named || highest.is_some_and(|highest| highest <= count && highest >= count / 2)
}

struct Table {
    columns: Columns,
    width: usize,
    has_arrows: bool,
    is_two_way: bool,
}

struct Edge {
    ends: [String; 2],
    cost: Option<String>,
    reverse_cost: Option<String>,
    is_two_way: bool,
}

impl Table {
    /// The graph, the number of rows, and whether they have costs.
    fn read(&self, text: &Text, rows: Rows<'_>) -> Result<(ParsedGraph, usize, bool), InputError> {
        let (mut parsed, mut count, mut decimal_mark) = (ParsedGraph::default(), 0, None);
        let mut has_costs = self.columns.needs_cost.then_some(true);
        for row in rows {
            let (line, fields) = row?;
            let Edge { ends: [from, to], cost, reverse_cost, is_two_way } =
                self.edge(fields).map_err(|cause| text.error(line, cause))?;
            if *has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
                return Err(text.error(line, "every edge must have a cost, or none may"));
            }
            let ways = [
                ([&*from, &*to], cost.as_deref().or(Some("1"))),
                ([&*to, &*from], reverse_cost.as_deref()),
            ];
            for (ends, cost) in ways.into_iter().filter_map(|(ends, cost)| Some((ends, cost?))) {
                if self.is_closed(cost) {
                    for end in ends {
                        parsed.node(end);
                    }
                    continue;
                }
                let mark = cost.chars().find(|mark| ".,".contains(*mark));
                if mark.is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark) {
                    return Err(text.error(line, "some costs have a point and some a comma; use one for decimals, and nothing for thousands"));
                }
                let cost = Weight::parse(cost)
                    .map_err(|cause| text.error(line, format_args!("the cost {cause}")))?;
                parsed.add_edge(ends, cost, is_two_way && self.columns.reverse_cost.is_none());
            }
            count += 1;
        }
        Ok((parsed, count, has_costs == Some(true)))
    }

    fn is_closed(&self, cost: &str) -> bool {
        self.columns.reverse_cost.is_some() && cost.starts_with('-') && Weight::is_number(cost)
    }

    fn edge(&self, mut fields: Vec<String>) -> Result<Edge, String> {
        let points_both_ways = self.has_arrows && remove_arrow(&mut fields)?;
        let way = if points_both_ways || self.is_two_way {
            Way::Both
        } else {
            self.columns.way(&fields)?
        };
        let is_filled = |column: usize| fields.get(column).is_some_and(|field| !field.is_empty());
        if !self.columns.ends.into_iter().all(is_filled) || fields.len() > self.width {
            let advice = match fields.len() > self.width {
                true => {
                    "; quote a name that holds a separator, write numbers without one, or give --columns"
                }
                false => "",
            };
            return Err(format!(
                "expected from,to or from,to,cost, but found {:.60}{advice}",
                fields.join(",")
            ));
        }
        let field =
            |column: Option<usize>| fields.get(column?).filter(|field| !field.is_empty()).cloned();
        let (cost, reverse_cost) = (field(self.columns.cost), field(self.columns.reverse_cost));
        if let Some(cost) = cost.as_deref().filter(|cost| !self.is_closed(cost)) {
            Weight::parse(cost).map_err(|cause| format!("the cost {cause}"))?;
        }
        let mut ends = self.columns.ends.map(|end| fields[end].clone());
        if way == Way::Backward {
            ends.reverse();
        }
        Ok(Edge { ends, cost, reverse_cost, is_two_way: way == Way::Both })
    }
}
