//! `explore`

use std::io::Write;
use std::path::PathBuf;

use indicatif::HumanCount;

use super::hosts::Hosts;
use super::output_file::OutputFile;
use super::{Context, Failure, Run};
use crate::report::abridged;
use crate::runner::StorageBackend;
use crate::{InputError, Instance};

#[derive(clap::Args)]
pub(super) struct Explore {
    /// Print a reachable start that is farthest from a goal, in a form that `solve` reads
    #[arg(id = "statewalk.hardest", long = "hardest", conflicts_with_all = ["statewalk.classes", "statewalk.dot", "statewalk.spill_dir"])]
    hardest: bool,
    /// Count symmetric states as one, where the puzzle knows a symmetry
    #[arg(id = "statewalk.classes", long = "classes", conflicts_with_all = ["statewalk.dot", "statewalk.spill_dir"])]
    classes: bool,
    /// Write the states and steps of the one instance to this Graphviz file
    #[arg(id = "statewalk.dot", long = "dot", value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Keep the states in this folder, within the memory limit; a later run goes on from there
    #[arg(
        id = "statewalk.spill_dir",
        long = "spill-dir",
        value_name = "DIR",
        conflicts_with = "statewalk.dot"
    )]
    spill_dir: Option<PathBuf>,
    #[command(flatten)]
    hosts: Hosts,
}

#[derive(serde::Serialize)]
struct Fields<'f> {
    per_depth: &'f [u64],
    states: u64,
}

impl Run for Explore {
    const OPENS_WITH_READING: bool = false;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        let (has_dot, spills) = (self.dot.is_some(), self.spill_dir.is_some());
        let others = [
            ("--hardest", self.hardest),
            ("--classes", self.classes),
            ("--dot", has_dot),
            ("--spill-dir", spills),
        ];
        self.hosts.join(instances, &others, context)?;
        if self.hardest {
            return Ok(super::hardest::run(instances, context)?);
        } else if instances.len() > 1 && (has_dot || spills) {
            let cause = format!("--dot and --spill-dir take one instance, not {}", instances.len());
            return Err(InputError::new(cause).into());
        }
        context.print_reading()?;
        let in_memory = if self.classes { StorageBackend::Classes } else { StorageBackend::Memory };
        let storage = self.spill_dir.map_or(in_memory, StorageBackend::Disk);
        let (file, mut dot) = (OutputFile::check(self.dot, &context.input)?, None);
        context.for_each(
            instances,
            |Instance { runner, .. }, job| {
                let (exploration, writer) = match file {
                    Some(_) => runner
                        .explore_graph(job)
                        .map(|(exploration, writer)| (exploration, Some(writer)))?,
                    None => (runner.explore(&storage, job)?, None),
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
                    "{} {}, to depth {}",
                    HumanCount(states),
                    if self.classes { "classes" } else { "states" },
                    layers.len().saturating_sub(1)
                );
                context.print_summary(
                    instance,
                    &ending,
                    Fields { per_depth: layers, states },
                    &text,
                )?;
                if !context.json && instances.len() == 1 {
                    writeln!(
                        context.out,
                        "by depth:\n{}",
                        abridged(layers.iter().map(u64::to_string))
                    )?;
                }
                Ok(())
            },
        )?;
        Ok(file.zip(dot).map_or(Ok(()), |(file, dot)| file.write(dot))?)
    }
}
