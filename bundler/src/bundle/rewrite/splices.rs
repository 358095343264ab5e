//! Puts module files, included files and inlined expansions in the place of what names them.

use super::plan::{Action, Piece};
use super::planner::{Planner, cfg_lines};
use crate::bundle::program::{Invocation, ItemId, ItemKind, Module};
use crate::bundle::sources::{SourceId, Token, Tokens};
use crate::bundle::syntax::cfg::conjunction;
use crate::bundle::syntax::print;
use anyhow::Result;

impl Planner<'_> {
    pub(super) fn splice(&mut self, id: ItemId) -> Result<()> {
        match &self.program[id].kind {
            &ItemKind::Module(Module {
                file: Some(file),
                is_alternative,
                ..
            }) if self.program[id].parent.is_some() => {
                self.splice_module(id, file, is_alternative);
            }
            ItemKind::Invocation(call) if self.is_inlined(id) => self.splice_call(id, call)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn whole(&self, source: SourceId) -> Piece {
        Piece::Tokens(source, 0..self.program.sources.tokens(source).len())
    }

    fn splice_module(&mut self, id: ItemId, file: SourceId, is_alternative: bool) {
        let item = &self.program[id];
        let end = item.span.end;
        let mut pieces = vec![
            Piece::Text(" {".to_owned()),
            self.whole(file),
            Piece::Text("\n}".to_owned()),
        ];
        if !is_alternative {
            return self.edit(item.source, end - 1..end, Action::Write(pieces));
        }
        let tokens = self.program.tokens_of(id);
        let macro_use = (item.span.start..item.head).any(|at| tokens.text(at) == "macro_use");
        let conditions =
            cfg_lines(&[self.inherited_conditions(id), item.conditions.clone()].concat());
        let attributes = format!(
            "\n{conditions}{}",
            if macro_use { "#[macro_use]\n" } else { "" }
        );
        pieces.insert(
            0,
            Piece::Text(attributes + &print(&tokens[item.head..end - 1])),
        );
        self.edit(item.source, end..end, Action::Write(pieces));
    }

    fn splice_call(&mut self, id: ItemId, call: &Invocation) -> Result<()> {
        let (program, item) = (self.program, &self.program[id]);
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
        let mut pieces: Vec<Piece> = call
            .expansions
            .iter()
            .map(|&source| self.whole(source))
            .collect();
        if item.span.is_empty() {
            pieces.insert(0, Piece::Text("\n".to_owned()));
        }
        let tokens = program.tokens_of(id);
        if let (false, &[source]) = (call.is_item, &call.expansions[..]) {
            let output = program.sources.tokens(source);
            let (open, close) = brackets(tokens, item.span.start, item.span.end, output);
            let length =
                output.len() - usize::from(open == "(" && output.before(output.len(), 1) == ";");
            pieces = vec![
                Piece::Text(open.to_owned()),
                Piece::Tokens(source, 0..length),
                Piece::Text(close.to_owned()),
            ];
        }
        self.edit(item.source, item.span.clone(), Action::Write(pieces));
        Ok(())
    }

    /// The `cfg`s of the inlined calls that produced `item`; their own attributes are not printed.
    pub(super) fn inherited_conditions(&self, item: ItemId) -> Vec<String> {
        let program = self.program;
        let Some(parent) = program[item]
            .parent
            .filter(|&parent| self.is_inlined(parent))
        else {
            return Vec::new();
        };
        let Some(call) = program[parent].invocation().filter(|call| call.is_item) else {
            return Vec::new();
        };
        let mut conditions = [
            self.inherited_conditions(parent),
            program[parent].conditions.clone(),
        ]
        .concat();
        let chosen = call
            .expansions
            .iter()
            .position(|&source| source == program[item].source);
        if let Some(chosen) = chosen.filter(|_| call.definitions.len() > 1) {
            let excluded =
                |&rival: &ItemId| format!("not({})", conjunction(&program.conditions(rival)));
            conditions.extend(call.definitions[..chosen].iter().map(excluded));
            conditions.extend(program.conditions(call.definitions[chosen]));
        }
        conditions
    }

    pub(super) fn inherit_conditions(&mut self, id: ItemId) {
        let item = &self.program[id];
        let is_alternative =
            matches!(&item.kind, ItemKind::Module(module) if module.is_alternative);
        let conditions = self.inherited_conditions(id);
        if !conditions.is_empty() && !self.is_inlined(id) && !is_alternative {
            let start = item.span.start;
            self.edit(
                item.source,
                start..start,
                Action::text(cfg_lines(&conditions)),
            );
        }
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
