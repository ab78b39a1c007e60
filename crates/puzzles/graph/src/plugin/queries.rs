//! A file of queries: a start and a goal in each row.

use statewalk_plugin::{InputError, Record, Text};

use super::columns::{headed_ends, mentions};

/// The names of a start and a goal, with their line.
pub(super) type Query = (usize, [String; 2]);

pub(super) fn read(text: &Text) -> Result<Vec<Query>, InputError> {
    let records = text.records().collect::<Result<Vec<_>, _>>()?;
    let columns = records.first().and_then(|first| {
        let column = |name| first.fields.iter().position(|heading| mentions(heading, &[name]));
        let named = column("start").zip(column("goal")).filter(|(start, goal)| start != goal);
        named.map(Into::into).or_else(|| headed_ends(&first.fields))
    });
    let query = |Record { line, fields, .. }: &Record| match columns
        .unwrap_or([0, 1])
        .map(|column| fields.get(column))
    {
        [Some(start), Some(goal)] if columns.is_some() || fields.len() == 2 => {
            Ok((*line, [start.clone(), goal.clone()]))
        }
        _ => Err(text.error(
            *line,
            "expected a start and a goal; beside other columns, head them `start` and `goal`",
        )),
    };
    match &records[usize::from(columns.is_some())..] {
        [] => Err(text.error(1, "found no queries")),
        rows => rows.iter().map(query).collect(),
    }
}
