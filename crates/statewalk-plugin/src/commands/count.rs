//! `count`

use std::io::{self, Write};

use serde_json::value::RawValue;

use super::hosts::Hosts;
use super::{Context, Failure, Run};
use crate::Instance;

#[derive(clap::Args)]
pub(super) struct Count {
    /// Count only the cheapest solutions
    #[arg(id = "statewalk.cheapest", long = "cheapest")]
    cheapest: bool,
    /// Do not count, but estimate the states and the time that it would take
    #[arg(id = "statewalk.estimate", long = "estimate", conflicts_with = "statewalk.cheapest")]
    estimate: bool,
    #[command(flatten)]
    hosts: Hosts,
}

#[derive(serde::Serialize)]
struct Fields {
    /// A number, however many digits it has.
    count: Box<RawValue>,
}

#[derive(serde::Serialize)]
struct EstimateFields {
    estimated_expanded: f64,
    estimated_seconds: f64,
    relative_error: f64,
    probes: u64,
}

fn estimate(instances: &[Instance], context: &mut Context) -> io::Result<()> {
    context.for_each(
        instances,
        |instance, job| {
            let estimate = instance.runner.estimate(job);
            estimate.map(|estimate| (job.ending(estimate.stop, estimate.stats), estimate))
        },
        |context, instance, result| match result {
            Ok((ending, estimate)) => {
                let fields = EstimateFields {
                    estimated_expanded: estimate.expanded,
                    estimated_seconds: estimate.time.as_secs_f64(),
                    relative_error: estimate.relative_error,
                    probes: estimate.probes,
                };
                context.print_summary(instance, &ending, fields, &estimate.to_string())
            }
            Err(error) => context.print_failure(instance, error),
        },
    )
}

impl Run for Count {
    const OPENS_WITH_READING: bool = false;

    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
        self.hosts.join(
            instances,
            &[("--cheapest", self.cheapest), ("--estimate", self.estimate)],
            context,
        )?;
        context.print_reading()?;
        if self.estimate {
            return Ok(estimate(instances, context)?);
        }
        let (mut total, mut whole_counts) = (statewalk::Count::default(), 0);
        context.for_each(
            instances,
            |instance, job| {
                let counted = instance.runner.count(self.cheapest, job);
                counted.map(|counted| (counted.count, job.ending(counted.stop, counted.stats)))
            },
            |context, instance, result| match result {
                Ok((count, ending)) => {
                    total += &count;
                    whole_counts += usize::from(ending.stopped.is_none());
                    let fields = Fields {
                        count: RawValue::from_string(count.to_string()).map_err(io::Error::from)?,
                    };
                    context.print_summary(instance, &ending, fields, &count.to_string())
                }
                Err(error) => context.print_failure(instance, error),
            },
        )?;
        if instances.len() > 1 && !context.json {
            let caveat = if whole_counts < instances.len() { "at least " } else { "" };
            writeln!(context.out, "in all: {caveat}{total}")?;
        }
        Ok(())
    }
}
