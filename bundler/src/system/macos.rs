//! What macOS does its own way.

pub use crate::system::handover::copy_to_desktop;

use crate::system::limits::{MIB, Usage};
use rustix::process::Pid;
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = 1;

/// The resource limit stops at 64 MiB; the linker goes to 512 MiB, in whole pages.
pub fn linker_stack_flag(bytes: u64, _is_msvc: bool) -> Option<String> {
    let size = bytes.next_multiple_of(MIB).min(512 * MIB);
    Some(format!("-Wl,-stack_size,{size:#x}"))
}

/// The caller polls instead.
pub fn await_exit(_id: Pid, _timeout: Duration) -> bool {
    false
}

/// Orphans always go to launchd, so only the process group can be killed.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub fn usage(id: Pid) -> Option<Usage> {
    unsafe extern "C" {
        /// Gives the nanoseconds in a tick, as a numerator and a denominator.
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> libc::c_int;
    }
    let mut fraction = [1, 1];
    // SAFETY: the structure is plain data of the version asked for, and the pointers outlive the calls.
    let info = unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        if libc::proc_pid_rusage(
            id.as_raw_pid(),
            libc::RUSAGE_INFO_V2,
            (&raw mut info).cast(),
        ) != 0
        {
            return None;
        }
        mach_timebase_info(&mut fraction);
        info
    };
    let ticks = info.ri_user_time + info.ri_system_time;
    Some(Usage {
        cpu: Duration::from_nanos(ticks * u64::from(fraction[0]) / u64::from(fraction[1])),
        memory: info.ri_resident_size,
        starved: Duration::ZERO,
    })
}
