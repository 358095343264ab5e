//! Builds the tool for Windows, and plays a contest with it under wine, with Windows' own rustc and Cargo.

use super::wine::Wine;
use crate::conda::{self, WINDOWS};
use crate::project::{copy_folder, repository, shell, target_folder};
use anyhow::{Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use xshell::{Cmd, Shell, cmd};

/// The newest toolchain for Windows that conda-forge has.
const RUST: &str = "1.93.1";

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let player = Player::new(scratch.path())?;
    player.expect(&["init", "my contest"], 0, "")?;
    player.shell.change_dir("my contest");
    verdicts(&player)?;
    library_and_stress(&player)?;
    interaction(&player)?;
    listen(&player)?;
    println!("The contest went well on Windows.");
    Ok(())
}

struct Player {
    shell: Shell,
    wine: Wine,
    ladder: PathBuf,
    /// Has `rustc.exe` and `cargo.exe`.
    tools: PathBuf,
}

impl Player {
    fn new(folder: &Path) -> Result<Self> {
        let (shell, cross) = (shell()?, conda::cross_compiler()?);
        let wine = Wine::prepare(&cross)?;
        let target = target_folder().join("windows");
        cmd!(
            shell,
            "{cross}/bin/cargo build --quiet --locked --package cargo-ladder --target {WINDOWS} --target-dir {target}"
        )
        .env("RUSTC", cross.join("bin/rustc"))
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER", wine.linker())
        .env("LINK", wine.linker_flags())
        .run()?;

        let native = conda::install(RUST, "win-64", &[WINDOWS])?.join("Library");
        // lld acts as Microsoft's linker when it has that name.
        let lld = native.join(format!("lib/rustlib/{WINDOWS}/bin/rust-lld.exe"));
        shell.copy_file(lld, native.join("bin/link.exe"))?;
        shell.change_dir(folder);
        shell.set_var("LADDER_CACHE_DIR", windows_path(&folder.join("cache")));
        shell.set_var("CARGO_HOME", windows_path(&folder.join("cargo")));
        Ok(Self {
            shell,
            // The build may have outlasted wine's server.
            wine: Wine::prepare(&cross)?,
            ladder: target.join(format!("{WINDOWS}/debug/cargo-ladder.exe")),
            tools: native.join("bin"),
        })
    }

    fn ladder(&self, arguments: &[&str]) -> Cmd<'_> {
        println!("> cargo ladder {}", arguments.join(" "));
        let command = self.wine.command(&self.shell, &self.ladder).args(arguments);
        // These name Linux's toolchain.
        let command = [
            "CARGO",
            "RUSTC",
            "RUSTUP_HOME",
            "RUSTUP_TOOLCHAIN",
            "CARGO_TARGET_DIR",
        ]
        .iter()
        .fold(command, Cmd::env_remove);
        command
            .env("LINK", self.wine.linker_flags())
            .env("WINEPATH", windows_path(&self.tools))
            .env("CARGO_NET_OFFLINE", "true")
    }

    /// Returns all that the command printed, which must hold `text`.
    fn expect(&self, arguments: &[&str], status: i32, text: &str) -> Result<String> {
        let output = self.ladder(arguments).ignore_status().output()?;
        let screen = String::from_utf8([output.stderr, output.stdout].concat())?;
        print!("{screen}");
        ensure!(
            output.status.code() == Some(status),
            "expected exit status {status}, not {}",
            output.status
        );
        ensure!(screen.contains(text), "expected {text:?}");
        Ok(screen)
    }

    /// Saves a file of `solutions/` as a Windows editor does.
    fn save(&self, file: &str, text: &str) -> Result<()> {
        let path = Path::new("solutions").join(file);
        Ok(self.shell.write_file(path, text.replace('\n', "\r\n"))?)
    }
}

fn windows_path(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

fn verdicts(player: &Player) -> Result<()> {
    player.expect(&["new", "actor", "--judge", "codeforces"], 0, "")?;
    player.save("actor/solution.rs", include_str!("programs/actor.rs"))?;
    let cases = [
        ("right", "AC"),
        ("deep", "AC"),
        ("wrong", "WA"),
        ("panic", "RE"),
        ("abort", "RE"),
        ("spin", "TLE"),
        ("sleep", "TLE"),
        ("grow", "MLE"),
        ("flood", "OLE"),
    ];
    for (act, _) in cases {
        player.save(&format!("actor/samples/{act}.in"), &format!("{act}\n"))?;
        player.save(&format!("actor/samples/{act}.out"), "done\n")?;
    }
    let test = [
        "test",
        "actor",
        "--time-limit",
        "3",
        "--memory-limit",
        "400",
    ];
    let screen = player.expect(&test, 1, "solution.rs:")?;
    for (act, verdict) in cases {
        let is_row = |line: &str| line.split_whitespace().take(2).eq([verdict, act]);
        ensure!(screen.lines().any(is_row), "expected {verdict} for `{act}`");
    }
    player.save(
        "actor/solution.rs",
        "fn main() {\n    let x: u8 = \"\";\n}\n",
    )?;
    player
        .expect(&["test", "actor"], 1, "solution.rs:2:")
        .map(drop)
}

fn library_and_stress(player: &Player) -> Result<()> {
    for name in ["luogu-p5363", "luogu-p4245"] {
        let folder = Path::new("solutions").join(name);
        copy_folder(
            &repository().join(&folder),
            &player.shell.current_dir().join(folder),
        )?;
        player.expect(&["test", name], 0, "AC")?;
    }
    player.expect(&["stress", "p5363", "--runs", "10"], 0, "")?;
    player.save(
        "luogu-p5363/solution.rs",
        "fn main() {\n    println!(\"-1\");\n}\n",
    )?;
    player
        .expect(&["stress", "p5363", "--runs", "10"], 1, "WA")
        .map(drop)
}

fn interaction(player: &Player) -> Result<()> {
    player.expect(&["new", "echo"], 0, "")?;
    player.save("echo/solution.rs", include_str!("programs/actor.rs"))?;
    player.save("echo/interactor.rs", include_str!("programs/interactor.rs"))?;
    player.save("echo/samples/1.in", "right\n")?;
    player.expect(&["test", "echo"], 0, "AC")?;
    player.save("echo/samples/1.in", "wrong\n")?;
    player.expect(&["test", "echo"], 1, "WA").map(drop)
}

fn listen(player: &Player) -> Result<()> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let port = address.port().to_string();
    let mut command = Command::from(player.ladder(&["listen", "--port", &port]));
    let (screen, writer) = std::io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut server = command.spawn()?;
    drop(command);
    let imported = import(address, BufReader::new(screen));
    server.kill()?;
    server.wait()?;
    imported?;
    player
        .expect(&["test", "codeforces-1-a"], 0, "AC")
        .map(drop)
}

/// Sends a problem as Competitive Companion does, and waits for the server to say that it has it.
fn import(address: SocketAddr, screen: impl BufRead) -> Result<()> {
    let mut lines = screen
        .lines()
        .map_while(Result::ok)
        .inspect(|line| println!("{line}"));
    let port = address.port().to_string();
    ensure!(
        lines.any(|line| line.contains(&port)),
        "`listen` did not start"
    );
    let body = serde_json::json!({
        "name": "A. Sum: \"easy\"?",
        "group": "Codeforces - Round 1",
        "url": "https://codeforces.com/contest/1/problem/A",
        "memoryLimit": 256,
        "timeLimit": 2000,
        "tests": [{ "input": "2\n20 22\n", "output": "42\n" }],
        "batch": { "id": "1", "size": 1 },
    })
    .to_string();
    let mut browser = TcpStream::connect(address)?;
    write!(
        browser,
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )?;
    ensure!(
        lines.any(|line| line.contains("codeforces-1-a")),
        "`listen` ended early"
    );
    Ok(())
}
