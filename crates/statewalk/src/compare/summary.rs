//! The rows of one instance or many, added up for each strategy.

use std::fmt;
use std::time::Duration;

use super::score::{Score, Verdict};
use crate::Stats;

/// Totals from different tables that are this close, as a share of the best, count as equal.
const TOLERANCE: f64 = 1e-4;

/// Every instance must have the same strategies, in the same order.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// One for each strategy.
    pub standings: Vec<Standing>,
    /// How many instances were added.
    pub instances: usize,
    /// The best total known for the latest instance.
    pub(super) best: Option<f64>,
    /// On how many instances a solution that is proven the best was beaten in another table.
    pub(super) differing_optima: usize,
}

/// One strategy's results on all instances.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// As in [`Score`].
    pub name: String,
    /// How many instances it solved.
    pub solved: usize,
    /// How many it proved unsolvable.
    pub unsolvable: usize,
    /// Whether it could run on any.
    pub applies: bool,
    /// Its solutions against the best known.
    pub quality: Quality,
    /// The sums of its work, and the most memory.
    pub stats: Stats,
    /// The sum.
    pub set_up: Duration,
    branching_factor: Mean,
    start_estimate: Mean,
    is_unproven: bool,
    pub(super) has_chosen: bool,
    /// Its seconds on each instance, or NaN where it did not decide.
    seconds: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean(f64, usize);

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        *self = value.map_or(*self, |value| Self(self.0 + value, self.1 + 1));
    }

    fn value(self) -> Option<f64> {
        (self.1 > 0).then(|| self.0 / self.1 as f64)
    }
}

/// It prints as `best`, or as the mean and the greatest share by which the best known was missed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quality {
    solutions: usize,
    pub(super) worse: usize,
    /// Over all solutions. It counts fewer if some gap has no size, as with tuples.
    gap: Mean,
    pub(super) worst_gap: f64,
    pub(super) is_reward: bool,
}

impl Quality {
    /// The mean gap, if each has a size.
    pub fn mean_gap(&self) -> Option<f64> {
        self.gap.value().filter(|_| self.gap.1 == self.solutions)
    }
}

/// A share as a percentage, which is never rounded to nothing.
pub(super) fn percent(share: f64) -> String {
    match share * 100.0 {
        ..0.095 => format!("{:.1}%", 0.1),
        percent @ ..9.95 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_reward { '-' } else { '+' };
        match (self.solutions, self.worse, self.mean_gap()) {
            (0, ..) => f.write_str("-"),
            (_, 0, _) => f.write_str("best"),
            (1, _, None) => f.write_str("worse"),
            (_, worse, None) => write!(f, "worse on {worse}"),
            (1, _, Some(gap)) => write!(f, "{sign}{}", percent(gap)),
            (.., Some(gap)) => {
                write!(f, "{sign}{}, up to {sign}{}", percent(gap), percent(self.worst_gap))
            }
        }
    }
}

impl Standing {
    /// How many instances it solved or proved unsolvable.
    pub fn decided(&self) -> usize {
        self.solved + self.unsolvable
    }

    /// Whether it proved each of its answers the best, and no other row did better.
    pub fn is_exact(&self) -> bool {
        self.decided() > 0 && !self.is_unproven && self.quality.worse == 0
    }

    /// The mean over the instances that it solved.
    pub fn branching_factor(&self) -> Option<f64> {
        self.branching_factor.value()
    }

    /// The mean over all instances.
    pub fn start_estimate(&self) -> Option<f64> {
        self.start_estimate.value()
    }

    /// Its time as a multiple of the `other`'s, on the instances that both decided.
    pub fn time_against(&self, other: &Self) -> Option<f64> {
        let pairs = self.seconds.iter().zip(&other.seconds);
        let shared = pairs.filter(|(ours, theirs)| !ours.is_nan() && !theirs.is_nan());
        let add = |sums: (f64, f64), (&ours, &theirs): (&f32, &f32)| {
            (sums.0 + f64::from(ours), sums.1 + f64::from(theirs))
        };
        let (ours, theirs) = shared.fold((0.0, 0.0), add);
        (theirs > 0.0).then(|| ours / theirs)
    }

    /// Its time on the instances that it decided.
    pub(super) fn deciding_time(&self) -> Duration {
        let seconds = self.seconds.iter().filter(|seconds| !seconds.is_nan());
        Duration::from_secs_f64(seconds.map(|&seconds| f64::from(seconds)).sum())
    }

    /// Returns whether its solution claims to be the best, and is beaten only in another table.
    fn add(&mut self, score: &Score, best: Option<f64>) -> bool {
        self.name.clone_from(&score.name);
        self.applies |= score.verdict != Verdict::Inapplicable;
        self.has_chosen |= score.has_chosen;
        self.stats.expanded += score.stats.expanded;
        self.stats.generated += score.stats.generated;
        self.stats.peak_bytes = self.stats.peak_bytes.max(score.stats.peak_bytes);
        self.stats.elapsed += score.stats.elapsed;
        self.set_up += score.set_up;
        self.branching_factor.add(score.branching_factor);
        self.start_estimate.add(score.start_estimate);
        let is_decided =
            matches!(score.verdict, Verdict::Solved { .. } | Verdict::Unsolvable { .. });
        self.seconds.push(if is_decided { score.stats.elapsed.as_secs_f32() } else { f32::NAN });
        match score.verdict {
            Verdict::Solved { is_proven, is_beaten } => {
                let gap = score.total.zip(best).map(|(total, best)| ((total - best) / best).abs());
                let is_worse = is_beaten || gap.is_some_and(|gap| gap > TOLERANCE);
                let gap = if is_worse { gap.filter(|gap| gap.is_finite()) } else { Some(0.0) };
                let quality = &mut self.quality;
                quality.solutions += 1;
                quality.is_reward = score.is_reward;
                quality.worse += usize::from(is_worse);
                quality.worst_gap = quality.worst_gap.max(gap.unwrap_or(0.0));
                quality.gap.add(gap);
                self.solved += 1;
                self.is_unproven |= !is_proven;
                is_proven && is_worse && !is_beaten
            }
            Verdict::Unsolvable { is_refuted } => {
                self.unsolvable += 1;
                self.is_unproven |= is_refuted || best.is_some();
                !is_refuted && best.is_some()
            }
            Verdict::Undecided | Verdict::Inapplicable => false,
        }
    }
}

impl Summary {
    /// The summary of one instance.
    pub fn of(scores: &[Score]) -> Self {
        let mut summary = Self::default();
        summary.add(scores);
        summary
    }

    /// Adds an instance.
    pub fn add(&mut self, scores: &[Score]) {
        let totals = scores.iter().filter_map(|score| score.total.or(score.best_so_far));
        let is_reward = scores.iter().any(|score| score.is_reward);
        self.best = totals.reduce(if is_reward { f64::max } else { f64::min });
        self.standings.resize_with(scores.len(), Standing::default);
        let mut differs = false;
        for (standing, score) in self.standings.iter_mut().zip(scores) {
            standing.quality.is_reward = is_reward;
            differs |= standing.add(score, self.best);
        }
        self.differing_optima += usize::from(differs);
        self.instances += 1;
    }

    /// What times are held against: the fastest exact strategy, or if none is exact the fastest.
    pub fn reference(&self) -> Option<&Standing> {
        self.fastest(Standing::is_exact).or_else(|| self.fastest(|_| true))
    }

    /// Among those that are `eligible`, the ones that decided most. `auto` would only tie with the
    /// strategy that it picks, so it is among them only where no other is.
    pub(super) fn leaders(&self, eligible: impl Fn(&Standing) -> bool) -> Vec<&Standing> {
        let rank = |standing: &Standing| (standing.decided(), !standing.has_chosen);
        let mut leaders =
            Vec::from_iter(self.standings.iter().filter(|one| one.decided() > 0 && eligible(one)));
        let top = leaders.iter().map(|standing| rank(standing)).max();
        leaders.retain(|standing| Some(rank(standing)) == top);
        leaders
    }

    pub(super) fn fastest(&self, eligible: impl Fn(&Standing) -> bool) -> Option<&Standing> {
        self.leaders(eligible).into_iter().min_by_key(|standing| standing.deciding_time())
    }
}
