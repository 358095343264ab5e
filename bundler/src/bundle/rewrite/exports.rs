//! Gives a dependency's `#[macro_export]` macros their names at that dependency's root, instead of
//! the bundle's, where they would collide.

use super::edits::Edits;
use super::placement::fresh;
use super::plan::Content;
use super::selected::{Selected, cfg_lines};
use crate::bundle::program::{ItemId, ItemKind};
use crate::bundle::resolve::Namespace;
use crate::bundle::sources::name::spell;
use crate::bundle::syntax::attribute::is_built_in;

pub fn export_macros(bundle: &Selected, edits: &mut Edits) {
    let (program, exports) = (bundle.program, bundle.dependency_items());
    let definitions = exports.filter_map(|item| match program[item].kind {
        ItemKind::Export(definition) => Some((definition, item)),
        _ => None,
    });
    for (index, (definition, export)) in definitions.enumerate() {
        let carrier = fresh(&format!("macro_{index}"), |name| {
            program.binders.contains_key(name)
        });
        export_macro(bundle, edits, definition, export, &carrier);
    }
}

/// The macro travels in a module of its own, named `carrier`, which holds no function or type
/// of the same name.
fn export_macro(
    bundle: &Selected,
    edits: &mut Edits,
    definition: ItemId,
    export: ItemId,
    carrier: &str,
) {
    let (program, item) = (bundle.program, &bundle.program[definition]);
    let (name, root) = (spell(item.name), program[export].scope);
    let cfg = cfg_lines(&program.conditions(definition));
    let end = item.span.end..item.span.end;
    let import = importable_name(bundle, edits, definition);
    let is_alone = bundle.is_free(root, item.name, &[Namespace::Type, Namespace::Value]);
    if item.scope == root && is_alone {
        return edits.write(item.source, end, format!("\n{cfg}pub(crate) use {import};"));
    }
    let mut route = carrier.to_owned();
    let opening = format!("\n{cfg}pub(crate) mod {carrier} {{");
    let closing = format!(" pub(crate) use {import}; }}");
    if program.has_path(item.scope) {
        edits.write(item.source, end, opening + &closing);
        // Each module on the way may be private to the one round it.
        let modules = Vec::from_iter(program.modules(item.scope).map(|it| program[it].owner));
        for pair in modules.windows(2) {
            route = format!("{}::{carrier}", spell(program[pair[0]].name));
            if program[pair[1]].parent.is_some() {
                edits.append_text(pair[1], format!("\n{cfg}pub(crate) use self::{route};"));
            }
        }
    } else {
        // No path leads into a block, so the root gets a copy.
        let copy = Content::Tokens(item.source, item.head..item.span.end);
        edits.append(
            program[root].owner,
            vec![Content::Text(opening), copy, Content::Text(closing)],
        );
    }
    edits.append_text(
        program[root].owner,
        format!("\n{cfg}pub(crate) use self::{route}::{name};"),
    );
}

/// `use warn;` is ambiguous with the attribute, so such a macro is defined under another name.
fn importable_name(bundle: &Selected, edits: &mut Edits, definition: ItemId) -> String {
    let (program, item) = (bundle.program, &bundle.program[definition]);
    if !is_built_in(item.name) {
        return spell(item.name);
    }
    let renamed = format!("{}_macro", item.name);
    edits.write(item.source, item.name_at..item.name_at + 1, &renamed);
    let export = item.as_macro().and_then(|it| it.export);
    for call in (bundle.typed_calls.iter()).filter_map(|&it| program[it].invocation()) {
        let is_textual = call.needs.first() == Some(&definition)
            && !export.is_some_and(|it| call.needs.contains(&it));
        if let Some(path) = call.path.as_ref().filter(|_| is_textual) {
            edits.write(path.source, path.head..path.head + 1, &renamed);
        }
    }
    format!("{renamed} as {}", spell(item.name))
}
