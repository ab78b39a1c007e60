//! `explore`

use std::io::Write;
use std::path::PathBuf;

use indicatif::HumanCount;

use super::output_file::OutputFile;
use super::{Context, Failure, Run};
use crate::report::{Status, abridged};
use crate::runner::StorageBackend;
use crate::{Input, InputError, Instance};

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
    /// Share the work with the processes in this file, one host:port a line, on a trusted network
    #[cfg(feature = "cluster")]
    #[arg(id = "statewalk.hosts", long = "hosts", value_name = "FILE", requires = "statewalk.process", conflicts_with_all = ["statewalk.hardest", "statewalk.classes", "statewalk.dot", "statewalk.spill_dir"])]
    hosts: Option<PathBuf>,
    /// This process's line in the hosts file, from 0. Process 0 prints the result
    #[cfg(feature = "cluster")]
    #[arg(
        id = "statewalk.process",
        long = "process",
        value_name = "I",
        requires = "statewalk.hosts"
    )]
    process: Option<usize>,
}

#[derive(serde::Serialize)]
struct Fields<'f> {
    per_depth: &'f [u64],
    states: u64,
}

impl Explore {
    /// Returns the storage back end that the options select, and whether this process prints the
    /// result.
    #[cfg_attr(not(feature = "cluster"), expect(unused_variables, reason = "only hosts are read"))]
    fn storage(&self, input: &Input) -> Result<(StorageBackend, bool), InputError> {
        #[cfg(feature = "cluster")]
        if let Some((hosts, process)) = self.hosts.as_ref().zip(self.process) {
            let text = input.text_of(hosts)?;
            let lines =
                text.lines().map(|(_, line)| line.trim()).filter(|line| !line.starts_with('#'));
            let cluster = statewalk_cluster::Cluster::new(lines, process)
                .map_err(|error| text.file_error(error))?;
            return Ok((StorageBackend::Cluster(cluster), process == 0));
        }
        let in_memory = if self.classes { StorageBackend::Classes } else { StorageBackend::Memory };
        Ok((self.spill_dir.clone().map_or(in_memory, StorageBackend::Disk), true))
    }
}

impl Run for Explore {
    const OPENS_WITH_READING: bool = false;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        if self.hardest {
            return Ok(super::hardest::run(instances, context)?);
        }
        let (storage, prints) = self.storage(&context.input)?;
        if instances.len() > 1
            && (self.dot.is_some()
                || !matches!(storage, StorageBackend::Memory | StorageBackend::Classes))
        {
            let cause = format!(
                "--dot, --spill-dir and --hosts take one instance, not {}",
                instances.len()
            );
            return Err(InputError::new(cause).into());
        }
        if prints {
            context.print_reading()?;
        }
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
                if !prints {
                    ending.stopped.iter().for_each(|_| context.record(Status::Stopped));
                    return Ok(());
                }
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
