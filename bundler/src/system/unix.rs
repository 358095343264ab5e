//! Linux and macOS: process groups, resource limits and `wait4`.

#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod flavour;
#[cfg(not(target_os = "macos"))]
#[path = "linux.rs"]
mod flavour;

pub use flavour::{adopt_orphans, copy_to_desktop, kill_orphans, linker_stack_flag};

use super::limits::{Exit, Limits, Usage};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// The user's terminal, wherever the standard streams lead.
pub const TERMINAL: &str = "/dev/tty";

/// The keys that end a terminal's input.
pub const END_OF_INPUT: &str = "Ctrl-D";

pub const PYTHON: &str = "python3";

/// Keeps the terminal's Ctrl-C from the command.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Gives the command its stack, and makes allocations fail where the limits say.
pub fn limit_memory(command: &mut Command, limits: Limits) {
    let confine = move || {
        set_limit(Resource::Core, Some(0));
        set_limit(Resource::Stack, Some(limits.stack));
        #[cfg(not(target_os = "macos"))]
        {
            set_limit(Resource::As, limits.reservable);
            set_limit(Resource::Data, limits.writable);
            let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
        }
        Ok(())
    };
    // SAFETY: `confine` makes only system calls, which are safe between fork and exec.
    unsafe { command.pre_exec(confine) };
}

/// As far as the hard limit allows.
fn set_limit(resource: Resource, value: Option<u64>) {
    if let Some(value) = value {
        let mut limit = process::getrlimit(resource);
        limit.current = Some(value.min(limit.maximum.unwrap_or(value)));
        let _ = process::setrlimit(resource, limit);
    }
}

/// A child under limits, with all that it starts.
pub struct Process {
    id: Pid,
}

impl Process {
    /// The [`Child`] is only for its pipes: [`Process::finish`] reaps it.
    pub fn spawn(command: &mut Command, limits: Limits) -> io::Result<(Self, Child)> {
        limit_memory(command, limits);
        let limit_output = move || {
            // One byte more, so that exceeding the limit shows in the file's size.
            set_limit(Resource::Fsize, Some(limits.output + 1));
            Ok(())
        };
        // SAFETY: `limit_output` makes only system calls, which are safe between fork and exec.
        let child = unsafe { command.process_group(0).pre_exec(limit_output) }.spawn()?;
        let id = Pid::from_child(&child);
        Ok((Self { id }, child))
    }

    pub fn usage(&self) -> Usage {
        flavour::usage(self.id).unwrap_or_default()
    }

    /// Waits for at most `timeout`, and tells whether the child has ended.
    pub fn wait(&self, timeout: Duration) -> io::Result<bool> {
        if !flavour::await_exit(self.id, timeout) {
            std::thread::sleep(timeout.min(Duration::from_millis(1)));
        }
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        Ok(retry_on_intr(|| process::waitid(WaitId::Pid(self.id), options))?.is_some())
    }

    /// Kills the child if it still runs, and all that it left behind.
    pub fn finish(self) -> io::Result<(Exit, Usage)> {
        // The id is still ours, as the child is not yet reaped.
        let _ = process::kill_process_group(self.id, Signal::KILL);
        let _ = process::kill_process(self.id, Signal::KILL);
        let mut status = 0;
        // SAFETY: `rusage` is plain data.
        let mut used: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers outlive the call.
        while unsafe { libc::wait4(self.id.as_raw_pid(), &mut status, 0, &mut used) } == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: duration(used.ru_utime) + duration(used.ru_stime),
            memory: used.ru_maxrss as u64 * flavour::MAXRSS_UNIT,
            starved: Duration::ZERO,
        };
        Ok((exit_of(ExitStatus::from_raw(status)), usage))
    }
}

pub fn exit_of(status: ExitStatus) -> Exit {
    match status.signal() {
        Some(signal) => Exit::Crash(signal_name(signal)),
        None => Exit::Code(status.code().unwrap_or_default()),
    }
}

fn signal_name(signal: libc::c_int) -> String {
    match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGKILL => "SIGKILL",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGXFSZ => "SIGXFSZ",
        _ => return format!("signal {signal}"),
    }
    .to_owned()
}
