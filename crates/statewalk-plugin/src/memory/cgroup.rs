//! The memory limits of Linux control groups, which containers, systemd and Slurm set.
//!
//! A limit on any ancestor of the process's own group binds it too. Slurm, for one, limits the job
//! and runs each task in a group below it.

use std::fs;
use std::path::Path;

use procfs::ProcessCGroup;
use procfs::process::{MountInfo, Process};

/// The files of one version of control groups.
struct Version {
    limits: &'static [&'static str],
    /// The keys in `memory.stat` for memory that cannot be reclaimed, unlike the page cache.
    held: [&'static str; 2],
}

const V1: Version =
    Version { limits: &["memory.limit_in_bytes"], held: ["total_rss", "total_shmem"] };
/// Above `memory.high` a process is not killed, but slowed almost to a halt.
const V2: Version = Version { limits: &["memory.max", "memory.high"], held: ["anon", "shmem"] };

/// The free memory under the tightest limit on any control group of `process`, if there is a limit.
pub(super) fn free_bytes(process: &Process) -> Option<u64> {
    let (groups, mounts) = (process.cgroups().ok()?.0, process.mountinfo().ok()?.0);
    let pairs = groups.iter().flat_map(|group| mounts.iter().map(move |mount| (group, mount)));
    pairs.filter_map(|(group, mount)| free_under(group, mount)).min()
}

/// The free memory under the tightest limit on `group` or an ancestor that is visible in `mount`.
fn free_under(group: &ProcessCGroup, mount: &MountInfo) -> Option<u64> {
    let has_memory = group.controllers.iter().any(|controller| controller == "memory");
    let version = match mount.fs_type.as_str() {
        "cgroup" if has_memory && mount.super_options.contains_key("memory") => V1,
        "cgroup2" if group.hierarchy == 0 => V2,
        _ => return None,
    };
    // A container may have only its own part of the tree mounted.
    let path = Path::new(&group.pathname).strip_prefix(&mount.root).ok()?;
    path.ancestors().filter_map(|group| version.free_in(&mount.mount_point.join(group))).min()
}

impl Version {
    fn free_in(&self, folder: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        // A group without a limit has the word `max` or no such file.
        let limits = self.limits.iter().filter_map(|name| read(name).trim().parse::<u64>().ok());
        let (limit, stat) = (limits.min()?, read("memory.stat"));
        let lines = stat.lines().filter_map(|line| line.split_once(' '));
        let held = lines.filter(|(key, _)| self.held.contains(key));
        Some(held.filter_map(|(_, bytes)| bytes.parse().ok()).fold(limit, u64::saturating_sub))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer for a process in `groups`, with a tree of `files` mounted from `root` on.
    fn free(groups: &str, (root, kind): (&str, &str), files: &[(&str, &str)]) -> Option<u64> {
        let folder = tempfile::tempdir().unwrap();
        let (process, tree) = (folder.path().join("1"), folder.path().join("tree"));
        let mounts = format!("36 27 0:32 {root} {} rw - {kind}\n", tree.display());
        let own = [(process.join("cgroup"), groups), (process.join("mountinfo"), &mounts)];
        for (path, content) in files.iter().map(|&(name, text)| (tree.join(name), text)).chain(own)
        {
            fs::create_dir_all(path.parent().unwrap()).and(fs::write(&path, content)).unwrap();
        }
        free_bytes(&Process::new_with_root(process).unwrap())
    }

    #[test]
    fn version_2_takes_the_tightest_ancestor() {
        let files = [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "5000\n"),
            ("slurm/job/memory.stat", "anon 1000\nfile 3000\nshmem 200\nanon_thp 500\n"),
            ("slurm/job/task/memory.max", "max\n"),
            ("service/memory.max", "800\n"),
            ("service/memory.high", "700\n"),
            ("open/memory.max", "max\n"),
        ];
        let free = |group| free(group, ("/", "cgroup2 cgroup2 rw"), &files);
        assert_eq!(free("0::/slurm/job/task\n"), Some(3800));
        assert_eq!(free("0::/service\n"), Some(700));
        assert_eq!(free("0::/open\n"), None);
    }

    #[test]
    fn version_1_reads_only_the_memory_controller() {
        let files = [
            ("memory.limit_in_bytes", "9223372036854771712\n"),
            ("job/memory.limit_in_bytes", "5000\n"),
            ("job/memory.stat", "rss 10\ntotal_cache 3000\ntotal_rss 1000\n"),
            ("job/task/memory.limit_in_bytes", "4500\n"),
            ("other/memory.limit_in_bytes", "1\n"),
        ];
        let groups = "5:cpu,cpuacct:/other\n4:memory:/job/task\n0::/other\n";
        assert_eq!(free(groups, ("/", "cgroup cgroup rw,memory"), &files), Some(4000));
    }

    #[test]
    fn a_container_sees_its_group_at_the_mount_point() {
        let (mount, files) =
            (("/docker/1", "cgroup cgroup rw,memory"), [("memory.limit_in_bytes", "60\n")]);
        assert_eq!(free("4:memory:/docker/1\n", mount, &files), Some(60));
        let files = [("memory.max", "60\n"), ("memory.stat", "anon 70\n")];
        assert_eq!(free("0::/\n", ("/", "cgroup2 cgroup2 rw"), &files), Some(0));
    }
}
