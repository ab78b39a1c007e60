//! The options that all commands share.

use std::time::Duration;

use statewalk::Limits;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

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
    #[arg(id = "statewalk.memory_limit", long = "memory-limit", value_name = "SIZE", value_parser = size)]
    memory_limit: Option<usize>,
}

impl CommonOptions {
    pub fn threads(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.into(),
        }
    }

    /// The limits of each search, when so many run `at_once`.
    pub fn limits(&self, at_once: usize) -> Limits {
        let mut limits = Limits::default();
        (limits.time, limits.nodes, limits.depth) =
            (self.time_limit, self.node_limit, self.depth_limit);
        self.memory_limit.iter().for_each(|_| return_freed_memory());
        limits.memory = self.memory_limit.or_else(|| Some(default_memory_limit()? / at_once));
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

/// Left alone, glibc keeps freed blocks of up to 32 MiB, and a search that replaces its tables then
/// holds nearly twice what it counts.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "no safe call sets this")]
    // SAFETY: this only stores a threshold, under the allocator's lock; any value is sound.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
