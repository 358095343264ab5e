//! Each package in `fixtures/`, in each mode, is a test of its own, such as `cases/shake-drop::plain`.
//!
//! The bundle must print the package's `expected.out`, which is what `cargo run --release` prints,
//! and ladder must give no warning. [`Case`] describes the `case.toml` beside it.

#[path = "fixture_runner/case.rs"]
mod case;

use case::{Case, Mode};
use libtest_mimic::{Arguments, Trial};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, OnceLock};
use support::{Compiled, Finished, Scratch, THOROUGH, copy_folder, ladder, repository, run};

const FOLDERS: [&str; 4] = [
    // Features of the language.
    "cases",  // Published crates.
    "crates", // Code of edition 2024 that must mean the same in 2021.
    "lowered",
    // These compile whatever the bundler does, and differ only in what they print.
    "subtle",
];

fn main() -> ExitCode {
    let trials = FOLDERS.into_iter().flat_map(trials_in).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_in(folder: &str) -> Vec<Trial> {
    let entries = fs::read_dir(repository().join("tests/fixtures").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|it| it.unwrap().path()).collect();
    paths.sort();
    let mut trials = Vec::new();
    for path in paths {
        let name = format!("{folder}/{}", path.file_name().unwrap().display());
        let fixture = Arc::new(Fixture::read(path));
        let modes = fixture.case.modes(THOROUGH || folder == "subtle");
        let quick = fixture.case.quick.then(|| fixture.quick_mode(&modes));
        trials.extend(modes.iter().map(|&mode| {
            let fixture = fixture.clone();
            let check = move || {
                fixture.check(mode);
                Ok(())
            };
            Trial::test(format!("{name}::{}", mode.name()), check)
                .with_ignored_flag(!THOROUGH && quick != Some(mode))
        }));
    }
    trials
}

struct Fixture {
    path: PathBuf,
    case: Case,
    /// Cargo writes a lock file, so all modes work on one copy.
    copy: OnceLock<Scratch>,
    /// The editions and texts that printed the right output. Modes often agree.
    passed: Mutex<HashSet<(String, String)>>,
}

impl Fixture {
    fn read(path: PathBuf) -> Self {
        let file = path.join("case.toml");
        let case = fs::read_to_string(&file).map(|text| toml_edit::de::from_str(&text));
        match case {
            Ok(Ok(case)) => Self {
                path,
                case,
                copy: OnceLock::new(),
                passed: Mutex::default(),
            },
            Ok(Err(error)) => panic!("{}: {error}", file.display()),
            Err(error) => panic!("{}: {error}", file.display()),
        }
    }

    /// The one of `modes` that does the most: shakes by instances, or else changes the edition.
    fn quick_mode(&self, modes: &[Mode]) -> Mode {
        let for_2024 = [Mode::Minify2024, Mode::Plain2024];
        match for_2024.into_iter().find(|it| modes.contains(it)) {
            _ if !self.case.absent_tight.is_empty() => Mode::Tight,
            Some(mode) if !self.is_lowered() => mode,
            _ => Mode::Plain,
        }
    }

    fn is_lowered(&self) -> bool {
        let manifest = fs::read_to_string(self.path.join("Cargo.toml")).unwrap();
        self.case.edition == 2021 && manifest.contains("edition = \"2024\"")
    }

    fn copy(&self) -> &Scratch {
        self.copy.get_or_init(|| {
            let copy = Scratch::default();
            copy_folder(&self.path, copy.root());
            copy
        })
    }

    fn bundle(&self, mode: Mode, edition: &str) -> Finished {
        let manifest = self.copy().path("Cargo.toml");
        let mut command = ladder!("bundle", "--manifest-path", manifest, "--edition", edition);
        if mode == Mode::NewLayout {
            let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache-new-layout");
            command.env("LADDER_CACHE_DIR", cache).envs([
                ("RUSTC_BOOTSTRAP", "1"),
                ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
            ]);
        }
        run(command.args(mode.flags()))
    }

    fn check(&self, mode: Mode) {
        let edition = self.case.edition_in(mode);
        let bundled = self.bundle(mode, &edition).never_says("warning");
        if let Some(texts) = self.case.refused.get(&edition) {
            (texts.iter()).fold(bundled.exits(2), |refusal, text| refusal.says(text));
            return;
        }
        let bundle = (edition, bundled.exits(0).stdout);
        self.check_text(mode, &bundle.1);
        if !self.passed.lock().unwrap().contains(&bundle) {
            // Optimizing adds only time; the flag gives the rest of a release build.
            let program = Compiled::new(&bundle.1, &bundle.0, &["-Cdebug-assertions=off"]);
            let printed = program.run(self.case.input.as_bytes()).exits(0).stdout;
            assert_eq!(printed, self.copy().read("expected.out"));
            self.passed.lock().unwrap().insert(bundle);
        }
    }

    fn check_text(&self, mode: Mode, text: &str) {
        let (case, flags) = (&self.case, mode.flags());
        let words: HashSet<&str> = text
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .collect();
        for word in &case.present {
            assert!(words.contains(&**word), "lost `{word}`");
        }
        let absent = case.absent.iter().filter(|_| mode != Mode::Unshaken);
        let absent_tight = (case.absent_tight.iter()).filter(|_| flags.contains(&"--tight"));
        for word in absent.chain(absent_tight) {
            assert!(!words.contains(&**word), "kept `{word}`");
        }
        if let Some(&limit) = case.max_bytes.get(&mode) {
            assert!(text.len() <= limit, "{} bytes of {limit}", text.len());
        }
        let folder = self.copy().root().to_str().unwrap();
        assert!(!text.contains(folder), "holds a local path");
    }
}
