//! One strategy's row in a comparison, without its solution.

use std::time::Duration;

use bytesize::ByteSize;
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::Value;
use statewalk::{Cost, Outcome, Score, Standing, Stats, Stop, Trial};

use super::text::time;
use super::{Status, plain};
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

    pub fn number(value: Option<f64>, show: impl Fn(f64) -> String) -> Self {
        Self { text: value.map_or("-".to_owned(), show), value }
    }

    fn value(value: Option<&Value>) -> Self {
        Self { text: value.map_or("-".into(), plain), value: value.and_then(Value::as_f64) }
    }

    pub fn count(count: u64) -> Self {
        Self { text: HumanCount(count).to_string(), value: Some(count as f64) }
    }

    pub fn bytes(bytes: u64) -> Self {
        Self { text: ByteSize(bytes).to_string(), value: Some(bytes as f64) }
    }

    pub fn time(duration: Duration) -> Self {
        Self { text: time(duration), value: Some(duration.as_secs_f64()) }
    }

    pub fn quality(standing: &Standing) -> Self {
        Self { text: standing.quality.to_string(), value: standing.quality.mean_gap() }
    }

    pub fn branching(factor: Option<f64>) -> Self {
        Self::number(factor, |factor| format!("{factor:.3}"))
    }

    /// The time of `standing` as a multiple of the reference's.
    pub fn relative(standing: &Standing, reference: Option<&Standing>) -> Self {
        let times = reference.and_then(|reference| standing.time_against(reference));
        Self::number(times, |times| match times {
            ..0.095 => format!("1/{:.0}", times.recip()),
            ..9.995 => format!("{times:.2}x"),
            _ => format!("{}x", HumanCount(times.round() as u64)),
        })
    }
}

pub(crate) struct Row {
    pub instance: String,
    pub strategy: String,
    pub status: Status,
    pub stats: Stats,
    pub cost: Option<Value>,
    pub guarantee: String,
    pub reason: String,
    pub variant: Option<String>,
    pub start_estimate: Option<Value>,
    pub score: Score,
    pub is_reward: bool,
    bound: Option<Value>,
    picked: Option<&'static str>,
}

/// What a comparison adds to an answer's JSON.
#[derive(Serialize)]
pub(crate) struct JsonRow<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'r str>,
    set_up_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    branching_factor: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_estimate: Option<&'r Value>,
}

impl Row {
    #[inline(never)]
    pub fn new<A, S, C: Cost>(
        instance: &str,
        (trial, mut score): (&Trial<A, S, C>, Score),
        show_cost: impl Fn(C) -> Value,
        show_stop: impl Fn(Stop) -> String,
    ) -> Self {
        let (status, reason) = match trial.result.as_ref().map(|report| &report.outcome) {
            Ok(&Outcome::Stopped(stop)) => (Status::Stopped, Some(show_stop(stop))),
            Ok(outcome) => Status::of(outcome),
            Err(error) => (Status::of_error(error), Some(error.to_string())),
        };
        let report = trial.result.as_ref().ok();
        let solution = report.and_then(|report| report.solution().or(report.best_so_far.as_ref()));
        let cost = solution.map(|solution| show_cost(solution.cost()));
        let start_estimate = trial.start_estimate.map(&show_cost);
        // A puzzle may show as a number a cost that does not print as one.
        let total = cost.as_ref().and_then(Value::as_f64);
        *if status == Status::Solved { &mut score.total } else { &mut score.best_so_far } = total;
        score.start_estimate = start_estimate.as_ref().and_then(Value::as_f64);
        score.name = printable(&score.name);
        Self {
            instance: printable(instance),
            strategy: trial.strategy.clone(),
            status,
            stats: report.map(|report| report.stats).unwrap_or_default(),
            cost,
            guarantee: solution.map(|found| found.guarantee().to_string()).unwrap_or_default(),
            reason: printable(&reason.unwrap_or_default()),
            variant: trial.variant.as_deref().map(printable),
            start_estimate,
            score,
            is_reward: C::LEAST.is_some(),
            bound: report.and_then(|report| report.best_bound).map(show_cost),
            picked: report.and_then(|report| report.choice).map(|choice| choice.strategy),
        }
    }

    /// Marks it as a row of this `variant`, which took so long to read and build.
    pub fn set_variant(&mut self, variant: &str, set_up: Duration) {
        let variant = self.variant.insert(printable(variant));
        self.score.name = format!("{} with {variant}", self.score.name);
        self.score.set_up += set_up;
    }

    pub fn has_run(&self) -> bool {
        !matches!(self.status, Status::Inapplicable | Status::Failed)
    }

    pub fn json(&self) -> JsonRow<'_> {
        JsonRow {
            variant: self.variant.as_deref(),
            set_up_seconds: self.score.set_up.as_secs_f64(),
            branching_factor: self.score.branching_factor,
            start_estimate: self.start_estimate.as_ref(),
        }
    }

    /// Each column's heading and cell. The standings are those on this row's instance alone.
    pub fn fields(
        &self,
        standing: &Standing,
        reference: Option<&Standing>,
    ) -> Vec<(&'static str, Field)> {
        let bound = self.bound.as_ref().map(|bound| format!("best bound {}", plain(bound)));
        let picked = self.picked.map(|picked| format!("picked {picked}"));
        let mut note = vec![self.reason.as_str(), &self.guarantee];
        note.extend([&bound, &picked].into_iter().flatten().map(String::as_str));
        note.retain(|part| !part.is_empty());
        let work = |field: Field| if self.has_run() { field } else { Field::text("-") };
        vec![
            ("strategy", Field::text(&self.score.name)),
            ("status", Field::text(self.status.word())),
            (if self.is_reward { "reward" } else { "cost" }, Field::value(self.cost.as_ref())),
            ("vs best", Field::quality(standing)),
            ("h(start)", Field::value(self.start_estimate.as_ref())),
            ("expanded", work(Field::count(self.stats.expanded))),
            (
                "frontier",
                work(Field::number(
                    Some(self.stats.frontier as f64).filter(|&most| most > 0.0),
                    |most| HumanCount(most as u64).to_string(),
                )),
            ),
            ("generated", work(Field::count(self.stats.generated))),
            ("branching", Field::branching(self.score.branching_factor)),
            ("memory", work(Field::bytes(self.stats.peak_bytes))),
            ("set-up", work(Field::time(self.score.set_up))),
            ("search", work(Field::time(self.stats.elapsed))),
            ("relative", Field::relative(standing, reference)),
            ("guarantee or reason", Field::text(note.join("; "))),
        ]
    }
}
