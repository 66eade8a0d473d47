//! What the machine has, and the checks of options against it.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use sysinfo::{MemoryRefreshKind, System};

use super::options::Options;
use crate::text::{Error, Result};

const MAX_THREADS: usize = 1024;
const MIN_MEMORY: usize = 1 << 10;
const MAX_DEFAULT_MEMORY: u64 = 4 << 30;

/// The memory that a request may use unless told otherwise: a quarter of what this process
/// can have, and at most 4 GiB.
pub fn default_memory() -> usize {
    static BYTES: OnceLock<u64> = OnceLock::new();
    let share = BYTES.get_or_init(|| {
        let least = memory().into_iter().chain(own_group_limit(Path::new("/"))).min();
        least.map_or(1 << 30, |bytes| bytes / 4).min(MAX_DEFAULT_MEMORY)
    });
    usize::try_from(*share).unwrap_or(usize::MAX / 4)
}

/// The least of the machine's memory, a container's share and the address space allowed.
fn memory() -> Option<u64> {
    static BYTES: OnceLock<Option<u64>> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let container = group_limit(Path::new("/"), "");
        let caps = [Some(system.total_memory()), container, address_space()];
        caps.into_iter().flatten().filter(|&bytes| bytes > 0).min()
    })
}

/// The memory that Linux allows this process's control group, which Slurm and systemd nest deeply.
fn own_group_limit(root: &Path) -> Option<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let limit = |line: &str| {
        // A line is `number:controllers:/group`, and version 2 names no controller.
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        controllers.split(',').find(|name| ["", "memory"].contains(name))?;
        group_limit(root, group)
    };
    groups.lines().filter_map(limit).min()
}

/// The least limit of a control group and of those above it, in either version of the interface.
fn group_limit(root: &Path, group: &str) -> Option<u64> {
    const FILES: [(&str, &str); 2] =
        [("sys/fs/cgroup", "memory.max"), ("sys/fs/cgroup/memory", "memory.limit_in_bytes")];
    let paths = Path::new(group)
        .ancestors()
        .flat_map(|group| FILES.map(|(mount, file)| root.join(mount).join(group).join(file)));
    paths.filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok()).min()
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

/// Refuses options that the machine cannot honour.
pub(crate) fn check(options: &Options) -> Result<()> {
    let threads = options.threads;
    if threads > MAX_THREADS {
        return Err(Error::new(format!(
            "{threads} threads are more than the limit of {MAX_THREADS}"
        ))
        .with_hint(format!("this machine has {} cores", sg_core::thread_count(0))));
    }
    let asked = options.limits.memory_bytes();
    if asked < MIN_MEMORY {
        return Err(Error::new(format!("{asked} bytes of memory are less than the least, 1 KiB"))
            .with_hint("give a unit, as in 512MiB"));
    }
    match memory() {
        Some(present) if asked as u64 > present => Err(Error::new(format!(
            "{} MiB of memory are more than the {} MiB that this process can have",
            asked >> 20,
            present >> 20
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_among(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and(fs::write(path, text)).unwrap();
        }
        own_group_limit(root.path())
    }

    #[test]
    fn the_least_limit_above_a_nested_control_group_holds() {
        let version_2 = [
            ("proc/self/cgroup", "0::/slurm/job/step\n"),
            ("sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("sys/fs/cgroup/slurm/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/slurm/job/step/memory.max", "max\n"),
        ];
        assert_eq!(limit_among(&version_2), Some(5000));
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n0::/\n"),
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n"),
        ];
        assert_eq!(limit_among(&version_1), Some(7000));
    }

    #[test]
    fn a_system_without_proc_has_no_limit_of_a_group() {
        assert_eq!(limit_among(&[]), None);
    }
}
