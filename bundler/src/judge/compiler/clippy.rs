//! Asks clippy about what compiles here and should still not be submitted.

use super::invocation::Invocation;
use super::pieces::code_tokens;
use super::rustc::Rustc;
use crate::bundle::{Bundle, Request};
use crate::system::files::{cannot_write, scratch_folder};
use crate::system::terminal;
use anyhow::{Context, Result};
use semver::Version;

/// More findings would hide the verdicts.
const SHOWN: usize = 5;

pub struct Clippy<'a> {
    pub bundle: &'a Bundle,
    pub request: &'a Request,
}

impl Clippy<'_> {
    /// Not when the judge's own rustc compiles the bundle: then such an item is an error.
    pub fn warn_of_newer_std(&self) -> Result<()> {
        let Some(version) = &self.request.judge.rust_version else {
            return Ok(());
        };
        let (judge, version) = (&self.request.judge.name, version);
        if self.invocation()?.judges_rustc.is_some() {
            return Ok(());
        }
        let Ok(findings) = self.findings("clippy::incompatible_msrv", Some(version)) else {
            terminal::warning(format_args!(
                "without clippy, nothing checks that {judge}'s rustc {version} has the std items that are used: run `rustup component add clippy`"
            ));
            return Ok(());
        };
        warn(&findings, |message| {
            // Clippy's sentence starts by calling the judge's version our own minimum.
            let age = message.split_once(" but ").map_or(message, |(_, age)| age);
            format!("{age}, and {judge} has rustc {version}, so it will not compile there")
        });
        Ok(())
    }

    /// Only of calls that the judge would compile.
    pub fn warn_of_dbg(&self) {
        let text = &self.bundle.text;
        if !code_tokens(text).any(|(_, span)| &text[span] == "dbg") {
            return;
        }
        let advice = "`dbg!` prints on the judge too, which can be too slow: remove it";
        match self.findings("clippy::dbg_macro", None) {
            Ok(findings) => warn(&findings, |_| advice.to_owned()),
            Err(_) => terminal::warning(advice),
        }
    }

    fn invocation(&self) -> Result<Invocation<'_>> {
        Invocation::new(self.bundle, self.request, None)
    }

    /// Each one's place and message.
    fn findings(&self, lint: &str, version: Option<&Version>) -> Result<Vec<(String, String)>> {
        let folder = scratch_folder()?;
        let settings = folder.path().join("clippy.toml");
        let text = version.map(|version| format!("msrv = \"{version}\"\n"));
        std::fs::write(&settings, text.unwrap_or_default())
            .with_context(|| cannot_write(&settings))?;
        let mut driver = Rustc::named("clippy-driver", &self.request.manifest_path);
        // A forced lint is not silenced by the `allow` around the dependencies.
        let flags = ["-Aclippy::all", "--cap-lints=warn", "--force-warn", lint];
        driver
            .command
            .args(flags)
            .env("CLIPPY_CONF_DIR", folder.path());
        let (Ok(said) | Err(said)) = self.invocation()?.check_with(driver, folder.path())?;
        Ok(said.findings(lint, self.bundle))
    }
}

fn warn(findings: &[(String, String)], wording: impl Fn(&str) -> String) {
    for (place, message) in findings.iter().take(SHOWN) {
        terminal::warning(format_args!("{place}: {}", wording(message)));
    }
    if findings.len() > SHOWN {
        terminal::warning(format_args!("and {} more of these", findings.len() - SHOWN));
    }
}
