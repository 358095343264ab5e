//! `use` and `extern crate`.

use super::attributes::drop_attribute;
use super::builder::Builder;
use super::declarations::Declaration;
use super::paths::{read_path, visibility_site};
use super::textual_scope::TextualScope;
use crate::bundle::program::*;
use crate::bundle::sources::{Tokens, intern};
use crate::bundle::syntax::attribute::arguments;
use crate::bundle::syntax::use_tree::leaves;

pub fn use_declaration(
    builder: &mut Builder,
    textual: &TextualScope,
    has_pending_macros: bool,
    declared: &Declaration,
) {
    let Declaration {
        node,
        attributes,
        cx,
    } = declared;

    let tokens = builder.tokens(cx);
    let declaration = declared.add(builder, ItemKind::Use);
    let inner = cx.owned_by(declaration);
    visibility_site(builder, attributes.end, &inner);
    for leaf in leaves(&tokens, node.name + 1..node.span.end - 1) {
        let (global, words) = (leaf.global, &leaf.segments);
        let path = read_path(builder, global, words, Some(node.name), &inner);
        let alias = leaf.alias.map(|at| tokens[at].name());
        let name = alias
            .or(path.segments.last().copied())
            .map(|name| match name {
                // A name that no code can spell lets the trait travel through globs like any other.
                "_" => intern(&format!("_ {}", builder.program.items.len())),
                name => name,
            });
        let at = leaf.segments.last().copied().unwrap_or(node.name);
        let import = Import {
            textual_macros: (textual.newest)
                .filter(|_| has_pending_macros || textual.may_hold(tokens[at].name())),
            path,
            is_glob: leaf.is_glob,
            is_self: leaf.is_self,
            alias,
            targets: Default::default(),
            external: None,
        };
        let item = builder.add(ItemKind::Import(Box::new(import)), at..at, &inner);
        builder[item].visibility = builder[declaration].visibility;
        builder.add_import(item, (!leaf.is_glob).then(|| name.unwrap_or_default()));
    }
}

pub fn extern_crate(builder: &mut Builder, declared: &Declaration) {
    let Declaration {
        node,
        attributes,
        cx,
    } = declared;

    let tokens = builder.tokens(cx);
    let (name, local_name) = (tokens[node.name].name(), tokens[node.span.end - 2].name());
    builder.require(name);
    let is_dependency = builder.graph[builder.krate].dependencies.contains_key(name);
    let target = match name {
        "self" => Extern::Bundled(builder.krate),
        _ if is_dependency => builder.facts().extern_prelude[name],
        // Only the bundle's root could put `alloc` in the prelude, and std has all of its items.
        "alloc" if !builder.is_solution() => Extern::Provided("std"),
        _ => Extern::Provided(name),
    };
    let item = declared.add(builder, ItemKind::ExternCrate(target));
    visibility_site(builder, attributes.end, &cx.owned_by(item));
    builder.name(item, local_name);
    if builder.program[cx.scope].parent.is_none() {
        builder.facts().extern_prelude.insert(local_name, target);
    }
    let stays_at_root = builder.is_solution() && matches!(target, Extern::Provided(_));
    for meta in attributes.named(&tokens, "macro_use") {
        let names = tokens.split_commas(arguments(&tokens, &meta.span));
        let names = names.iter().map(|name| tokens[name.start].name()).collect();
        builder.facts().macro_use.push((target, names));
        if !stays_at_root {
            drop_attribute(builder, meta, &cx.owned_by(item));
        }
    }
}
