//! What an item means to the linker.

use super::builder::Builder;
use super::declarations::Declaration;
use crate::bundle::program::*;
use crate::bundle::sources::Tokens;
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::{NodeKind, literal};

/// Libraries that every judge of their platform links against.
const SYSTEM_LIBRARIES: &str =
    "c m dl rt pthread util System msvcrt kernel32 ntdll advapi32 bcrypt bcryptprimitives";
const LINKER_ATTRIBUTES: &str = "no_mangle export_name used link_section global_allocator";

/// Finds the items that act without being named, and those that need a native library.
pub fn note_linkage(builder: &mut Builder, item: ItemId, declared: &Declaration) {
    let Declaration {
        node,
        attributes,
        cx,
    } = declared;

    let tokens = builder.tokens(cx);
    let origin = tokens[node.name].origin;

    let holds_impl = node
        .children
        .iter()
        .any(|child| matches!(child.kind, NodeKind::Impl { .. }));
    if (LINKER_ATTRIBUTES.split(' ')).any(|name| attributes.has(&tokens, name)) {
        builder[item].root = Some(Root::Linker);
    } else if tokens.text(node.name) == "_" && !holds_impl {
        // One that holds impls lives when one of those does.
        builder[item].root = Some(Root::UnnamedConstant);
    }
    let linked = attributes
        .named(&tokens, "link")
        .filter(|meta| meta.conditions.is_empty())
        .filter_map(|meta| {
            let parts = tokens.split_commas(arguments(&tokens, &meta.span));
            let name = parts
                .into_iter()
                .find(|part| tokens.text(part.start) == "name")?;
            literal::string(tokens.text(name.end - 1))
        });
    let built = &builder.graph[builder.krate].native_libraries;
    let is_native = |library: &String| {
        let file = library.rsplit('=').next().unwrap_or(library);
        !(SYSTEM_LIBRARIES.split(' ')).any(|it| it == file.trim_end_matches(".dll"))
    };
    // What only another platform links is for that platform's judge to provide.
    let is_built_here = builder.graph[builder.krate].is_built_here();
    let is_certain = is_built_here && !builder.is_conditional(item);
    let library = linked
        .filter(|_| is_certain)
        .chain(built.iter().cloned())
        .find(is_native);
    if let (NodeKind::ForeignBlock, Some(library)) = (&node.kind, library) {
        let message = format!(
            "this needs the native library `{library}`, which a judge cannot link; use a pure Rust alternative"
        );
        builder.refuse(item, origin, message);
    }
}
