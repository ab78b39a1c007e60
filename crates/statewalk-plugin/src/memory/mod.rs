//! How much memory the process holds, and how much more it can get.

#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(target_os = "linux")]
mod rlimit;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// The memory that the process can still get: the least that the machine, its control groups and
/// its resource limits allow.
pub(crate) fn free_bytes() -> Option<usize> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    // Zero means that the system does not say.
    let machine =
        Some(System::new_with_specifics(memory).available_memory()).filter(|&free| free > 0);
    let bounds = machine.into_iter();
    #[cfg(target_os = "linux")]
    let bounds = bounds.chain(
        procfs::process::Process::myself()
            .iter()
            .flat_map(|process| {
                [cgroup::free_bytes(process), rlimit::free_bytes(process)].into_iter().flatten()
            })
            .min(),
    );
    bounds.min().map(addressable)
}

/// The process's resident memory beyond a fixed allowance for the program itself. It counts toward
/// the memory limit.
pub(crate) fn held_bytes() -> usize {
    // How much of the program's code is resident depends on the system's file cache, so leave it out where
    // the system tells it apart.
    #[cfg(target_os = "linux")]
    if let Ok(pages) = procfs::process::Process::myself().and_then(|process| process.statm()) {
        const OWN_DATA_BYTES: u64 = 4 << 20;
        let data = pages.resident.saturating_sub(pages.shared) * procfs::page_size();
        return addressable(data.saturating_sub(OWN_DATA_BYTES));
    }
    const OWN_BYTES: u64 = 12 << 20;
    let Ok(process) = sysinfo::get_current_pid() else { return 0 };
    let (mut system, memory) = (System::new(), ProcessRefreshKind::nothing().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, memory);
    addressable(
        system.process(process).map_or(0, |process| process.memory().saturating_sub(OWN_BYTES)),
    )
}

/// A 32-bit process can count on only half its address space, whatever the machine has.
fn addressable(bytes: u64) -> usize {
    bytes.min(isize::MAX as u64) as usize
}

/// Makes glibc return large freed blocks to the system. By default it keeps blocks of up to 32 MiB,
/// and a search that replaces its tables then holds nearly twice the memory that it accounts for.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "no safe call sets this")]
    // SAFETY: this only stores a threshold, under the allocator's lock; any value is sound.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
