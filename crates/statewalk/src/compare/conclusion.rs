//! What a comparison comes to, in words.

use std::time::Duration;

use super::summary::percent;
use super::{Standing, Summary};
use crate::limits::Bytes;

/// A strategy is called faster than another only if it takes at most this share of the time.
const CLEARLY_FASTER: f64 = 0.9;
/// Any first run takes a little longer than its repeats. Set-up below this is not mentioned.
const NOTABLE_SET_UP: Duration = Duration::from_micros(500);

impl Summary {
    /// The fastest exact strategy, the leanest, and what a faster inexact one gives up.
    pub fn conclusion(&self) -> String {
        let Some(fastest) = self.reference() else {
            let what = if self.instances == 1 { "the instance" } else { "any instance" };
            return format!("No strategy decided {what}.");
        };
        let sentences = [
            Some(self.winners(fastest)),
            self.with_set_up(fastest),
            // Where variants have different optima, a higher cost is not the price of speed.
            self.trade_off(fastest).filter(|_| self.differing_optima == 0),
            self.differing_variants(),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn winners(&self, fastest: &Standing) -> String {
        let (name, work) = (&fastest.name, self.work(fastest));
        if !fastest.is_exact() {
            let loss = self.loss(fastest).map(|loss| format!(", but {loss}")).unwrap_or_default();
            return format!(
                "No strategy proved its solutions the best; {name} is the fastest ({work}){loss}."
            );
        }
        if self.standings.iter().filter(|standing| standing.is_exact()).count() == 1 {
            return format!("Only {name} proved its answers the best ({work}).");
        }
        let memory = |standing: &Standing| Bytes(standing.stats.peak_bytes as usize);
        let leaders = self.leaders(Standing::is_exact).into_iter();
        let leanest = leaders.min_by_key(|standing| standing.stats.peak_bytes);
        let lean = match leanest.filter(|one| one.stats.peak_bytes < fastest.stats.peak_bytes) {
            Some(one) => format!(
                ", and the leanest is {} ({} against {})",
                one.name,
                memory(one),
                memory(fastest)
            ),
            None => format!(", which is also the leanest ({})", memory(fastest)),
        };
        format!("The fastest exact strategy is {name} ({work}){lean}.")
    }

    fn work(&self, standing: &Standing) -> String {
        let noun = if standing.quality.is_reward { "reward" } else { "cost" };
        let what = match (self.instances, standing.decided(), self.best) {
            (1, ..) if standing.solved == 0 => "proved unsolvable".to_owned(),
            (1, _, Some(best)) if standing.quality.worse == 0 => {
                format!(
                    "{noun} {}",
                    if best.abs() < 1.0 { best } else { (best * 1e3).round() / 1e3 }
                )
            }
            (1, ..) => "solved".to_owned(),
            (all, decided, _) if all == decided => format!("all {all} instances"),
            (all, decided, _) => format!("{decided} of {all} instances"),
        };
        let time = standing.deciding_time();
        match standing.set_up {
            set_up if set_up > NOTABLE_SET_UP.max(time / 4) => {
                format!("{what} in {time:.1?}, after {set_up:.1?} of set-up")
            }
            _ => format!("{what} in {time:.1?}"),
        }
    }

    fn with_set_up(&self, fastest: &Standing) -> Option<String> {
        let total = |standing: &Standing| standing.deciding_time() + standing.set_up;
        let other = self.leaders(Standing::is_exact).into_iter().min_by_key(|one| total(one))?;
        let is_faster = total(other) < total(fastest).mul_f64(CLEARLY_FASTER)
            && total(other) + NOTABLE_SET_UP < total(fastest);
        is_faster.then(|| {
            format!("With set-up counted, {} is faster ({:.1?}).", other.name, total(other))
        })
    }

    fn trade_off(&self, fastest: &Standing) -> Option<String> {
        let is_faster =
            |one: &Standing| one.time_against(fastest).is_some_and(|time| time < CLEARLY_FASTER);
        let other = self.fastest(|one| {
            fastest.is_exact()
                && !one.is_exact()
                && (is_faster(one) || one.decided() > fastest.decided())
        })?;
        let gain = match other.time_against(fastest).filter(|_| is_faster(other)) {
            Some(time) if time > 0.1 => format!("is {:.1} times as fast", time.recip()),
            Some(time) => format!("is {:.0} times as fast", time.recip()),
            None => format!("decided {} instances", other.decided()),
        };
        let mut losses = Vec::from_iter(self.loss(other));
        if other.decided() < fastest.decided() {
            losses.push(format!("it decided only {} of {}", other.decided(), self.instances));
        }
        Some(match losses.is_empty() {
            true => format!(
                "The inexact {} {gain} and did as well here, without proving it.",
                other.name
            ),
            false => format!("The inexact {} {gain}, but {}.", other.name, losses.join(", and ")),
        })
    }

    /// How far its solutions fall short of the best known, if they do.
    fn loss(&self, standing: &Standing) -> Option<String> {
        let quality = Some(standing.quality).filter(|quality| quality.worse > 0)?;
        let (verb, way) = if quality.is_reward { ("gain", "less") } else { ("cost", "more") };
        Some(match (standing.solved, quality.mean_gap()) {
            (1, Some(gap)) => format!("its solution {verb}s {} {way}", percent(gap)),
            (1, None) => format!("its solution {verb}s {way}"),
            (_, Some(gap)) => {
                let (worst, mean) = (percent(quality.worst_gap), percent(gap));
                format!("its solutions {verb} up to {worst} {way} ({mean} on average)")
            }
            (_, None) => format!("its solutions {verb} {way} on {}", instances(quality.worse)),
        })
    }

    fn differing_variants(&self) -> Option<String> {
        (self.differing_optima > 0).then(|| {
            format!(
                "The variants' optima differ on {}, so they change the rules or a heuristic overestimates.",
                instances(self.differing_optima)
            )
        })
    }
}

fn instances(count: usize) -> String {
    format!("{count} instance{}", if count == 1 { "" } else { "s" })
}
