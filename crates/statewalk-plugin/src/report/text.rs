//! Text for a terminal.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use bytesize::ByteSize;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::HumanCount;
use serde_json::Value;
use statewalk::Stats;

use crate::escape::printable;

/// A value as a person would write it: text without quotes, fractions to six places.
pub(crate) fn plain(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::String(text), _) => printable(text),
        (_, Some(number)) if value.is_f64() && (1e-3..1e9).contains(&number) => {
            ((number * 1e6).round() / 1e6).to_string()
        }
        _ => printable(&value.to_string()),
    }
}

pub(crate) fn time(duration: Duration) -> String {
    format!("{duration:.1?}")
}

pub(crate) fn work_done(stats: &Stats) -> String {
    let dominated = match stats.dominated {
        0 => String::new(),
        count => format!(" {} dominated,", HumanCount(count)),
    };
    let threads =
        if stats.threads > 1 { format!(" on {} threads", stats.threads) } else { String::new() };
    format!(
        "{} expanded,{dominated} {}, {}{threads}",
        HumanCount(stats.expanded),
        ByteSize(stats.peak_bytes),
        time(stats.elapsed)
    )
}

/// The columns in `numeric` are set flush right.
pub(crate) fn table(
    header: impl IntoIterator<Item = &'static str>,
    numeric: Range<usize>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header);
    table.add_rows(rows.map(|row| row.into_iter().map(|field| printable(&field))));
    for (number, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&number) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A list, wrapped. Of a long one only the two ends are shown.
pub(crate) fn abridged(mut items: impl Iterator<Item = String>) -> String {
    const MAX_ITEMS: usize = 200;
    const AT_EACH_END: usize = 15;
    let mut listed = Vec::from_iter(items.by_ref().take(MAX_ITEMS + 1));
    if listed.len() > MAX_ITEMS {
        let mut last = VecDeque::from(listed.split_off(MAX_ITEMS + 1 - AT_EACH_END));
        let later = items.map(|item| {
            last.pop_front();
            last.push_back(item);
        });
        let omitted = listed.len() - AT_EACH_END + later.count();
        listed.truncate(AT_EACH_END);
        listed.push(format!("... {omitted} more, which --json lists ..."));
        listed.extend(last);
    }
    let separator = if listed[..listed.len().min(AT_EACH_END)].iter().any(|item| item.contains(','))
    {
        "; "
    } else {
        ", "
    };
    textwrap::fill(&printable(&listed.join(separator)), 100)
}
