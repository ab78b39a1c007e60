//! A file of queries: a start and a goal in each row.

use statewalk_plugin::{InputError, Record, Text};

use super::columns::{headed_ends, mentions};

/// The names of a start and a goal, with their line.
pub(super) type Query = (usize, [String; 2]);

pub(super) fn read(text: &Text) -> Result<Vec<Query>, InputError> {
    let mut records = text.records().collect::<Result<Vec<_>, _>>()?;
    // A line with a single field is no query. Above a header, it is a title.
    let is_single = |record: &&Record| record.fields.iter().skip(1).all(String::is_empty);
    let titles = records.iter().take_while(is_single).count();
    let columns = records.get(titles).and_then(|header| {
        let column = |name| header.fields.iter().position(|heading| mentions(heading, &[name]));
        let named = column("start").zip(column("goal")).filter(|(start, goal)| start != goal);
        named.map(Into::into).or_else(|| headed_ends(&header.fields))
    });
    if columns.is_some() {
        records.drain(..titles).for_each(|title| text.skip(title.line, "a title"));
    }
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
