//! How far a long backtracking search has come, and how long it has left.

use std::time::Duration;

use indicatif::HumanDuration;
use statewalk::{Estimate, Limits, Stats};

use super::progress::QUIET_TIME;

/// The probes of `count --estimate`.
pub(crate) const PROBES: u64 = 2000;
/// The tree is probed again whenever the search's time has grown by this factor, for this share of
/// that time.
const GROWTH: u32 = 4;
const SHARE: u32 = 16;
const BAR_CELLS: usize = 20;

/// Estimates the search's tree under these limits, with this many probes.
pub(crate) type Probe<'p> = &'p dyn Fn(Limits, u64) -> Option<Estimate>;

pub(crate) struct Forecast<'p> {
    probe: Option<Probe<'p>>,
    limits: &'p Limits,
    estimate: Option<Estimate>,
    next_due: Duration,
}

impl<'p> Forecast<'p> {
    pub fn new(probe: Option<Probe<'p>>, limits: &'p Limits) -> Self {
        Self { probe, limits, estimate: None, next_due: QUIET_TIME }
    }

    /// A bar and the time left, or nothing if the tree's size is not known.
    pub fn text(&mut self, stats: &Stats) -> String {
        if let Some(probe) = self.probe.filter(|_| stats.elapsed >= self.next_due) {
            self.next_due = stats.elapsed * GROWTH;
            let left =
                self.limits.time.map_or(Duration::MAX, |limit| limit.saturating_sub(stats.elapsed));
            let mut limits = self.limits.clone().time_limit(left.min(stats.elapsed / SHARE));
            limits.nodes = None;
            self.estimate = probe(limits, u64::MAX).filter(|estimate| estimate.probes > 1);
        }
        self.estimate.as_ref().map_or_else(String::new, |estimate| describe(estimate, stats))
    }
}

fn describe(estimate: &Estimate, stats: &Stats) -> String {
    let done = stats.expanded as f64 / estimate.expanded;
    if done >= 1.0 {
        return "longer than estimated; ".to_owned();
    }
    let bar = "=".repeat((done * BAR_CELLS as f64) as usize);
    let left = Duration::try_from_secs_f64(stats.elapsed.as_secs_f64() * (1.0 - done) / done);
    let left = match left.ok().filter(|left| left.as_secs() < 1 << 40) {
        Some(left) => HumanDuration(left).to_string(),
        None => "ages".to_owned(),
    };
    let caveat = if estimate.relative_error > 0.2 { "very roughly" } else { "about" };
    format!("[{bar:BAR_CELLS$}] {:.0}%, {caveat} {left} left; ", (100.0 * done).floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_so_far() {
        let (mut estimate, mut stats) = (Estimate::default(), Stats::default());
        (estimate.expanded, stats.expanded, stats.elapsed) =
            (4000.0, 1000, Duration::from_secs(10));
        assert_eq!(
            describe(&estimate, &stats),
            "[=====               ] 25%, about 30 seconds left; "
        );
        estimate.expanded = f64::INFINITY;
        assert!(describe(&estimate, &stats).ends_with("ages left; "));
        estimate.expanded = 999.0;
        assert_eq!(describe(&estimate, &stats), "longer than estimated; ");
    }
}
