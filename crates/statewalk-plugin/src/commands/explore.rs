//! `explore`

use std::io::Write;
use std::path::PathBuf;

use indicatif::HumanCount;
use serde_json::json;

use super::output_file::OutputFile;
use super::{Context, Failure, Run};
use crate::report::abridged;
use crate::{InputError, Instance};

#[derive(clap::Args)]
pub(super) struct Explore {
    /// Write the states and steps of the one instance to this Graphviz file
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
}

impl Run for Explore {
    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        if self.dot.is_some() && instances.len() > 1 {
            return Err(InputError::new(format_args!(
                "--dot takes one instance, not {}",
                instances.len()
            ))
            .into());
        }
        let (file, mut dot) = (OutputFile::check(self.dot, &context.input)?, None);
        context.for_each(
            instances,
            |Instance { runner, .. }, job| {
                let (exploration, writer) = match file {
                    Some(_) => runner
                        .explore_graph(job)
                        .map(|(exploration, writer)| (exploration, Some(writer)))?,
                    None => (runner.explore(job)?, None),
                };
                Ok::<_, statewalk::Error>((
                    job.ending(exploration.stop, exploration.stats),
                    exploration,
                    writer,
                ))
            },
            |context, instance, result| {
                let (ending, exploration, writer) = match result {
                    Ok(explored) => explored,
                    Err(error) => return context.print_failure(instance, error),
                };
                dot = writer;
                let (states, layers) = (exploration.states(), &exploration.per_depth);
                let text = format!(
                    "{} states, to depth {}",
                    HumanCount(states),
                    layers.len().saturating_sub(1)
                );
                context.print_summary(
                    instance,
                    &ending,
                    json!({"states": states, "per_depth": layers}),
                    &text,
                )?;
                if !context.json && instances.len() == 1 {
                    writeln!(
                        context.out,
                        "by depth:\n{}",
                        abridged(layers.iter().map(u64::to_string), layers.len())
                    )?;
                }
                Ok(())
            },
        )?;
        Ok(file.zip(dot).map_or(Ok(()), |(file, dot)| file.write(dot))?)
    }
}
