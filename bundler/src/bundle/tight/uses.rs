//! Asks rustc which items the code needs in order to compile, though they have no instance: an impl
//! that only meets a bound, or a method that only a function without an instance calls.
//!
//! Each member in question is marked `deprecated`. Each impl gets a bound that fails on lifetimes
//! alone, which rustc checks only after it has chosen impls and inferred types. Either way, every
//! use then draws a remark that holds the item's number.

use super::probes::{compiled, edit};
use super::subject::Subject;
use super::survey::Survey;
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::rewrite::{Edit, Selection};
use crate::bundle::sources::{SourceId, Tokens};
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

const TAG: &str = "LadderItem<";
const DEFINITIONS: &str = "struct LadderItem<const N: u32>; trait LadderUse<'a> {}\n";
const FOR_STATIC: &str = "impl<'a: 'static, const N: u32> LadderUse<'a> for LadderItem<N> {}\n";
/// With a number, this stands before and after each item. rustc never sees it.
const FENCE: &str = "ladder_fence_";

#[derive(PartialEq, Eq, Hash)]
pub struct Use {
    /// `None` for code that stays in any case.
    pub user: Option<ItemId>,
    pub used: ItemId,
}

/// How the bound on an impl fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    /// Inference is untouched, but code that no path of control reaches goes unchecked.
    OnLifetimes,
    /// All code is checked, but one error may hide others.
    OnTypes,
}

/// The uses in `selection` of the items that are watched.
pub fn find(
    survey: &Survey,
    selection: &Selection,
    is_watched: impl Fn(ItemId) -> bool,
    failure: Failure,
) -> Result<FxHashSet<Use>> {
    let subject = survey.prober.subject;
    let live = || (subject.items.iter().copied()).filter(|&it| selection.live.contains(it));
    let mut edits: Vec<_> = (live().filter(|&it| is_watched(it)))
        .filter_map(|it| watch(subject, it))
        .collect();
    if edits.is_empty() {
        return Ok(FxHashSet::default());
    }
    edits.splice(..0, live().flat_map(|it| fences(subject, it)));
    let mut text = survey.prober.print(selection, edits) + DEFINITIONS;
    text.extend((failure == Failure::OnLifetimes).then_some(FOR_STATIC));
    ask(survey, &text)
}

/// The edit that makes rustc remark on each use of `id`.
fn watch(subject: &Subject, id: ItemId) -> Option<(SourceId, Edit)> {
    let (program, members) = (subject.program, &subject.graph.members);
    let (item, tokens, number) = (&program[id], program.tokens_of(id), subject.number(id)?);
    let header = members.header_over(program, id);
    let (at, text) = match &item.kind {
        ItemKind::Impl {
            of_trait: Some(_),
            self_type,
            ..
        } if members.headers[&id].trait_name != Some("Drop") => {
            let bound = format!("for<'ladder> crate::{TAG}{number}>: crate::LadderUse<'ladder>,");
            let block = tokens.tree_start(item.span.end);
            match (self_type.end..block).find(|&at| tokens.text(at) == "where") {
                Some(keyword) => (keyword + 1, bound),
                None => (block, format!("where {bound}")),
            }
        }
        ItemKind::Function { .. } | ItemKind::Value
            if header.is_none_or(|it| it.trait_name.is_none()) =>
        {
            (
                item.span.start,
                format!("#[deprecated = \"{TAG}{number}>\"]"),
            )
        }
        _ => return None,
    };
    Some(edit(item.source, at..at, text))
}

fn fences(subject: &Subject, id: ItemId) -> impl Iterator<Item = (SourceId, Edit)> {
    let item = &subject.program[id];
    let may_use = matches!(
        item.kind,
        ItemKind::Function { .. }
            | ItemKind::DefaultBody
            | ItemKind::Impl { .. }
            | ItemKind::Trait { .. }
            | ItemKind::Struct { .. }
            | ItemKind::Enum(_)
            | ItemKind::Value
    ) || subject.hides_functions(id);
    let number = subject.number(id).filter(|_| may_use);
    let places = number
        .into_iter()
        .flat_map(|it| [(it, item.span.start), (it, item.span.end)]);
    places.map(|(number, at)| edit(item.source, at..at, format!("{FENCE}{number}")))
}

fn ask(Survey { prober, probes, .. }: &Survey, text: &str) -> Result<FxHashSet<Use>> {
    let mut queries: Vec<_> = compiled(probes).map(|it| prober.query(text, it)).collect();
    let places: Vec<_> = (queries.iter_mut().map(|it| take_fences(&mut it.text))).collect();
    let mut uses = FxHashSet::default();
    for (remarks, places) in prober.compiler.remarks(&queries)?.iter().zip(places) {
        for remark in remarks {
            let around = places.iter().filter(|(_, it)| it.contains(&remark.offset));
            let innermost = around.min_by_key(|(_, it)| it.len());
            let user = innermost.and_then(|(&number, _)| prober.subject.item(number));
            let tags = numbers_after(&remark.text, TAG);
            let used = tags.filter_map(|(number, _)| prober.subject.item(number));
            uses.extend(used.map(|used| Use { user, used }));
        }
    }
    Ok(uses)
}

/// Blanks the fences, and returns the bytes between each pair.
fn take_fences(text: &mut String) -> FxHashMap<u32, Range<usize>> {
    let mut places: FxHashMap<u32, Range<usize>> = FxHashMap::default();
    for (number, fence) in numbers_after(text, FENCE).collect::<Vec<_>>() {
        places.entry(number).or_insert(fence.clone()).end = fence.end;
        text.replace_range(fence.clone(), &" ".repeat(fence.len()));
    }
    places
}

/// Each number that follows `prefix`, with the bytes of both.
fn numbers_after(text: &str, prefix: &str) -> impl Iterator<Item = (u32, Range<usize>)> {
    text.match_indices(prefix).filter_map(|(start, prefix)| {
        let rest = &text[start + prefix.len()..];
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        Some((
            digits.parse().ok()?,
            start..start + prefix.len() + digits.len(),
        ))
    })
}
