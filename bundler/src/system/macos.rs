//! What macOS does its own way.

use crate::system::{MIB, Usage};
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = 1;

/// The resource limit stops at 64 MiB; the linker goes to 512 MiB, in whole pages.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    let size = bytes.next_multiple_of(MIB).min(512 * MIB);
    vec![format!("-Clink-arg=-Wl,-stack_size,{size:#x}")]
}

/// The caller polls instead.
pub fn await_exit(_id: libc::pid_t, _timeout: Duration) -> bool {
    false
}

/// Orphans always go to launchd, so only the process group can be killed.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub fn usage(id: libc::pid_t) -> Option<Usage> {
    unsafe extern "C" {
        /// Gives the nanoseconds in a tick, as a numerator and a denominator.
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> libc::c_int;
    }
    let mut fraction = [1, 1];
    // SAFETY: the structure is plain data of the version asked for, and the pointers outlive the calls.
    let info = unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        if libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V2, (&raw mut info).cast()) != 0 {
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

pub fn copy_to_desktop(text: &str) -> anyhow::Result<()> {
    crate::system::copy_natively(text)
}
