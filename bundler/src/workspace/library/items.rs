//! A three-way merge of Rust files, item by item. A merge by lines would fail wherever a release
//! has changed the layout, or has added a `mod` line beside the user's.

use super::outline::Part;
use crate::system::files::rust::pieces;
use ra_ap_rustc_lexer::TokenKind;
use std::collections::BTreeMap;

/// Starts each conflict in a merged text.
pub const MARKER: &str = "<<<<<<<";

#[derive(Clone, Copy, PartialEq)]
pub enum OnConflict {
    Mark,
    TakeNew,
}

pub struct Merger {
    on_conflict: OnConflict,
    pub has_conflict: bool,
}

impl Merger {
    pub fn new(on_conflict: OnConflict) -> Self {
        Self {
            on_conflict,
            has_conflict: false,
        }
    }

    /// `old` is the text that both the user and the release started from.
    pub fn file(&mut self, old: &str, users: &str, new: &str) -> String {
        match [old, users, new].map(Part::of_file) {
            [Some(old), Some(users), Some(new)] => self.part(&old, &users, &new),
            _ => self.text(old, users, new),
        }
    }

    pub fn conflict(&mut self, old: &str, users: &str, new: &str) -> String {
        self.has_conflict = true;
        if self.on_conflict == OnConflict::TakeNew {
            return new.to_owned();
        }
        let [old, users, new] = [old, users, new].map(|text| match text.trim_matches('\n') {
            "" => String::new(),
            text => format!("{text}\n"),
        });
        format!(
            "\n{MARKER} yours\n{users}||||||| old release\n{old}=======\n{new}>>>>>>> new release\n"
        )
    }

    fn part(&mut self, old: &Part, users: &Part, new: &Part) -> String {
        let are_blocks = [old, users, new].iter().all(|it| !it.parts.is_empty());
        if are_blocks && !is_alike(old.text, users.text) {
            return self.members(&old.parts, &users.parts, &new.parts);
        }
        self.text(old.text, users.text, new.text)
    }

    fn text(&mut self, old: &str, users: &str, new: &str) -> String {
        if is_alike(old, users) || is_alike(users, new) {
            return new.to_owned();
        }
        if is_alike(old, new) {
            return users.to_owned();
        }
        // The user has only put something above it, or below.
        if let Some((above, below)) = users.split_once(old) {
            return format!("{above}{new}{below}");
        }
        let merged = diffy::merge(&with_spaces(old), &with_spaces(users), &with_spaces(new));
        merged.unwrap_or_else(|_| self.conflict(old, users, new))
    }

    /// In the release's order. An item that the release lacks follows the one that it followed.
    fn members(&mut self, old: &[Part], users: &[Part], new: &[Part]) -> String {
        let [of_users, of_new] = [users, new].map(|parts| origins(old, parts));
        let mut texts: Vec<_> = new.iter().map(|part| part.text.to_owned()).collect();
        let mut followers: BTreeMap<usize, String> = BTreeMap::new();
        let last_inherited = of_users[..users.len() - 1]
            .iter()
            .rposition(Option::is_some);
        let mut place = 0;
        for (index, (part, &origin)) in users.iter().zip(&of_users).enumerate() {
            let is_counterpart = |&at: &usize| {
                of_new[at] == origin && (origin.is_some() || is_same_addition(part, &new[at]))
            };
            let counterpart = (0..new.len()).find(is_counterpart);
            let leftover = match (origin.map(|at| &old[at]), counterpart) {
                (old, Some(at)) => {
                    place = at;
                    texts[at] = match old {
                        Some(old) => self.part(old, part, &new[at]),
                        None if is_alike(part.text, new[at].text) => continue,
                        None => self.conflict("", part.text, new[at].text),
                    };
                    continue;
                }
                (Some(old), None) => self.dropped_by_release(old, part),
                (None, None) if Some(index) > last_inherited => {
                    place = new.len() - 2;
                    part.text.to_owned()
                }
                (None, None) => part.text.to_owned(),
            };
            *followers.entry(place).or_default() += &leftover;
        }
        for (at, origin) in of_new.iter().enumerate() {
            if let Some(old) = origin
                .filter(|_| !of_users.contains(origin))
                .map(|it| &old[it])
            {
                texts[at] = self.deleted_by_user(old, &new[at]);
            }
        }
        for (at, text) in followers {
            texts[at] += &text;
        }
        texts.concat()
    }

    fn deleted_by_user(&mut self, old: &Part, new: &Part) -> String {
        if is_alike(old.text, new.text) {
            return String::new();
        }
        self.conflict(old.text, "", new.text)
    }

    fn dropped_by_release(&mut self, old: &Part, users: &Part) -> String {
        if is_alike(old.text, users.text) {
            return String::new();
        }
        // The user's own methods stay, in what is left of the `impl`.
        let is_old = |part: &&Part| old.items().any(|it| is_alike(it.text, part.text));
        let is_edited = |part: &Part| !is_old(&part) && old.items().any(|it| it.key == part.key);
        let has_additions = users.items().any(|part| !is_old(&part));
        if users.key.starts_with("impl") && has_additions && !users.items().any(is_edited) {
            let own = users.parts.iter().filter(|part| !is_old(part));
            return own.map(|part| part.text).collect();
        }
        self.conflict(old.text, users.text, "")
    }
}

/// For each of `parts`, the one of `old` that it is a version of.
pub fn origins(old: &[Part], parts: &[Part]) -> Vec<Option<usize>> {
    let mut origins = vec![None; parts.len()];
    // Items that share a key, as `impl` blocks do, are told apart by what is in them.
    let tests: [fn(&Part, &Part) -> bool; 3] = [
        |one, other| is_alike(one.text, other.text),
        shares_an_item,
        |_, _| true,
    ];
    for is_related in tests {
        for (index, part) in parts.iter().enumerate() {
            let is_origin = |&at: &usize| {
                old[at].key == part.key
                    && !origins.contains(&Some(at))
                    && is_related(&old[at], part)
            };
            origins[index] = origins[index].or_else(|| (0..old.len()).find(is_origin));
        }
    }
    origins
}

fn shares_an_item(one: &Part, other: &Part) -> bool {
    one.items().any(|a| other.items().any(|b| a.key == b.key))
}

/// Whether two new items cannot both stay. A type can have many `impl` blocks, and a macro many calls.
fn is_same_addition(users: &Part, new: &Part) -> bool {
    let may_repeat = users.key.starts_with("impl") || users.key.starts_with("call");
    users.key == new.key
        && (!may_repeat || shares_an_item(users, new) || is_alike(users.text, new.text))
}

/// Whether two texts differ only in what rustfmt changes: spacing, and a comma before a closing line.
pub fn is_alike(one: &str, other: &str) -> bool {
    fn essentials(text: &str) -> Vec<&str> {
        let mut kept = Vec::new();
        let mut starts_line = false;
        for (kind, token) in pieces(text) {
            if kind == TokenKind::Whitespace {
                starts_line = token.contains('\n');
                continue;
            }
            if starts_line && [")", "]", "}", ">"].contains(&token) && kept.last() == Some(&",") {
                kept.pop();
            }
            kept.push(token.trim_end());
            starts_line = false;
        }
        kept
    }
    one == other || essentials(one) == essentials(other)
}

/// The first release indented with tabs.
fn with_spaces(text: &str) -> String {
    let spaced = |(kind, token): (_, &str)| match kind {
        TokenKind::Whitespace => token.replace('\t', "    "),
        _ => token.to_owned(),
    };
    pieces(text).map(spaced).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `None` for a conflict, in which both versions must be kept.
    #[track_caller]
    fn merged(old: &str, users: &str, new: &str) -> Option<String> {
        let mut merger = Merger::new(OnConflict::Mark);
        let text = merger.file(old, users, new);
        assert_eq!(text.contains(MARKER), merger.has_conflict);
        (!merger.has_conflict).then_some(text)
    }

    #[test]
    fn neighbouring_additions_both_stay() {
        let text = merged(
            "//! Old.\nmod a;\nmod z;\n",
            "//! Old.\n#![allow(unused)]\nmod a;\nmod mine; // Why.\nmod z;\nmod last;\n// Note.\n",
            "//! New.\nmod a;\nmod b;\nmod z;\nmod zz;\n",
        );
        let wanted = "//! New.\n#![allow(unused)]\nmod a;\nmod mine; // Why.\nmod b;\nmod z;\nmod zz;\nmod last;\n// Note.\n";
        assert_eq!(text.unwrap(), wanted);
    }

    #[test]
    fn a_new_layout_does_not_undo_an_edit() {
        let text = merged(
            "fn f(a: u8) {\n\tg(1, 2)\n}\nfn h() {}\n",
            "fn f(a: u8) {\n\tg(1, 3)\n}\nfn h() {}\n",
            "fn f(\n    a: u8,\n) {\n    g(1, 2)\n}\nfn h() { new() }\n",
        );
        assert_eq!(
            text.unwrap(),
            "fn f(a: u8) {\n\tg(1, 3)\n}\nfn h() { new() }\n"
        );
    }

    #[test]
    fn edits_to_distant_lines_of_one_item_are_joined() {
        let text = merged(
            "fn f() {\n\ta();\n\tb();\n\tc();\n}\n",
            "fn f() {\n\tmine();\n\tb();\n\tc();\n}\n",
            "fn f() {\n    a();\n    b();\n    new();\n}\n",
        );
        assert_eq!(
            text.unwrap(),
            "fn f() {\n    mine();\n    b();\n    new();\n}\n"
        );
    }

    #[test]
    fn impl_blocks_of_one_type_are_told_apart() {
        let text = merged(
            "impl T {\n    fn a() {}\n}\n",
            "impl T {\n    fn mine() {}\n}\nimpl T {\n    fn a() {}\n    fn too() {}\n}\n",
            "impl T {\n    fn a() { new() }\n}\nimpl T {\n    fn b() {}\n}\n",
        );
        let wanted = "impl T {\n    fn mine() {}\n}\nimpl T {\n    fn a() { new() }\n    fn too() {}\n}\nimpl T {\n    fn b() {}\n}\n";
        assert_eq!(text.unwrap(), wanted);
    }

    #[test]
    fn own_methods_outlive_the_impl_that_held_them() {
        let text = merged(
            "impl T {\n    fn a() {}\n}\n",
            "impl T {\n    fn a() {}\n    fn mine() {}\n}\n",
            "mod moved;\n",
        );
        assert_eq!(text.unwrap(), "impl T {\n    fn mine() {}\n}\nmod moved;\n");
    }

    #[test]
    fn a_deletion_holds_unless_the_other_side_edited() {
        let old = "mod a;\nfn f() {}\n";
        let edited = "mod a;\nfn f() { 1 }\n";
        assert_eq!(
            merged(old, "fn f() {}\n", edited).unwrap(),
            "fn f() { 1 }\n"
        );
        assert_eq!(merged(old, "mod a;\n", edited), None);
        assert_eq!(merged(old, edited, "mod a;\n"), None);
    }

    #[test]
    fn two_meanings_of_one_name_conflict() {
        let [users, new] = ["mod a;\nfn f() { 1 }\n", "mod a;\nfn f() { 2 }\n"];
        assert_eq!(merged("mod a;\n", users, new), None);
        assert_eq!(merged("mod a;\nfn f() {}\n", users, new), None);
        assert_eq!(merged("mod a;\n", new, new).unwrap(), new);
    }
}
