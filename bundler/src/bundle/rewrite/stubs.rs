//! Writes the functions that must exist, but whose bodies are never instantiated.

use super::edits::Edits;
use super::plan::Action;
use super::selected::{Selected, is_printed};
use super::selection::Selection;
use crate::bundle::program::{Item, ItemId, ItemKind, Program};
use crate::bundle::shake::{Graph, body_of};
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::angles::Angles;

pub fn stub_text(program: &Program) -> &'static str {
    let hides_macro = |it: &Item| {
        it.name == "unreachable" && matches!(it.kind, ItemKind::Macro(_) | ItemKind::Import(_))
    };
    match program.items.iter().any(hides_macro) {
        true => "{ ::core::unreachable!() }",
        false => "{ unreachable!() }",
    }
}

/// A trait's default body can stand in for the stubs of all its impls.
pub fn share_stubs(graph: &Graph, selection: &mut Selection) {
    let (program, live) = (graph.program, &selection.live);
    for declaration in program.item_ids().filter(|&it| live.contains(it)) {
        let item = &program[declaration];
        let mut stubs = graph.members.implementations(program, declaration);
        stubs.retain(|&it| {
            let is_foreign = graph
                .members
                .header_over(program, it)
                .is_some_and(|it| it.is_foreign);
            live.is_stub(it) && !is_foreign && graph.members.declarations(program, it).len() == 1
        });
        let default = default_body(program, declaration);
        let is_editable = !program.is_solution(item.krate)
            && is_printed(program, &selection.typed_calls, item.source)
            && (default.is_some() || bound_for_body(program, declaration).is_some());
        if default.is_some_and(|it| live.contains(it)) || is_editable && stubs.len() > 1 {
            selection
                .defaulted
                .extend(stubs.first().map(|_| declaration));
            selection.shared_stubs.extend(stubs);
        }
    }
}

fn default_body(program: &Program, method: ItemId) -> Option<ItemId> {
    let mut children = program[method].children.iter().copied();
    children.find(|&it| matches!(program[it].kind, ItemKind::DefaultBody))
}

/// What a trait's method needs in order to have a body, in which `Self` by value must be `Sized`.
/// `None` where that is not plain to see.
fn bound_for_body(program: &Program, method: ItemId) -> Option<&'static str> {
    let (item, tokens) = (&program[method], program.tokens_of(method));
    let list = (tokens.angle_end(item.name_at + 1)).unwrap_or(item.name_at + 1);
    let rest = tokens.tree_end(list)..item.span.end;
    let has = |word: &str| rest.clone().any(|at| tokens.text(at) == word);
    let is_by_value = |at: usize| match tokens.text(at) {
        "self" => at == list + 1 && tokens.text(at + 1) != ":",
        "Self" => {
            matches!(tokens.before(at, 1), ":" | ">" | "(" | ",") && tokens.text(at + 1) != "::"
        }
        _ => false,
    };
    let is_plain = tokens.text(list) == "(" && tokens.before(rest.end, 1) == ";" && !has("impl");
    match (list..rest.end).any(is_by_value) {
        true => (is_plain && !has("where")).then_some(" where Self: Sized"),
        false => is_plain.then_some(""),
    }
}

pub fn write_stub(bundle: &Selected, edits: &mut Edits, id: ItemId) {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let is_bodiless = default_body(program, id).is_none();
    if bundle.selection.shared_stubs.contains(&id) {
        edits.edit(item.source, item.span.clone(), Action::Remove);
    } else if let Some(body) = body_of(program, id).filter(|_| bundle.live.is_stub(id)) {
        edits.write(item.source, body, bundle.stub);
    } else if bundle.selection.defaulted.contains(&id) && is_bodiless {
        let bound = bound_for_body(program, id).unwrap_or_default();
        let text = Action::text(format!("{bound} {}", bundle.stub));
        edits.edit(item.source, item.span.end - 1..item.span.end, text);
    }
}
