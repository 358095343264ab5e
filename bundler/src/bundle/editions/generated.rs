//! Gives the tokens that a procedural macro made up the rewrites that need no types.

use super::code::Code;
use super::draft::{self, TextEdit};
use super::lifting::scopes;
use super::lowering::drops;
use super::mechanical;
use super::migration::Migration;
use super::trees::RULE;
use crate::bundle::sources::Tokens;
use crate::toolchain::proc_macros::Output;
use std::collections::BTreeMap;

pub fn migrate_generated(output: &Output, migration: Migration) -> Output {
    let output = rewrite(output, |code, is_own| match migration.lowers() {
        true => drops::hasten(code, is_own),
        false => scopes::keep(code, migration, is_own),
    });
    rewrite(&output, |code, is_own| {
        mechanical::respell(code, migration, is_own)
    })
}

/// `pass` learns by offset which tokens are the macro's.
fn rewrite(old: &Output, pass: impl Fn(&Code, &dyn Fn(usize) -> bool) -> Vec<TextEdit>) -> Output {
    let (base, rule) = (RULE.0.len(), [RULE.0, &old.text, RULE.1].concat());
    let is_own = |at: usize| old.generated.binary_search(&at.wrapping_sub(base)).is_ok();
    let Some(code) = Code::new(&rule) else {
        return old.clone();
    };
    let edits = pass(&code, &is_own);
    let stays = |&at: &usize| !edits.iter().any(|it| it.range.contains(&code.start(at)));
    let kept = code.span_of(&(base..base + old.text.len())).filter(stays);
    let before: Vec<usize> = kept.map(|at| code.start(at)).collect();
    let mut after = before.clone();
    let text = draft::apply(&rule, edits, &mut after);
    // A name that became raw starts at its `r#`.
    let after = after
        .iter()
        .map(|&at| text[..at].strip_suffix("r#").map_or(at, str::len));
    let sources: BTreeMap<usize, usize> = after.zip(before).collect();
    let provenance_at = |offset: usize| old.provenance.get(&offset.wrapping_sub(base)).copied();
    let names: BTreeMap<_, _> = (code.positions().filter(|&at| code.is_word(at)))
        .filter_map(|at| Some((code.text(at), provenance_at(code.start(at))?)))
        .collect();
    let mut new = Output {
        text: text[base..text.len() - RULE.1.len()].to_owned(),
        ..Output::default()
    };
    let Some(code) = Code::new(&new.text) else {
        return new;
    };
    for at in code.positions() {
        // An edit may have copied or moved a variable.
        let (start, source) = (code.start(at), sources.get(&(base + code.start(at))));
        let provenance = source.map_or(names.get(code.text(at)).copied(), |&it| provenance_at(it));
        new.provenance.extend(provenance.map(|it| (start, it)));
        new.generated
            .extend(source.is_none_or(|&it| is_own(it)).then_some(start));
    }
    new
}
