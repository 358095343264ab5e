//! What only a whole program shows of the library: its standard streams, and the size of its bundles.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use support::{Scratch, ladder, repository, run, run_with_input};

fn package(source: &str) -> Scratch {
    let package = Scratch::default();
    let library = repository().join("library");
    let manifest = format!(
        "[package]\nname = 'a'\nedition = '2024'\n[dependencies]\nlibrary.path = {library:?}\n[workspace]\n"
    );
    package.write("Cargo.toml", manifest);
    package.write("src/main.rs", source);
    package
}

fn bundle(source: &str, judge: &str) -> String {
    let package = package(source);
    let manifest = package.path("Cargo.toml");
    let command = &mut ladder!("bundle", "--judge", judge, "--manifest-path", manifest);
    run(command).exits(0).never_says("warning").stdout
}

/// `streams.rs`, bundled and compiled once.
fn scenario(name: &str) -> Command {
    const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/streams");
    static BUILT: LazyLock<()> = LazyLock::new(|| {
        let source = bundle(include_str!("streams.rs"), "codeforces");
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-Dwarnings", "-", "-o", PROGRAM]);
        run_with_input(&mut rustc, source.as_bytes()).exits(0);
    });
    LazyLock::force(&BUILT);
    let mut command = Command::new(PROGRAM);
    command.arg(name);
    command
}

#[track_caller]
fn assert_prints(name: &str, input: &str, status: i32, expected: &str) {
    let output = run_with_input(&mut scenario(name), input.as_bytes()).exits(status);
    assert!(output.stdout == expected, "{name}: {:.200}", output.stdout);
}

#[test]
fn no_way_to_end_loses_output() {
    assert_prints("exit", "", 3, "1\n2\n3");
    assert_prints("exit-on-a-thread", "", 3, "1\n2\n3\n");
    assert_prints("panic", "", 101, "1\n2\n");
    assert_prints("forget", "", 0, "1\n");
    assert_prints("print-in-a-destructor", "", 0, "1\n2\n3\n");
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        assert_prints("exit-on-a-silent-thread", "", 3, "1\n");
    }
}

#[test]
fn every_io_continues_where_the_last_stopped() {
    let lines: String = (0..30_000).map(|i| format!("{i}\n")).collect();
    for name in ["one-after-another", "one-inside-another"] {
        assert_prints(name, &format!("30000\r\n{lines}"), 0, &lines);
    }
    assert_prints(
        "one-on-each-thread",
        "1 2\nthree 3\n4",
        0,
        "1\n2\nthree 3\n4\n",
    );
}

#[test]
fn a_thread_is_told_when_another_has_the_input() {
    run_with_input(&mut scenario("two-readers"), b"1 2")
        .exits(101)
        .says("another thread has the input");
}

#[test]
fn the_macros_keep_their_order_with_io() {
    let lines = (0..30_000).map(|i| format!("{i}: {i} {i}\n\n"));
    assert_prints("mixed", "", 0, &String::from_iter(lines));
    assert_prints("nested", "", 0, "a[b]\nc\n[b]\n\n");
}

#[test]
fn the_macros_keep_lines_whole_and_in_order_among_threads() {
    let output = run(&mut scenario("parallel")).exits(0).stdout;
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(
        (lines[0], lines[80_001], lines.len()),
        ("first", "last", 80_002)
    );
    for thread in ["0 ", "1 ", "2 ", "3 "] {
        let own = lines.iter().filter_map(|line| line.strip_prefix(thread));
        assert!(own.map(str::parse).eq((0..20_000).map(Ok)));
    }
}

#[test]
fn the_macros_are_flushed_before_a_read() {
    let mut command = scenario("interactive");
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = child.spawn().unwrap();
    let mut answers = child.stdin.take().unwrap();
    let mut questions = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 0..5 {
        assert_eq!(questions.next().unwrap().unwrap(), format!("? {number}"));
        writeln!(answers, "{}", number + 1).unwrap();
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_template_s_bundle_is_small() {
    let template = include_str!("../../bundler/assets/workspace/template.rs");
    let bytes = bundle(template, "codeforces").len();
    assert!(bytes <= 14_000, "{bytes}");
}

#[test]
#[ignore = "slow"]
fn a_modulus_with_roots_pays_no_bytes_for_mtt() {
    let solution = include_str!("../../solutions/library-checker-convolution-mod/solution.rs");
    let package = package(solution);
    let manifest = package.path("Cargo.toml");
    let command = &mut ladder!("bundle", "--tight", "--judge", "atcoder");
    let bundle = run(command.arg("--manifest-path").arg(manifest)).exits(0);
    assert!(bundle.stdout.contains("mod ntt") && !bundle.stdout.contains("mod mtt"));
}

#[test]
#[ignore = "slow"]
fn matrices_and_big_integers_fit_luogu_beside_a_long_solution() {
    for name in ["pow-of-matrix", "multiplication-of-big-integers"] {
        let problem = repository().join(format!("solutions/library-checker-{name}"));
        let read = |file| std::fs::read_to_string(problem.join(file)).unwrap();
        let own = format!("// {}\n", "-".repeat(96)).repeat(100);
        let bundle = bundle(&(read("solution.rs") + &own), "luogu");
        assert!(bundle.len() <= 50_000 && bundle.contains(&own));
        let output =
            support::Compiled::new(&bundle, "2024", &[]).run(read("samples/1.in").as_bytes());
        assert_eq!(output.exits(0).stdout, read("samples/1.out"));
    }
}
