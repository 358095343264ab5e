//! Where crates come from, and what Cargo says about them.

use crate::package::{PLAIN_MAIN, Package, manifest, output_of};
use std::process::Command;
use support::{Compiled, ladder, run};

fn commit(package: &Package, value: u8) {
    package.write(
        ".remote/src/lib.rs",
        format!("pub fn value() -> u8 {{ {value} }}"),
    );
    for arguments in [
        &["init"][..],
        &["add", "."],
        &["commit", "--no-gpg-sign", "-m", "next"],
    ] {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]);
        run(git.args(arguments).current_dir(package.path(".remote"))).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn a_git_dependency_follows_the_lock_file_and_needs_no_remote_afterwards() {
    let package = Package::binary(PLAIN_MAIN, "");
    let remote = package
        .path(".remote")
        .display()
        .to_string()
        .replace('\\', "/");
    package.set_manifest(&format!(
        "[dependencies]\nalgo.git = \"file:///{}\"",
        remote.trim_start_matches('/')
    ));
    package.write(".remote/Cargo.toml", manifest("algo", "2021", ""));
    let home = package.path(".cargo-home");
    let output = || output_of(run(package.command(&[]).env("CARGO_HOME", &home)), "2021");
    commit(&package, 1);
    assert_eq!(output(), "1");
    commit(&package, 2);
    assert_eq!(output(), "1");
    let mut cargo = Command::new("cargo");
    run(cargo
        .arg("update")
        .env("CARGO_HOME", &home)
        .current_dir(package.root()))
    .exits(0);
    assert_eq!(output(), "2");

    std::fs::rename(package.path(".remote"), package.path(".gone")).unwrap();
    package.edit("Cargo.toml", "0.1.0", "0.2.0");
    assert_eq!(output(), "2");
}

#[test]
#[ignore = "slow"]
fn paths_may_have_spaces_and_any_letters() {
    for fixture in [
        "cases/build-script-out-dir",
        "cases/proc-macro-kinds",
        "cases/edition-2021-typed",
    ] {
        let package = Package::copy_of(fixture);
        let moved = Package::empty();
        let folder = moved.path("比赛 (round) é");
        support::copy_folder(package.root(), &folder);
        let mut command = ladder!(
            "bundle",
            "--edition",
            "2024",
            "--manifest-path",
            "../比赛 (round) é/Cargo.toml"
        );
        command
            .current_dir(folder)
            .env("LADDER_CACHE_DIR", &package.cache);
        assert_eq!(
            output_of(run(&mut command), "2024"),
            package.read("expected.out")
        );
    }
}

#[test]
fn a_dependency_for_another_judge_platform_stays_available() {
    let main = "#[cfg(windows)] use on_windows::value; #[cfg(not(windows))] use elsewhere::value;
        fn main() { print!(\"{}\", value()); }";
    let rest = "[target.'cfg(windows)'.dependencies]\non_windows.path = \"on_windows\"
        [target.'cfg(not(windows))'.dependencies]\nelsewhere.path = \"elsewhere\"";
    let package = Package::binary(main, rest);
    for name in ["on_windows", "elsewhere"] {
        package.write(&format!("{name}/Cargo.toml"), manifest(name, "2021", ""));
        package.write(
            &format!("{name}/src/lib.rs"),
            format!("pub fn value() -> &'static str {{ \"{name}\" }}"),
        );
    }
    let text = package.bundle(&[]).exits(0).stdout;
    let output = |text: &str| Compiled::new(text, "2021", &[]).run(b"").stdout;
    let swapped = text.replace("(windows)", "(not(windows))");
    let mut outputs = [output(&text), output(&swapped)];
    outputs.sort();
    assert_eq!(outputs, ["elsewhere", "on_windows"]);
}

#[test]
fn a_binary_gets_its_required_features_and_default_run_is_honoured() {
    let rest = "default-run = \"extra\"\n[features]\non = []\n[[bin]]\nname = \"extra\"\npath = \"extra.rs\"\nrequired-features = [\"on\"]";
    let package = Package::binary("fn main() {}", rest);
    package.write(
        "extra.rs",
        "fn main() { print!(\"{} {}\", cfg!(feature = \"on\"), env!(\"CARGO_BIN_NAME\")); }",
    );
    assert_eq!(package.output(), "true extra");
    package
        .bundle(&["--bin", "third"])
        .exits(2)
        .says("`third`")
        .says("`extra`");
}

#[test]
fn a_profile_that_changes_behaviour_is_warned_of() {
    let package = Package::binary(
        "fn main() {}",
        "[profile.release]\nlto = true\noverflow-checks = true",
    );
    package
        .bundle(&[])
        .exits(0)
        .says("Cargo.toml:7")
        .says("overflow-checks")
        .never_says("lto");
}

#[test]
fn a_bad_manifest_is_reported_in_cargos_words() {
    let package = Package::binary("fn main() {}", "[dependencies]\nalgo.path = \"missing\"");
    package
        .bundle(&[])
        .exits(2)
        .says("missing")
        .never_says("panicked");
    package.write("Cargo.toml", "[package\n");
    package.bundle(&[]).exits(2).says("Cargo.toml:1");
}

#[test]
#[ignore = "slow"]
fn a_judges_own_crate_is_left_out_only_if_its_version_fits() {
    let main = "fn main() { print!(\"{}\", itertools::join([1, 2], \"+\")); }";
    let package = Package::binary(main, "[dependencies]\nitertools = \"=0.14.0\"");
    let holds_itertools = |judge| {
        let bundled = package.bundle(&["--judge", judge, "--verify"]).exits(0);
        bundled.stdout.contains("fn join")
    };
    assert!(!holds_itertools("atcoder"));
    // It has 0.11.
    assert!(holds_itertools("codingame"));
}

#[test]
fn speed_ups_must_be_a_list_of_distinct_features() {
    let package = Package::with_library("pub fn value() -> u8 { 1 }");
    for (list, complaint) in [
        ("\"simd\"", "not a list"),
        ("[\"smid\"]", "`smid`, which is not in [features]"),
        ("[\"simd\", \"simd\"]", "twice"),
    ] {
        let rest = format!("metadata.ladder.speed-ups = {list}\n[features]\nsimd = []");
        package.write("lib/Cargo.toml", manifest("algo", "2021", &rest));
        package
            .bundle(&[])
            .exits(2)
            .says("Cargo.toml")
            .says(complaint);
    }
}

/// The example's features come from its dev-dependencies too, and its build script sees them.
#[test]
#[ignore = "slow"]
fn an_example_is_built_with_the_dev_dependencies() {
    let rest = "[dependencies]\nalgo.path = \"lib\"
        [dev-dependencies]\nalgo = { path = \"lib\", features = [\"on\"] }\nhelper.path = \"helper\"";
    let package = Package::binary(PLAIN_MAIN, rest);
    package.write("src/lib.rs", "pub const N: u8 = 7;");
    package.write(
        "lib/Cargo.toml",
        manifest("algo", "2021", "[features]\non = []"),
    );
    package.write(
        "lib/src/lib.rs",
        "pub fn value() -> &'static str { env!(\"ON\") }",
    );
    package.write(
        "lib/build.rs",
        "fn main() { println!(\"cargo::rustc-env=ON={}\", cfg!(feature = \"on\")); }",
    );
    package.write(
        "helper/Cargo.toml",
        manifest("helper", "2021", "[dependencies]\nsolution.path = \"..\""),
    );
    package.write("helper/src/lib.rs", "pub const N: u8 = solution::N + 1;");
    assert_eq!(package.output(), "false");

    // Cargo has not seen this file yet.
    let example = package.write(
        "examples/a.rs",
        "fn main() { print!(\"{} {} {}\", algo::value(), solution::N, helper::N); }",
    );
    let mut by_path = ladder!("bundle", example, "--output", package.path("a.out.rs"));
    run(by_path.env("LADDER_CACHE_DIR", &package.cache)).exits(0);
    let by_name = package.bundle(&["--example", "a"]);
    assert_eq!(by_name.stdout, package.read("a.out.rs"));
    assert_eq!(output_of(by_name, "2021"), "true 7 8");
    package
        .bundle(&["--example", "b"])
        .exits(2)
        .says("no example is named `b`; there are `a`");
}

#[test]
fn features_are_chosen_as_in_cargo() {
    let main = "fn main() { print!(\"{:?}\", [cfg!(feature = \"a\"), cfg!(feature = \"b\"), cfg!(feature = \"c\")]); }";
    let package = Package::binary(
        main,
        "[features]\ndefault = [\"a\"]\na = []\nb = []\nc = []",
    );
    let chosen = |arguments: &[&str], values| package.bundle(arguments).exits(0).prints(values);
    chosen(&[], "[true, false, false]");
    chosen(&["--features", "b, c"], "[true, true, true]");
    chosen(
        &["--no-default-features", "--features", "c"],
        "[false, false, true]",
    );
    package
        .bundle(&["--features", "d"])
        .exits(2)
        .says("Cargo cannot load");
}

#[test]
fn a_lone_file_is_read_in_the_judges_edition() {
    let folder = Package::empty();
    let text = "mod more;\nfn main() { let gen = more::N; print!(\"{gen}\"); }\n";
    folder.write("more.rs", "pub const N: u8 = 7;");
    let (file, output) = (folder.write("1 a.rs", text), folder.path("out.rs"));
    run(&mut ladder!(
        "bundle",
        &file,
        "--edition",
        "2021",
        "--output",
        &output
    ))
    .exits(0);
    assert_eq!(
        Compiled::new(&folder.read("out.rs"), "2021", &[])
            .run(b"")
            .stdout,
        "7"
    );
    assert!(!folder.path("Cargo.lock").exists());
    run(&mut ladder!("bundle", &file, "--features", "x"))
        .exits(2)
        .says("no features");
}

#[test]
fn a_judges_target_decides_only_what_this_machine_agrees_on() {
    let library = "pub fn value() -> u8 {
        u8::from(cfg!(target_os = \"haiku\") || cfg!(target_os = \"freebsd\") || cfg!(target_feature = \"avx2\"))
    }";
    let package = Package::with_library(library);
    let bundle = |target: &str| {
        package.write(
            "judges.toml",
            format!("[mine]\ntarget = \"{target}\"\nedition = 2021"),
        );
        package.bundle(&["--judge", "mine", "--tight"])
    };
    let bundled = bundle("x86_64-unknown-freebsd")
        .exits(0)
        .prints("freebsd")
        .prints("avx2");
    assert!(!bundled.stdout.contains("haiku"), "{}", bundled.stdout);
    bundle("x86_64-unknown-nowhere")
        .exits(2)
        .says("`x86_64-unknown-nowhere`");
}
