//! Kills a command just before it changes the disk, at one step after another.

use std::os::unix::process::CommandExt;
use std::process::Command;

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Write,
    Remove,
    Rename,
}

fn call_of(number: libc::c_long) -> Option<Call> {
    match number {
        libc::SYS_write => Some(Call::Write),
        libc::SYS_unlinkat => Some(Call::Remove),
        libc::SYS_renameat2 => Some(Call::Rename),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_unlink | libc::SYS_rmdir => Some(Call::Remove),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rename | libc::SYS_renameat => Some(Call::Rename),
        _ => None,
    }
}

/// Returns false if the command ended first. A step is a rename by its main thread, or the first or
/// the third of a run of writes, or of removals.
pub fn kill_before_step(mut command: Command, step: usize) -> bool {
    let trace_me = || {
        // SAFETY: this request reads no argument.
        match unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0usize, 0usize) } {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        }
    };
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(trace_me) };
    #[expect(clippy::zombie_processes, reason = "`next_stop` waits for it")]
    let mut child = command.spawn().unwrap();
    let process = child.id() as libc::pid_t;
    let next_stop = || {
        let mut status = 0;
        // SAFETY: `status` is valid for writing.
        unsafe { libc::waitpid(process, &mut status, 0) };
        libc::WIFSTOPPED(status).then(|| libc::WSTOPSIG(status))
    };
    next_stop().unwrap();
    let (mut steps, mut last, mut repeats, mut is_entering) = (0, None, 0, false);
    let mut signal = 0;
    loop {
        // SAFETY: this request reads no memory.
        unsafe { libc::ptrace(libc::PTRACE_SYSCALL, process, 0usize, signal as usize) };
        match next_stop() {
            None => return false,
            Some(libc::SIGTRAP) => (signal, is_entering) = (0, !is_entering),
            Some(other) => signal = other,
        }
        if signal != 0 || !is_entering {
            continue;
        }
        let state = std::fs::read_to_string(format!("/proc/{process}/syscall")).unwrap();
        let Some(call) = state
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .ok()
            .and_then(call_of)
        else {
            continue;
        };
        repeats = if last.replace(call) == Some(call) {
            repeats + 1
        } else {
            0
        };
        steps += usize::from(call == Call::Rename || repeats == 0 || repeats == 2);
        if steps > step {
            child.kill().unwrap();
            while next_stop().is_some() {}
            return true;
        }
    }
}
