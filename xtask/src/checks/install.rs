//! Installs the committed tool from a git URL or from `cargo package`'s output. Then, with every
//! source gone, the installed copy makes a workspace and judges a solution that uses the library.

use crate::project::{repository, shell, target_folder};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Origin {
    Git,
    Package,
}

pub fn run(origin: Origin) -> Result<()> {
    let (shell, scratch) = (shell()?, tempfile::tempdir()?);
    shell.change_dir(scratch.path());
    shell.set_var("LADDER_CACHE_DIR", scratch.path().join("cache"));
    // Unoptimised, and with the dependencies that other steps have compiled: ladder itself is built anew.
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    let target = target_folder();
    let install = cmd!(
        shell,
        "cargo install --quiet --locked --debug --target-dir {target} --root installed"
    );

    let name = format!("ladder-install-{}", std::process::id());
    let (source, checkout) = (repository(), scratch.path().join(&name));
    cmd!(shell, "git clone --quiet {source} {checkout}").run()?;
    cmd!(shell, "git -C {checkout} checkout --quiet -B installed").run()?;
    match origin {
        Origin::Git => {
            let url = format!("file://{}", checkout.display());
            install.args(["--git", &url, "cargo-ladder"]).run()?;
            shell.remove_path(&checkout)?;
            forget_clones(&shell, &name)?;
        }
        Origin::Package => {
            unpack_package(&shell, &checkout)?;
            shell.remove_path(&checkout)?;
            install.args(["--path", "unpacked"]).run()?;
            shell.remove_path("unpacked")?;
        }
    }
    play(&shell, &scratch.path().join("installed"))
}

/// Leaves what `cargo package` would publish in the folder `unpacked`.
fn unpack_package(shell: &Shell, checkout: &Path) -> Result<()> {
    cmd!(
        shell,
        "cargo package --quiet --locked --no-verify --manifest-path {checkout}/bundler/Cargo.toml --target-dir ."
    )
    .run()?;
    let mut archives = shell.read_dir("package")?.into_iter();
    let archive = archives.find(|path| path.extension().is_some_and(|it| it == "crate"));
    let archive = archive.context("cargo made no package")?;
    shell.create_dir("unpacked")?;
    cmd!(
        shell,
        "tar -xmf {archive} --directory unpacked --strip-components 1"
    )
    .run()?;
    Ok(shell.remove_path("package")?)
}

fn cargo_home() -> Result<PathBuf> {
    Ok(env::var_os("CARGO_HOME")
        .context("run this as `cargo xtask`")?
        .into())
}

/// Removes Cargo's own copies of the repository called `name`.
fn forget_clones(shell: &Shell, name: &str) -> Result<()> {
    let prefix = format!("{name}-");
    for folder in ["git/checkouts", "git/db"] {
        for clone in shell.read_dir(cargo_home()?.join(folder))? {
            if (clone.file_name()).is_some_and(|it| it.to_string_lossy().starts_with(&prefix)) {
                shell.remove_path(clone)?;
            }
        }
    }
    Ok(())
}

fn play(shell: &Shell, root: &Path) -> Result<()> {
    // Cargo looks in its own `bin` first, unless the PATH gives that folder a place.
    let first = [root.join("bin"), cargo_home()?.join("bin")];
    let rest = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(first.into_iter().chain(env::split_paths(&rest)))?;
    let _path = shell.push_env("PATH", path);

    cmd!(shell, "cargo ladder init {root}/contest").run()?;
    let _contest = shell.push_dir(root.join("contest"));
    cmd!(shell, "cargo ladder new coins --judge luogu").run()?;
    let solution = repository().join("solutions/luogu-p5363/solution.rs");
    shell.copy_file(solution, "solutions/coins")?;
    shell.write_file("solutions/coins/samples/1.in", "10 3\n")?;
    shell.write_file("solutions/coins/samples/1.out", "100\n")?;
    let report = cmd!(shell, "cargo ladder test --json").read()?;
    ensure!(
        report.contains(r#""verdict":"AC""#),
        "not accepted: {report}"
    );
    cmd!(shell, "cargo ladder update").run()?;
    let completions = cmd!(shell, "cargo ladder completions bash").read()?;
    Ok(cmd!(shell, "bash -n").stdin(completions).run()?)
}
