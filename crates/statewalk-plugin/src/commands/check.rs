//! `check`

use std::io::{self, Write};

use indicatif::HumanCount;
use serde_json::{Value, json};
use statewalk::Stop;

use super::{Context, Failure, Run};
use crate::Instance;
use crate::escape::printable;
use crate::job::Ending;
use crate::report::{Status, abridged, plain};
use crate::runner::CheckReport;

#[derive(clap::Args)]
pub(super) struct Check;

impl Run for Check {
    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        Ok(context.for_each(
            instances,
            |instance, job| {
                let report = instance.runner.check(job)?;
                // A limit only sets how much is sampled, so only cancellation counts as a stop.
                let ending =
                    job.ending(report.stop.filter(|&stop| stop == Stop::Cancelled), report.stats);
                Ok::<_, statewalk::Error>((
                    report.stop.map(|stop| job.reason(stop)),
                    ending,
                    report,
                ))
            },
            |context, instance, result| match result {
                Ok((budget, ending, report)) => print(context, instance, budget, &ending, &report),
                Err(error) => context.print_failure(instance, error),
            },
        )?)
    }
}

fn print(
    context: &mut Context,
    instance: &Instance,
    budget: Option<String>,
    ending: &Ending,
    report: &CheckReport,
) -> io::Result<()> {
    let findings = report.findings.iter().map(|(kind, message, moves, path)| {
        let mut finding =
            json!({"kind": kind.to_string(), "warning": kind.is_warning(), "message": message});
        if context.with_path {
            finding["moves"] = json!(moves);
            finding["path"] = json!(path);
        }
        finding
    });
    let coverage = if budget.is_some() { "sample" } else { "whole" };
    let fields = json!({"coverage": coverage, "states": report.states, "findings": findings.collect::<Value>()});
    let faults = report.findings.iter().filter(|finding| !finding.0.is_warning()).count();
    if faults > 0 {
        context.record(Status::Unsolvable);
    }
    let states = HumanCount(report.states);
    let scope = match budget {
        Some(budget) => format!("a sample of {states} states ({budget})"),
        None => format!("the whole space of {states} states"),
    };
    let outcome = match faults {
        0 => "no fault".to_owned(),
        1 => "1 fault".to_owned(),
        _ => format!("{faults} faults"),
    };
    context.print_summary(instance, ending, fields, &format!("{outcome} in {scope}"))?;
    for (kind, message, moves, path) in report.findings.iter().filter(|_| !context.json) {
        let (word, status) = if kind.is_warning() {
            ("warning", Status::Stopped)
        } else {
            ("fault", Status::Failed)
        };
        let (heading, state) =
            (context.styled(status.style(), format_args!("{word} {kind}")), path.last().map(plain));
        writeln!(
            context.out,
            "{heading}: at {}: {}",
            state.unwrap_or_default(),
            printable(message)
        )?;
        if context.with_path && !moves.is_empty() {
            writeln!(context.out, "reached by {}", abridged(moves.iter().cloned()))?;
        }
    }
    Ok(())
}
