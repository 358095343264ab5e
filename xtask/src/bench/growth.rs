//! How time and memory grow with a tenfold library and a tenfold workspace.

use super::lab::{Contender, Cost, Lab, measure, medians};
use super::table::{header, milliseconds, race, row};
use crate::project::repository;
use anyhow::Result;

pub fn run(lab: &Lab) -> Result<()> {
    let packages = [library(lab, 25_000)?, library(lab, 250_000)?];
    growth_header(
        "A generated library",
        "The solution calls",
        ["25,000 lines", "250,000 lines"],
    );
    let bundle = ["bundle", "--manifest-path=Cargo.toml", "--output=bundle.rs"];
    for (name, flags) in [
        ("every module", &["--bin=all"][..]),
        (
            "every module, lifted to 2024",
            &["--bin=all", "--edition=2024"],
        ),
        ("one module", &["--bin=one"]),
    ] {
        growth(lab, name, &packages, &[&bundle[..], flags].concat())?;
    }
    let contests = [contest(lab, 50)?, contest(lab, 500)?];
    growth_header("A workspace", "Command", ["50 problems", "500 problems"]);
    growth(lab, "`ladder bundle`", &contests, &["bundle"])?;
    growth(lab, "`ladder bundle p0`", &contests, &["bundle", "p0"])?;
    growth(lab, "`ladder status`", &contests, &["status"])?;
    growth(lab, "`ladder coverage`", &contests, &["coverage"])?;
    let _folder = lab.shell.push_dir(&contests[1]);
    let bundle = || measure(lab.ladder(&["bundle", "p0"]));
    let status = || measure(lab.ladder(&["status"]));
    let contenders: [(_, Contender); 2] = [
        ("`ladder bundle p0`", &bundle),
        ("`ladder status`", &status),
    ];
    race("A workspace of 500 problems", 9, &contenders)
}

fn growth_header(title: &str, first: &str, [small, large]: [&str; 2]) {
    header(
        title,
        &[first, small, large, "Growth", small, large, "Growth"],
    );
}

/// A row that compares one command in a small and a tenfold folder.
fn growth(lab: &Lab, name: &str, folders: &[String; 2], arguments: &[&str]) -> Result<()> {
    let run_in = |folder: &str| {
        let _folder = lab.shell.push_dir(folder);
        measure(lab.ladder(arguments))
    };
    let costs = medians(3, &[&|| run_in(&folders[0]), &|| run_in(&folders[1])])?;
    let (small, large) = (&costs[0], &costs[1]);
    let memory = |cost: &Cost| format!("{} MiB", cost.memory >> 20);
    let cells = [
        milliseconds(small),
        milliseconds(large),
        format!("{:.1}x", large.wall.div_duration_f64(small.wall)),
        memory(small),
        memory(large),
        format!("{:.1}x", large.memory as f64 / small.memory as f64),
    ];
    row(name, cells);
    Ok(())
}

/// 100 lines with a type, a trait, a macro, an import, and functions of which half are used.
fn module(index: usize) -> String {
    let step = |step: usize| {
        let next = step.checked_sub(1).map(|it| format!(".step{it}()"));
        format!(
            "    pub fn step{step}(self) -> Self {{
        let value = mix!(self.0, {});
        let next = Self(value % 1_000_003);
        next{}
    }}\n",
            index + step,
            next.unwrap_or_default()
        )
    };
    format!(
        "use crate::m{}::Node as Parent;
#[derive(Clone, Copy, Debug, Default)]
pub struct Node(pub u64);
pub trait Weigh {{ fn weigh(&self) -> u64; }}
impl Weigh for Node {{ fn weigh(&self) -> u64 {{ self.0 + Parent::default().0 }} }}
macro_rules! mix {{ ($a:expr, $b:expr) => {{ $a.wrapping_mul(31) ^ $b }}; }}
pub fn run(x: u64) -> u64 {{
    Node(x).step8().weigh()
}}
impl Node {{
{}}}\n\n\n\n\n",
        index / 2,
        (0..17).map(step).collect::<String>()
    )
}

fn library(lab: &Lab, lines: usize) -> Result<String> {
    let (package, modules) = (format!("library-{lines}"), lines / 100);
    let write = |file: &str, text: String| lab.shell.write_file(format!("{package}/{file}"), text);
    let manifest = |name: &str| {
        format!("[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2021\"\n")
    };
    write(
        "Cargo.toml",
        manifest("solution") + "[dependencies]\nbig.path = \"big\"\n[workspace]\n",
    )?;
    write("big/Cargo.toml", manifest("big"))?;
    write(
        "big/src/lib.rs",
        (0..modules).map(|it| format!("pub mod m{it};\n")).collect(),
    )?;
    for index in 0..modules {
        write(&format!("big/src/m{index}.rs"), module(index))?;
    }
    for (name, used) in [("all", modules), ("one", 1)] {
        let calls: String = (0..used)
            .map(|it| format!("    x = big::m{it}::run(x);\n"))
            .collect();
        let main =
            format!("fn main() {{\n    let mut x = 1;\n{calls}    println!(\"{{x}}\");\n}}\n");
        write(&format!("src/bin/{name}.rs"), main)?;
    }
    Ok(package)
}

/// Every problem has passed, and has a bundle of its own.
fn contest(lab: &Lab, problems: usize) -> Result<String> {
    let (shell, folder) = (&lab.shell, format!("contest-{problems}"));
    measure(lab.ladder(&["init", &folder]))?;
    let _folder = shell.push_dir(&folder);
    let names: Vec<String> = (0..problems).map(|it| format!("p{it}")).collect();
    measure(lab.ladder(&["new"]).args(&names))?;
    let source = shell.read_file(repository().join("solutions/luogu-p5363/solution.rs"))?;
    // One text for all, so that the first one's pass holds for the others.
    let source = source + "const _PROBLEM: &str = include_str!(\"name.txt\");\n";
    for name in &names {
        let write = |file, text: &str| shell.write_file(format!("solutions/{name}/{file}"), text);
        write("solution.rs", &source)?;
        write("name.txt", name)?;
        write("samples/1.in", "10 3\n")?;
        write("samples/1.out", "100\n")?;
    }
    measure(lab.ladder(&["test", "p0"]))?;
    for name in &names[1..] {
        shell.copy_file(
            "solutions/p0/ladder-results.json",
            format!("solutions/{name}"),
        )?;
    }
    Ok(folder)
}
