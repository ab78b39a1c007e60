//! The limits that `ulimit -v` and `ulimit -d` set.

use procfs::process::{Limit, LimitValue, Process};

/// What `process` can still allocate, if its address space or its data is limited.
pub(super) fn free_bytes(process: &Process) -> Option<u64> {
    let (limits, status) = (process.limits().ok()?, process.status().ok()?);
    let free = |(limit, used_kib): (Limit, Option<u64>)| match limit.soft_limit {
        LimitValue::Value(bytes) => Some(bytes.saturating_sub(used_kib.unwrap_or(0) << 10)),
        LimitValue::Unlimited => None,
    };
    let pairs = [(limits.max_address_space, status.vmsize), (limits.max_data_size, status.vmdata)];
    pairs.into_iter().filter_map(free).min()
}
