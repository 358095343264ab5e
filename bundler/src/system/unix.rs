//! Linux and macOS: process groups, resource limits and `wait4`.

#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod flavour;
#[cfg(not(target_os = "macos"))]
#[path = "linux.rs"]
mod flavour;

pub use flavour::{adopt_orphans, copy_to_desktop, kill_orphans, stack_flags};

use super::{Exit, Limits, Usage};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

/// The user's terminal, wherever the standard streams lead.
pub const TERMINAL: &str = "/dev/tty";

pub const PYTHON: &str = "python3";

/// Keeps the terminal's Ctrl-C from the command.
pub fn detach(command: &mut Command) {
    command.process_group(0);
}

/// A child under limits, with all that it starts.
pub struct Process {
    id: libc::pid_t,
}

impl Process {
    /// The [`Child`] is only for its pipes: [`Process::finish`] reaps it.
    pub fn spawn(command: &mut Command, limits: Limits) -> io::Result<(Self, Child)> {
        let confine = move || {
            let lower = |resource, value: u64| {
                let mut limit = libc::rlimit {
                    rlim_cur: 0,
                    rlim_max: 0,
                };
                // SAFETY: `limit` outlives both calls.
                unsafe {
                    libc::getrlimit(resource, &mut limit);
                    limit.rlim_cur = limit
                        .rlim_max
                        .min(libc::rlim_t::try_from(value).unwrap_or(libc::RLIM_INFINITY));
                    libc::setrlimit(resource, &limit);
                }
            };
            lower(libc::RLIMIT_CORE, 0);
            lower(libc::RLIMIT_STACK, limits.stack);
            // One byte more, so that exceeding the limit shows in the file's size.
            lower(libc::RLIMIT_FSIZE, limits.output + 1);
            #[cfg(not(target_os = "macos"))]
            {
                if let Some(bytes) = limits.reservable {
                    lower(libc::RLIMIT_AS, bytes);
                }
                flavour::die_with_parent();
            }
            Ok(())
        };
        // SAFETY: `confine` makes only system calls, which are safe between fork and exec.
        let child = unsafe { command.process_group(0).pre_exec(confine) }.spawn()?;
        let id = child.id() as libc::pid_t;
        Ok((Self { id }, child))
    }

    pub fn usage(&self) -> Usage {
        flavour::usage(self.id).unwrap_or_default()
    }

    fn kill(&self) {
        // SAFETY: no pointers. The id is still ours, as the child is not yet reaped.
        unsafe {
            libc::kill(-self.id, libc::SIGKILL);
            libc::kill(self.id, libc::SIGKILL);
        }
    }

    /// Waits for at most `timeout`, and tells whether the child has ended.
    pub fn wait(&self, timeout: Duration) -> io::Result<bool> {
        if !flavour::await_exit(self.id, timeout) {
            std::thread::sleep(timeout.min(Duration::from_millis(1)));
        }
        // SAFETY: `siginfo_t` is plain data.
        let mut info: libc::siginfo_t = unsafe { std::mem::zeroed() };
        let flags = libc::WEXITED | libc::WNOWAIT | libc::WNOHANG;
        // SAFETY: `info` outlives the call.
        retry(|| unsafe { libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, flags) })?;
        Ok(info.si_signo != 0)
    }

    /// Kills the child if it still runs, and all that it left behind.
    pub fn finish(self) -> io::Result<(Exit, Usage)> {
        self.kill();
        let mut status = 0;
        // SAFETY: `rusage` is plain data.
        let mut used: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: both pointers outlive the call.
        retry(|| unsafe { libc::wait4(self.id, &mut status, 0, &mut used) })?;
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: duration(used.ru_utime) + duration(used.ru_stime),
            memory: used.ru_maxrss as u64 * flavour::MAXRSS_UNIT,
            starved: Duration::ZERO,
        };
        let exit = if libc::WIFEXITED(status) {
            Exit::Code(libc::WEXITSTATUS(status))
        } else {
            Exit::Crash(signal_name(libc::WTERMSIG(status)))
        };
        Ok((exit, usage))
    }
}

fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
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
