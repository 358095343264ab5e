//! What it costs to fit a solution to its judge, beside `rustc -O` on the result.

use super::lab::{Lab, measure};
use super::table::{grouped, race};
use anyhow::Result;
use xshell::cmd;

const OWN_BYTES: usize = 15_000;

pub fn run(lab: &Lab) -> Result<()> {
    lab.enter_workspace()?;
    (["luogu-p4245", "luogu-p5363-mtt"].iter()).try_for_each(|name| fit(lab, name))
}

fn fit(lab: &Lab, name: &str) -> Result<()> {
    let (shell, folder) = (&lab.shell, format!("solutions/{name}"));
    let solution = lab.copy(&folder, &folder)?.join("solution.rs");
    // Comments add no work for rustc, which is the harder case for a ratio to it.
    let own = format!("// {}\n", "-".repeat(96)).repeat(OWN_BYTES / 100);
    shell.write_file(&solution, shell.read_file(&solution)? + &own)?;
    measure(lab.ladder(&["test", name]))?;
    // A cache of its own, so that emptying it does not slow the other contenders.
    let cache = lab.cache.with_extension("cold");
    let size = grouped(shell.read_file(format!("{folder}/main.rs"))?.len() as u64);
    race(
        &format!("{name} with {OWN_BYTES} bytes added, fitted in {size}"),
        3,
        &[
            ("`rustc -O main.rs`", &|| {
                measure(cmd!(shell, "rustc --edition=2024 -O {folder}/main.rs"))
            }),
            ("`ladder bundle`, with an empty cache", &|| {
                shell.remove_path(&cache)?;
                measure(
                    lab.ladder(&["bundle", name])
                        .env("LADDER_CACHE_DIR", &cache),
                )
            }),
            ("`ladder test`, after an edit", &|| {
                lab.edit(&solution)?;
                // The large samples would time the solution, and not the tool.
                measure(lab.ladder(&["test", name, "--case", "1"]))
            }),
        ],
    )
}
