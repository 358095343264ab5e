//! Prints what the lower layers log: warnings, progress, and with `-v` each program and stage.
//!
//! A record of progress has its verb as the target: `log::info!(target: "Compiling", "{name}")`.

use crate::system::terminal::{self, DIM};
use log::{Level, LevelFilter, Log, Metadata, Record};

struct Logger;

pub fn install(is_verbose: bool) {
    log::set_max_level(match is_verbose {
        true => LevelFilter::Debug,
        false => LevelFilter::Info,
    });
    let _ = log::set_logger(&Logger);
}

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let is_ours = |module: &str| module.starts_with(env!("CARGO_CRATE_NAME"));
        if !record.module_path().is_some_and(is_ours) {
            return;
        }
        let text = record.args();
        match record.level() {
            Level::Error | Level::Warn => terminal::warning(text),
            Level::Info => terminal::status(record.target(), text),
            Level::Debug | Level::Trace => {
                let text = terminal::harmless(&text.to_string());
                terminal::diagnostic(format_args!("{DIM}{text}{DIM:#}"));
            }
        }
    }

    fn flush(&self) {}
}
