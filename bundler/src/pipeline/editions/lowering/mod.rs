//! Takes a file of edition 2024 to 2021. rustc has no lints for this way, so it is all syntax.

mod boxed_slices;
mod captures;
mod drops;
mod templates;

use super::edits::Edit;
use super::mechanical::{UNSAFE_ATTRIBUTES, holds_attributes, opens_block};
use super::parsed::Parsed;
use super::survey::Survey;
use super::temporaries::Finder;
use super::tokens::{self, Kind, Place, Token};
use super::{Hazard, Plan};

const WAY_OUT: &str = "or bundle for a judge with edition 2024";

/// What needs no syntax tree, and so suits any tokens.
pub fn respell(tokens: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::new();
    tokens::walk(tokens, &mut |place| edits.extend(older_spelling(place)));
    edits
}

pub fn plan(text: &str, tokens: &[Token], survey: &Survey) -> Plan {
    let mut plan = Plan {
        edits: respell(tokens),
        ..Plan::default()
    };
    plan.edits.extend(qualify_prelude_additions(tokens));
    tokens::walk(tokens, &mut |place| {
        plan.hazards
            .extend(let_chain(place).or_else(|| newer_expression(place, survey)));
    });
    if survey.has_boxed_slices(text) {
        boxed_slices::consume(tokens, survey, &mut plan);
    }
    let Some(parsed) = Parsed::new(text) else {
        return plan;
    };
    plan.edits.extend(captures::spell_out(text, &parsed));
    let mut temporaries = Finder::for_lowering(text, survey);
    parsed.visit(&mut temporaries);
    let mut sites = std::mem::take(&mut temporaries.sites);
    for body in templates::parse(text, tokens) {
        // `use<…>` would have to list the parameters that a call supplies.
        let captures = captures::spell_out(text, &body);
        if !captures.iter().any(|edit| edit.text.contains("use<")) {
            plan.edits.extend(captures);
        }
        body.visit(&mut temporaries);
    }
    sites.extend(
        temporaries
            .sites
            .into_iter()
            .filter(|site| templates::is_whole(text, site)),
    );
    plan.edits.extend(drops::hasten(text, &sites));
    plan
}

/// Compilers from before 2024 know none of these, and 2021 needs none.
fn older_spelling(place: &Place) -> Vec<Edit> {
    let token = place.token();
    let remove = |range| Edit::replace(range, "");
    match (token.text, place.get(1)) {
        ("expr_2021", _) if place.text(-1) == ":" => {
            vec![Edit::replace(token.range.clone(), "expr")]
        }
        ("unsafe", Some(next)) if next.text == "extern" => {
            let keyword = Place {
                index: place.index + 1,
                ..*place
            };
            let block = keyword
                .following()
                .iter()
                .find(|it| it.text == "{")
                .filter(|_| opens_block(&keyword));
            let is_plain = |block: &Token| {
                !tokens::any(&block.children, &|it| {
                    matches!(it.text, "safe" | "unsafe" | "$")
                })
            };
            Vec::from_iter(
                block
                    .is_some_and(is_plain)
                    .then(|| remove(token.range.start..next.range.start)),
            )
        }
        ("unsafe", Some(next))
            if place.parent.is_some_and(holds_attributes)
                && next
                    .children
                    .first()
                    .is_some_and(|it| UNSAFE_ATTRIBUTES.contains(&it.text)) =>
        {
            vec![
                remove(token.range.start..next.range.start + 1),
                remove(next.range.end - 1..next.range.end),
            ]
        }
        _ => Vec::new(),
    }
}

fn qualify_prelude_additions(tokens: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for name in ["Future", "IntoFuture"] {
        let (mut uses, mut is_declared) = (Vec::new(), false);
        tokens::walk(tokens, &mut |place| {
            if place.text(0) != name {
                return;
            }
            if matches!(place.text(-1), "trait" | "struct" | "enum" | "type")
                || place.is_in_import()
            {
                is_declared = true;
            } else if matches!(place.text(-1), "impl" | "dyn" | ":" | "+")
                && matches!(place.text(1), "<" | "for")
            {
                uses.push(Edit::insert(place.token().range.start, "::core::future::"));
            }
        });
        edits.extend(uses.into_iter().filter(|_| !is_declared));
    }
    edits
}

fn let_chain(place: &Place) -> Option<Hazard> {
    if place.text(0) != "let" || !matches!(place.text(-1), "&&" | "if" | "while") {
        return None;
    }
    let pattern = place.until(&["="]).len();
    let rest = &place.following()[pattern..];
    let value = tokens::before(rest, &["{", "=>"]);
    let is_conjunction = |pair: &[Token]| {
        pair[1].text == "&&"
            && (pair[0].kind != Kind::Punctuation || matches!(pair[0].text, "?" | ">"))
    };
    // The guard of a match arm may chain in every edition.
    let is_guard = rest.get(value.len()).is_some_and(|it| it.text == "=>");
    let is_chain = place.text(-1) == "&&" || value.windows(2).any(is_conjunction);
    (is_chain && !is_guard).then(|| Hazard {
        offset: place.token().range.start,
        message: format!("a let chain needs edition 2024; nest the conditions instead, {WAY_OUT}"),
        is_fatal: true,
    })
}

/// `_` and `const { … }` match `expr` only in 2024.
fn newer_expression(place: &Place, survey: &Survey) -> Option<Hazard> {
    let name = place
        .called_macro()
        .filter(|name| survey.expression_macros.contains(*name))?;
    let arguments = place
        .token()
        .children
        .split(|it| matches!(it.text, "," | ";"));
    let argument = arguments.into_iter().find(|argument| match argument {
        [only] => only.text == "_",
        [first, second, ..] => (first.text, second.text) == ("const", "{"),
        [] => false,
    })?;
    Some(Hazard::warning(
        argument[0].range.start,
        format!(
            "in edition 2021 this does not match `expr`, so `{name}!` may take another rule; \
             put it in parentheses, {WAY_OUT}"
        ),
    ))
}
