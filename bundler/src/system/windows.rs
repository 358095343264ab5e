//! Windows: one job object a child.

pub use super::handover::copy_to_desktop;

use super::limits::{Exit, Limits, Usage};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    STATUS_ACCESS_VIOLATION, STATUS_STACK_OVERFLOW, WAIT_FAILED, WAIT_OBJECT_0,
};
use windows_sys::Win32::System::{
    JobObjects as jobs, ProcessStatus as status, Threading as threading,
};

/// The user's terminal, wherever the standard streams lead.
pub const TERMINAL: &str = "CONOUT$";

/// The keys that end a terminal's input.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";

pub const PYTHON: &str = "python";

/// Keeps the terminal's Ctrl-C from the command.
pub fn detach(command: &mut Command) {
    command.creation_flags(threading::CREATE_NEW_PROCESS_GROUP);
}

/// The stack's size is fixed when the program is linked.
pub fn linker_stack_flag(bytes: u64, is_msvc: bool) -> Option<String> {
    let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
    Some(format!("{option}{bytes}"))
}

/// Only a job has limits, and a program that is run by hand needs none.
pub fn limit_memory(_command: &mut Command, _limits: Limits) {}

/// A job holds all descendants, so there are no orphans.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

/// A child under limits, with all that it starts.
pub struct Process {
    process: OwnedHandle,
    job: OwnedHandle,
}

impl Process {
    /// The [`Child`] is only for its pipes.
    pub fn spawn(command: &mut Command, limits: Limits) -> io::Result<(Self, Child)> {
        // SAFETY: null asks for an unnamed job with default security.
        let job = unsafe { jobs::CreateJobObjectW(null(), null()) };
        check(!job.is_null())?;
        // SAFETY: the handle is valid and has no other owner.
        let job = unsafe { OwnedHandle::from_raw_handle(job) };

        let mut rules = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        rules.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(bytes) = limits
            .reservable
            .and_then(|bytes| usize::try_from(bytes).ok())
        {
            rules.BasicLimitInformation.LimitFlags |= jobs::JOB_OBJECT_LIMIT_JOB_MEMORY;
            rules.JobMemoryLimit = bytes;
        }
        // SAFETY: the pointer and the size describe `rules`, which is of the class named.
        check(
            0 != unsafe {
                jobs::SetInformationJobObject(
                    job.as_raw_handle(),
                    jobs::JobObjectExtendedLimitInformation,
                    (&raw const rules).cast(),
                    size_of_val(&rules) as u32,
                )
            },
        )?;

        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        let assigned = check(
            0 != unsafe {
                jobs::AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle())
            },
        );
        // A child that has already ended cannot join a job, and need not.
        if let (Err(error), None) = (assigned, child.try_wait()?) {
            child.kill()?;
            return Err(error);
        }
        let process = child.as_handle().try_clone_to_owned()?;
        Ok((Self { process, job }, child))
    }

    pub fn usage(&self) -> Usage {
        let mut times = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = status::PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handles are open, and each pointer comes with its structure's size.
        unsafe {
            jobs::QueryInformationJobObject(
                self.job.as_raw_handle(),
                jobs::JobObjectBasicAccountingInformation,
                (&raw mut times).cast(),
                size_of_val(&times) as u32,
                null_mut(),
            );
            status::K32GetProcessMemoryInfo(
                self.process.as_raw_handle(),
                &raw mut memory,
                size_of_val(&memory) as u32,
            );
        }
        Usage {
            cpu: Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100),
            memory: memory.PeakWorkingSetSize as u64,
            starved: Duration::ZERO,
        }
    }

    fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    /// Waits for at most `timeout`, and tells whether the child has ended.
    pub fn wait(&self, timeout: Duration) -> io::Result<bool> {
        // SAFETY: the handle is open.
        let event = unsafe {
            threading::WaitForSingleObject(self.process.as_raw_handle(), timeout.as_millis() as u32)
        };
        check(event != WAIT_FAILED).map(|()| event == WAIT_OBJECT_0)
    }

    /// Kills the child if it still runs, and all that it left behind.
    pub fn finish(self) -> io::Result<(Exit, Usage)> {
        self.kill();
        // Termination is asynchronous.
        while !self.wait(Duration::from_secs(1))? {}
        let mut code = 0;
        // SAFETY: the handle is open, and `code` outlives the call.
        check(
            0 != unsafe { threading::GetExitCodeProcess(self.process.as_raw_handle(), &mut code) },
        )?;
        Ok((exit_of(ExitStatus::from_raw(code)), self.usage()))
    }
}

pub fn exit_of(status: ExitStatus) -> Exit {
    match status.code().unwrap_or_default() {
        STATUS_ACCESS_VIOLATION => Exit::Crash("an access violation".to_owned()),
        STATUS_STACK_OVERFLOW => Exit::Crash("a stack overflow".to_owned()),
        code if code.cast_unsigned() >> 28 == 0xC => Exit::Crash(format!("exception {code:#X}")),
        code => Exit::Code(code),
    }
}

fn check(succeeded: bool) -> io::Result<()> {
    succeeded.then_some(()).ok_or_else(io::Error::last_os_error)
}
