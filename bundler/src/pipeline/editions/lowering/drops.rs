//! Ends a statement wherever 2024 would drop temporaries that 2021 keeps.

use super::super::edits::Edit;
use super::super::temporaries::Site;
use super::super::tokens;

/// `sites` come outermost first.
pub fn hasten(text: &str, sites: &[Site]) -> Vec<Edit> {
    let (openings, closings): (Vec<_>, Vec<_>) = sites
        .iter()
        .zip(0..)
        .map(|(it, index)| wrap(text, it, index))
        .unzip();
    // Where two end together, the inner one closes first.
    closings
        .into_iter()
        .rev()
        .chain(openings.into_iter().flatten())
        .collect()
}

/// The edits for one site, with the last set apart.
fn wrap(text: &str, site: &Site, index: usize) -> (Vec<Edit>, Edit) {
    let insert = Edit::insert;
    match site {
        Site::Tail {
            range,
            ends_function: true,
        } => (vec![insert(range.start, "return ")], insert(range.end, ";")),
        Site::Tail { range, .. } => (
            vec![insert(range.start, "let __value = ")],
            insert(range.end, "; __value"),
        ),
        Site::IfLet {
            start,
            then_branch,
            else_branch,
        } => {
            let mut words = tokens::words(&text[then_branch.start..else_branch.end]);
            if words.any(|word| matches!(word, "break" | "continue")) {
                // These cannot leave a labelled block. This form hides from the borrow checker
                // that only one branch runs, so it is the second choice.
                let opening = "if let Some(__value) = { #[allow(unreachable_code)] let __taken = ";
                let closing = ") } else { None }; __taken } { __value }";
                return (
                    vec![
                        insert(*start, opening),
                        insert(then_branch.start, "{ Some("),
                    ],
                    insert(then_branch.end, closing),
                );
            }
            let keyword = else_branch.start..else_branch.start + "else".len();
            let label = format!("'branch{index}");
            let openings = vec![
                Edit::insert(
                    *start,
                    format!("{{ #[allow(unreachable_code)] {label}: {{ "),
                ),
                Edit::insert(then_branch.start, format!("{{ break {label} (")),
                insert(then_branch.end, ") };"),
                Edit::replace(keyword, format!("break {label} (")),
            ];
            (openings, insert(else_branch.end, "); } }"))
        }
    }
}
