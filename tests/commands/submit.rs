//! `submit`, against stand-ins for the user's command, the clipboard and the browser.

use crate::contest::{Contest, HELLO};
use support::{ladder, run};

const SUBMITTER: &str = "printf '%s\\n' \"$1\" > \"$0.url\"; cp \"${2#--file=}\" \"$0.file\"";
const PROFILE: &str =
    "[school]\nhosts = ['example.invalid']\nsubmit = ['./send', '{url}', '--file={file}']";

#[test]
fn the_profiles_command_gets_a_bundle_that_has_passed() {
    let contest = Contest::hello();
    contest.script("send", SUBMITTER);
    contest.write("judges.toml", PROFILE);
    let url = "https://example.invalid/a b?$(x);{file}&'";
    contest.settings(format!("url = \"{url}\""));
    contest.sample("2", "", "other");
    contest
        .run("submit")
        .exits(1)
        .prints("WA")
        .says("Nothing was submitted");
    contest.sample("2", "", "hello");
    contest.write("judges.toml", format!("{PROFILE}\nsource-limit = 10"));
    contest.run("submit").exits(2).says("limit of 10");
    assert!(!contest.path("send.url").exists());

    contest.write("judges.toml", PROFILE);
    run(contest
        .command("submit")
        .current_dir(contest.path("solutions/a")))
    .exits(0);
    assert_eq!(contest.read("send.url"), format!("{url}\n"));
    assert_eq!(
        contest.read("send.file"),
        contest.read("solutions/a/main.rs")
    );

    let folder = contest.path("elsewhere");
    contest.write("elsewhere/b.rs", HELLO);
    contest.write("elsewhere/b.in", "");
    contest.write("elsewhere/b.out", "hello");
    contest.write(
        "elsewhere/problem.toml",
        "url = 'https://example.invalid/b'",
    );
    run(ladder!("submit", "b.rs").current_dir(folder)).exits(0);
    assert_eq!(contest.read("send.url"), "https://example.invalid/b\n");
    assert!(contest.read("send.file").contains("fn main"));
}

#[test]
fn a_command_that_cannot_work_is_an_error() {
    let contest = Contest::hello();
    contest.write("judges.toml", PROFILE);
    contest
        .run("submit --judge school")
        .exits(2)
        .says("has no `url`");
    contest.settings("url = '--force'");
    contest
        .run("submit --judge school")
        .exits(2)
        .says("not an http");
    contest.settings("url = 'https://example.invalid/a'");
    contest.run("submit").exits(2).says("cannot run `./send`");
    contest.script("send", "echo not logged in >&2; exit 3");
    contest
        .run("submit")
        .exits(2)
        .says("not logged in")
        .says("command failed");
    contest.write("solutions/b/solution.rs", HELLO);
    contest
        .run("submit")
        .exits(2)
        .says("submit takes one problem");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_command_it_copies_and_opens_the_page() {
    let contest = Contest::hello();
    contest.script("bin/xclip", "cat > \"$0.copied\"");
    // Whichever of these the system prefers, it is a stand-in.
    for opener in [
        "xdg-open",
        "gio",
        "gnome-open",
        "kde-open",
        "wslview",
        "powershell.exe",
    ] {
        contest.script(&format!("bin/{opener}"), "echo \"$*\" > \"${0%/*}/opened\"");
    }
    let submit = || {
        let mut command = contest.command("submit");
        run(command
            .env("PATH", contest.path_variable())
            .env("DISPLAY", "stand-in")
            .env_remove("BROWSER"))
        .exits(0)
    };
    contest.settings("url = 'file:///absent'");
    submit().says("no page is opened");
    assert!(!contest.path("bin/opened").exists());
    contest.settings("url = 'https://example.invalid/a'");
    submit().never_says("warning");
    assert_eq!(contest.read("bin/opened"), "https://example.invalid/a\n");
    assert_eq!(
        contest.read("bin/xclip.copied"),
        contest.read("solutions/a/main.rs")
    );

    let source = "fn main() {\n    // dbg!(0);\n    println!(\"{}\", dbg!(\"hello\"));\n}\n";
    contest.write("solutions/a/solution.rs", source);
    submit().says("`dbg!` prints on the judge too");
}
