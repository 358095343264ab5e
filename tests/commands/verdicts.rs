//! Each verdict, and the limits behind them.

mod drafts;

use crate::contest::{ACTOR, Contest, HELLO, column, eventually};
use std::fs;
use support::{run, run_with_input};

#[test]
fn exits_and_crashes_are_runtime_errors_even_with_the_right_output() {
    let cases = [
        ("say 1", "1", "AC"),
        ("say 2", "1", "WA"),
        ("exit 3", "", "RE"),
        ("panic", "", "RE"),
        ("abort", "", "RE"),
    ];
    Contest::with(ACTOR)
        .judges("", &cases)
        .says("exit status 3")
        .says("SIGABRT");
}

#[test]
fn cpu_and_wall_time_are_both_limited() {
    let contest = Contest::with(ACTOR);
    let cases = [
        ("spin", "", "TLE"),
        ("say 1", "1", "AC"),
        ("sleep", "", "TLE"),
    ];
    let finished = contest
        .judges("--time-limit 0.2", &cases)
        .says("over 0.2 s of CPU time")
        .says("still waiting after 1.2 s");
    assert!(column(&finished, "time_ms")[0].parse::<u32>().unwrap() >= 200);
}

#[test]
#[ignore = "slow"]
fn a_run_that_is_slow_beside_others_is_repeated_alone() {
    let contest = Contest::with(
        r#"fn main() {
            let log = std::io::stdin().lines().next().unwrap().unwrap();
            let runs = std::fs::read_to_string(&log).unwrap_or_default() + "run ";
            std::fs::write(&log, runs).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(700));
        }"#,
    );
    let logs = ["one", "two"].map(|name| contest.path(name).display().to_string());
    let cases = logs.each_ref().map(|log| (log.as_str(), "", "AC"));
    contest.judges("--exact --time-limit 1", &cases);
    let is_parallel = std::thread::available_parallelism().unwrap().get() > 1;
    for log in ["one", "two"] {
        assert_eq!(
            contest.read(log),
            ["run ", "run run "][usize::from(is_parallel)]
        );
    }
}

#[test]
fn memory_is_what_the_solution_touches() {
    let contest = Contest::with(ACTOR);
    contest.settings("memory-limit = 64\ntime-limit = 20");
    let cases = [
        ("touch 40", "40", "AC"),
        ("say 1", "1", "AC"),
        ("reserve 500", "0", "AC"),
        ("touch 70", "70", "MLE"),
        ("touch 2000", "", "MLE"),
        ("reserve 100000000", "", "MLE"),
    ];
    let finished = contest
        .judges("", &cases)
        .says("over 64 MB")
        .says("an allocation failed");
    let megabytes: Vec<_> = column(&finished, "memory_kb")
        .iter()
        .map(|size| size.parse::<u32>().unwrap() / 1024)
        .collect();
    assert!(
        (40..50).contains(&megabytes[0]) && megabytes[1] < 10 && megabytes[4] < 2000,
        "{megabytes:?}"
    );
    contest.judges("--memory-limit 100", &[("touch 70", "70", "AC")]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_profile_may_count_reserved_memory() {
    let contest = Contest::with(ACTOR);
    contest.settings("memory-limit = 256");
    let cases = [
        ("spawn 256", "", "AC"),
        ("reserve 300", "0", "AC"),
        ("spawn 128", "", "AC"),
    ];
    contest.judges("", &cases);
    contest.write("judges.toml", "strict.memory = 'reserved'");
    let strict = contest.run("test --json --judge strict").exits(1);
    let verdicts = column(&strict, "verdict");
    // Either the thread fails to start, or the next allocation does.
    assert!(
        ["RE", "MLE"].contains(&verdicts[0].as_str()) && verdicts[1..] == ["MLE", "AC"],
        "{strict:?}"
    );
    assert_eq!(strict.stderr.matches("limits reserved memory").count(), 2);
}

#[test]
#[ignore = "slow"]
fn the_stack_is_the_judges_or_else_the_memory_limit() {
    let contest = Contest::with(ACTOR);
    let deep = |verdict| ("recurse 50000", "50000", verdict);
    contest
        .judges(
            "--memory-limit 200",
            &[
                deep("AC"),
                ("thread 50000", "50000", "AC"),
                ("recurse 1000000", "", "RE"),
            ],
        )
        .says("stack overflow");
    contest.write(
        "judges.toml",
        "[small]\nstack = 16\n[boundless]\nstack = \"unlimited\"",
    );
    contest
        .judges("--judge small", &[deep("RE")])
        .says("the main thread has 16 MB");
    contest.judges("--judge boundless --memory-limit 20", &[deep("MLE")]);
}

#[test]
fn output_is_capped_but_stderr_is_only_shown() {
    let cases = [("flood", "", "OLE"), ("chatter 140", "", "AC")];
    let finished = Contest::with(ACTOR)
        .judges("--time-limit 60", &cases)
        .says("over 128 MiB")
        .says("first words")
        .says("last words");
    assert!(finished.stderr.len() < 20_000);
}

#[test]
fn the_stderr_of_passing_cases_leaves_the_verdicts_on_the_screen() {
    let contest = Contest::with(ACTOR);
    let finished = contest
        .judges("", &[("babble 500", "", "AC"); 10])
        .says("--case NAME");
    assert!(finished.stderr.lines().count() < 16, "{}", finished.stderr);
    contest.run("test --case 9").exits(0).says("babble 30\n");
    contest
        .judges("", &[("babble 500", "other", "WA")])
        .says("babble 30\n");
}

#[test]
fn only_colours_reach_the_terminal_from_other_programs() {
    let contest = Contest::with(ACTOR);
    let shout = "shout \\e[2J\\e]0;title\x07\\r\u{9b}\\e[1;8m\\e[38;5;8mgrey\n";
    contest.sample("\x1b[2J", shout, "");
    contest.write("solutions/a/check.sh", r"printf 'no\033[2J' >&2; exit 1");
    contest.settings("checker = 'sh check.sh'");
    for line in ["test", "run"] {
        let mut command = contest.command(line);
        let finished = run_with_input(command.env("CLICOLOR_FORCE", "1"), shout.as_bytes())
            .says(r"\u{1b}[2J\u{1b}]0;title\u{7}\r\u{9b}\u{1b}[1;8m")
            .says("\x1b[38;5;8mgrey\x1b[0m");
        assert!(!finished.stdout.contains("\x1b[2J"), "{finished:?}");
    }
}

#[test]
fn cases_can_be_chosen_by_name() {
    let contest = Contest::with(ACTOR);
    contest.judges(
        "",
        &[
            ("say 0", "0", "AC"),
            ("say 1", "0", "WA"),
            ("say 2", "2", "AC"),
        ],
    );
    let chosen = contest.run("test --json --case 2 --case 0.in").exits(0);
    assert_eq!(column(&chosen, "case"), ["0", "2"]);
    contest.run("test --case 1").exits(1);
    contest
        .run("test --case 0 --case 7")
        .exits(2)
        .says("no case `7`; there are 0, 1, 2");
}

#[test]
fn a_sample_without_an_answer_is_never_accepted() {
    let contest = Contest::with(ACTOR);
    contest.write("solutions/a/samples/1.in", "say forty-two");
    contest.write("solutions/a/samples/2.in", "say");
    let finished = contest
        .run("test --json")
        .exits(1)
        .says("forty-two")
        .says("nothing was checked");
    assert_eq!(column(&finished, "verdict"), ["NA", "NA"]);
    contest.sample("3", "say 1", "1");
    contest.run("test").exits(0);
    contest.settings("checker = 'true'");
    contest.write("solutions/a/samples/2.in", "panic");
    assert_eq!(
        column(&contest.run("test --json").exits(1), "verdict"),
        ["NA", "RE", "AC"]
    );
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    let contest = Contest::with(ACTOR);
    contest.judges("", &[("litter", "true", "AC"); 8]);
    assert!(!contest.path("solutions/a/litter").exists());
}

#[test]
fn named_files_replace_the_standard_streams() {
    let contest = Contest::with(ACTOR);
    contest.settings("input-file = 'input.txt'\noutput-file = 'output.txt'");
    let cases = [
        ("1\n", "1", "AC"),
        ("1\n", "2", "WA"),
        ("write nothing\n", "", "WA"),
    ];
    contest.judges("", &cases).says("did not write output.txt");
    contest.settings("input-file = 'unread.txt'");
    contest
        .judges("", &[("say 1", "1", "RE")])
        .says("stdin is empty");
}

#[test]
fn one_broken_problem_does_not_stop_the_others() {
    let contest = Contest::with("fn main() { let _: u8 = \"\"; }");
    for name in ["b", "c", "d"] {
        contest.write(&format!("solutions/{name}/solution.rs"), HELLO);
    }
    contest.write("solutions/b/problem.toml", "judge = 3");
    contest.write("solutions/d/samples/1.in", "");
    contest.write("solutions/d/samples/1.ans", "hello");
    let finished = contest
        .run("test --json")
        .exits(2)
        .says("solutions/b/problem.toml:1")
        .says("no samples in solutions/c/samples");
    assert_eq!(column(&finished, "problem"), ["a", "d"]);
    assert_eq!(column(&finished, "case"), ["null", "1"]);
    assert_eq!(column(&finished, "verdict"), ["CE", "AC"]);
    contest
        .run("test a d")
        .exits(1)
        .prints("1 of 2 problems failed: a");
}

#[test]
fn nothing_is_compiled_twice() {
    let contest = Contest::hello();
    let rustc = contest.script(
        "rustc.sh",
        "case \"$*\" in *main.rs*) echo >> \"$0.log\";; esac; exec rustc \"$@\"",
    );
    let compiles = || {
        run(contest
            .command("test")
            .env("RUSTC", &rustc)
            .env("LADDER_CACHE_DIR", contest.path("cache")))
        .exits(0);
        contest.read("rustc.sh.log").len()
    };
    assert_eq!([compiles(), compiles()], [1, 1]);
    contest.write("solutions/a/solution.rs", HELLO.replace("println", "print"));
    assert_eq!(compiles(), 2);
    // A damaged executable is noticed.
    run(std::process::Command::new("find")
        .arg(contest.path("cache"))
        .args([
            "-path",
            "*/programs/*",
            "-exec",
            "cp",
            "/dev/null",
            "{}",
            ";",
        ]))
    .exits(0);
    assert_eq!(compiles(), 3);
}

#[test]
fn colour_is_only_for_terminals() {
    let contest = Contest::hello();
    assert!(
        !contest
            .run("test")
            .exits(0)
            .prints("AC")
            .stdout
            .contains('\x1b')
    );
    run(contest.command("test").env("CLICOLOR_FORCE", "1")).prints("\x1b[");
    let plain = run(contest
        .command("test")
        .env("CLICOLOR_FORCE", "1")
        .env("NO_COLOR", "1"));
    assert!(!plain.prints("AC").stdout.contains('\x1b'));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn nothing_survives_a_time_out_or_the_end_of_ladder() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    let contest = Contest::with(ACTOR);
    let list = contest.path("ids");
    let breed = format!("breed {}", list.display());
    let survivors = || {
        contest
            .read("ids")
            .split_whitespace()
            .filter(|id| fs::exists(format!("/proc/{id}")).unwrap())
            .count()
    };
    contest.judges("--time-limit 1", &[(&breed, "", "TLE")]);
    assert_eq!(survivors(), 0);

    fs::create_dir(contest.path("tmp")).unwrap();
    for signal in [libc::SIGINT, libc::SIGKILL] {
        fs::remove_file(&list).unwrap();
        let mut command = contest.command("test --time-limit 100");
        command.env("TMPDIR", contest.path("tmp"));
        // A shell starts a background job with SIGINT ignored, and ladder would inherit that from us.
        let heed_interrupts = || {
            // SAFETY: no pointers.
            unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
            Ok(())
        };
        // SAFETY: only a system call runs between fork and exec.
        unsafe { command.pre_exec(heed_interrupts) };
        let mut ladder = command.stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(
            || fs::read_to_string(&list).is_ok_and(|ids| ids.ends_with('\n'))
        ));
        assert_eq!(survivors(), 3);
        // SAFETY: the id is that of our own child, which is not yet reaped.
        unsafe { libc::kill(ladder.id() as i32, signal) };
        ladder.wait().unwrap();
        assert!(eventually(
            || survivors() == 0 && fs::read_dir(contest.path("tmp")).unwrap().next().is_none()
        ));
    }
}

const THREADS: &str = r#"
fn depth(n: u64) -> u64 {
    if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 }
}

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let thread = match line.as_str() {
        "local" => return print!("{}", std::env::var("LOCAL").is_ok()),
        "plain" => std::thread::Builder::new(),
        _ => std::thread::Builder::new().name("main".into()).stack_size(5 << 20),
    };
    println!("{}", thread.spawn(|| depth(1_000_000)).unwrap().join().unwrap());
}"#;

#[test]
fn the_shells_variables_do_not_reach_the_solution() {
    let contest = Contest::with(THREADS);
    contest.sample("1", "local", "false");
    contest.sample("2", "plain", "1000000");
    let verdicts = |line| {
        let mut command = contest.command(line);
        column(
            &run(command.env("LOCAL", "1").env("RUST_MIN_STACK", "268435456")),
            "verdict",
        )
    };
    assert_eq!(verdicts("test --json --exact"), ["AC", "RE"]);
    assert_eq!(verdicts("test --json --exact --local"), ["WA", "AC"]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_threads_overflow_names_that_threads_size() {
    Contest::with(THREADS)
        .judges("--exact", &[("plain", "", "RE"), ("sized", "", "RE")])
        .says("this thread has 2 MB")
        .says("this thread has 5 MB")
        .never_says("the main thread has");
}

#[test]
#[ignore = "slow"]
fn a_wrong_answer_names_println_beside_io() {
    let source = "fn main() { let mut io = library::io::Io::new(); io.print(1); println!(\"2\"); }";
    let contest = Contest::with(source);
    contest
        .judges("", &[("", "1\n2", "WA")])
        .says("`println!` is mixed");
    contest.write(
        "solutions/a/solution.rs",
        format!("use library::io::println;\n{source}"),
    );
    contest
        .judges("", &[("", "1\n2", "AC"), ("", "2\n1", "WA")])
        .never_says("is mixed");
}

#[test]
fn verbose_shows_the_programs_that_run() {
    let contest = Contest::hello();
    contest.settings("checker = 'true --quietly'");
    contest.run("test").exits(0).never_says("true --quietly");
    contest
        .run("test -v")
        .exits(0)
        .says("running true --quietly");
}
