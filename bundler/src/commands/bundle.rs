//! `bundle`: writes the one file to submit.

use crate::files::generated;
use crate::pipeline::crate_graph::{Edition, Entry};
use crate::pipeline::{self, Request};
use crate::terminal;
use anyhow::Result;
use std::path::PathBuf;

/// Write each problem's main.rs, or bundle any Cargo binary
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, value_name = "FILE")]
    manifest_path: PathBuf,
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, requires = "output")]
    check: bool,
    #[arg(long, value_parser = ["2021", "2024"])]
    edition: Option<String>,
    #[arg(long)]
    minify: bool,
    #[arg(long)]
    no_shake: bool,
    #[arg(long)]
    full_licenses: bool,
    #[arg(long, value_name = "ITEM")]
    why: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let bundle = pipeline::bundle(&Request {
        manifest_path: std::path::absolute(&arguments.manifest_path)?,
        entry: Entry::Bin(arguments.bin.clone()),
        edition: arguments.edition.as_deref().map(|year| match year {
            "2021" => Edition::E2021,
            _ => Edition::E2024,
        }),
        rust_version: None,
        preinstalled: Vec::new(),
        shake: !arguments.no_shake,
        minify: arguments.minify,
        full_licenses: arguments.full_licenses,
        why: arguments.why.clone(),
    })?;
    bundle.warnings.iter().for_each(terminal::warning);
    bundle.explanation.iter().for_each(terminal::result);
    match &arguments.output {
        Some(path) if arguments.check => {
            return Ok(u8::from(!generated::is_current(path, &bundle.text)?));
        }
        Some(path) => drop(generated::write(path, &bundle.text)?),
        None if arguments.why.is_some() => {}
        None => terminal::verbatim(bundle.text.as_bytes())?,
    }
    Ok(0)
}
