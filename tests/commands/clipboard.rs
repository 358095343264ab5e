//! `--copy`, against a stand-in for xclip and a terminal of our own.
#![cfg(target_os = "linux")]

use crate::contest::{Contest, HELLO};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr::{null, null_mut};
use support::run;

/// Leaves the developer's terminal, and takes `terminal` instead if there is one.
fn in_own_session(command: &mut Command, terminal: Option<i32>) -> &mut Command {
    // SAFETY: only system calls run between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::setsid();
            terminal.map(|terminal| libc::ioctl(terminal, libc::TIOCSCTTY, 0));
            Ok(())
        })
    }
}

#[test]
fn a_desktop_gets_only_a_bundle_that_compiles_or_passes() {
    let contest = Contest::hello();
    contest.script("bin/xclip", "cat > \"$0.copied\"");
    let copy = |line| {
        run(in_own_session(&mut contest.command(line), None)
            .env("PATH", contest.path_variable())
            .env("DISPLAY", "stand-in"))
    };
    let copied_by = |line, status| {
        contest.write("bin/xclip.copied", "");
        copy(line).exits(status);
        contest.read("bin/xclip.copied")
    };
    assert_eq!(
        copied_by("bundle --copy", 0),
        contest.read("solutions/a/main.rs")
    );
    assert_eq!(
        copied_by("test --copy", 0),
        contest.read("solutions/a/main.rs")
    );
    contest.write(
        "solutions/a/solution.rs",
        "fn main() { println!(\"{}\", dbg!(\"hello\")); }",
    );
    for line in ["bundle --copy", "test --copy"] {
        copy(line).exits(0).says("`dbg!` prints on the judge too");
    }
    contest.sample("2", "", "other");
    assert_eq!(copied_by("test --copy", 1), "");
    contest.write("solutions/a/solution.rs", "fn main() { absent() }");
    assert_eq!(copied_by("bundle --copy", 1), "");
    contest.write("solutions/b/solution.rs", HELLO);
    assert_eq!(copied_by("bundle --copy", 2), "");
}

#[test]
fn over_ssh_the_terminal_is_asked_or_the_reason_given() {
    let contest = Contest::hello();
    let copy = |terminal| {
        run(
            in_own_session(&mut contest.command("bundle --copy"), terminal)
                .env("SSH_CONNECTION", "stand-in"),
        )
    };
    copy(None)
        .exits(2)
        .says("this is an SSH session, and there is no terminal");

    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: the call fills in two descriptors, which each get one owner.
    let (mut screen, _terminal) = unsafe {
        assert_eq!(
            libc::openpty(&mut ours, &mut theirs, null_mut(), null(), null()),
            0
        );
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    copy(Some(theirs)).exits(0).says("terminal's clipboard");
    let wanted = format!(
        "\x1b]52;c;{}\x07",
        BASE64_STANDARD.encode(contest.read("solutions/a/main.rs"))
    );
    let mut shown = vec![0; wanted.len()];
    screen.read_exact(&mut shown).unwrap();
    assert_eq!(shown, wanted.as_bytes());
}

#[test]
fn inside_tmux_it_is_tmux_that_asks_the_terminal() {
    let contest = Contest::hello();
    contest.script("bin/tmux", "cat > \"$0.$1\"");
    run(in_own_session(&mut contest.command("bundle --copy"), None)
        .env("PATH", contest.path_variable())
        .env("TMUX", "stand-in"))
    .exits(0)
    .says("edition 2024) to the terminal's clipboard");
    assert_eq!(
        contest.read("bin/tmux.load-buffer"),
        contest.read("solutions/a/main.rs")
    );
}
