//! Which column of a table holds what.

use statewalk_plugin::{InputError, Text};

use super::Weight;
use super::notations::Row;

const FROM: &[&str] = &["from", "source", "src", "origin", "tail", "node1", "fromnodeid", "start"];
const TO: &[&str] =
    &["to", "target", "dst", "dest", "destination", "head", "node2", "tonodeid", "end"];
/// The first two say that the column is the cost, and the others that it may be.
pub(super) const COST: &[&str] = &[
    "cost", "weight", "distance", "dist", "length", "time", "duration", "price", "fare", "miles",
    "km", "minutes",
];
/// Columns that are never taken for an end or a cost.
const OTHER: &[&str] = &["id", "key", "label", "name", "type", "timeset", "index"];
/// The ways in which an edge may be taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forward,
    Both,
    Backward,
}

/// A column that says which ways an edge goes: its headings, and the values for each way. Only a column with no
/// values for `Forward` takes any other value for that.
type WayColumn = (&'static [&'static str], &'static [(Way, &'static [&'static str])]);
const WAYS: [WayColumn; 4] = [
    (&["type", "direction"], &[(Way::Both, &["undirected", "mutual", "both", "two-way"])]),
    (&["directed"], &[(Way::Forward, YES), (Way::Forward, &[""]), (Way::Both, NO)]),
    // These are the values of OpenStreetMap and of osm2pgrouting.
    (
        &["oneway", "one_way", "one-way"],
        &[
            (Way::Forward, YES),
            (Way::Both, NO),
            (Way::Both, &["", "2", "3", "unknown", "reversible", "alternating"]),
            (Way::Backward, &["-1", "reverse", "reversed"]),
        ],
    ),
    (
        &["undirected", "bidirectional", "twoway", "two_way", "two-way"],
        &[(Way::Forward, NO), (Way::Forward, &[""]), (Way::Both, YES)],
    ),
];
const YES: &[&str] = &["true", "yes", "y", "t", "1"];
const NO: &[&str] = &["false", "no", "n", "f", "0"];

/// The columns of an edge list, counted from zero.
pub(super) struct Columns {
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// Whether every edge must have a cost. Otherwise all or none may.
    pub needs_cost: bool,
    /// The cost of the way back. With it, a negative cost means that there is no such way.
    pub reverse_cost: Option<usize>,
    ways: Option<(usize, WayColumn)>,
}

/// Whether `heading` has one of the `names` among its words, as `Distance (km)` and `travel_time` do.
pub(super) fn mentions(heading: &str, names: &[&str]) -> bool {
    let heading = heading.to_lowercase();
    heading.split(|mark: char| !mark.is_alphanumeric()).any(|word| names.contains(&word))
}

fn is_one_of(heading: &str, names: &[&str]) -> bool {
    names.iter().any(|name| heading.trim_start_matches(['#', '%']).eq_ignore_ascii_case(name))
}

/// The column that an option names: by its heading, or by its number from 1.
pub(super) fn named(name: &str, headings: &[String]) -> Result<usize, String> {
    let by_number = || name.parse::<usize>().ok()?.checked_sub(1);
    let by_heading = headings.iter().position(|heading| is_one_of(heading, &[name]));
    by_heading.or_else(by_number).ok_or_else(|| match headings {
        [] => format!("there is no header to have a column {name:?}; give its number"),
        _ => format!("no column is named {name:?}; there are {:.200}", headings.join(", ")),
    })
}

/// A column in words.
pub(super) fn describe(column: usize, headings: &[String]) -> String {
    let heading = headings.get(column).filter(|heading| !heading.is_empty());
    heading.map_or(format!("column {}", column + 1), |heading| format!("column {heading:?}"))
}

/// The columns that are headed as an edge's two ends.
pub(super) fn headed_ends(headings: &[String]) -> Option<[usize; 2]> {
    let [from, to] = [FROM, TO].map(|names| {
        let among_words = |heading: &String| mentions(heading, names) && !mentions(heading, COST);
        let exact = headings.iter().position(|heading| is_one_of(heading, names));
        exact.or_else(|| headings.iter().position(among_words))
    });
    Some([from?, to?]).filter(|[from, to]| from != to)
}

impl Columns {
    fn new(ends: [usize; 2], cost: Option<usize>, headings: &[String]) -> Self {
        let find = |names: &[&str]| headings.iter().position(|heading| is_one_of(heading, names));
        let reverse =
            cost.and_then(|cost| headings.get(cost)).map(|heading| format!("reverse_{heading}"));
        Self {
            ends,
            cost,
            needs_cost: cost.is_some(),
            reverse_cost: reverse.and_then(|heading| find(&[&heading])),
            ways: WAYS.iter().rev().find_map(|&way| Some((find(way.0)?, way))),
        }
    }

    /// `from,to[,cost]`
    pub fn usual() -> Self {
        Self { needs_cost: false, ..Self::new([0, 1], Some(2), &[]) }
    }

    /// Those that `--columns` names.
    pub fn given(names: &[String], headings: &[String]) -> Result<Self, String> {
        let columns = names.iter().map(|name| named(name.trim(), headings));
        match columns.collect::<Result<Vec<_>, _>>()?[..] {
            [from, to] => Ok(Self::new([from, to], None, headings)),
            [from, to, cost] => Ok(Self::new([from, to], Some(cost), headings)),
            _ => Err("give FROM,TO or FROM,TO,COST".to_owned()),
        }
    }

    /// Those that the `header` names. It warns where the headings leave a choice.
    pub fn headed(
        text: &Text,
        (line, headings): &Row,
        first_rows: &[Row],
    ) -> Result<Self, InputError> {
        let is_known = |heading: &String| {
            is_one_of(heading, OTHER)
                || heading.is_empty()
                || heading.to_lowercase().starts_with("reverse_")
                || WAYS.iter().any(|way| is_one_of(heading, way.0))
        };
        let open =
            Vec::from_iter((0..headings.len()).filter(|&column| !is_known(&headings[column])));
        let unnamed =
            Vec::from_iter(open.iter().copied().filter(|&at| !mentions(&headings[at], COST)));
        let ends = match (headed_ends(headings), &unnamed[..]) {
            (Some(ends), _) => ends,
            (None, &[from, to]) => [from, to],
            (None, _) if headings.len() <= 3 => [0, 1],
            (None, _) => {
                let cause =
                    "cannot tell which columns hold an edge's ends; give --columns FROM,TO,COST";
                return Err(text.error(*line, cause));
            }
        };
        let has_numbers = |&column: &usize| {
            let mut values = first_rows.iter().filter_map(|row| row.1.get(column));
            values.any(|value| Weight::is_number(value))
        };
        let rest = || open.iter().copied().filter(|column| !ends.contains(column));
        let mut costs = Vec::from_iter(rest().filter(|&column| mentions(&headings[column], COST)));
        costs.retain(|column| has_numbers(column) || is_one_of(&headings[*column], COST));
        costs.sort_by_key(|&column| {
            let heading = &headings[column];
            (!is_one_of(heading, &COST[..2]), !is_one_of(heading, COST))
        });
        let guess = || rest().filter(|&column| column > ends[0].max(ends[1])).find(has_numbers);
        let cost = costs.first().copied().or_else(guess);
        let taken = cost.map_or("every edge costs 1".to_owned(), |cost| {
            format!("the costs are taken from {}", describe(cost, headings))
        });
        let doubt = match costs[..] {
            [_, rival, ..] => Some(format!("{} may hold costs too", describe(rival, headings))),
            [] if rest().next().is_some() => Some("no heading names a cost".to_owned()),
            _ => None,
        };
        if let Some(doubt) = doubt {
            text.warn(*line, format_args!("{doubt}; {taken}. --columns FROM,TO,COST settles it"));
        }
        if headings.len() == 2 {
            // A third field may follow without a heading.
            return Ok(Self { ends, ..Self::usual() });
        }
        Ok(Self::new(ends, cost, headings))
    }

    /// The ways that the row declares. Beside a reverse cost, the two costs alone say that.
    pub fn way(&self, fields: &[String]) -> Result<Way, String> {
        let Some((column, (_, ways))) = self.ways.filter(|_| self.reverse_cost.is_none()) else {
            return Ok(Way::Forward);
        };
        let value = fields.get(column).map_or("", String::as_str);
        // A data frame saves whole numbers with a point once their column has a blank.
        let value = value.strip_suffix(".0").unwrap_or(value);
        match ways.iter().find(|way| is_one_of(value, way.1)) {
            Some(&(way, _)) => Ok(way),
            None if ways.iter().all(|way| way.0 != Way::Forward) => Ok(Way::Forward),
            None => Err(format!("{value:?} must say whether the edge is one-way: true or false")),
        }
    }
}
