//! `update`, from earlier releases and from releases that the tests make up.

mod interruptions;
mod places;

use crate::contest::Contest;
use crate::released::all_pass;
use serde_json::Value;
use std::fs;
use support::{Finished, run};

const RECORD: &str = "library/.release.json";
const ROOT: &str = "library/src/lib.rs";
const RETIRED: &str = "library/src/retired.rs";

impl Contest {
    /// Of a release with one more module, and with a module of the user's.
    fn outdated() -> Self {
        let contest = Self::empty();
        contest.released_with(RETIRED, Some("pub fn retired() {}\n"));
        contest.released_with(ROOT, Some(&(contest.read(ROOT) + "pub mod retired;\n")));
        contest.write("library/src/mine.rs", "pub fn own() {}\n");
        contest.append(ROOT, "pub mod mine;\n");
        contest
    }

    /// Moves a file or a folder into `away/`, and leaves a link to it.
    fn link_away(&self, relative: &str) {
        let target = self.path(&format!("away/{}", relative.replace('/', "-")));
        fs::create_dir_all(self.path("away")).unwrap();
        fs::rename(self.path(relative), &target).unwrap();
        std::os::unix::fs::symlink(target, self.path(relative)).unwrap();
    }

    /// ladder's hidden files, but for a lock.
    fn leftovers(&self) -> Vec<String> {
        let paths = self.files("").into_keys();
        let is_left = |path: &String| {
            path.contains(".ladder-") && !path.ends_with("lock") && !path.contains("-backup-")
        };
        paths.filter(is_left).collect()
    }

    fn append(&self, relative: &str, text: &str) {
        self.write(relative, self.read(relative) + text);
    }

    /// Makes this a workspace of a release that had `text` in that file, or no such file.
    fn released_with(&self, file: &str, text: Option<&str>) {
        let mut record: Value = serde_json::from_str(&self.read(RECORD)).unwrap();
        let files = record["files"].as_object_mut().unwrap();
        let name = file.strip_prefix("library/").unwrap();
        if let Some(text) = text {
            files.insert(name.to_owned(), text.into());
            self.write(file, text);
        } else {
            files.remove(name).unwrap();
            fs::remove_file(self.path(file)).unwrap();
        }
        self.write(RECORD, record.to_string());
    }

    /// With a script in place of the Cargo that checks the result.
    fn update_checked_by(&self, script: &str, line: &str) -> Finished {
        let cargo = self.script("cargo.sh", script);
        run(self.command(line).env("CARGO", cargo))
    }

    fn update(&self, line: &str) -> Finished {
        self.update_checked_by("exit 0", line)
    }
}

#[test]
#[ignore = "slow"]
fn the_second_formats_library_is_updated_with_all_that_the_user_added() {
    let contest = Contest::released(2);
    let before = contest.files("library");
    contest.run("update").exits(0);
    assert!(contest.files("library-backup") == before);
    let (updated, fresh) = (contest.files("library"), Contest::empty().files("library"));
    let own = updated.iter().filter(|it| fresh.get(it.0) != Some(it.1));
    let own: String = own.map(|it| it.1.as_str()).collect();
    for kept in ["pub mod mine;", "pub fn my_lcm", "pub use euclid::my_lcm;"] {
        assert!(own.contains(kept), "{kept}");
    }
    assert!(own.contains(&before["src/mine.rs"]) && updated.len() == fresh.len() + 1);
    assert!(!updated["Cargo.toml"].contains("doctest"));
    all_pass(&contest, 2);
    contest.run("update").exits(0).says("up to date");
}

#[test]
#[ignore = "slow"]
fn the_first_releases_library_is_updated_with_all_that_the_user_added() {
    let contest = Contest::released(1);
    let moore = "library/src/games/moore.rs";
    contest.append(moore, "\npub fn own_rule() -> u8 {\n\t7\n}\n");
    contest.write(
        "helper/Cargo.toml",
        "package = { name = 'helper', edition = '2021' }",
    );
    contest.write("helper/src/lib.rs", "pub const ONE: u8 = 1;");
    let dependency = "\n[dependencies]\nhelper = { path = '../helper' } # mine\n";
    contest.append("library/Cargo.toml", dependency);
    contest.append(ROOT, "pub use helper::ONE;\n");
    let before = contest.files("library");

    let preview = contest.run("update --dry-run").exits(0).stdout;
    assert_eq!(contest.files("library"), before);
    let finished = contest
        .run("update")
        .exits(0)
        .prints("merged   library/src/lib.rs")
        .prints("kept     library/src/mine.rs")
        .prints("removed  library/src/rustfmt.toml")
        .says("kept in library-backup");
    assert_eq!(finished.stdout, preview);
    assert_eq!(contest.files("library-backup"), before);

    let (mut updated, mut fresh) = (contest.files("library"), Contest::empty().files("library"));
    assert_eq!(
        updated.remove("src/mine.rs").as_ref(),
        before.get("src/mine.rs")
    );
    for (file, added) in [
        ("src/lib.rs", "pub mod mine;\npub use helper::ONE;\n"),
        (
            "src/games/moore.rs",
            "\npub fn own_rule() -> u8 {\n\t7\n}\n",
        ),
    ] {
        assert_eq!(
            updated.remove(file),
            fresh.remove(file).map(|new| new + added)
        );
    }
    let manifest = updated.remove("Cargo.toml").unwrap();
    assert!(manifest.contains(dependency), "{manifest}");
    for line in fresh.remove("Cargo.toml").unwrap().lines() {
        assert!(
            line.starts_with('#') || manifest.contains(line),
            "{line}\n{manifest}"
        );
    }
    assert!(updated == fresh, "{:?}", updated.keys());
    all_pass(&contest, 1);

    let after = contest.files("library");
    contest.run("update").exits(0).says("up to date");
    assert_eq!(contest.files("library"), after);
}

#[test]
fn a_current_library_is_left_alone_with_or_without_its_record() {
    let contest = Contest::empty();
    let edited = contest.read(ROOT).replace('\n', "\r\n") + "// Mine.\r\n";
    contest.write(ROOT, edited);
    let before = contest.files("library");
    contest.run("update").exits(0).says("up to date");
    fs::remove_file(contest.path(RECORD)).unwrap();
    contest.run("update").exits(0).says("up to date");
    assert_eq!(contest.files("library"), before);
    assert!(!contest.path("library-backup").exists());
}

#[test]
fn a_damaged_or_newer_record_and_a_missing_library_are_named() {
    let contest = Contest::empty();
    contest.write(RECORD, r#"{"version": "999.0.0", "files": {}}"#);
    contest.run("update").exits(2).says("from ladder 999.0.0");
    contest.write(RECORD, "<<<<<<< HEAD");
    contest
        .run("update")
        .exits(2)
        .says(".release.json is damaged");
    fs::remove_dir_all(contest.path("library")).unwrap();
    contest.run("update").exits(2).says("no library to update");
}

/// The user has edited a constant that the release no longer has. Returns the release's `lib.rs`.
fn with_conflict(contest: &Contest) -> String {
    let new = contest.read(ROOT);
    contest.released_with(ROOT, Some(&format!("{new}pub const GONE: u8 = 1;\n")));
    contest.write(
        ROOT,
        format!("{new}pub const GONE: u8 = 2;\npub fn mine() {{}}\n"),
    );
    new
}

#[test]
fn a_conflict_changes_nothing_until_the_user_has_settled_it() {
    let contest = Contest::empty();
    let new = with_conflict(&contest);
    contest.released_with("library/src/old.rs", Some("fn old() {}\n"));
    let before = contest.files("library");
    let marked = "library-conflicts/src/lib.rs";
    contest.update("update --dry-run").exits(1);
    assert!(!contest.path(marked).exists());
    for note in ["// Half done.\n", ""] {
        contest
            .update("update")
            .exits(1)
            .prints("conflict library/src/lib.rs")
            .says("library-conflicts");
        assert_eq!(contest.files("library"), before);
        contest.append(marked, note);
    }
    let text = contest.read(marked);
    assert!(text.contains("<<<<<<< yours\npub const GONE: u8 = 2;") && text.contains("Half done"));

    // A settlement does not cover what was typed into the library after it.
    contest.write(marked, "// Settled too early.\n");
    contest.append(ROOT, "pub fn later() {}\n");
    contest.update("update").exits(1).says("lib.rs.old");
    assert_eq!(
        contest.read(&format!("{marked}.old")),
        "// Settled too early.\n"
    );

    let settled = new + "pub const GONE: u8 = 3;\n";
    contest.write(marked, &settled);
    contest.update("update").exits(0);
    assert_eq!(contest.read(ROOT), settled);
    assert!(!contest.path("library-conflicts").exists());
    assert!(!contest.path("library/src/old.rs").exists());
}

#[test]
fn force_gives_up_only_what_conflicts_and_keeps_that_in_the_backup() {
    let contest = Contest::empty();
    let new = with_conflict(&contest);
    contest.write("library-backup/note", "an earlier backup");
    contest.update("update --force").exits(0).prints("replaced");
    assert_eq!(contest.read(ROOT), new + "pub fn mine() {}\n");
    assert!(
        contest
            .read("library-backup-2/src/lib.rs")
            .contains("GONE: u8 = 2")
    );
}

#[test]
fn an_own_module_is_not_replaced_by_a_new_one_of_its_name() {
    for own in ["library/src/games/mod.rs", "library/src/games.rs"] {
        let contest = Contest::empty();
        contest.released_with("library/src/games/mod.rs", None);
        contest.write(own, "pub fn mine() {}\n");
        let before = contest.files("library");
        contest.update("update").exits(1).prints(own).says("Rename");
        assert_eq!(contest.files("library"), before);
    }
}

#[test]
fn edits_follow_a_renamed_file_and_keep_their_line_ends() {
    let contest = Contest::empty();
    let (old, new) = ("library/src/heaps/xor.rs", "library/src/games/nim.rs");
    let (text, root) = (contest.read(new), contest.read(ROOT));
    contest.released_with(new, None);
    contest.released_with(old, Some(&text));
    contest.append(old, "pub fn mine() {}\n");
    contest.released_with(ROOT, Some("mod heaps;\n"));
    contest.write(ROOT, "mod heaps;\r\n");
    contest
        .update("update")
        .exits(0)
        .prints(&format!("{old} -> {new}"));
    assert_eq!(contest.read(new), text + "pub fn mine() {}\n");
    assert_eq!(contest.read(ROOT), root.replace('\n', "\r\n"));
    assert!(!contest.path("library/src/heaps").exists());
}

#[test]
fn edits_follow_an_item_to_another_file() {
    let contest = Contest::released(1);
    let file = "library/src/modint/mod.rs";
    let method = "\tpub fn is_odd(self) -> bool {\n\t\tself.0 % 2 == 1\n\t}\n";
    let header = "impl<const M: u32> ModInt<M> {\n";
    contest.write(
        file,
        contest
            .read(file)
            .replacen(header, &format!("{header}{method}"), 1),
    );
    contest.update("update").exits(0);
    let files = contest.files("library/src/modint");
    let homes: Vec<_> = files.values().filter(|it| it.contains(method)).collect();
    assert!(homes.len() == 1 && homes[0].contains("pub struct ModInt"));
}

#[test]
fn an_edited_file_that_the_release_removes_goes_only_when_the_user_says_so() {
    let contest = Contest::empty();
    contest.released_with("library/src/old.rs", Some("fn old() {}\n"));
    contest.append("library/src/old.rs", "fn mine() {}\n");
    contest
        .update("update")
        .exits(1)
        .prints("the release removes it");
    assert!(
        contest
            .read("library-conflicts/src/old.rs")
            .contains("mine")
    );
    contest.write("library-conflicts/src/old.rs", "");
    contest.update("update").exits(0);
    assert!(!contest.path("library/src/old.rs").exists());
    assert!(contest.read("library-backup/src/old.rs").contains("mine"));
}

#[test]
#[ignore = "slow"]
fn a_result_that_does_not_compile_changes_nothing() {
    let contest = Contest::empty();
    let root = contest.read(ROOT);
    contest.released_with(ROOT, Some(&format!("{root}fn private() {{}}\n")));
    contest.append(ROOT, "pub fn mine() { private() }\n");
    // The copy that is checked still inherits from the workspace.
    contest.append("Cargo.toml", "[workspace.lints.rust]\nunused = 'allow'\n");
    contest.append("library/Cargo.toml", "[lints]\nworkspace = true\n");
    let before = contest.files("library");
    contest
        .run("update")
        .exits(1)
        .says("cannot find function `private`")
        .says("library/src/lib.rs:")
        .never_says(".ladder")
        .says("--force");
    assert_eq!(contest.files("library"), before);
    assert!(!contest.path("library-backup").exists());
}

#[test]
fn force_does_not_bring_back_a_file_that_the_release_has_not_changed() {
    let contest = Contest::outdated();
    let deleted = contest.path("library/src/games/nim.rs");
    fs::remove_file(&deleted).unwrap();
    contest
        .update("update --force")
        .exits(0)
        .prints("as you left it");
    assert!(!deleted.exists());
}

#[test]
fn a_dry_run_writes_nothing_at_all() {
    let contest = Contest::outdated();
    contest.append(
        "solutions/Cargo.toml",
        "[[bin]]\nname = 'a'\npath = 'gone/solution.rs'\n",
    );
    let before = contest.files("");
    contest.run("update --dry-run").exits(0).says("dry run");
    assert!(contest.files("") == before && !contest.path("target").exists());
}
