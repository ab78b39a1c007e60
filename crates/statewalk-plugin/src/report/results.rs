//! A whole comparison, kept for its summary and its files.

use std::io::{self, Write};
use std::ops::Range;

use bytesize::ByteSize;
use indicatif::HumanCount;
use serde_json::Value;
use statewalk::{Limits, Stats};

use super::text::time;
use super::{Answer, Status, Totals, plain};
use crate::escape::printable;

/// A table's cell, with the number by which it sorts.
pub(crate) struct Field {
    pub text: String,
    pub value: Option<f64>,
}

impl Field {
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), value: None }
    }

    fn count(count: u64) -> Self {
        Self { text: HumanCount(count).to_string(), value: Some(count as f64) }
    }

    fn of_work(stats: &Stats) -> [Self; 4] {
        [
            Self::count(stats.expanded),
            Self::count(stats.generated),
            Self {
                text: ByteSize(stats.peak_bytes).to_string(),
                value: Some(stats.peak_bytes as f64),
            },
            Self { text: time(stats.elapsed), value: Some(stats.elapsed.as_secs_f64()) },
        ]
    }
}

/// An answer without its solution.
pub(crate) struct Row {
    pub instance: String,
    pub strategy: String,
    pub status: Status,
    pub stats: Stats,
    cost: Option<Value>,
    is_reward: bool,
    bound: Option<Value>,
    guarantee: String,
    reason: String,
}

impl Row {
    pub const NUMERIC: Range<usize> = 2..7;

    pub fn header(rows: &[Self]) -> [&'static str; 8] {
        let total = if rows.iter().any(|row| row.is_reward) { "reward" } else { "cost" };
        [
            "strategy",
            "status",
            total,
            "expanded",
            "generated",
            "memory",
            "time",
            "guarantee or reason",
        ]
    }

    pub fn fields(&self) -> [Field; 8] {
        let cost = self.cost.as_ref();
        let cost =
            Field { text: cost.map_or("-".into(), plain), value: cost.and_then(Value::as_f64) };
        let [expanded, generated, memory, time] = match self.status {
            Status::Inapplicable | Status::Failed => ["-"; 4].map(Field::text),
            _ => Field::of_work(&self.stats),
        };
        let bound = self.bound.as_ref().map(|bound| format!("best bound {}", plain(bound)));
        let mut note = vec![self.reason.as_str(), &self.guarantee, bound.as_deref().unwrap_or("")];
        note.retain(|part| !part.is_empty());
        let [strategy, status, note] =
            [&self.strategy, self.status.word(), &note.join("; ")].map(Field::text);
        [strategy, status, cost, expanded, generated, memory, time, note]
    }
}

pub(crate) struct Results {
    pub title: String,
    pub limits: String,
    pub rows: Vec<Row>,
    pub instances: usize,
    pub disagreements: Vec<String>,
    /// One for each strategy, in order.
    pub totals: Vec<(String, Totals)>,
}

impl Results {
    pub const SUMMARY_HEADER: [&str; 8] = [
        "strategy",
        "solved",
        "unsolvable",
        "undecided",
        "expanded",
        "generated",
        "most memory",
        "total time",
    ];

    pub fn new(puzzle: &str, input: String, limits: &Limits) -> Self {
        let limits = [
            limits.time.map(time),
            limits.nodes.map(|nodes| format!("{} expansions", HumanCount(nodes))),
            limits.depth.map(|depth| format!("depth {depth}")),
            limits.memory.map(|bytes| ByteSize(bytes as u64).to_string()),
        ];
        Self {
            title: printable(&format!("{puzzle} {input}")),
            limits: limits.into_iter().flatten().collect::<Vec<_>>().join(", "),
            rows: Vec::new(),
            instances: 0,
            disagreements: Vec::new(),
            totals: Vec::new(),
        }
    }

    /// Adds one instance's answers, and returns their rows.
    pub fn add(
        &mut self,
        instance: &str,
        answers: &[Answer<'_>],
        disagreements: &[String],
    ) -> &[Row] {
        let (instance, first) = (printable(instance), self.rows.len());
        self.instances += 1;
        self.totals.resize_with(answers.len(), Default::default);
        for (answer, (strategy, totals)) in answers.iter().zip(&mut self.totals) {
            strategy.clone_from(&answer.strategy);
            totals.add(answer);
            let solution = answer.solution.as_deref();
            self.rows.push(Row {
                instance: instance.clone(),
                strategy: answer.strategy.clone(),
                status: answer.status,
                stats: answer.stats,
                cost: solution.map(|solution| solution.cost()),
                is_reward: solution.is_some_and(|solution| solution.is_reward()),
                bound: answer.bound.clone(),
                guarantee: solution
                    .map(|solution| solution.guarantee().to_string())
                    .unwrap_or_default(),
                reason: printable(answer.reason.as_deref().unwrap_or("")),
            });
        }
        self.disagreements
            .extend(disagreements.iter().map(|conflict| format!("{instance}: {conflict}")));
        &self.rows[first..]
    }

    pub fn summary(&self) -> Vec<[Field; 8]> {
        let row = |(strategy, totals): &(String, Totals)| {
            let [solved, unsolvable, undecided] =
                [totals.solved, totals.unsolvable, totals.undecided]
                    .map(|count| Field::count(count as u64));
            let [expanded, generated, memory, time] = Field::of_work(&totals.stats);
            [
                Field::text(strategy),
                solved,
                unsolvable,
                undecided,
                expanded,
                generated,
                memory,
                time,
            ]
        };
        self.totals.iter().map(row).collect()
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let header = "instance,strategy,status,cost,guarantee,expanded,generated,stored,peak_bytes,seconds,reason";
        writer.write_record(header.split(','))?;
        for row in &self.rows {
            let Stats { expanded, generated, stored, peak_bytes, elapsed, .. } = row.stats;
            let cost =
                row.cost.as_ref().map(|cost| cost.as_str().map_or(cost.to_string(), printable));
            let [instance, strategy, cost, reason] =
                [&row.instance, &row.strategy, &cost.unwrap_or_default(), &row.reason]
                    .map(|text| escape_formula(text));
            let work = (expanded, generated, stored, peak_bytes, elapsed.as_secs_f64());
            writer.serialize((
                instance,
                strategy,
                row.status.key(),
                cost,
                &row.guarantee,
                work,
                reason,
            ))?;
        }
        writer.flush()
    }
}

/// Escapes `text` so that no spreadsheet runs it as a formula.
fn escape_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
