//! The command line: one file a command.

mod add;
mod add_case;
mod archive;
mod build;
mod bundle;
mod clipboard;
mod coverage;
mod editor;
mod init;
mod judging;
mod libraries;
mod listen;
mod logger;
mod new;
mod overview;
mod route;
mod run;
mod selection;
mod snippet;
mod status;
mod stress;
mod submit;
mod test;
mod update;
mod watch;

use crate::judge::sandbox;
use crate::system::terminal;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use status::Status;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  cargo ladder init contest && cd contest   Make a workspace
  cargo ladder listen                       Import problems from the browser
  cargo ladder new 1900a                    Or make one by hand
  cargo ladder test 1900a --watch           Judge the samples at each save
  cargo ladder submit 1900a                 Test it once more, and hand it in
  cargo ladder status                       See what passes, and what is submitted
  cargo ladder test a.rs                    Any file works too, without a workspace

Exit status: 0 all well; 1 a verdict or check failed; 2 the command could not do its job.";

#[derive(Parser)]
#[command(name = "cargo-ladder", bin_name = "cargo ladder", version, about, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// Show each program that ladder runs, and how long each stage takes
    #[arg(long, short, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Arguments),
    New(new::Arguments),
    Listen(listen::Arguments),
    Test(test::Arguments),
    Run(run::Arguments),
    AddCase(add_case::Arguments),
    Stress(stress::Arguments),
    Bundle(bundle::Arguments),
    Submit(submit::Arguments),
    Status(overview::Arguments),
    Add(add::Arguments),
    Archive(archive::Arguments),
    Build(build::Arguments),
    Snippet(snippet::Arguments),
    Coverage(coverage::Arguments),
    Update(update::Arguments),
    /// Print a script that completes `cargo-ladder` in a shell
    #[command(after_help = "\
Examples:
  source <(cargo ladder completions bash)
  cargo ladder completions zsh > ~/.zfunc/_cargo-ladder
  cargo ladder completions fish > ~/.config/fish/completions/cargo-ladder.fish")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    if let [_, first, scratch] = &words[..]
        && first == sandbox::SUPERVISE
    {
        return ExitCode::from(Status::of(
            sandbox::supervise(scratch.as_ref()).map(|()| Status::Success),
        ) as u8);
    }
    crate::system::grow_heap_in_large_steps();
    // Cargo passes the subcommand's own name on.
    if words.get(1).is_some_and(|word| word == "ladder") {
        words.remove(1);
    }
    // Editors call a compiler as `PROGRAM FILE.rs -o FILE`.
    if words
        .get(1)
        .is_some_and(|word| word == "-o" || word.as_encoded_bytes().ends_with(b".rs"))
    {
        words.insert(1, "build".into());
    }
    let matches = CommandLine::command().get_matches_from(words);
    let parsed = CommandLine::from_arg_matches(&matches);
    let CommandLine { command, verbose } = parsed.unwrap_or_else(|error| error.exit());
    logger::install(verbose);
    if !promises_to_write_nothing(&matches)
        && let Ok(workspace) = Workspace::find()
        && let Err(error) = workspace.drop_deleted_targets()
    {
        log::debug!("the targets of deleted problems stay: {error:#}");
    }
    let outcome = match command {
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Listen(arguments) => listen::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::AddCase(arguments) => add_case::run(&arguments),
        Command::Submit(arguments) => submit::run(&arguments),
        Command::Status(arguments) => overview::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::Archive(arguments) => archive::run(&arguments),
        Command::Build(arguments) => build::run(&arguments),
        Command::Snippet(arguments) => snippet::run(&arguments),
        Command::Coverage(arguments) => coverage::run(&arguments),
        Command::Update(arguments) => update::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(Status::of(outcome) as u8)
}

fn promises_to_write_nothing(matches: &ArgMatches) -> bool {
    matches.subcommand().is_some_and(|(_, flags)| {
        let is_set = |name| matches!(flags.try_get_one(name), Ok(Some(true)));
        is_set("dry_run") || is_set("check")
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut CommandLine::command(),
        "cargo-ladder",
        &mut script,
    );
    terminal::verbatim(&script).map(|()| Status::Success)
}
