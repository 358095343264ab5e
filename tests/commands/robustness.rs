//! Whatever goes wrong around a write, nothing is lost.

use crate::contest::{Contest, HELLO};
use std::fs;
use std::os::unix::process::CommandExt;
use support::{Finished, run};

const BUNDLE: &str = "solutions/a/main.rs";
/// No file may grow past this.
const ROOM: usize = 100_000;

/// The write that passes [`ROOM`] kills ladder on the spot, or else fails as on a full disk.
fn run_out_of_room(contest: &Contest, line: &str, is_killed: bool) -> Finished {
    let mut command = contest.command(line);
    // SAFETY: only system calls run between fork and exec.
    unsafe {
        command.pre_exec(move || {
            for (resource, limit) in [(libc::RLIMIT_FSIZE, ROOM as _), (libc::RLIMIT_CORE, 0)] {
                libc::setrlimit(
                    resource,
                    &libc::rlimit {
                        rlim_cur: limit,
                        rlim_max: limit,
                    },
                );
            }
            libc::signal(
                libc::SIGXFSZ,
                if is_killed {
                    libc::SIG_DFL
                } else {
                    libc::SIG_IGN
                },
            );
            Ok(())
        });
    }
    let finished = run(&mut command);
    assert_eq!(finished.code, (!is_killed).then_some(2), "{finished:?}");
    finished
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_leaves_the_old_bundle() {
    let contest = Contest::hello();
    contest.run("bundle").exits(0);
    let old = contest.read(BUNDLE);
    contest.write(
        "solutions/a/solution.rs",
        HELLO.replace("hello", &"x".repeat(ROOM)),
    );
    run_out_of_room(&contest, "bundle", false).says("cannot write solutions/a/main.rs");
    assert_eq!(
        fs::read_dir(contest.path("solutions/a")).unwrap().count(),
        3
    );
    run_out_of_room(&contest, "bundle", true);
    assert_eq!(contest.read(BUNDLE), old);
    contest.run("bundle").exits(0).says("Wrote");
}

#[test]
fn a_full_disk_or_a_kill_in_mid_write_leaves_the_manifest_and_no_half_problem() {
    let contest = Contest::empty();
    let manifest = format!(
        "{}# {}\n",
        contest.read("solutions/Cargo.toml"),
        "x".repeat(ROOM)
    );
    contest.write("solutions/Cargo.toml", &manifest);
    run_out_of_room(&contest, "new a", false).says("cannot write solutions/Cargo.toml");
    assert!(!contest.path("solutions/a").exists());
    run_out_of_room(&contest, "new a", true);
    assert_eq!(contest.read("solutions/Cargo.toml"), manifest);
    contest.run("new a").exits(0);
    assert!(
        contest
            .read("solutions/Cargo.toml")
            .contains(&"x".repeat(ROOM))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_is_reported_and_can_still_be_tested() {
    const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
    let contest = Contest::hello();
    contest.run("bundle").exits(0);
    let old = contest.read(BUNDLE);
    let chmod = |mode| {
        run(std::process::Command::new("chmod")
            .arg(mode)
            .args(["solutions", "solutions/a"])
            .current_dir(contest.root()))
        .exits(0)
    };
    let as_user = |line| {
        let mut command = contest.command(line);
        // Root may write anywhere, so the child gives that up.
        let drop_privilege = || {
            // SAFETY: no pointers.
            unsafe { libc::prctl(libc::PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) };
            Ok(())
        };
        // SAFETY: only a system call runs between fork and exec.
        run(unsafe { command.pre_exec(drop_privilege) })
    };
    chmod("a-w");
    as_user("test").exits(0);
    as_user("new b").exits(2).says("cannot write solutions/b");
    contest.write("solutions/a/solution.rs", "fn main() {}");
    as_user("bundle")
        .exits(2)
        .says("cannot write solutions/a/main.rs")
        .says("Permission denied");
    assert_eq!(contest.read(BUNDLE), old);
    chmod("u+w");
}

#[test]
fn commands_at_once_lose_nothing() {
    let contest = Contest::hello();
    // A text of its own, so that the commands race to compile it too.
    contest.write(
        "solutions/a/solution.rs",
        format!("// {:?}\n{HELLO}", contest.root()),
    );
    let news = (0..8).map(|number| format!("new p{number}"));
    let lines: Vec<_> = news
        .chain(["test a", "test a", "bundle a", "test a"].map(String::from))
        .collect();
    std::thread::scope(|scope| {
        for line in &lines {
            scope.spawn(|| contest.run(line).exits(0));
        }
    });
    assert_eq!(
        contest
            .read("solutions/Cargo.toml")
            .matches("solution.rs")
            .count(),
        8
    );
    contest.run("bundle a --check").exits(0);
}
