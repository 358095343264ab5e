//! `cargo ladder test` beside a bare rustc and a shell loop.

use super::lab::{Lab, measure, measure_until};
use super::table::race;
use anyhow::Result;
use xshell::cmd;

pub fn run(lab: &Lab) -> Result<()> {
    lab.enter_workspace()?;
    edit_to_verdict(lab, "luogu-p5363", 11)?;
    edit_to_verdict(lab, "library-checker-convolution-mod-1000000007", 5)?;
    edit_to_failure(lab)?;
    many_samples(lab)
}

/// For Codeforces, this solution must be fitted.
fn edit_to_failure(lab: &Lab) -> Result<()> {
    let (shell, folder) = (&lab.shell, "solutions/round");
    lab.copy("solutions/library-checker-convolution-mod", folder)?;
    shell.write_file(format!("{folder}/problem.toml"), "judge = 'codeforces'")?;
    shell.remove_path(format!("{folder}/samples"))?;
    shell.write_file(format!("{folder}/samples/1.in"), "2 2\n1 2\n3 4\n")?;
    let after_edit = |answer: &str| {
        shell.write_file(format!("{folder}/samples/1.out"), answer)?;
        lab.edit(format!("{folder}/solution.rs"))?;
        anyhow::Ok(lab.ladder(&["test", "round"]))
    };
    measure(after_edit("3 10 8")?)?;
    race(
        "A convolution for Codeforces",
        5,
        &[
            ("`rustc -O main.rs`", &|| {
                measure(cmd!(shell, "rustc --edition=2024 -O {folder}/main.rs"))
            }),
            ("`ladder test`, from an edit to a `WA`", &|| {
                measure_until(after_edit("0")?, "WA")
            }),
            ("`ladder test`, from an edit to an `AC`", &|| {
                measure(after_edit("3 10 8")?)
            }),
        ],
    )
}

fn edit_to_verdict(lab: &Lab, name: &str, rounds: usize) -> Result<()> {
    let folder = format!("solutions/{name}");
    lab.copy(&folder, &folder)?;
    let test = || measure(lab.ladder(&["test", name]));
    test()?;
    race(
        name,
        rounds,
        &[
            ("`rustc -O main.rs`", &|| {
                measure(cmd!(lab.shell, "rustc --edition=2024 -O {folder}/main.rs"))
            }),
            ("`ladder test`, after an edit", &|| {
                lab.edit(format!("{folder}/solution.rs"))?;
                test()
            }),
            ("`ladder test`, with nothing changed", &test),
        ],
    )
}

fn many_samples(lab: &Lab) -> Result<()> {
    let (shell, samples) = (&lab.shell, "solutions/sum/samples");
    measure(lab.ladder(&["new", "sum"]))?;
    for number in 0..100 {
        shell.write_file(format!("{samples}/{number}.in"), format!("2\n{number} 1\n"))?;
        shell.write_file(
            format!("{samples}/{number}.out"),
            format!("{}\n", number + 1),
        )?;
    }
    let test = || measure(lab.ladder(&["test", "sum"]));
    test()?;
    measure(cmd!(shell, "rustc --edition=2024 -O solutions/sum/main.rs"))?;
    let each_case = |body: &str| {
        let script = format!("for case in {samples}/*.in; do {body}; done");
        measure(cmd!(shell, "sh -ec {script}"))
    };
    race(
        "100 trivial samples",
        11,
        &[
            ("A shell loop that only runs them", &|| {
                each_case("./main < $case > /dev/null")
            }),
            ("A shell loop with `cmp`", &|| {
                each_case("./main < $case | cmp - ${case%.in}.out")
            }),
            ("`ladder test`", &test),
        ],
    )
}
