//! Decides cheaply whether a file holds anything that only rustc's lints can judge.
//! It may suspect too much, which costs a run of rustc, but should miss nothing.

pub mod counted;
pub mod exported;
mod patterns;
mod shapes;

use super::Step;
use super::mechanical::{lone_message, parameters};
use super::parsed::Parsed;
use super::survey::{Survey, mentions};
use super::temporaries::{Finder, WRITERS};
use super::tokens::{self, Kind, Place, Token};
use crate::toolchain::crate_graph::Edition;

/// Those that can be objects.
const STD_TRAITS: [&str; 24] = [
    "Any",
    "AsMut",
    "AsRef",
    "Borrow",
    "BufRead",
    "Debug",
    "Deref",
    "Display",
    "DoubleEndedIterator",
    "Error",
    "ExactSizeIterator",
    "Fn",
    "FnMut",
    "FnOnce",
    "Future",
    "Hasher",
    "Index",
    "Iterator",
    "Read",
    "Seek",
    "Send",
    "Sync",
    "ToString",
    "Write",
];

#[derive(Default)]
pub struct Suspects {
    pub needs_lints: bool,
    /// Without this, whatever the lints say of drop order cannot be seen in the program's output.
    pub drop_order_shows: bool,
}

/// `text` has had its mechanical fixes, and `tokens` are from before those.
pub fn find(text: &str, tokens: &[Token], step: Step, survey: &Survey) -> Suspects {
    let has_hidden_drops = survey.has_hidden_drops(tokens);
    let mut suspects = Suspects::default();
    if step.lifts_into(Edition::E2021) {
        let threads = ["spawn", "catch_unwind", "Send", "Sync", "UnwindSafe"];
        let captures_show = has_hidden_drops
            || mentions(text, &survey.dropping)
            || tokens::words(text).any(|it| threads.contains(&it) || WRITERS.contains(&it));
        tokens::walk(tokens, &mut |place| {
            suspects.needs_lints |= differs_in_2021(place, survey, captures_show);
        });
    }
    if step.lifts_into(Edition::E2024) {
        let has_boxed_slices = survey.has_boxed_slices(text);
        let mut temporaries = Finder::for_lifting(text, survey, has_hidden_drops);
        tokens::walk(tokens, &mut |place| {
            suspects.needs_lints |= differs_in_2024(place, tokens, has_boxed_slices);
            suspects.drop_order_shows |= has_hidden_drops
                && (place.text(0), place.text(1)) == ("if", "let")
                && place.is_in_macro_definition();
        });
        let Some(parsed) = Parsed::new(text) else {
            return Suspects::default();
        };
        let is_parsed = parsed.visit(&mut temporaries);
        suspects.drop_order_shows |= !temporaries.sites.is_empty();
        suspects.needs_lints = suspects.needs_lints
            || suspects.drop_order_shows
            || !is_parsed
            || patterns::may_differ(&parsed, &survey.lending);
    }
    suspects
}

fn is_method_call(place: &Place) -> bool {
    place.text(-1) == "." && matches!(place.text(1), "(" | "::")
}

fn is_call(place: &Place) -> bool {
    matches!(place.text(-1), "." | "::") && matches!(place.text(1), "(" | "::")
}

fn differs_in_2021(place: &Place, survey: &Survey, captures_show: bool) -> bool {
    match place.text(0) {
        "into_iter" => is_method_call(place) && !is_called_on_vector(place),
        "try_into" | "try_from" | "from_iter" => is_call(place),
        "|" | "||" => {
            captures_show && matches!(place.text(-1), "" | "move" | "=" | "," | "return" | "=>")
        }
        "(" | "[" | "{" => lone_message(place, &[]).is_some_and(|it| !it[0].is_string()),
        name => {
            (STD_TRAITS.contains(&name) || survey.traits.contains(name)) && stands_as_type(place)
        }
    }
}

/// `vec![…].into_iter()` and the like, whose receiver is plainly no array.
fn is_called_on_vector(place: &Place) -> bool {
    (place.text(-4), place.text(-3)) == ("vec", "!") || place.text(-3) == "to_vec"
}

fn stands_as_type(place: &Place) -> bool {
    let before = place.before_path();
    match (place.text(before), place.text(1)) {
        (_, "::" | ":") => false,
        ("<" | "&" | "&&" | "mut" | "const" | "for" | "=", _) => true,
        ("impl" | ">", "{" | "+") => true,
        ("", "+") => true,
        _ => place.kind(before) == Some(Kind::Lifetime),
    }
}

fn differs_in_2024(place: &Place, file: &[Token], has_boxed_slices: bool) -> bool {
    match place.text(0) {
        "into_iter" => has_boxed_slices && is_method_call(place) && !is_called_on_vector(place),
        "poll" | "into_future" => is_call(place),
        "set_var" | "remove_var" | "before_exec" => true,
        "fn" => may_capture_more(place),
        "?" => may_fall_back_to_unit(place, file),
        "{" => tail_borrows_temporary(place),
        _ => false,
    }
}

/// Since 2024, `-> impl Trait` captures every lifetime in scope.
fn may_capture_more(keyword: &Place) -> bool {
    let signature = keyword.until(&["{", ";", "where"]);
    let Some(list) = parameters(signature) else {
        return false;
    };
    let output = &signature[signature.partition_point(|it| it.range.start < list.range.end)..];
    let has = |tokens, text| tokens::any(tokens, &|it| it.text == text);
    if !has(output, "impl") || has(output, "use") {
        return false;
    }
    // A type's name may hide a lifetime.
    let may_borrow = |it: &Token| {
        it.kind == Kind::Lifetime
            || matches!(it.text, "&" | "&&" | "self" | "$")
            || it.text.starts_with(char::is_uppercase)
    };
    let mut lifetimes = 0;
    tokens::walk(&list.children, &mut |it| {
        lifetimes += usize::from(it.text(0) != "self" && may_borrow(it.token()))
    });
    let is_in_impl = keyword.parent.is_some();
    if has(output, "'_") {
        lifetimes > 1
    } else {
        lifetimes > 0 || is_in_impl
    }
}

/// In `f()?;` nothing may fix the type that `f` returns, and 2024 then chooses `!` and not `()`.
fn may_fall_back_to_unit(place: &Place, file: &[Token]) -> bool {
    let is_plain_call =
        place.text(-1) == "(" && place.kind(-2) == Some(Kind::Word) && place.text(-3) != ".";
    let name = Place {
        index: place.index.saturating_sub(2),
        ..*place
    };
    let before = name.before_path();
    let is_unused = matches!(name.text(before), "" | ";" | "{") || name.text(before - 1) == "_";
    let declares_it_without_generics =
        |it: &[Token]| [it[0].text, it[1].text, it[2].text] == ["fn", name.text(0), "("];
    is_plain_call
        && is_unused
        && place.text(1) == ";"
        && !(before == -1 && file.windows(3).any(declares_it_without_generics))
}

/// `{ &make() }` or `{ make().as_str() }`: since 2024 the temporary ends with the block.
fn tail_borrows_temporary(block: &Place) -> bool {
    let statements = block.token().children.rsplit(|it| it.text == ";");
    let tail = statements.into_iter().next().unwrap_or_default();
    let is_view = |it: &[Token]| {
        it[1].text == "."
            && it[0].text == "("
            && (it[2].text.starts_with("as_") || matches!(it[2].text, "trim" | "deref"))
    };
    let is_borrowed_call =
        tail.first().is_some_and(|it| it.text == "&") && tail.iter().any(|it| it.text == "(");
    let header = block.siblings[..block.index].iter().rev();
    let is_body = || {
        header
            .take_while(|it| !matches!(it.text, ";" | "{"))
            .any(|it| it.text == "fn")
    };
    (is_borrowed_call || tail.windows(3).any(is_view)) && !is_body()
}
