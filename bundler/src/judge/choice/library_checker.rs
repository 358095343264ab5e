//! A problem's folder from Library Checker's repository, with its checker and its time limit.

use crate::judge::helper::Role;
use crate::system::files::{file_name, text};
use crate::system::terminal::shown;
use crate::workspace::settings::{Seconds, Words};
use crate::workspace::task::Task;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
struct Info {
    timelimit: Option<Seconds>,
}

/// Fills in what the problem's own settings and files leave open.
pub fn adopt(task: &mut Task) -> Result<()> {
    let own = &task.problem.folder;
    let mut folder = task.settings.samples.clone().unwrap_or(own.clone());
    if file_name(&folder) == "in" {
        folder.pop();
    }
    let (info, checker) = (folder.join("info.toml"), folder.join("checker.cpp"));
    if !info.is_file() || !checker.is_file() {
        return Ok(());
    }
    ensure!(
        task.settings.samples.is_none() || folder.join("in").is_dir(),
        "{} has no in/ folder yet: Library Checker's generate.py makes it",
        shown(&folder)
    );
    let text = text::read_optional(&info)?.unwrap_or_default();
    let Info { timelimit } = toml_edit::de::from_str(&text).with_context(|| shown(&info))?;
    let settings = &mut task.settings;
    if settings.time_limit.is_none() || settings.inherited_from("time-limit").is_some() {
        settings.time_limit = timelimit.or(settings.time_limit);
    }
    let is_set = settings.checker.is_some() && settings.inherited_from("checker").is_none();
    if !is_set
        && !Role::Checker
            .usual_files()
            .any(|name| own.join(name).is_file())
    {
        settings.checker = Some(Words {
            program: checker.to_string_lossy().into_owned(),
            arguments: Vec::new(),
        });
    }
    Ok(())
}
