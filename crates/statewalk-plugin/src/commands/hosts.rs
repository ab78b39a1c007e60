//! `--hosts` and `--process`, which `solve`, `count` and `explore` share.

use super::Context;
use crate::{InputError, Instance};

#[derive(clap::Args)]
#[group(id = "statewalk.cluster")]
pub(super) struct Hosts {
    /// Share the work with the processes in this file, one host:port a line, on a trusted network
    #[cfg(feature = "cluster")]
    #[arg(
        id = "statewalk.hosts",
        long = "hosts",
        value_name = "FILE",
        requires = "statewalk.process"
    )]
    hosts: Option<std::path::PathBuf>,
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

impl Hosts {
    /// Makes the command's searches those of the cluster, if there is one. `others` are the options that do not go with
    /// that, each with whether it is given.
    #[cfg_attr(
        not(feature = "cluster"),
        expect(unused_variables, reason = "there is nothing to join")
    )]
    pub fn join(
        &self,
        instances: &[Instance],
        others: &[(&str, bool)],
        context: &mut Context,
    ) -> Result<(), InputError> {
        #[cfg(feature = "cluster")]
        if let Some((hosts, process)) = self.hosts.as_ref().zip(self.process) {
            if let Some((other, _)) = others.iter().find(|other| other.1) {
                return Err(InputError::new(format_args!("--hosts cannot be used with {other}")));
            } else if instances.len() > 1 {
                return Err(InputError::new(format_args!(
                    "--hosts takes one instance, not {}",
                    instances.len()
                )));
            }
            let text = context.input.text_of(hosts)?;
            let lines =
                text.lines().map(|(_, line)| line.trim()).filter(|line| !line.starts_with('#'));
            context.cluster = Some(
                statewalk_cluster::Cluster::new(lines, process)
                    .map_err(|error| text.file_error(error))?,
            );
            if process > 0 {
                context.out = std::io::BufWriter::new(Box::new(std::io::sink()));
            }
        }
        Ok(())
    }
}
