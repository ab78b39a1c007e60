//! A comparison's rows as CSV.

use std::io::{self, Write};

use serde_json::Value;
use statewalk::Stats;

use super::Row;
use crate::escape::printable;

/// New columns go at the end, so that a reader who counts them is not disturbed.
const HEADER: &str = "instance,strategy,status,cost,guarantee,expanded,generated,stored,peak_bytes,\
                      seconds,reason,variant,set_up_seconds,branching_factor,start_estimate";

pub(crate) fn write_csv(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(HEADER.split(','))?;
    for row in rows {
        let Stats { expanded, generated, stored, peak_bytes, elapsed, .. } = row.stats;
        writer.serialize((
            [&row.instance, &row.strategy].map(|text| escape_formula(text)),
            (row.status.key(), total(row.cost.as_ref()), &row.guarantee),
            (expanded, generated, stored, peak_bytes, elapsed.as_secs_f64()),
            [&row.reason, row.variant.as_deref().unwrap_or("")].map(escape_formula),
            (row.score.set_up.as_secs_f64(), row.score.branching_factor),
            total(row.start_estimate.as_ref()),
        ))?;
    }
    writer.flush()
}

/// A negative number is no formula, so it stays a number.
fn total(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => escape_formula(&printable(text)),
        Some(other) => other.to_string(),
        None => String::new(),
    }
}

/// Escapes `text` so that no spreadsheet runs it as a formula.
fn escape_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
