//! Renames the variables of inlined expansions that would otherwise capture one another.

use super::edits::Edits;
use super::format_strings::FormatStrings;
use super::placement::fresh;
use super::selected::Selected;
use crate::bundle::expand::macro_rules::hygiene::{Variable, clashes, may_clash};
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::sources::{Kind, SourceId, Span, Token};
use crate::bundle::syntax::literal::captures;
use crate::bundle::syntax::variables::{Role, roles};
use anyhow::Result;
use std::collections::BTreeMap;

pub fn keep_variables_apart(bundle: &Selected, edits: &mut Edits, id: ItemId) -> Result<()> {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let has_code = |it: ItemId| {
        matches!(
            program[it].kind,
            ItemKind::Function { .. } | ItemKind::Value | ItemKind::Opaque
        )
    };
    // An item nested in a function is handled with that function.
    if !has_code(id)
        || !bundle.is_printed(item.source)
        || program.ancestors(id).skip(1).any(has_code)
    {
        return Ok(());
    }
    let inlined: Vec<ItemId> = program
        .descendants(id)
        .into_iter()
        .filter(|&it| bundle.is_inlined(it))
        .collect();
    if inlined.is_empty() && !program.callers.contains_key(&item.source) {
        return Ok(());
    }
    let expansions = inlined
        .iter()
        .filter_map(|&it| program[it].invocation())
        .flat_map(|it| &it.expansions);
    let whole = |&source: &SourceId| (source, 0..program.sources.tokens(source).len());
    let parts: Vec<(SourceId, Span)> = [(item.source, item.span.clone())]
        .into_iter()
        .chain(expansions.map(whole))
        .collect();
    let printed: Vec<&[Token]> = parts
        .iter()
        .map(|(source, span)| &program.sources.tokens(*source)[span.clone()])
        .collect();
    if !may_clash(&printed) {
        return Ok(());
    }
    let renamed = clashes(&printed, &program.expansions_in(id));
    if !renamed.is_empty() {
        check_no_local_macro(bundle, &inlined)?;
    }
    let mut names: BTreeMap<Variable, String> = BTreeMap::new();
    for variable in renamed {
        let is_taken = |name: &str| {
            names.values().any(|it| it == name)
                || printed
                    .iter()
                    .any(|tokens| tokens.iter().any(|it| it.text.contains(name)))
        };
        names.insert(variable, fresh(variable.0, is_taken));
    }
    if names.is_empty() {
        return Ok(());
    }
    let formats = FormatStrings::within(program, id);
    for ((source, span), tokens) in parts.iter().zip(printed) {
        for (at, text) in renamings(tokens, &names) {
            if tokens[at].kind == Kind::Literal && !formats.holds(*source, span.start + at)? {
                continue;
            }
            edits.write(*source, span.start + at..span.start + at + 1, text);
        }
    }
    Ok(())
}

/// A macro defined in a function also sees that function's variables, which marks do not model.
fn check_no_local_macro(bundle: &Selected, inlined: &[ItemId]) -> Result<()> {
    let program = bundle.program;
    let is_local = |&definition: &ItemId| {
        program[program[definition].scope].module != program[definition].scope
    };
    let uses_local = |&&call: &&ItemId| {
        program[call]
            .invocation()
            .is_some_and(|it| it.definitions.iter().any(is_local))
    };
    let Some(origin) = inlined
        .iter()
        .find(uses_local)
        .and_then(|&call| program.origin_of(call))
    else {
        return Ok(());
    };
    let message = "this call must be expanded for the bundle, but its variables are named like the function's; \
                       define the macro outside the function";
    Err(program.sources.error(origin, message))
}

fn renamings(tokens: &[Token], names: &BTreeMap<Variable, String>) -> Vec<(usize, String)> {
    let rename = |(at, role): (usize, Role)| {
        let token = &tokens[at];
        if token.kind == Kind::Literal {
            return rename_captures(token, names).map(|text| (at, text));
        }
        let name = names
            .get(&(token.name(), token.mark))
            .filter(|_| role.is_variable)?;
        Some((
            at,
            if role.is_shorthand {
                format!("{}: {name}", token.text)
            } else {
                name.clone()
            },
        ))
    };
    roles(tokens)
        .into_iter()
        .enumerate()
        .filter_map(rename)
        .collect()
}

fn rename_captures(literal: &Token, names: &BTreeMap<Variable, String>) -> Option<String> {
    let mut text = literal.text.to_owned();
    for capture in captures(literal.text).into_iter().rev() {
        if let Some(name) = names.get(&(&literal.text[capture.clone()], literal.mark)) {
            text.replace_range(capture, name);
        }
    }
    (text != literal.text).then_some(text)
}
