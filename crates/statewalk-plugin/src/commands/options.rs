//! The options that all commands share.

use std::time::Duration;

use statewalk::Limits;

use crate::{TableBuilder, memory, parse_size};

/// The default limit leaves a quarter of the free memory spare. With less than this free, the freed
/// blocks that the allocator retains could use up that quarter.
const TIGHT_BYTES: usize = 1 << 30;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits and output")]
pub(crate) struct CommonOptions {
    /// Print one JSON object a line
    #[arg(id = "statewalk.json", long = "json")]
    pub json: bool,
    /// Leave out the moves, the path and the drawing
    #[arg(id = "statewalk.no_path", long = "no-path")]
    pub no_path: bool,
    /// Use this many threads, for several instances at once or within one; 0 means all cores
    #[arg(id = "statewalk.threads", long = "threads", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
    /// Stop each search after this long, such as 2s or 500ms
    #[arg(id = "statewalk.time_limit", long = "time-limit", value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Stop each search after expanding this many states
    #[arg(id = "statewalk.node_limit", long = "node-limit", value_name = "N")]
    node_limit: Option<u64>,
    /// Follow no path beyond this many steps
    #[arg(id = "statewalk.depth_limit", long = "depth-limit", value_name = "N")]
    depth_limit: Option<usize>,
    /// Stop each search at this much memory, such as 500MiB [default: 3/4 of what is free]
    #[arg(id = "statewalk.memory_limit", long = "memory-limit", value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<usize>,
}

impl CommonOptions {
    pub fn threads(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.into(),
        }
    }

    pub fn table_builder(&self) -> TableBuilder {
        TableBuilder { threads: self.threads(), memory_limit: self.memory_limit }
    }

    /// The limits for each search, when `at_once` searches run concurrently.
    pub fn limits(&self, at_once: usize) -> Limits {
        let mut limits = Limits::default();
        limits.time = self.time_limit;
        limits.nodes = self.node_limit;
        limits.depth = self.depth_limit;
        limits.memory = self.memory_limit.or_else(|| {
            let free = memory::free_bytes()?;
            if free < TIGHT_BYTES {
                memory::return_freed_memory();
            }
            // The limit includes the input, which is already in memory and so not counted as free.
            Some((free / 4 * 3 / at_once + memory::held_bytes()) >> 20 << 20)
        });
        self.memory_limit.iter().for_each(|_| memory::return_freed_memory());
        limits
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "expected a time such as 2s, 500ms or 5m".to_owned())
}
