//! A library that is behind a link, outside the workspace, or shared.

use super::{RETIRED, ROOT};
use crate::contest::Contest;
use std::fs;
use support::run;

#[test]
fn links_and_a_git_repository_stay_and_the_backup_has_what_was_behind_them() {
    let contest = Contest::outdated();
    contest.link_away(ROOT);
    contest.link_away("library/src");
    contest.write("library/.git/HEAD", "mine");
    contest.append(RETIRED, "pub fn an_hour_of_work() {}\n");
    let mut old = contest.files("library");
    std::os::unix::fs::symlink("nowhere", contest.path("library/.#lock")).unwrap();
    contest.update("update --force").exits(0);
    old.remove(".git/HEAD");
    assert!(contest.files("library-backup") == old);
    assert!(!contest.read(ROOT).contains("retired") && !contest.path(RETIRED).exists());
    for link in [ROOT, "library/src", "library/.#lock"] {
        assert!(contest.path(link).is_symlink(), "{link}");
    }
    assert_eq!(contest.read("library/.git/HEAD"), "mine");
}

#[test]
fn the_dependency_says_where_the_library_is() {
    for (own, inherited) in [
        ("library.path = '../../common'", ""),
        ("mine = { package = 'library', path = '../../common' }", ""),
        (
            "library.workspace = true",
            "dependencies.library.path = '../common'",
        ),
    ] {
        let home = Contest::outdated();
        fs::rename(home.path("library"), home.path("common")).unwrap();
        home.write("other/Cargo.toml", format!("[workspace]\n{inherited}"));
        home.write(
            "other/solutions/Cargo.toml",
            format!("[dependencies]\n{own}"),
        );
        let mut update = home.command("update");
        update.env("CARGO", "true").current_dir(home.path("other"));
        run(&mut update).exits(0).prints("../common/src/retired.rs");
        assert!(!home.path("common/src/retired.rs").exists());
        assert!(home.path("other/library-backup/src/retired.rs").exists());
        run(&mut update).exits(0).says("up to date");
    }
}

#[test]
fn a_library_of_the_users_own_is_left_alone() {
    let contest = Contest::empty();
    fs::remove_dir_all(contest.path("library")).unwrap();
    contest.write("library/Cargo.toml", "package.name = 'library'");
    contest.write(ROOT, "pub fn mine() {}\n");
    contest
        .run("update --force")
        .exits(2)
        .says("not a copy of ladder's library");
    assert_eq!(contest.files("library").len(), 2);
}
