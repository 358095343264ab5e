use crate::package::{Package, manifest, output_of};
use std::fs::File;
use std::time::{Duration, SystemTime};
use support::run;

/// A library whose `value()` is the string that `expression` gives in its build script.
fn generated(expression: &str, instruction: &str) -> Package {
    let package = Package::with_library(
        "pub fn value() -> &'static str { include!(concat!(env!(\"OUT_DIR\"), \"/value.rs\")) }",
    );
    let script = format!(
        "use std::{{env, fs}};
        fn main() {{
            fs::write(env::var(\"OUT_DIR\").unwrap() + \"/value.rs\", format!(\"{{:?}}\", {expression})).unwrap();
            println!(\"{instruction}\");
        }}"
    );
    package.write("lib/build.rs", script);
    package
}

#[test]
#[ignore = "slow"]
fn a_file_that_the_script_reads_is_noticed_with_or_without_being_declared() {
    for instruction in ["cargo::rerun-if-changed=data.txt", ""] {
        let package = generated("fs::read_to_string(\"data.txt\").unwrap()", instruction);
        for data in ["one", "two"] {
            package.write("lib/data.txt", data);
            assert_eq!(package.output(), data);
        }
        assert!(!package.path("target").exists());
    }
}

#[test]
#[ignore = "slow"]
fn the_script_itself_and_its_variables_are_noticed() {
    let package = generated(
        "env::var(\"WORD\").unwrap() + \"!\"",
        "cargo::rerun-if-env-changed=WORD",
    );
    let output = |word| output_of(run(package.command(&[]).env("WORD", word)), "2021");
    assert_eq!([output("a"), output("b")], ["a!", "b!"]);
    package.edit("lib/build.rs", "\"!\"", "\"?\"");
    assert_eq!(output("b"), "b?");
}

#[test]
#[ignore = "slow"]
fn namesakes_in_two_workspaces_keep_their_own_output() {
    let packages = [generated("\"first\"", ""), generated("\"second\"", "")];
    assert_eq!(
        packages.each_ref().map(Package::output),
        ["first", "second"]
    );
    assert_eq!(packages[0].output(), "first");
}

#[test]
fn a_broken_binary_does_not_stop_the_scripts() {
    let package = generated("\"fine\"", "");
    package.write("src/bin/a.rs", "fn main() { let broken: u8 = \"\"; }");
    assert_eq!(
        output_of(package.bundle(&["--bin", "solution"]), "2021"),
        "fine"
    );
    package.bundle(&["--bin", "a"]).exits(0).prints("broken");
}

#[test]
fn a_failing_script_is_reported_with_its_own_words() {
    let package = generated("None::<u8>.expect(\"no table today\")", "");
    package
        .bundle(&[])
        .exits(2)
        .says("build script of `algo`")
        .says("no table today");
}

#[test]
fn a_build_dependency_does_not_lend_its_features() {
    let package = Package::with_library("pub fn value() -> bool { cfg!(feature = \"on\") }");
    package.write(
        "lib/Cargo.toml",
        manifest("algo", "2021", "[features]\non = []"),
    );
    package.set_manifest("[dependencies]\nalgo.path = \"lib\"\n[build-dependencies]\nalgo = { path = \"lib\", features = [\"on\"] }");
    package.write(
        "build.rs",
        "fn main() { println!(\"cargo::rustc-env=SEEN={}\", algo::value()); }",
    );
    package.write(
        "src/main.rs",
        "fn main() { print!(\"{} {}\", algo::value(), env!(\"SEEN\")); }",
    );
    assert_eq!(package.output(), "false true");
}

#[test]
fn a_crate_that_links_c_is_refused() {
    let package = Package::with_library(
        "extern \"C\" { fn native() -> u8; }\npub fn value() -> u8 { unsafe { native() } }",
    );
    package.write(
        "lib/build.rs",
        "fn main() { println!(\"cargo::rustc-link-lib=fancy\"); }",
    );
    package.bundle(&[]).exits(2).says("algo").says("fancy");
}

#[test]
#[ignore = "slow"]
fn the_users_own_profile_overrides_do_not_get_in_the_way() {
    for key in ["algo", "algo@0.1.0"] {
        let package = generated("\"fine\"", "");
        let table = format!("[profile.release.package.{key:?}]\nopt-level = 1\n[workspace]");
        package.edit("Cargo.toml", "[workspace]", &table);
        assert_eq!(package.output(), "fine");
    }
}

#[test]
fn a_script_or_its_data_replaced_by_an_older_file_is_noticed() {
    let package = generated(
        "fs::read_to_string(\"data.txt\").unwrap() + \"!\"",
        "cargo::rerun-if-changed=data.txt",
    );
    let restore = |file: &str, text: &str| {
        let backup = File::options().write(true).open(package.write(file, text));
        let an_hour_ago = SystemTime::now() - Duration::from_secs(3600);
        backup.unwrap().set_modified(an_hour_ago).unwrap();
    };
    package.write("lib/data.txt", "new");
    package.bundle(&[]).exits(0).prints("\"new!\"");
    restore("lib/data.txt", "old");
    package.bundle(&[]).exits(0).prints("\"old!\"");
    restore(
        "lib/build.rs",
        &package.read("lib/build.rs").replace("\"!\"", "\"?\""),
    );
    assert_eq!(package.output(), "old?");
}
