//! How a comparison prints.

use std::fmt;

use super::{ComparisonTable, Standing, Summary, Trial};
use crate::limits::Bytes;
use crate::{Cost, Error, Outcome, Report, cost};

const COLUMNS: usize = 13;

impl<A, S, C: Cost> Trial<A, S, C> {
    fn fields(
        &self,
        (standing, reference): (&Standing, Option<&Standing>),
        precision: Option<usize>,
    ) -> [String; COLUMNS] {
        let dash = || "-".to_owned();
        let Report { outcome, stats, best_bound, choice, .. } = match &self.result {
            Ok(report) => report,
            Err(error) => {
                let status =
                    if matches!(error, Error::Needs(_)) { "not applicable" } else { "failed" };
                let mut fields = std::array::from_fn(|_| dash());
                fields[0] = self.name();
                fields[1] = status.to_owned();
                fields[COLUMNS - 1] = error.to_string();
                return fields;
            }
        };
        let show = |cost: C| match precision {
            Some(digits) => format!("{cost:.digits$?}"),
            None => format!("{cost:?}"),
        };
        let mut note = match (outcome, best_bound) {
            (Outcome::Solved(solution), _) => solution.guarantee().to_string(),
            (Outcome::Unsolvable(proof), _) => proof.to_string(),
            (Outcome::Stopped(stop), Some(bound)) => format!("{stop}; best bound {}", show(*bound)),
            (Outcome::Stopped(stop), None) => stop.to_string(),
        };
        note.extend(choice.map(|choice| format!("; picked {}", choice.strategy)));
        let relative = reference.and_then(|reference| standing.time_against(reference));
        [
            self.name(),
            outcome.status().to_owned(),
            self.solution().map_or_else(dash, |solution| show(solution.cost())),
            standing.quality.to_string(),
            self.start_estimate.map_or_else(dash, show),
            stats.expanded.to_string(),
            stats.generated.to_string(),
            self.branching_factor().map_or_else(dash, |factor| format!("{factor:.3}")),
            Bytes(stats.peak_bytes as usize).to_string(),
            format!("{:.1?}", self.set_up),
            format!("{:.1?}", stats.elapsed),
            relative.map_or_else(dash, |times| format!("{times:.2}x")),
            note,
        ]
    }
}

/// A precision, as in `{:.2}`, applies to the costs in the table.
impl<A, S, C: Cost> fmt::Display for ComparisonTable<A, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = Summary::of(&self.scores());
        writeln!(f, "{}\n", summary.conclusion())?;
        let header: [&str; COLUMNS] = [
            "strategy",
            "status",
            cost::noun::<C>(),
            "vs best",
            "h(start)",
            "expanded",
            "generated",
            "branching",
            "memory",
            "set-up",
            "search",
            "relative",
            "guarantee or reason",
        ];
        let mut rows = vec![header.map(String::from)];
        rows.extend(
            self.trials.iter().zip(&summary.standings).map(|(trial, standing)| {
                trial.fields((standing, summary.reference()), f.precision())
            }),
        );
        for row in &rows {
            for (column, field) in row[..COLUMNS - 1].iter().enumerate() {
                let width = rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
                if column < 2 {
                    write!(f, "{field:<width$}  ")
                } else {
                    write!(f, "{field:>width$}  ")
                }?;
            }
            writeln!(f, "{}", row[COLUMNS - 1])?;
        }
        self.disagreements().iter().try_for_each(|conflict| writeln!(f, "DISAGREEMENT: {conflict}"))
    }
}
