//! One strategy's result on one instance.

use std::cell::Cell;
use std::fmt;

use anstyle::{AnsiColor, Style};
use serde::{Serialize, Serializer};
use serde_json::Value;
use statewalk::{Choice, Cost, Error, Guarantee, Outcome, Stats};

use crate::Picture;
use crate::draw::{PictureBudget, Place};

/// A solution of any puzzle. Its parts are made on demand, since it may have millions of steps.
pub(crate) trait AnySolution {
    fn steps(&self) -> usize;
    fn cost(&self) -> Value;
    fn is_reward(&self) -> bool;
    fn guarantee(&self) -> Guarantee;
    fn overestimated_at(&self) -> Option<usize>;
    fn moves(&self) -> Box<dyn Iterator<Item = String> + '_>;
    /// What text output lists.
    fn text(&self) -> Box<dyn Iterator<Item = String> + '_> {
        self.moves()
    }
    fn path(&self) -> Box<dyn Iterator<Item = Value> + '_>;
    /// An approximate upper bound on the memory that it holds.
    fn bytes(&self) -> usize;
    fn picture(&self, budget: PictureBudget) -> Option<Picture>;
    /// A picture of each state, if the puzzle draws states.
    fn frames(&self) -> Box<dyn Iterator<Item = Picture> + '_>;
    /// Calls `visit` with the cells of each state, if the puzzle is on a board.
    fn cells(&self, visit: &mut dyn FnMut(&[Place]));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Stopped,
    Inapplicable,
    Failed,
}

impl Status {
    /// With the reason, unless it is solved.
    pub fn of<A, S, C: Cost>(outcome: &Outcome<A, S, C>) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Solved, None),
            Outcome::Unsolvable(proof) => (Self::Unsolvable, Some(proof.to_string())),
            other => (Self::Stopped, Some(other.to_string())),
        }
    }

    pub fn of_error(error: &Error) -> Self {
        if matches!(error, Error::Needs(_)) { Self::Inapplicable } else { Self::Failed }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Inapplicable => "not applicable",
            Self::Failed => "failed",
        }
    }

    /// The status in JSON and CSV, where every undecided search is `stopped`.
    pub fn key(self) -> &'static str {
        if matches!(self, Self::Inapplicable | Self::Failed) { Self::Stopped } else { self }.word()
    }

    pub fn exit_status(self) -> u8 {
        match self {
            Self::Solved => 0,
            Self::Unsolvable => 1,
            Self::Inapplicable | Self::Failed => 2,
            Self::Stopped => 3,
        }
    }

    pub fn style(self) -> Style {
        let colours = [AnsiColor::Green, AnsiColor::Magenta, AnsiColor::Red, AnsiColor::Yellow];
        colours[usize::from(self.exit_status())].on_default().bold()
    }
}

pub(crate) struct Answer<'p> {
    pub strategy: String,
    pub status: Status,
    pub reason: Option<String>,
    /// The solution, or the best so far of a stopped search.
    pub solution: Option<Box<dyn AnySolution + Send + 'p>>,
    /// The best bound of a stopped anytime search.
    pub bound: Option<Value>,
    pub stats: Stats,
    /// What `auto` picked.
    pub choice: Option<Choice>,
    /// If that was asked: whether the solution is the only one, unless a limit left that open.
    pub unique: Option<Option<bool>>,
}

impl Answer<'_> {
    pub fn failure(strategy: String, error: &Error) -> Self {
        Self {
            strategy,
            status: Status::of_error(error),
            reason: Some(error.to_string()),
            solution: None,
            bound: None,
            stats: Stats::default(),
            choice: None,
            unique: None,
        }
    }

    pub fn solution(&self) -> Option<&dyn AnySolution> {
        self.solution.as_deref().map(|solution| solution as _)
    }

    /// An approximate upper bound on the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.solution
            .as_ref()
            .map_or(0, |solution| solution.bytes())
            .saturating_add(size_of::<Self>())
    }

    pub fn json<'a>(&'a self, instance: &'a str, with_path: bool) -> impl Serialize + 'a {
        let solution = self.solution();
        let in_full = solution.filter(|_| with_path);
        Line {
            instance,
            strategy: &self.strategy,
            picked: self.choice.map(|choice| choice.strategy),
            picked_because: self.choice.map(|choice| choice.reason),
            status: self.status.key(),
            reason: self.reason.as_deref(),
            error: (self.status.exit_status() == 2).then(|| self.status.word()),
            cost: solution.map(AnySolution::cost),
            bound: self.bound.as_ref(),
            steps: solution.map(AnySolution::steps),
            guarantee: solution.map(|solution| solution.guarantee().to_string()),
            unique: self.unique,
            moves: in_full.map(|solution| Streamed(Cell::new(Some(solution.moves())))),
            path: in_full.map(|solution| Streamed(Cell::new(Some(solution.path())))),
            stats: (&self.stats).into(),
        }
    }
}

#[derive(Serialize)]
struct Line<'a> {
    instance: &'a str,
    strategy: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    picked: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picked_because: Option<&'a str>,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guarantee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Streamed<'a, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Streamed<'a, Value>>,
    stats: JsonStats,
}

#[derive(Serialize)]
pub(crate) struct JsonStats {
    expanded: u64,
    generated: u64,
    stored: u64,
    frontier: u64,
    peak_bytes: u64,
    seconds: f64,
    threads: usize,
}

impl From<&Stats> for JsonStats {
    fn from(
        &Stats { expanded, generated, stored, frontier, peak_bytes, elapsed, threads, .. }: &Stats,
    ) -> Self {
        Self {
            expanded,
            generated,
            stored,
            frontier,
            peak_bytes,
            seconds: elapsed.as_secs_f64(),
            threads,
        }
    }
}

/// A list that is serialised from an iterator, without being collected.
struct Streamed<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<T: Serialize> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// The outcomes and the work of many searches.
#[derive(Clone, Default)]
pub(crate) struct Totals {
    pub solved: usize,
    pub unsolvable: usize,
    pub undecided: usize,
    pub stats: Stats,
}

impl Totals {
    pub fn add(&mut self, answer: &Answer<'_>) {
        *match answer.status {
            Status::Solved => &mut self.solved,
            Status::Unsolvable => &mut self.unsolvable,
            _ => &mut self.undecided,
        } += 1;
        self.stats.expanded += answer.stats.expanded;
        self.stats.generated += answer.stats.generated;
        self.stats.peak_bytes = self.stats.peak_bytes.max(answer.stats.peak_bytes);
        self.stats.elapsed += answer.stats.elapsed;
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solved, unsolvable, undecided, stats } = self;
        let work = super::work_done(stats);
        write!(f, "{solved} solved, {unsolvable} unsolvable, {undecided} undecided ({work})")
    }
}
