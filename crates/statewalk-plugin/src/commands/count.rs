//! `count`

use std::io::{self, Write};

use serde_json::value::RawValue;

use super::{Context, Failure, Run};
use crate::Instance;

#[derive(clap::Args)]
pub(super) struct Count {
    /// Count only the cheapest solutions
    #[arg(id = "statewalk.cheapest", long = "cheapest")]
    cheapest: bool,
}

#[derive(serde::Serialize)]
struct Fields {
    /// A number, however many digits it has.
    count: Box<RawValue>,
}

impl Run for Count {
    fn run(self, instances: &[Instance], context: &mut Context) -> Result<(), Failure> {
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
