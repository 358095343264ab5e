//! What Linux does its own way.

use crate::system::{Usage, feed};
use anyhow::{Result, bail};
use std::fs;
use std::process::Command;
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = 1024;

/// None: the stack's size is a resource limit.
pub fn stack_flags(_bytes: u64) -> Vec<String> {
    Vec::new()
}

pub fn die_with_parent() {
    // SAFETY: no pointers.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
}

/// Sleeps until the process ends or `timeout` passes. Returns false if the kernel cannot do that.
pub fn await_exit(id: libc::pid_t, timeout: Duration) -> bool {
    // SAFETY: the descriptor is ours alone, and `request` outlives the call.
    unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, id, 0) as libc::c_int;
        if fd >= 0 {
            let mut request = libc::pollfd {
                fd,
                events: libc::POLLIN,
                revents: 0,
            };
            libc::poll(&mut request, 1, timeout.as_millis() as libc::c_int);
            libc::close(fd);
        }
        fd >= 0
    }
}

/// Makes descendants that lose their parent our children, even if they left their process group.
pub fn adopt_orphans() {
    // SAFETY: no pointers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Kills and reaps every remaining child, and then the children of those.
pub fn kill_orphans() {
    // SAFETY: `waitpid` accepts a null status.
    let reap = |id, flags| unsafe { libc::waitpid(id, std::ptr::null_mut(), flags) };
    loop {
        let orphans = match reap(-1, libc::WNOHANG) {
            -1 => return,
            0 => children(),
            _ => continue,
        };
        if orphans.is_empty() {
            return;
        }
        for id in orphans {
            // SAFETY: no pointers, and an unreaped child's id cannot be reused.
            unsafe { libc::kill(id, libc::SIGKILL) };
            reap(id, 0);
        }
    }
}

fn children() -> Vec<libc::pid_t> {
    let is_ours = |id: &libc::pid_t| statistic(*id, "stat", 1) == Some(std::process::id().into());
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(is_ours)
        .collect()
}

pub fn usage(id: libc::pid_t) -> Option<Usage> {
    let mut clock = 0;
    // SAFETY: `timespec` is plain data, and the pointers outlive the calls.
    let (time, page) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_getcpuclockid(id, &mut clock) != 0
            || libc::clock_gettime(clock, &mut time) != 0
        {
            return None;
        }
        (time, libc::sysconf(libc::_SC_PAGESIZE))
    };
    Some(Usage {
        cpu: Duration::new(time.tv_sec as u64, time.tv_nsec as u32),
        memory: statistic(id, "statm", 1).unwrap_or(0) * page as u64,
        starved: Duration::from_nanos(statistic(id, "schedstat", 1).unwrap_or(0)),
    })
}

/// A field of a file in /proc, counted from after the command's name if it has one.
fn statistic(id: libc::pid_t, file: &str, field: usize) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{id}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit(')')
        .next()?
        .split_whitespace()
        .nth(field)?
        .parse()
        .ok()
}

/// X11 and Wayland keep a copied text only while a process holds it, so a program that stays does it.
pub fn copy_to_desktop(text: &str) -> Result<()> {
    let holders: [(&str, &str, &[&str]); 3] = [
        ("WAYLAND_DISPLAY", "wl-copy", &[]),
        ("DISPLAY", "xclip", &["-selection", "clipboard"]),
        ("DISPLAY", "xsel", &["--clipboard", "--input"]),
    ];
    let mut reason = "there is no desktop (DISPLAY and WAYLAND_DISPLAY are not set)".to_owned();
    let mut failure = None;
    for (display, program, arguments) in holders {
        if std::env::var_os(display).is_none_or(|value| value.is_empty()) {
            continue;
        }
        let mut command = Command::new(program);
        super::detach(command.args(arguments));
        match feed(&mut command, text) {
            Ok(true) => return Ok(()),
            Ok(false) => failure = Some(format!("{program} failed")),
            Err(_) => reason = "none of wl-copy, xclip and xsel is installed".to_owned(),
        }
    }
    bail!(failure.unwrap_or(reason))
}
