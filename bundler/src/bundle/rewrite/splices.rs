//! Puts module files, included files and inlined expansions in the place of what names them.

use super::plan::{Action, Content};
use crate::bundle::program::{Invocation, ItemId, ItemKind, Module};
use crate::bundle::sources::{SourceId, Token, Tokens};

use super::edits::Edits;
use super::selected::{Selected, cfg_lines};
use crate::bundle::syntax::print;
use anyhow::Result;

pub fn splice(bundle: &Selected, edits: &mut Edits, id: ItemId) -> Result<()> {
    match &bundle.program[id].kind {
        &ItemKind::Module(Module {
            file: Some(file),
            is_alternative,
            ..
        }) if bundle.program[id].parent.is_some() => {
            splice_module(bundle, edits, id, file, is_alternative);
        }
        ItemKind::Invocation(call) if bundle.is_inlined(id) => {
            splice_call(bundle, edits, id, call)?
        }
        _ => {}
    }
    Ok(())
}

fn splice_module(
    bundle: &Selected,
    edits: &mut Edits,
    id: ItemId,
    file: SourceId,
    is_alternative: bool,
) {
    let item = &bundle.program[id];
    let end = item.span.end;
    let mut contents = vec![
        Content::Text(" {".to_owned()),
        bundle.whole(file),
        Content::Text("\n}".to_owned()),
    ];
    if !is_alternative {
        return edits.edit(item.source, end - 1..end, Action::Write(contents));
    }
    let tokens = bundle.program.tokens_of(id);
    let macro_use = (item.span.start..item.head).any(|at| tokens.text(at) == "macro_use");
    let conditions =
        cfg_lines(&[bundle.inherited_conditions(id), item.conditions.clone()].concat());
    let attributes = format!(
        "\n{conditions}{}",
        if macro_use { "#[macro_use]\n" } else { "" }
    );
    contents.insert(
        0,
        Content::Text(attributes + &print(&tokens[item.head..end - 1])),
    );
    edits.edit(item.source, end..end, Action::Write(contents));
}

fn splice_call(bundle: &Selected, edits: &mut Edits, id: ItemId, call: &Invocation) -> Result<()> {
    let (program, item) = (bundle.program, &bundle.program[id]);
    let is_undecided = |&definition: &ItemId| program.conditions(definition).is_empty();
    if call.definitions.len() > 1
        && (!call.is_item || call.definitions.iter().rev().skip(1).any(is_undecided))
    {
        let message = "this call must be expanded for the bundle, but the judge's `cfg`s choose its macro; \
                           give the macro one definition, with the `cfg`s inside it";
        return Err(program
            .sources
            .error(program.tokens_of(id)[item.head].origin, message));
    }
    let mut contents: Vec<Content> = call
        .expansions
        .iter()
        .map(|&source| bundle.whole(source))
        .collect();
    if item.span.is_empty() {
        contents.insert(0, Content::Text("\n".to_owned()));
    }
    let tokens = program.tokens_of(id);
    if let (false, &[source]) = (call.is_item, &call.expansions[..]) {
        let output = program.sources.tokens(source);
        let (open, close) = brackets(tokens, item.span.start, item.span.end, output);
        let length =
            output.len() - usize::from(open == "(" && output.before(output.len(), 1) == ";");
        contents = vec![
            Content::Text(open.to_owned()),
            Content::Tokens(source, 0..length),
            Content::Text(close.to_owned()),
        ];
    }
    edits.edit(item.source, item.span.clone(), Action::Write(contents));
    Ok(())
}

pub fn inherit_conditions(bundle: &Selected, edits: &mut Edits, id: ItemId) {
    let item = &bundle.program[id];
    let is_alternative = matches!(&item.kind, ItemKind::Module(module) if module.is_alternative);
    let conditions = bundle.inherited_conditions(id);
    if !conditions.is_empty() && !bundle.is_inlined(id) && !is_alternative {
        let start = item.span.start;
        edits.write(item.source, start..start, cfg_lines(&conditions));
    }
}

/// What keeps `output` together in the place of the call `tokens[start..end]`.
fn brackets(
    tokens: &[Token],
    start: usize,
    end: usize,
    output: &[Token],
) -> (&'static str, &'static str) {
    let has_attribute =
        tokens.before(start, 1) == "]" && tokens.before(tokens.tree_start(start), 1) == "#";
    let begins_statement =
        start == 0 || has_attribute || matches!(tokens.before(start, 1), "{" | "}" | ";");
    let is_braced = tokens.before(end, 1) == "}";
    let is_last = end == tokens.len() || tokens.text(end) == "}";
    let is_statement = begins_statement
        && (is_last
            || tokens.text(end) == ";"
            || is_braced && !matches!(tokens.text(end), "." | "?"));
    let is_one_tree = output.tree_end(0) == output.len() && output.text(0) != "{";
    match (is_statement, has_attribute) {
        (true, true) => ("{", "}"),
        (true, false)
            if !is_last
                && tokens.text(end) != ";"
                && !matches!(output.before(output.len(), 1), ";" | "}") =>
        {
            ("", ";")
        }
        (true, false) => ("", ""),
        _ if is_one_tree => ("", ""),
        _ => ("(", ")"),
    }
}
