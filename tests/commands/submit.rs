//! `submit`, against stand-ins for the user's command, the clipboard and the browser.

mod cph_submit;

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

fn at_school() -> Contest {
    let contest = Contest::hello();
    contest.script("send", SUBMITTER);
    contest.write("judges.toml", PROFILE);
    contest.settings("url = 'https://example.invalid/a'");
    contest
}

#[test]
fn force_hands_in_what_fails_or_cannot_be_judged() {
    let setups: [(fn(&Contest), _); 4] = [
        (|it| it.sample("1", "", "other"), 1),
        (
            |it| std::fs::remove_file(it.path("solutions/a/samples/1.out")).unwrap(),
            2,
        ),
        (
            |it| std::fs::remove_dir_all(it.path("solutions/a/samples")).unwrap(),
            2,
        ),
        (
            |it| it.settings("url = 'https://example.invalid/a'\ninteractive = true"),
            2,
        ),
    ];
    for (set_up, status) in setups {
        let contest = at_school();
        set_up(&contest);
        contest.run("submit").exits(status).says("add --force");
        assert!(!contest.path("send.file").exists());
        contest.run("submit --force").exits(0).says("handed in");
        assert_eq!(
            contest.read("send.file"),
            contest.read("solutions/a/main.rs")
        );
    }
}

#[test]
fn flags_loosen_the_comparison() {
    let contest = at_school();
    contest.write("solutions/a/solution.rs", HELLO.replace("hello", "yes 0.5"));
    contest.sample("1", "", "YES 0.5000001");
    contest.run("submit --ignore-case").exits(1);
    contest
        .run("submit --float-tolerance 2")
        .exits(2)
        .says("below 1");
    assert!(!contest.path("send.file").exists());
    contest
        .run("submit --ignore-case --float-tolerance 1e-6")
        .exits(0);
}

#[test]
fn force_never_hands_in_what_does_not_compile_or_fit() {
    let contest = at_school();
    contest.sample("1", "", "other");
    contest.write("judges.toml", format!("{PROFILE}\nsource-limit = 10"));
    contest.run("submit --force").exits(2).says("limit of 10");
    contest.write("judges.toml", PROFILE);
    contest.write("solutions/a/solution.rs", "fn main() { let _: u8 = \"\"; }");
    contest.run("submit --force").exits(1).never_says("--force");
    assert!(!contest.path("send.file").exists());
}

#[test]
fn the_command_gets_the_edition_and_the_id() {
    let contest = at_school();
    contest.script("send", "echo \"$*\" > sent");
    contest.write(
        "judges.toml",
        "school.submit = ['./send', '{id}', 'rust{edition}']",
    );
    for (settings, flags, sent) in [
        (
            "url = 'https://x.invalid/p/hello/?lang=en#top'",
            "2021",
            "hello rust2021\n",
        ),
        ("id = '{edition}'", "2024", "{edition} rust2024\n"),
    ] {
        contest.settings(settings);
        contest
            .run(&format!("submit --judge school --edition {flags}"))
            .exits(0);
        assert_eq!(contest.read("sent"), sent);
    }
    for settings in [
        "",
        "url = 'https://x.invalid/'",
        "url = 'https://x.invalid/--flag'",
    ] {
        contest.settings(settings);
        contest
            .run("submit --judge school")
            .exits(2)
            .says("needs the problem's `id`");
    }
    for (value, reason) in [
        ("'oj submit'", "or a command as a list"),
        ("[]", "empty"),
        ("[1]", "string"),
    ] {
        contest.write("judges.toml", format!("\nschool.submit = {value}"));
        contest
            .run("submit")
            .exits(2)
            .says("judges.toml:2")
            .says(reason);
    }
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
    submit().never_says("no page");
    assert_eq!(contest.read("bin/opened"), "https://example.invalid/a\n");
    assert_eq!(
        contest.read("bin/xclip.copied"),
        contest.read("solutions/a/main.rs")
    );

    let source = "fn main() {\n    // dbg!(0);\n    println!(\"{}\", dbg!(\"hello\"));\n}\n";
    contest.write("solutions/a/solution.rs", source);
    submit().says("`dbg!` prints on the judge too");
}
