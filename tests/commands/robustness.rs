//! Whatever goes wrong around a write, nothing is lost.

use crate::contest::{ACTOR, Contest, HELLO};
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

#[test]
fn a_full_disk_is_no_verdict() {
    let contest = Contest::with(ACTOR);
    let text = "x".repeat(2 * ROOM);
    contest.judges("", &[(&format!("say {text}\n"), &text, "AC")]);
    let finished = run_out_of_room(&contest, "test --json", false).says("cannot write");
    assert_eq!(finished.stdout, "");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_read_only_folder_is_reported_and_can_still_be_tested() {
    const CAP_DAC_OVERRIDE: libc::c_ulong = 1;
    let contest = Contest::hello();
    contest.run("bundle").exits(0);
    let old = contest.read(BUNDLE);
    let chmod = |mode| {
        run(std::process::Command::new("chmod")
            .arg(mode)
            .args(["solutions", "solutions/a", "solutions/a/samples"])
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
    as_user("stress a --runs 1 --generator echo --brute-force cat")
        .exits(2)
        .prints("input:\n       1 1\n")
        .says("cannot write solutions/a/samples/stress-1.in");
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

#[test]
#[ignore = "slow"]
fn stress_runs_at_once_each_save_their_find() {
    let contest = Contest::hello();
    let seeds = 1..=4;
    std::thread::scope(|scope| {
        for seed in seeds.clone() {
            // Shrinking tries later seeds, which are no shorter.
            let line =
                format!("stress a --seed {seed} --max-size 1 --generator echo --brute-force cat");
            let contest = &contest;
            scope.spawn(move || contest.run(&line).exits(1));
        }
    });
    let saved = |extension| {
        let read =
            |number| contest.read(&format!("solutions/a/samples/stress-{number}.{extension}"));
        seeds.clone().map(read).collect::<Vec<_>>()
    };
    let mut inputs = saved("in");
    assert_eq!(inputs, saved("out"));
    inputs.sort();
    assert_eq!(
        inputs,
        seeds.map(|seed| format!("{seed} 1\n")).collect::<Vec<_>>()
    );
}

#[test]
#[ignore = "slow"]
fn an_interrupted_init_is_finished_by_another() {
    let contest = Contest::empty();
    let library = contest.read("library/src/lib.rs");
    for unwritten in ["library/src/lib.rs", "Cargo.toml", "solutions/Cargo.toml"] {
        fs::remove_file(contest.path(unwritten)).unwrap();
    }
    contest.run("init .").exits(0);
    assert_eq!(contest.read("library/src/lib.rs"), library);
    contest.run("new a").exits(0);
    contest.run("bundle").exits(0);
}
