//! What the cache spares, and that no state of it does harm.

use crate::package::Package;
use std::fs;
use std::path::Path;
use std::process::Stdio;

#[cfg(unix)]
mod programs {
    use super::*;
    use crate::package::output_of;
    use std::os::unix::fs::PermissionsExt;
    use support::{Finished, run};

    /// Stand-ins for Cargo and rustc that note each start and then run the real one.
    struct Logged(Package);

    impl Logged {
        fn new(package: Package) -> Self {
            let logged = Self(package);
            logged.install("cargo", "");
            logged.install("rustc", "");
            logged
        }

        fn install(&self, name: &str, setup: &str) {
            let log = self.0.path(".bin/log");
            let script = format!(
                "#!/bin/sh\necho {name} >> '{}'\n{setup}\nexec {name} \"$@\"\n",
                log.display()
            );
            // A file that this process has open for writing cannot be run by a sibling test's child.
            let draft = self.0.write(".bin/draft", script);
            let program = draft.with_file_name(name);
            run(std::process::Command::new("cp").arg(draft).arg(&program)).exits(0);
            fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
        }

        /// Also returns the programs that were started.
        fn bundle(&self) -> (Finished, String) {
            self.0.write(".bin/log", "");
            let mut command = self.0.command(&[]);
            command
                .env("CARGO", self.0.path(".bin/cargo"))
                .env("RUSTC", self.0.path(".bin/rustc"));
            (run(&mut command).exits(0), self.0.read(".bin/log"))
        }
    }

    #[test]
    fn a_warm_bundle_starts_neither_cargo_nor_rustc() {
        for fixture in ["cases/build-script-out-dir", "cases/edition-2018-typed"] {
            let logged = Logged::new(Package::copy_of(fixture));
            assert!(logged.bundle().1.contains("cargo"));
            let addition = "fn added(v: &[u8]) { for (_i, &_x) in v.iter().enumerate() {} }\n";
            logged
                .0
                .write("src/main.rs", logged.0.read("src/main.rs") + addition);
            let (bundled, started) = logged.bundle();
            assert_eq!(started, "", "{fixture}");
            bundled.prints("fn main");
        }
    }

    #[test]
    fn a_warm_bundle_only_runs_its_macros_again() {
        let logged = Logged::new(Package::copy_of("cases/proc-macro-kinds"));
        logged.bundle();
        let (_, started) = logged.bundle();
        assert!(
            started.contains("rustc") && !started.contains("cargo"),
            "{started}"
        );
    }

    #[test]
    fn another_toolchain_is_noticed() {
        let logged = Logged::new(Package::with_library("pub fn value() -> u8 { 1 }"));
        logged.bundle();
        assert_eq!(logged.bundle().1, "");
        logged.install("rustc", "# a newer build");
        assert!(logged.bundle().1.contains("rustc"));
        // Cargo's own RUSTUP_TOOLCHAIN outranks the file here, so the bundle still succeeds.
        logged
            .0
            .write("rust-toolchain.toml", "[toolchain]\nchannel = \"stable\"");
        let (bundled, started) = logged.bundle();
        assert!(started.contains("rustc"));
        assert_eq!(output_of(bundled, "2024"), "1");
    }
}

fn damage(path: &Path, change: fn(&mut Vec<u8>)) {
    if let Ok(children) = fs::read_dir(path) {
        children.for_each(|child| damage(&child.unwrap().path(), change));
    } else if let Ok(mut bytes) = fs::read(path) {
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
}

#[test]
#[ignore = "slow"]
fn a_corrupt_cache_is_harmless() {
    let changes: [fn(&mut Vec<u8>); 2] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().rev().take(40).for_each(|byte| *byte ^= 1),
    ];
    for fixture in [
        "cases/build-script-out-dir",
        "cases/proc-macro-kinds",
        "cases/edition-2021-typed",
    ] {
        let package = Package::copy_of(fixture).with_own_cache();
        let bundle = || package.bundle(&["--edition", "2024"]).exits(0).stdout;
        let sound = bundle();
        for change in changes {
            damage(&package.cache, change);
            assert_eq!(bundle(), sound, "{fixture}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn damaged_build_script_output_is_made_anew() {
    fn find(path: &Path, name: &str) -> Option<std::path::PathBuf> {
        let mut children = fs::read_dir(path).into_iter().flatten();
        children
            .find_map(|it| find(&it.unwrap().path(), name))
            .or_else(|| path.ends_with(name).then(|| path.into()))
    }
    let package = Package::copy_of("cases/build-script-out-dir").with_own_cache();
    package.bundle(&[]).exits(0);
    let table = find(&package.cache, "table.rs").unwrap();
    fs::write(
        &table,
        fs::read_to_string(&table).unwrap().replace("720", "721"),
    )
    .unwrap();
    assert_eq!(package.output(), package.read("expected.out"));
}

#[test]
#[ignore = "slow"]
fn runs_that_fill_one_cache_at_once_agree() {
    let package = Package::copy_of("cases/proc-macro-kinds").with_own_cache();
    let start = || {
        package
            .command(&["--edition", "2024"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let outputs = [start(), start(), start()].map(|child| child.wait_with_output().unwrap());
    let warm = package.bundle(&["--edition", "2024"]).exits(0).stdout;
    for output in outputs {
        assert_eq!(String::from_utf8_lossy(&output.stdout), warm);
    }
}

#[test]
fn a_cache_folder_that_cannot_be_made_is_no_obstacle() {
    let mut package = Package::copy_of("cases/build-script-out-dir");
    package.cache = package.path("expected.out/cache");
    package.write(".temporary/.keep", "");
    let bundled = support::run(
        package
            .command(&[])
            .env("TMPDIR", package.path(".temporary")),
    );
    assert_eq!(
        crate::package::output_of(bundled, "2021"),
        package.read("expected.out")
    );
}
