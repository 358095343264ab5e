//! Macro calls: finds the macro, and reads its expansion in the caller's scope.

use super::attributes::Attributes;
use super::collector::Collector;
use super::context::Context;
use super::tasks::{Call, Outcome, Pressure, Task};
use crate::bundle::expand::macro_rules::{Expansion, Failure};
use crate::bundle::limits;
use crate::bundle::program::*;
use crate::bundle::resolve::{MacroMeaning, resolve_macro, textual_macros};
use crate::bundle::sources::{Name, Origin, SourceId, Span, Tokens};
use crate::bundle::syntax::paths::path_words;
use crate::bundle::syntax::standard::{is_missing_from_core, takes_code};
use crate::bundle::syntax::{Node, Shape};
use crate::toolchain::crate_graph::{CrateId, Edition};
use anyhow::Result;

impl Collector<'_, '_> {
    pub(super) fn item_invocation(
        &mut self,
        node: &Node,
        attributes: Attributes,
        cx: &Context,
    ) -> Result<()> {
        let tokens = self.tokens(cx);
        let (global, words) = path_words(&tokens, node.name);
        let path = self.path(global, &words, None, cx)?;
        let invocation = Invocation {
            path: Some(path.clone()),
            is_item: true,
            ..Invocation::default()
        };
        let item = self.declare(
            ItemKind::Invocation(Box::new(invocation)),
            node,
            &attributes,
            cx,
        );
        let end = node.span.end - usize::from(tokens.before(node.span.end, 1) == ";");
        self.start_call(item, path, end, cx)
    }

    /// A call inside an item: a statement, expression, type or pattern.
    pub(super) fn inner_invocation(&mut self, path: Path, span: Span, cx: &Context) -> Result<()> {
        let invocation = Invocation {
            path: Some(path.clone()),
            ..Invocation::default()
        };
        let item = Item {
            follows_parent: true,
            ..self.blank(ItemKind::Invocation(Box::new(invocation)), span.clone(), cx)
        };
        let item = self.program().add_item(item);
        self.start_call(
            item,
            path,
            span.end,
            &Context {
                shape: Shape::Statements,
                container: None,
                ..cx.clone()
            },
        )
    }

    fn start_call(&mut self, item: ItemId, path: Path, end: usize, cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let call = Call {
            item,
            input: tokens.inside(tokens.tree_start(end)),
            origin: tokens[path.head].origin,
            path,
        };
        let cx = Context {
            owner: item,
            ..cx.clone()
        };
        // Expanding at once keeps textual scope exact. Any other name may yet be hidden.
        match self.textual_candidates(&call) {
            (macros, true) => self.expand(
                &call,
                MacroMeaning {
                    macros,
                    ..MacroMeaning::default()
                },
                &cx,
            ),
            _ => {
                self.defer(Task::Call(call), &cx);
                Ok(())
            }
        }
    }

    pub(super) fn textual_candidates(&self, call: &Call) -> (Vec<ItemId>, bool) {
        let is_bare = call.path.anchor == Anchor::Lexical && call.path.segments.len() == 1;
        if is_bare
            && self.macro_names.contains(call.name())
            && self.local_inner_supplier(call).is_none()
        {
            textual_macros(self.view(), self.textual, call.name(), call.item)
        } else {
            (Vec::new(), false)
        }
    }

    /// The crate of the `local_inner_macros` macro in whose rules the call's name was written.
    fn local_inner_supplier(&self, call: &Call) -> Option<CrateId> {
        let program = self.view();
        let needs = program
            .call_chain(call.path.source)
            .filter_map(|it| program[it].invocation())
            .flat_map(|it| &it.needs);
        let mut with_inner = needs.filter(|&&it| {
            program[it]
                .as_macro()
                .is_some_and(|it| it.has_local_inner_macros)
        });
        let holds_name = |item: &&ItemId| {
            let text = &program.tokens_of(**item)[program[**item].span.clone()];
            text.iter().any(|token| token.origin == call.origin)
        };
        with_inner.find(holds_name).map(|&item| program[item].krate)
    }

    pub(super) fn try_call(
        &mut self,
        call: Call,
        pressure: Pressure,
        cx: &Context,
    ) -> Result<Outcome> {
        let (textual, is_definite) = self.textual_candidates(&call);
        let mut meaning = if is_definite {
            MacroMeaning::default()
        } else {
            resolve_macro(self.view(), &call.path, self.local_inner_supplier(&call))
        };
        let is_ready = is_definite
            || !meaning.macros.is_empty()
            || !textual.is_empty() && pressure >= Pressure::Conditional;
        if !is_ready {
            let turn = if call.name() == "include" {
                Pressure::Includes
            } else {
                Pressure::All
            };
            if pressure < turn {
                return Ok(Outcome::Waiting(Task::Call(call)));
            }
            return self.judges_macro(&call, cx).map(|()| Outcome::Done);
        }
        meaning.macros.retain(|item| !textual.contains(item));
        meaning.macros.extend(textual);
        if let Some(job) = self.function_job(&call, &meaning.macros, cx) {
            return Ok(Outcome::Run(job));
        }
        let program = self.view();
        let is_certain = |item: &ItemId| program.conditions(*item).is_empty();
        let is_always_ours = is_definite
            || meaning.macros.iter().any(is_certain) && meaning.via.iter().all(is_certain);
        self.expand(&call, meaning, cx)?;
        if !is_always_ours
            && cx.shape == Shape::Statements
            && call.path.segments.len() == 1
            && takes_code(call.name())
        {
            self.foreign_input(call.input, cx)?;
        }
        Ok(Outcome::Done)
    }

    fn expand(&mut self, call: &Call, meaning: MacroMeaning, cx: &Context) -> Result<()> {
        let tokens = self.tokens(cx);
        let mut must_inline = self.would_rival_std(call, &meaning);
        let mut needs = meaning.via;
        let mut sources: Vec<SourceId> = Vec::new();
        let mut definitions: Vec<ItemId> = Vec::new();
        let mut needs_opaque_input = false;
        for &candidate in &meaning.macros {
            needs.push(candidate);
            self.warn_of_escaped_keyword(call, candidate, cx);
            self.session.expansions += 1;
            let definition = self.view()[candidate]
                .as_macro()
                .and_then(|it| it.definition.clone());
            match definition
                .map(|it| it.expand(&tokens[call.input.clone()], self.session.expansions))
            {
                Some(Ok(Expansion {
                    rule,
                    tokens,
                    reliance,
                })) => {
                    needs.push(self.view()[candidate].children[rule]);
                    needs_opaque_input |= reliance.on_opacity;
                    must_inline |=
                        reliance.on_edition_2024 && self.session.edition < Edition::E2024;
                    definitions.push(candidate);
                    sources.push(self.program().sources.add_expansion(tokens, call.origin)?);
                }
                Some(Err(Failure::TooLarge)) => {
                    let message = format!(
                        "`{}!` expands to more than {} tokens",
                        call.name(),
                        limits::TOKENS / 4
                    );
                    return Err(self.view().sources.error(call.origin, message));
                }
                _ => {}
            }
        }
        if let Some(invocation) = self.program()[call.item].invocation_mut() {
            (invocation.needs, invocation.supplier) = (needs, meaning.supplier);
            (invocation.definitions, invocation.needs_opaque_input) =
                (definitions, needs_opaque_input);
        }
        if must_inline {
            self.inline_call(call.item);
        }
        if sources.is_empty() && self.view().conditions(call.item).is_empty() {
            self.program()[call.item].follows_parent = true;
            self.refuse_if_live(
                call.item,
                call.origin,
                format!("no rule of `{}!` fits this call", call.name()),
            );
        }
        self.read_expansions(call.item, &sources, call.origin, cx)
    }

    /// A `no_std` crate may get its own `println!` from a glob or from a macro. In the bundle it
    /// also sees std's, and rustc lets neither hide the other.
    fn would_rival_std(&self, call: &Call, meaning: &MacroMeaning) -> bool {
        let program = self.view();
        let is_glob = |&it: &ItemId| program[it].import().is_some_and(|import| import.is_glob);
        let is_generated = |&it: &ItemId| program.callers.contains_key(&program[it].source);
        self.is_no_std
            && call.path.segments.len() == 1
            && is_missing_from_core(call.name())
            && (meaning.via.iter().any(is_glob) || meaning.macros.iter().any(is_generated))
    }

    /// A newer macro's `gen` matches an older caller's, but not the `r#gen` that this became.
    fn warn_of_escaped_keyword(&mut self, call: &Call, definition: ItemId, cx: &Context) {
        let (program, tokens) = (self.view(), self.tokens(cx));
        let (rules, span) = (program.tokens_of(definition), &program[definition].span);
        let is_spelled = |name: Name| {
            span.clone()
                .any(|at| rules.text(at) == name && rules.before(at, 1) != "$")
        };
        let mut input = tokens[call.input.clone()].iter();
        if let Some(word) =
            input.find(|it| self.session.escaped.contains(&it.origin) && is_spelled(it.name()))
        {
            let message = format!(
                "`{}` is a keyword in the bundle's edition, so this call may take another rule; rename it",
                word.name()
            );
            self.warn_if_live(call.item, word.origin, message);
        }
    }

    /// Reads what invocation `item` expands to.
    pub(super) fn read_expansions(
        &mut self,
        item: ItemId,
        sources: &[SourceId],
        origin: Origin,
        cx: &Context,
    ) -> Result<()> {
        let limit = self.recursion_limit();
        if cx.depth > limit {
            let message = format!(
                "macro expansion went past the recursion limit of {limit}; the macro may never stop"
            );
            return Err(self.view().sources.error(origin, message));
        }
        if let Some(invocation) = self.program()[item].invocation_mut() {
            invocation.expansions = sources.to_vec();
        }
        for &source in sources {
            self.program().callers.insert(source, item);
            let inner = Context {
                source,
                owner: item,
                depth: cx.depth + 1,
                has_outline: true,
                ..cx.clone()
            };
            let all = 0..self.tokens(&inner).len();
            if cx.shape == Shape::Statements {
                self.unparsed(all, &inner)?;
            } else {
                let nodes = self.outline(source, cx.shape)?;
                self.code(all, &nodes, &inner)?;
            }
        }
        Ok(())
    }
}
