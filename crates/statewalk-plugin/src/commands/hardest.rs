//! `explore --hardest`. Only the starts go to standard output, so that `solve` can read that.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::Context;
use crate::Instance;
use crate::escape::printable;
use crate::report::{Status, abridged, plain, work_done};
use crate::runner::DifficultyReport;

pub(super) fn run(instances: &[Instance], context: &mut Context) -> io::Result<()> {
    if let Some(reading) = context.input.remarks.summary().filter(|_| !context.json) {
        context.tell(reading)?;
    }
    context.for_each(
        instances,
        |instance, job| instance.runner.difficulty(job),
        |context, instance, result| match result {
            Ok(report) => print(context, instance, &report, instances.len() == 1),
            Err(error) => context.print_failure(instance, error),
        },
    )
}

fn print(
    context: &mut Context,
    instance: &Instance,
    report: &DifficultyReport,
    is_alone: bool,
) -> io::Result<()> {
    let DifficultyReport { hardest, cost, per_cost, ending, .. } = report;
    let states = HumanCount(report.states);
    let (status, text) = match (&ending.stopped, cost) {
        (Some(reason), _) => (Status::Stopped, format!("stopped: {reason}")),
        (None, None) => (Status::Unsolvable, format!("none of {states} states can reach a goal")),
        (None, Some(cost)) => {
            let (cost, unsolvable) = (plain(cost), HumanCount(report.unsolvable));
            let text = format!(
                "the hardest of {states} states costs {cost}; {unsolvable} cannot reach a goal"
            );
            (Status::Solved, text)
        }
    };
    context.record(status);
    if context.json {
        return context.print_summary(instance, ending, report, &text);
    }
    context.tell(format_args!("{}: {text} ({})", instance.name, work_done(&ending.stats)))?;
    if is_alone && hardest.is_some() {
        context.tell("states by cost:")?;
        let counts = per_cost.iter().map(|(cost, count)| format!("{}:{count}", plain(cost)));
        abridged(counts).lines().try_for_each(|line| context.tell(line))?;
    }
    let mut lines = hardest.iter().flat_map(|start| start.split('\n'));
    lines.try_for_each(|line| writeln!(context.out, "{}", printable(line)))
}
