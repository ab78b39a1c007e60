//! The options that all commands share.

use std::time::Duration;

use statewalk::Limits;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits and output")]
pub(crate) struct CommonOptions {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Leave out the moves, the path and the drawing
    #[arg(long)]
    pub no_path: bool,
    /// Stop each search after this long, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Stop each search after expanding this many states
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Follow no path beyond this many steps
    #[arg(long, value_name = "N")]
    depth_limit: Option<usize>,
    /// Stop each search at this much memory, such as 500MiB [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<usize>,
}

impl CommonOptions {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.time, limits.nodes, limits.depth) =
            (self.time_limit, self.node_limit, self.depth_limit);
        limits.memory = self.memory_limit.or_else(default_memory_limit);
        limits
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "expected a time such as 2s, 500ms or 5m".to_owned())
}

fn size(text: &str) -> Result<usize, String> {
    let size: bytesize::ByteSize =
        text.parse().map_err(|_| "expected a size such as 500MiB or 2GB")?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

/// Three quarters of what the machine, or the container if that has less, can still give.
fn default_memory_limit() -> Option<usize> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(memory);
    // A container's own count of free memory leaves out its page cache, which it can drop.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system.available_memory().min(container.unwrap_or(u64::MAX));
    usize::try_from((free / 4 * 3) >> 20 << 20).ok().filter(|&limit| limit > 0)
}

/// The memory that the program holds beyond its own, which counts toward the limit.
pub(super) fn input_bytes() -> usize {
    const OWN_BYTES: u64 = 12 << 20;
    let Ok(process) = sysinfo::get_current_pid() else { return 0 };
    let (mut system, memory) = (System::new(), ProcessRefreshKind::nothing().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, memory);
    system.process(process).map_or(0, |process| process.memory().saturating_sub(OWN_BYTES) as usize)
}
