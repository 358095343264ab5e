//! `update`: brings the workspace's library to this release.

use super::status::Status;
use crate::system::terminal::{self, BAD, DIM, DOUBTFUL, GOOD, shown};
use crate::workspace::Workspace;
use crate::workspace::library::{Change, FilePlan, Update, UpdateEnd};
use anyhow::{Result, anyhow};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Bring the workspace's library to this release, and keep your changes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo ladder update --dry-run   See what would change
  cargo ladder update
  cargo ladder update --force     Let the release win each conflict")]
pub struct Arguments {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take the release's side in each conflict, even if the result does not compile
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let lock = (!arguments.dry_run).then(|| Update::prepare(&workspace));
    let _lock = lock.transpose()?;
    let update = Update::plan(&workspace, arguments.force)?;
    let is_blocked = update.is_blocked();
    // What cannot happen yet would only push the conflicts off the screen.
    let is_shown =
        |plan: &&FilePlan| arguments.dry_run || !is_blocked || plan.change >= Change::Conflict;
    if update.is_needed() {
        for plan in update.plans.iter().filter(is_shown) {
            terminal::result(described(plan, &update, arguments.force));
        }
    }
    if arguments.dry_run {
        terminal::diagnostic(match update.is_needed() {
            true => "Nothing was changed, as this is a dry run.",
            false => "The library is up to date.",
        });
        return Ok(if is_blocked {
            Status::Failed
        } else {
            Status::Success
        });
    }
    let has = |change| update.plans.iter().any(|plan| plan.change == change);
    let (has_conflict, has_clash) = (
        has(Change::Conflict) || has(Change::Orphan),
        has(Change::Clash),
    );
    let mut advice = String::new();
    match update.run()? {
        UpdateEnd::Current => terminal::diagnostic("The library is up to date."),
        UpdateEnd::Done(backup) => terminal::status(
            "Updated",
            format_args!("the library; the old one is kept in {}", shown(&backup)),
        ),
        UpdateEnd::Blocked(folder) => {
            advice += "your changes conflict with this release's, so the library is as it was.\n";
            if has_conflict {
                advice += &format!(
                    "Edit the files in {} until no <<<<<<< mark is left, and run `update` again.\n",
                    shown(&folder)
                );
            }
            if has_clash {
                advice +=
                    "Rename each module of yours whose name is taken, and run `update` again.\n";
            }
            advice += "Or let the release win, with `update --force`. Your version is then kept in a backup.";
        }
        UpdateEnd::Broken(errors) => {
            terminal::diagnostic(terminal::harmless(errors.trim_end()));
            advice += "with your changes the new library does not compile, so the library is as it was.\n";
            advice += "Mend your code first, or run `update --force` and mend it then.";
        }
    }
    if advice.is_empty() {
        return Ok(Status::Success);
    }
    terminal::error(&anyhow!(advice));
    Ok(Status::Failed)
}

fn described(plan: &FilePlan, update: &Update, is_forced: bool) -> String {
    let (style, word, note) = match plan.change {
        Change::Added => (GOOD, "added", line_counts(plan)),
        Change::Updated => (GOOD, "updated", line_counts(plan)),
        Change::Removed => (GOOD, "removed", line_counts(plan)),
        Change::Kept if plan.after.is_none() => {
            (DOUBTFUL, "kept", "deleted, as you left it".into())
        }
        Change::Kept => (DOUBTFUL, "kept", "yours".into()),
        Change::Merged => (
            DOUBTFUL,
            "merged",
            line_counts(plan) + ", with your changes",
        ),
        Change::Conflict | Change::Orphan | Change::Clash if is_forced => (
            BAD,
            "replaced",
            "what conflicted is now only in the backup".into(),
        ),
        Change::Conflict => (
            BAD,
            "conflict",
            "both you and the release changed it".into(),
        ),
        Change::Orphan => (
            BAD,
            "conflict",
            "you edited it, and the release removes it".into(),
        ),
        Change::Clash => (
            BAD,
            "conflict",
            "the release has a module of this name".into(),
        ),
    };
    let name = |path: &String| shown(&update.library.join(path));
    let from = plan.from.as_ref().map(|from| name(from) + " -> ");
    let file = from.unwrap_or_default() + &name(&plan.path);
    format!("{style}{word:<8}{style:#} {file} {DIM}({note}){DIM:#}")
}

fn line_counts(plan: &FilePlan) -> String {
    let [before, after] = [&plan.before, &plan.after].map(|text| {
        let lines = text.as_deref().unwrap_or_default().lines();
        lines.map(str::trim).collect::<Vec<_>>()
    });
    let difference = capture_diff_slices(Algorithm::Myers, &before, &after);
    let equal = difference.iter().filter(|it| it.tag() == DiffTag::Equal);
    let same: usize = equal.map(|it| it.old_range().len()).sum();
    format!("+{} -{}", after.len() - same, before.len() - same)
}
