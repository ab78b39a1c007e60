//! `compare`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::output_file::OutputFile;
use super::{Context, Failure, Run, check_strategy};
use crate::escape::printable;
use crate::report::{Answer, Results, Row, Status, Steppers, table, write_html};
use crate::{InputError, Instance};

/// Keeps a strategy that cannot solve the instance from holding up the comparison.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Compare {
    /// The strategies; see `list` [default: all]. Each gets 2s unless a time or node limit is given
    #[arg(
        id = "statewalk.strategies",
        long = "strategies",
        value_name = "A,B,..",
        value_delimiter = ','
    )]
    strategies: Vec<String>,
    /// Also write the rows to this CSV file
    #[arg(id = "statewalk.csv", long = "csv", value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a self-contained page with the table, a plot and the solutions
    #[arg(id = "statewalk.html", long = "html", value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Run for Compare {
    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        let mut strategies: Vec<_> =
            self.strategies.iter().map(|name| name.trim().to_owned()).collect();
        strategies.iter().try_for_each(|name| check_strategy(&instances[0], name))?;
        if strategies.is_empty() {
            strategies = instances[0].runner.strategy_names();
        }
        let csv = OutputFile::check(self.csv, &context.input)?;
        let page = OutputFile::check(self.html, &context.input)?;
        let mut steppers = page.as_ref().map(|_| Steppers::new()).transpose().map_err(|error| {
            InputError::new(format_args!("--html needs a temporary file: {error}"))
        })?;
        if context.limits.time.is_none() && context.limits.nodes.is_none() {
            context.limits.time = Some(DEFAULT_TIME_LIMIT);
        }
        let mut results = Results::new(context.puzzle, context.input.argument(), &context.limits);
        context.for_each_part(
            instances,
            |instance, job, emit| {
                let (answers, disagreements) = instance.runner.compare(&strategies, job);
                let bytes = answers.iter().map(Answer::bytes).fold(0, usize::saturating_add);
                emit((answers, disagreements), bytes);
            },
            |context, instance, (answers, disagreements)| {
                let rows = results.add(&instance.name, &answers, &disagreements);
                print(context, instance, &answers, rows)?;
                if csv.is_none() && page.is_none() {
                    // Only the files need the rows again.
                    results.rows.clear();
                }
                if let Some(steppers) = steppers.as_mut().filter(|steppers| !steppers.is_full()) {
                    steppers.add(&instance.name, &answers, context.spare_bytes());
                }
                disagreements.iter().try_for_each(|conflict| {
                    let alarm = format!("DISAGREEMENT on instance {}: {conflict}", instance.name);
                    if !context.json {
                        let alarm = context.styled(Status::Failed.style(), printable(&alarm));
                        return writeln!(context.out, "{alarm}\n");
                    }
                    context.tell(alarm)
                })
            },
        )?;
        csv.map_or(Ok(()), |file| file.write(|out| results.write_csv(out)))?;
        if let Some((file, steppers)) = page.zip(steppers) {
            file.write(|out| write_html(out, &results, steppers))?;
        }
        if instances.len() > 1 && !context.json {
            let rows = results.summary().into_iter().map(|row| row.map(|field| field.text));
            let summary = table(Results::SUMMARY_HEADER, 1..Results::SUMMARY_HEADER.len(), rows);
            writeln!(context.out, "Summary\n{summary}")?;
            if !results.disagreements.is_empty() {
                let alarm = format!("DISAGREEMENTS: {}, listed above", results.disagreements.len());
                writeln!(context.out, "{}", context.styled(Status::Failed.style(), alarm))?;
            }
        }
        Ok(())
    }
}

fn print(
    context: &mut Context,
    instance: &Instance,
    answers: &[Answer<'_>],
    rows: &[Row],
) -> io::Result<()> {
    if context.json {
        let with_path = context.with_path;
        return answers
            .iter()
            .try_for_each(|answer| context.print_json(&answer.json(&instance.name, with_path)));
    }
    let fields = rows.iter().map(|row| row.fields().map(|field| field.text));
    let table = table(Row::header(rows), Row::NUMERIC, fields);
    writeln!(context.out, "Instance {}\n{table}\n", printable(&instance.name))
}
