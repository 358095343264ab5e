//! What the end-to-end tests share: scratch folders, running programs, and a bare rustc.

mod parallel;

pub use parallel::check_all;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A [`Command`] for the tool. It is a macro because Cargo names the binary only to test targets.
#[macro_export]
macro_rules! ladder {
    ($($argument:expr),* $(,)?) => {{
        let mut command = $crate::isolated(env!("CARGO_BIN_EXE_ladder-under-test"));
        command.env("LADDER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        $(command.arg($argument);)*
        command
    }};
}

/// A command that sees neither the developer's clipboard nor their colour settings.
pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    let desktop = [
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "TMUX",
        "SSH_TTY",
        "SSH_CONNECTION",
    ];
    for name in desktop.into_iter().chain(["CLICOLOR_FORCE", "NO_COLOR"]) {
        command.env_remove(name);
    }
    command
}

/// Whether to try every mode of a case, and not only the most telling ones.
pub const THOROUGH: bool = cfg!(feature = "thorough");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A folder that is removed when dropped.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root().join(relative)
    }

    /// Makes the folders on the way too.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }
}

/// Copies a folder, without any `target` in it.
pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let destination = to.join(entry.file_name());
        if !entry.path().is_dir() {
            fs::copy(entry.path(), destination).unwrap();
        } else if entry.file_name() != "target" {
            copy_folder(&entry.path(), &destination);
        }
    }
}

/// What a program did. The assertions chain, and show both streams when they fail.
#[derive(Debug)]
pub struct Finished {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        let holds = self.code == Some(code);
        self.expect(holds, &format!("exit status {code}"))
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let holds = self.stdout.contains(text);
        self.expect(holds, &format!("{text:?} on stdout"))
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let holds = self.stderr.contains(text);
        self.expect(holds, &format!("{text:?} on stderr"))
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let holds = !self.stderr.contains(text);
        self.expect(holds, &format!("no {text:?} on stderr"))
    }

    #[track_caller]
    pub fn expect(self, holds: bool, wanted: &str) -> Self {
        let Self {
            code,
            stdout,
            stderr,
        } = &self;
        assert!(
            holds,
            "expected {wanted}; exit status {code:?}\n--- stdout\n{stdout}\n--- stderr\n{stderr}"
        );
        self
    }
}

pub fn run(command: &mut Command) -> Finished {
    run_with_input(command, b"")
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Finished {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input).unwrap();
    stdin.rewind().unwrap();
    let output = command.stdin(stdin).output().unwrap();
    Finished {
        code: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// One source file, compiled by a bare rustc in an empty folder.
pub struct Compiled {
    folder: Scratch,
    /// rustc's exit status and diagnostics.
    pub rustc: Finished,
}

impl Compiled {
    pub fn new(source: &str, edition: &str, flags: &[&str]) -> Self {
        let folder = Scratch::default();
        folder.write("main.rs", source);
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", edition, "main.rs"]).args(flags);
        // These only make rustc quicker.
        rustc.args(["-Cstrip=debuginfo", "-Ccodegen-units=1"]);
        let rustc = run(rustc.current_dir(folder.root()));
        Self { folder, rustc }
    }

    #[track_caller]
    pub fn run(&self, input: &[u8]) -> Finished {
        assert_eq!(self.rustc.code, Some(0), "{}", self.rustc.stderr);
        run_with_input(&mut Command::new(self.folder.path("main")), input)
    }
}

/// Runs `script` in `sh`, where `cargo` stands for `tool`: the real one might find an installed ladder.
pub fn shell(tool: &Command, script: &str) -> Command {
    let variables = tool
        .get_envs()
        .filter_map(|(name, value)| Some((name, value?)));
    let script = format!("tool=$1\ncargo() {{ \"$tool\" \"$@\"; }}\n{script}");
    let mut shell = isolated("sh");
    shell.args(["-c", &script, "sh"]).arg(tool.get_program());
    shell.envs(variables);
    shell
}
