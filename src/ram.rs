//! How much memory the host has. Linux promises more than that, and ends a process that takes it at its word.

use crate::collector;
use crate::error::{Error, Result};
use parking_lot::Mutex;
use procfs::{Current, Meminfo, process::Process};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Left for the JVM, at the least.
const MARGIN_BYTES: usize = 64 << 20;
/// How much is granted between two surveys, each of which reads several files.
const ALLOWANCE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Survey {
    /// The machine's memory, or the container's limit.
    pub total: usize,
    pub available: usize,
}

/// The names that one version of control groups has for the limit, the use, and the use that is only cached files.
type Names = (&'static str, &'static str, [&'static str; 2]);

const VERSION_1: Names =
    ("memory.limit_in_bytes", "memory.usage_in_bytes", ["total_active_file", "total_inactive_file"]);
const VERSION_2: Names = ("memory.max", "memory.current", ["active_file", "inactive_file"]);

/// The folders of this process's control group and of those above it.
static GROUPS: LazyLock<Vec<(PathBuf, Names)>> = LazyLock::new(|| groups().unwrap_or_default());

fn groups() -> procfs::ProcResult<Vec<(PathBuf, Names)>> {
    let (process, mut folders) = (Process::myself()?, Vec::new());
    let memberships = process.cgroups()?.0;
    for mount in process.mountinfo()? {
        let (names, controller) = match mount.fs_type.as_str() {
            "cgroup2" => (VERSION_2, None),
            "cgroup" if mount.super_options.contains_key("memory") => (VERSION_1, Some("memory")),
            _ => continue,
        };
        let is_ours = |group: &&procfs::ProcessCGroup| match controller {
            Some(controller) => group.controllers.iter().any(|name| name == controller),
            None => group.hierarchy == 0,
        };
        for group in memberships.iter().filter(is_ours) {
            let within = Path::new(&group.pathname).strip_prefix(&mount.root).unwrap_or(Path::new(""));
            folders.extend(within.ancestors().map(|folder| (mount.mount_point.join(folder), names)));
        }
    }
    Ok(folders)
}

/// `None` where the group sets no limit.
fn survey_group(folder: &Path, (limit, usage, cached): Names) -> Option<Survey> {
    let read = |name| std::fs::read_to_string(folder.join(name)).ok();
    let total: usize = read(limit)?.trim().parse().ok()?;
    let used: usize = read(usage)?.trim().parse().ok()?;
    let statistics = read("memory.stat").unwrap_or_default();
    let figures = statistics.lines().filter_map(|line| line.split_once(' ')).filter(|pair| cached.contains(&pair.0));
    let cached: usize = figures.filter_map(|pair| pair.1.parse::<usize>().ok()).sum();
    Some(Survey { total, available: total.saturating_sub(used.saturating_sub(cached)) })
}

pub fn survey() -> Survey {
    let machine = Meminfo::current().ok().map(|memory| Survey {
        total: memory.mem_total as usize,
        available: memory.mem_available.unwrap_or(memory.mem_free) as usize,
    });
    let limits = GROUPS.iter().filter_map(|(folder, names)| survey_group(folder, *names)).chain(machine);
    let unlimited = Survey { total: isize::MAX as usize, available: isize::MAX as usize };
    let Survey { total, available } = limits.fold(unlimited, |least, other| Survey {
        total: least.total.min(other.total),
        available: least.available.min(other.available),
    });
    Survey { total, available: available.saturating_sub(MARGIN_BYTES.max(total / 32)) }
}

/// Runs `take`, unless the host lacks the room. What it touches, the next survey counts.
pub fn grant<R>(bytes: usize, take: impl FnOnce() -> Option<R>) -> Option<R> {
    /// What may be granted before the next survey, and what is being taken now, which a survey may miss.
    static ALLOWED_AND_PENDING: Mutex<(usize, usize)> = Mutex::new((ALLOWANCE_BYTES, 0));
    {
        let (allowed, pending) = &mut *ALLOWED_AND_PENDING.lock();
        *allowed = match allowed.checked_sub(bytes) {
            Some(left) => left,
            None => survey().available.checked_sub(*pending)?.checked_sub(bytes)?.min(ALLOWANCE_BYTES),
        };
        *pending += bytes;
    }
    let taken = take();
    ALLOWED_AND_PENDING.lock().1 -= bytes;
    taken
}

/// A vector whose size the caller chose, so that a lack of memory is an error and not an abort.
pub fn zeros<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    const NOT_WORTH_A_LOCK: usize = 64 << 10;
    let (requested, take) = (len.saturating_mul(size_of::<T>()), || bytemuck::allocation::try_zeroed_vec(len).ok());
    let attempt = || if requested <= NOT_WORTH_A_LOCK { take() } else { grant(requested, take) };
    attempt().or_else(|| collector::collect().then(attempt)?).ok_or(Error::HostOutOfMemory { requested })
}

/// Pages of the process's own, which go back to the system when they are dropped.
pub struct Mapping {
    pub address: usize,
    pub bytes: usize,
}

impl Mapping {
    /// Zeroed pages, none of which is there until it is touched. `None` if the process may map no more.
    pub fn promised(bytes: usize) -> Option<Self> {
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: asks for fresh pages.
        let address = unsafe { libc::mmap(std::ptr::null_mut(), bytes, access, kind, -1, 0) };
        (address != libc::MAP_FAILED).then(|| Self { address: address as usize, bytes })
    }

    /// Zeroed pages that are really there. `None` if the host lacks the room.
    pub fn new(bytes: usize) -> Option<Self> {
        const SMALLEST_PAGE: usize = 4096;
        grant(bytes, || {
            let mapping = Self::promised(bytes)?;
            // SAFETY: the pages are the mapping's own, and hold zeros already.
            unsafe {
                libc::madvise(mapping.address as _, bytes, libc::MADV_HUGEPAGE);
                (0..bytes).step_by(SMALLEST_PAGE).for_each(|at| ((mapping.address + at) as *mut u8).write_volatile(0));
            }
            Some(mapping)
        })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the pages are the mapping's own.
        unsafe { libc::munmap(self.address as _, self.bytes) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group_of(names: Names, files: [&str; 3]) -> Option<Survey> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [names.0, names.1, "memory.stat"].into_iter().zip(files) {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        survey_group(folder.path(), names)
    }

    #[test]
    fn a_container_has_its_limit_less_what_is_not_cached_files() {
        let expected = Some(Survey { total: 1000, available: 550 });
        assert_eq!(group_of(VERSION_2, ["1000\n", "700\n", "anon 450\ninactive_file 200\nactive_file 50\n"]), expected);
        assert_eq!(group_of(VERSION_1, ["1000\n", "700\n", "inactive_file 9\ntotal_inactive_file 250\n"]), expected);
        assert_eq!(group_of(VERSION_2, ["max\n", "700\n", ""]), None);
    }

    #[test]
    fn more_than_the_host_has_is_refused() {
        let requested = survey().total;
        assert!(matches!(zeros::<u8>(requested), Err(Error::HostOutOfMemory { .. })));
        assert!(Mapping::new(requested).is_none());
    }
}
