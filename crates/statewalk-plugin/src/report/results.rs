//! A whole comparison, kept for its summary and its files.

use std::ops::Range;

use bytesize::ByteSize;
use indicatif::HumanCount;
use statewalk::{Limits, Standing, Summary};

use super::row::Field;
use super::text::time;
use super::{Row, plain, table};
use crate::escape::printable;

/// Rows whose cells each come with their column's heading.
pub(crate) struct Table {
    pub rows: Vec<Vec<(&'static str, Field)>>,
    /// The columns that are set flush right.
    pub numeric: Range<usize>,
}

impl Table {
    pub fn header(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().take(1).flatten().map(|&(heading, _)| heading)
    }

    pub fn to_text(&self) -> String {
        let rows = self.rows.iter().map(|row| row.iter().map(|(_, field)| field.text.clone()));
        table(self.header(), self.numeric.clone(), rows)
    }
}

pub(crate) struct Results {
    pub title: String,
    pub limits: String,
    /// Instance by instance. Those after the first `max_kept` instances are only summed up.
    pub rows: Vec<Row>,
    max_kept: usize,
    pub summary: Summary,
    pub disagreements: Vec<String>,
}

impl Results {
    pub fn new(title: &str, limits: &Limits, max_kept: usize) -> Self {
        let limits = [
            limits.time.map(time),
            limits.nodes.map(|nodes| format!("{} expansions", HumanCount(nodes))),
            limits.depth.map(|depth| format!("depth {depth}")),
            limits.memory.map(|bytes| ByteSize(bytes as u64).to_string()),
        ];
        Self {
            title: printable(title),
            limits: limits.into_iter().flatten().collect::<Vec<_>>().join(", "),
            rows: Vec::new(),
            max_kept,
            summary: Summary::default(),
            disagreements: Vec::new(),
        }
    }

    /// Adds one instance.
    pub fn add(&mut self, instance: &str, rows: Vec<Row>, disagreements: &[String]) {
        self.summary.add(&Vec::from_iter(rows.iter().map(|row| row.score.clone())));
        if self.summary.instances <= self.max_kept {
            self.rows.extend(rows);
        }
        let alarm =
            |conflict| printable(&format!("DISAGREEMENT on instance {instance}: {conflict}"));
        self.disagreements.extend(disagreements.iter().map(alarm));
    }

    /// The rows that were kept, for each instance.
    pub fn instances(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunks(self.summary.standings.len().max(1))
    }

    /// The table of one of the `instances`.
    pub fn instance_table(rows: &[Row]) -> Table {
        let summary = Summary::of(&Vec::from_iter(rows.iter().map(|row| row.score.clone())));
        let rows = rows.iter().zip(&summary.standings);
        let rows = rows.map(|(row, standing)| row.fields(standing, summary.reference()));
        Table { rows: rows.collect(), numeric: 2..12 }
    }

    /// The strategies that decided most come first, and among those the fastest.
    pub fn ranking(&self) -> Vec<&Standing> {
        let reference = self.summary.reference();
        let time = |standing: &Standing| {
            reference.and_then(|reference| standing.time_against(reference)).unwrap_or(f64::MAX)
        };
        let mut ranking = Vec::from_iter(&self.summary.standings);
        ranking.sort_by(|one, other| {
            other.decided().cmp(&one.decided()).then(time(one).total_cmp(&time(other)))
        });
        ranking
    }

    pub fn summary_table(&self) -> Table {
        let row = |standing: &Standing| {
            let estimate = |mean: f64| plain(&((mean * 100.0).round() / 100.0).into());
            let undecided = self.summary.instances - standing.decided();
            let work = |field: Field| if standing.applies { field } else { Field::text("-") };
            vec![
                ("strategy", Field::text(&standing.name)),
                ("solved", Field::count(standing.solved as u64)),
                ("unsolvable", Field::count(standing.unsolvable as u64)),
                ("undecided", Field::count(undecided as u64)),
                ("vs best", Field::quality(standing)),
                ("relative", Field::relative(standing, self.summary.reference())),
                ("search", work(Field::time(standing.stats.elapsed))),
                ("set-up", work(Field::time(standing.set_up))),
                ("most memory", work(Field::bytes(standing.stats.peak_bytes))),
                ("expanded", work(Field::count(standing.stats.expanded))),
                ("branching", Field::branching(standing.branching_factor())),
                ("h(start)", Field::number(standing.start_estimate(), estimate)),
            ]
        };
        Table { rows: self.ranking().into_iter().map(row).collect(), numeric: 1..12 }
    }

    /// What the summary's less obvious columns mean.
    pub fn key(&self) -> Option<String> {
        let reference = &self.summary.reference()?.name;
        Some(format!(
            "\"vs best\" is the mean and the worst gap to the best solution known. \"relative\" is the \
             search time against {reference}, on the instances that both decided. Times and \
             expansions are sums; the effective branching factor and h(start) are means."
        ))
    }
}
