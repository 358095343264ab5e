//! What Linux does its own way.

use crate::system::handover::feed;
use crate::system::limits::Usage;
use anyhow::{Result, bail};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitOptions};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub const MAXRSS_UNIT: u64 = 1024;

/// None: the stack's size is a resource limit.
pub fn linker_stack_flag(_bytes: u64, _is_msvc: bool) -> Option<String> {
    None
}

/// Sleeps until the process ends or `timeout` passes. Returns false if the kernel cannot do that.
pub fn await_exit(id: Pid, timeout: Duration) -> bool {
    let Ok(handle) = process::pidfd_open(id, PidfdFlags::empty()) else {
        return false;
    };
    let ending = PollFd::new(&handle, PollFlags::IN);
    poll(&mut [ending], timeout.try_into().ok().as_ref()).is_ok()
}

/// Makes descendants that lose their parent our children, even if they left their process group.
pub fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills and reaps every remaining child, and then the children of those.
pub fn kill_orphans() {
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_some() {
            continue;
        }
        let orphans = children();
        if orphans.is_empty() {
            return;
        }
        for id in orphans {
            let _ = process::kill_process(id, Signal::KILL);
            let _ = process::waitpid(Some(id), WaitOptions::empty());
        }
    }
}

fn children() -> Vec<Pid> {
    let is_ours = |id: &Pid| statistic(*id, "stat", 1) == Some(std::process::id().into());
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(is_ours)
        .collect()
}

pub fn usage(id: Pid) -> Option<Usage> {
    let mut clock = 0;
    // SAFETY: `timespec` is plain data, and the pointers outlive the calls.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_getcpuclockid(id.as_raw_pid(), &mut clock) != 0
            || libc::clock_gettime(clock, &mut time) != 0
        {
            return None;
        }
        time
    };
    Some(Usage {
        cpu: Duration::new(time.tv_sec as u64, time.tv_nsec as u32),
        memory: statistic(id, "statm", 1).unwrap_or(0) * rustix::param::page_size() as u64,
        starved: Duration::from_nanos(statistic(id, "schedstat", 1).unwrap_or(0)),
    })
}

/// A field of a file in /proc, counted from after the command's name if it has one.
fn statistic(id: Pid, file: &str, field: usize) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{}/{file}", id.as_raw_pid())).ok()?;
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
        // In a group of its own, it outlives the terminal's Ctrl-C.
        command.args(arguments).process_group(0);
        match feed(&mut command, text) {
            Ok(true) => return Ok(()),
            Ok(false) => failure = Some(format!("{program} failed")),
            Err(_) => reason = "none of wl-copy, xclip and xsel is installed".to_owned(),
        }
    }
    bail!(failure.unwrap_or(reason))
}
