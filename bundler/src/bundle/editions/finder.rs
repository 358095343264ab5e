//! Finds the [`Sites`] of a text, by following where each expression's value and temporaries go.

use super::code::Code;
use super::sites::{Closure, IfLet, Loop, Site, Sites, Tail, ValueUse};
use super::temporaries::{Temporaries, lent_value, may_be_place};
use super::trees::{self, GIVEN, Tree, TreeKind};
use crate::bundle::sources::{Span, Tokens};
use crate::bundle::syntax::{pattern_names, standard};
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprIf, ReceiverKind, ReturnType, Stmt};

/// What an expression's temporaries outlive in edition 2021.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    Nothing,
    Variables,
    Operands,
}

pub fn sites(code: &Code) -> Sites {
    let mut found = Sites::default();
    trees::each(code, |tree| {
        let names = pattern_names(tree.statements, tree.skeleton).into_iter();
        found.bindings.extend(names.map(|at| tree.whole.start + at));
        let mut finder = SiteFinder {
            tree,
            found: &mut found,
            scope: None,
            body: ValueUse::Returned,
            owns_self: true,
            is_constant: false,
        };
        finder.root();
    });
    found.sites.sort_by_key(|site| {
        let (span, rank) = match site {
            Site::Tail(it) => (&it.span, 0),
            Site::IfLet(it) => (&it.whole, 1),
            Site::Closure(it) => (&it.whole, 1),
        };
        (span.start, std::cmp::Reverse(span.end), rank)
    });
    found
}

struct SiteFinder<'a> {
    tree: &'a Tree<'a>,
    found: &'a mut Sites,
    /// See [`Tail::scope`].
    scope: Option<usize>,
    /// These are of the innermost function or constant.
    is_constant: bool,
    body: ValueUse,
    owns_self: bool,
}

impl SiteFinder<'_> {
    fn root(&mut self) {
        let Tree { statements, .. } = self.tree;
        let has_variables = statements.iter().any(|it| matches!(it, Stmt::Local(_)));
        match self.tree.kind {
            // The macro is likely to make a block of them.
            TreeKind::Arguments if has_variables => {
                let braces = self.tree.whole.start - 1..self.tree.whole.end + 1;
                self.statements(statements, braces, ValueUse::Used, Reach::Nothing, false);
            }
            kind => {
                let reach = match kind {
                    TreeKind::Plain => Reach::Nothing,
                    _ => Reach::Operands,
                };
                for statement in *statements {
                    match statement {
                        Stmt::Expr(it, None) => {
                            self.note_left_to_callers(it);
                            self.expression(it, ValueUse::Used, reach);
                        }
                        _ => self.statement(statement),
                    }
                }
            }
        }
    }

    fn note_left_to_callers(&mut self, expression: &Expr) {
        if self.tree.kind == TreeKind::Rule {
            let receivers = Temporaries::of(expression, self.tree).receivers.into_iter();
            let calls = receivers.filter_map(|(span, is_macro)| is_macro.then_some(span));
            self.found.left_to_callers.extend(calls);
        }
    }

    fn braces(&self, block: &Block) -> Span {
        self.tree.tokens(block.brace_token.span.join())
    }

    fn block(&mut self, block: &Block, value_use: ValueUse, reach: Reach) {
        self.statements(&block.stmts, self.braces(block), value_use, reach, false);
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Local(local) => {
                let init = local.init.iter();
                let diverging = init.clone().flat_map(|it| &it.diverge).map(|it| &it.1);
                for it in init.map(|it| &it.expr).chain(diverging) {
                    self.expression(it, ValueUse::Used, Reach::Nothing);
                }
            }
            // With a `cfg`, it may turn out to be the tail.
            Stmt::Expr(it, None) if self.tree.code.text(self.tree.span(it).start) == "#" => {
                self.expression(it, ValueUse::Used, Reach::Variables);
            }
            Stmt::Expr(it, None) => self.expression(it, ValueUse::Nothing, Reach::Nothing),
            Stmt::Expr(it, _) => self.expression(it, ValueUse::Used, Reach::Nothing),
            _ => self.visit_stmt(statement),
        }
    }

    fn statements(
        &mut self,
        statements: &[Stmt],
        braces: Span,
        value_use: ValueUse,
        reach: Reach,
        may_lose_braces: bool,
    ) {
        let Some((last, earlier)) = statements.split_last() else {
            return;
        };
        earlier.iter().for_each(|it| self.statement(it));
        let call;
        let tail = match last {
            Stmt::Expr(tail, None) => tail,
            Stmt::Macro(it) if it.semi_token.is_none() => {
                let (attrs, mac) = (it.attrs.clone(), it.mac.clone());
                call = Expr::Macro(syn::ExprMacro { attrs, mac });
                &call
            }
            _ => return self.statement(last),
        };
        let outer = self.scope;
        let is_whole_rule = self.tree.kind == TreeKind::Rule && braces.end == self.tree.whole.end;
        if reach == Reach::Nothing || is_whole_rule && braces.start <= self.tree.whole.start + 1 {
            self.scope = Some(braces.start);
        }
        let declares = |it: &Stmt| matches!(it, Stmt::Local(_) | Stmt::Macro(_));
        let reach = match reach == Reach::Nothing && earlier.iter().any(declares) {
            true => Reach::Variables,
            false => reach,
        };
        let is_if_let = matches!(tail, Expr::If(it) if self.if_let(it, reach).is_some());
        // Outside a rule that reads as Rust, braces round some tokens need not be a block.
        let is_block = self.tree.kind == TreeKind::Rule
            || earlier.iter().any(|it| matches!(it, Stmt::Local(_)))
            || !matches!(tail, Expr::Macro(it) if it.mac.path.is_ident(GIVEN));
        if reach > Reach::Nothing && is_block && !is_if_let {
            let is_alone = may_lose_braces && earlier.is_empty() && !may_be_place(tail);
            let site = self.tail(tail, braces, value_use, reach, is_alone);
            self.found.sites.extend(site.map(Site::Tail));
        }
        self.expression(tail, value_use, reach);
        self.scope = outer;
    }

    fn tail(
        &self,
        tail: &Expr,
        braces: Span,
        value_use: ValueUse,
        reach: Reach,
        is_alone: bool,
    ) -> Option<Tail> {
        let code = self.tree.code;
        let temporaries = Some(Temporaries::of(tail, self.tree)).filter(|it| it.may_exist)?;
        let first = self.tree.span(tail).start;
        let mut start = first;
        while (code.before(start, 2), code.before(start, 1)) == ("$", "(") {
            start -= 2;
        }
        let is_foreign_call = matches!(tail, Expr::Macro(_))
            && !(standard::takes_code(code.text(first)) && code.text(first + 1) == "!");
        let is_whole = code.parent(start) == Some(braces.start) && code.text(first) != "#";
        is_whole.then(|| Tail {
            block: braces.start,
            span: start..braces.end - 1,
            value_use: match tail {
                Expr::Return(_) | Expr::Break(_) => ValueUse::Nothing,
                _ => value_use,
            },
            is_constant: self.is_constant,
            scope: self.scope,
            is_alone: is_alone && reach == Reach::Operands && start == first,
            needs_braces: is_foreign_call || start < first,
            lent: lent_value(tail).map(|it| (self.tree.span(it), !may_be_place(it))),
            temporaries,
        })
    }

    fn if_let(&self, node: &ExprIf, reach: Reach) -> Option<IfLet> {
        let Expr::Let(test) = &*node.cond else {
            return None;
        };
        let otherwise = node.else_branch.as_ref().map(|it| &*it.1);
        let can_tell = reach == Reach::Operands || otherwise.is_some_and(|it| !is_inert(it));
        if !can_tell || !Temporaries::of(&node.cond, self.tree).may_exist {
            return None;
        }
        let (start, then) = (
            self.tree.span(&node.if_token).start,
            self.braces(&node.then_branch),
        );
        let site = IfLet {
            whole: start..otherwise.map_or(then.end, |it| self.tree.span(it).end),
            pattern: start + 2..self.tree.span(&test.eq_token).start,
            then,
        };
        // A repetition may hold only a part of it.
        let code = self.tree.code;
        let has_else_in_place = otherwise.is_none() || code.text(site.then.end) == "else";
        (code.is_balanced(&site.whole) && has_else_in_place).then_some(site)
    }

    fn repeat(&mut self, label: Option<&syn::Label>, keyword: Span, body: &Block) {
        self.found.loops.push(Loop {
            start: label.map_or(keyword, |it| self.tree.span(it)).start,
            body: self.braces(body),
        });
        self.block(body, ValueUse::Nothing, Reach::Nothing);
    }

    fn expression(&mut self, expression: &Expr, value_use: ValueUse, reach: Reach) {
        let (tree, outer) = (self.tree, self.scope);
        self.scope = outer.filter(|_| reach > Reach::Nothing);
        match expression {
            Expr::Block(it) => {
                let braces = self.braces(&it.block);
                let is_argument = tree.kind == TreeKind::Arguments
                    && tree.code.parent(braces.start) == tree.whole.start.checked_sub(1);
                let is_plain = it.label.is_none() && it.attrs.is_empty() && !is_argument;
                self.statements(&it.block.stmts, braces, value_use, reach, is_plain);
            }
            Expr::Unsafe(it) => self.block(&it.block, value_use, reach),
            Expr::Async(it) => self.block(&it.block, ValueUse::Used, Reach::Nothing),
            Expr::Const(_) => {}
            Expr::If(it) => {
                let site = self.if_let(it, reach);
                self.found.sites.extend(site.map(Site::IfLet));
                self.visit_expr(&it.cond);
                let value_use = it
                    .else_branch
                    .as_ref()
                    .map_or(ValueUse::Nothing, |_| value_use);
                self.block(&it.then_branch, value_use, Reach::Nothing);
                if let Some((_, otherwise)) = &it.else_branch {
                    self.expression(otherwise, value_use, Reach::Nothing);
                }
            }
            Expr::Match(it) => {
                self.visit_expr(&it.expr);
                for arm in &it.arms {
                    self.visit_pat(&arm.pat);
                    self.expression(&arm.body, value_use, Reach::Nothing);
                }
            }
            Expr::Loop(it) => self.repeat(it.label.as_ref(), tree.span(&it.loop_token), &it.body),
            Expr::While(it) => {
                self.visit_expr(&it.cond);
                self.repeat(it.label.as_ref(), tree.span(&it.while_token), &it.body);
            }
            Expr::ForLoop(it) => {
                self.visit_expr(&it.expr);
                self.repeat(it.label.as_ref(), tree.span(&it.for_token), &it.body);
            }
            Expr::Closure(it) => {
                let (whole, body) = (tree.span(it), tree.span(&it.body));
                let owns_self = self.owns_self;
                let site = tree.code.is_balanced(&body).then_some(Closure {
                    whole,
                    body,
                    owns_self,
                });
                self.found.sites.extend(site.map(Site::Closure));
                self.expression(&it.body, ValueUse::Used, Reach::Nothing);
            }
            Expr::Return(syn::ExprReturn { expr: Some(it), .. }) if reach == Reach::Nothing => {
                self.expression(it, ValueUse::Used, reach);
            }
            _ => visit::visit_expr(self, expression),
        }
        self.scope = outer;
    }
}

/// Whether an `else` does nothing that could tell if a temporary is still alive.
fn is_inert(expression: &Expr) -> bool {
    match expression {
        Expr::Block(it) => match &it.block.stmts[..] {
            [Stmt::Expr(only, _)] => is_inert(only),
            statements => statements.is_empty(),
        },
        Expr::Unary(it) => is_inert(&it.expr),
        Expr::Return(it) => it.expr.as_deref().is_none_or(is_inert),
        Expr::Break(it) => it.expr.as_deref().is_none_or(is_inert),
        Expr::Path(it) => it.path.is_ident("None"),
        Expr::Lit(_) | Expr::Continue(_) => true,
        _ => false,
    }
}

impl Visit<'_> for SiteFinder<'_> {
    fn visit_expr(&mut self, operand: &Expr) {
        self.expression(operand, ValueUse::Used, Reach::Operands);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        let outer = (self.is_constant, self.owns_self);
        self.is_constant = true;
        visit::visit_item(self, item);
        (self.is_constant, self.owns_self) = outer;
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.is_constant = true;
        visit::visit_impl_item(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.is_constant = signature.constness.is_some();
        let receiver = signature.receiver();
        self.owns_self = !receiver.is_some_and(|it| matches!(it.kind, ReceiverKind::Reference(..)));
        self.body = match signature.output {
            ReturnType::Default => ValueUse::Nothing,
            _ => ValueUse::Returned,
        };
    }

    /// Only a function's body comes this way.
    fn visit_block(&mut self, body: &Block) {
        self.block(body, self.body, Reach::Nothing);
    }

    // A constant in a type needs its braces, and runs no destructor.
    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}

    fn visit_generics(&mut self, _: &syn::Generics) {}

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}
