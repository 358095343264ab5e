//! An `update` that is killed or cannot go on leaves a whole library.

use super::{RECORD, RETIRED, ROOT};
use crate::contest::Contest;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use support::run;

#[cfg(target_os = "linux")]
fn kill_at_each_step(links: &[&str]) {
    let outdated = || {
        let contest = Contest::outdated();
        contest.released_with("library/src/games/gone.rs", Some("fn gone() {}\n"));
        let manifest = contest.read("library/Cargo.toml");
        contest.released_with("library/Cargo.toml", Some(&(manifest + "[old]\n")));
        links.iter().for_each(|path| contest.link_away(path));
        contest
    };
    let whole = outdated();
    let old = whole.files("library");
    whole.update("update").exits(0);
    let new = whole.files("library");
    let mut seen = [false; 2];
    for step in 0.. {
        let contest = outdated();
        let mut update = contest.command("update");
        let quiet = std::process::Stdio::null;
        update.env("CARGO", "true").stdout(quiet()).stderr(quiet());
        if !crate::killing::kill_before_step(update, step) {
            break;
        }
        let found = contest.files("library");
        assert!(found == old || found == new, "step {step}");
        seen[usize::from(found == new)] = true;
        let is_backed_up = || contest.files("library-backup") == old;
        assert!(!contest.path("library-backup").exists() || is_backed_up());

        contest.append("library/src/mine.rs", "// Later.\n");
        contest.update("update").exits(0);
        let mut wanted = new.clone();
        *wanted.get_mut("src/mine.rs").unwrap() += "// Later.\n";
        assert!(contest.files("library") == wanted, "step {step}");
        assert!(is_backed_up() || found == old, "step {step}");
        assert!(links.iter().all(|it| contest.path(it).is_symlink()));
        assert_eq!(contest.leftovers(), [""; 0], "step {step}");
    }
    assert_eq!(seen, [true; 2]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_kill_at_any_step_leaves_the_old_library_or_the_new() {
    kill_at_each_step(&[]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_kill_at_any_step_leaves_a_whole_library_behind_links_too() {
    kill_at_each_step(&["library/src/games", "library/src", "library"]);
}

#[test]
fn after_a_kill_during_the_check_the_user_can_preview_edit_and_repeat() {
    let contest = Contest::outdated();
    let old = contest.files("library");
    let killed = contest.update_checked_by("kill -9 $PPID", "update");
    assert_eq!(killed.code, None);
    assert!(contest.files("library") == old);
    let everything = contest.files("");
    contest.run("update --dry-run").exits(0).prints(RETIRED);
    assert!(contest.files("") == everything);
    contest.append(ROOT, "// A note.\n");
    contest.update("update").exits(0);
    assert!(contest.read(ROOT).ends_with("pub mod mine;\n// A note.\n"));
    assert_eq!(contest.leftovers(), [""; 0]);
}

#[test]
fn a_library_that_a_kill_left_aside_comes_back() {
    let contest = Contest::outdated();
    fs::rename(
        contest.path("library"),
        contest.path(".ladder-aside-library"),
    )
    .unwrap();
    contest.write(".ladder-spare-library/Cargo.toml", "");
    contest.run("update --dry-run").exits(0).prints(RETIRED);
    contest.update("update").exits(0).prints(RETIRED);
    assert!(contest.path("library/src/mine.rs").exists());
    assert_eq!(contest.leftovers(), [""; 0]);
}

#[test]
fn an_edit_during_the_check_is_not_overwritten() {
    let contest = Contest::outdated();
    contest
        .update_checked_by(&format!("echo '// Typed.' >> {ROOT}"), "update")
        .exits(2)
        .says("edited meanwhile");
    assert!(contest.read(ROOT).ends_with("// Typed.\n") && contest.path(RETIRED).exists());
}

#[test]
fn a_full_disk_or_a_read_only_file_changes_nothing() {
    let contest = Contest::outdated();
    contest.write("library/src/table.bin", vec![b'0'; 3_000_000]);
    let old = contest.files("library");
    let limited = "trap '' XFSZ; ulimit -f 4000; cargo ladder update";
    let mut shell = support::shell(&support::ladder!(), limited);
    run(shell.current_dir(contest.root()))
        .exits(2)
        .says("table.bin");
    assert!(contest.files("library") == old && !contest.path("library-backup").exists());

    let chmod = |mode| run(Command::new("chmod").arg(mode).arg(contest.path(ROOT))).exits(0);
    chmod("a-w");
    contest.update("update").exits(2).says("read-only");
    assert!(contest.files("library") == old);
    chmod("u+w");
    contest.update("update").exits(0);
    assert!(contest.files("library-backup") == old);
    assert_eq!(contest.leftovers(), [""; 0]);
}

#[test]
fn a_fault_of_the_machine_is_not_blamed_on_the_user() {
    let contest = Contest::outdated();
    let old = contest.files("library");
    let crashing = contest.script(
        "crashing",
        "case \"$*\" in *library*) kill -9 $$; esac; exec \"$@\"",
    );
    for (variable, program) in [
        ("RUSTC", contest.path("absent")),
        ("CARGO", contest.path("absent")),
        ("RUSTC_WRAPPER", crashing),
    ] {
        run(contest.command("update").env(variable, program))
            .exits(2)
            .says("cannot check the new library")
            .never_says("your code first")
            .never_says("--force");
        assert!(contest.files("library") == old);
    }
}

/// Version 0.1 listed its changes in the library, and then made them in that order.
#[test]
fn what_version_0_1_left_half_done_is_finished() {
    let (first, second) = (Contest::released(1), Contest::released(2));
    let (before, mut after) = (first.files("library"), second.files("library"));
    after.insert("src/mine.rs".into(), before["src/mine.rs"].clone());
    let mut paths: Vec<_> = after.keys().chain(before.keys()).collect();
    paths.sort_by_key(|it| (RECORD.ends_with(*it), *it));
    paths.dedup();
    paths.retain(|it| before.get(*it) != after.get(*it));
    let entry =
        |it: &&String| json!({"path": it, "before": before.get(*it), "after": after.get(*it)});
    let list = Value::from_iter(paths.iter().map(entry)).to_string();

    let finished = |made: usize| {
        let contest = Contest::released(1);
        contest.write("library/.update.json", &list);
        for path in &paths[..made] {
            match after.get(*path) {
                Some(text) => drop(contest.write(&format!("library/{path}"), text)),
                None => fs::remove_file(contest.path(&format!("library/{path}"))).unwrap(),
            }
        }
        contest.append(ROOT, "pub fn later() {}\n");
        let left = contest.files("");
        contest.run("update --dry-run").exits(0);
        assert!(contest.files("") == left);
        contest.update("update").exits(0).says("interrupted");
        contest.files("library")
    };
    let whole = finished(paths.len());
    assert!(whole["src/lib.rs"].ends_with("pub fn later() {}\n"));
    assert!(!whole.contains_key(".update.json"));
    assert!(finished(paths.len() / 3) == whole);
}
