//! The local variables of a function, and where each is in scope.

use super::parse::Skeleton;
use crate::bundle::sources::Span;
use serde::{Deserialize, Serialize};
use syn::visit::{self, Visit};

/// A lone name in a pattern: a variable, unless it names a constant or a variant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub at: usize,
    /// Holds every word and macro call that can see it.
    pub scope: Span,
}

/// `skeleton` spells the tokens from `base` on. A binding that a `cfg` could remove is left out.
pub fn bindings(
    signature: &syn::Signature,
    body: &syn::Block,
    skeleton: &Skeleton,
    base: usize,
) -> Vec<Binding> {
    let mut finder = Finder::new(skeleton, base, signature.ident.span());
    finder.scoped(|it| {
        for input in &signature.inputs {
            it.bind(|it| it.visit_fn_arg(input), |_| {});
        }
        it.visit_block(body);
    });
    finder.ended
}

/// The position of each lone name in a pattern of `statements`, or of the items among them.
pub fn pattern_names(statements: &[syn::Stmt], skeleton: &Skeleton) -> Vec<usize> {
    let mut finder = Finder::new(skeleton, 0, proc_macro2::Span::call_site());
    finder.enters_items = true;
    statements.iter().for_each(|it| finder.visit_stmt(it));
    finder.seen
}

struct Finder<'a> {
    skeleton: &'a Skeleton,
    base: usize,
    /// The last word or macro call visited. Asking syn where a node ends would print the node.
    cursor: proc_macro2::Span,
    enters_items: bool,
    /// The names of all patterns so far.
    seen: Vec<usize>,
    /// The names of patterns whose scope has yet to start.
    waiting: Vec<usize>,
    active: Vec<Binding>,
    ended: Vec<Binding>,
    /// How many have been visited.
    attributes: usize,
}

impl<'a> Finder<'a> {
    fn new(skeleton: &'a Skeleton, base: usize, cursor: proc_macro2::Span) -> Self {
        Self {
            skeleton,
            base,
            cursor,
            enters_items: false,
            seen: Vec::new(),
            waiting: Vec::new(),
            active: Vec::new(),
            ended: Vec::new(),
            attributes: 0,
        }
    }

    fn next_position(&self) -> usize {
        self.base + self.skeleton.start(self.cursor) + 1
    }

    /// The names in `pattern` come into scope after `value`.
    fn bind(&mut self, pattern: impl FnOnce(&mut Self), value: impl FnOnce(&mut Self)) {
        let (first, attributes) = (self.waiting.len(), self.attributes);
        pattern(self);
        let mut names = self.waiting.split_off(first);
        names.retain(|_| self.attributes == attributes);
        value(self);
        let start = self.next_position();
        let scope = start..start;
        self.active.extend(names.into_iter().map(|at| Binding {
            at,
            scope: scope.clone(),
        }));
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let first = self.active.len();
        visit(self);
        for mut binding in self.active.split_off(first) {
            binding.scope.end = self.next_position();
            self.ended.push(binding);
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast syn::Item) {
        if self.enters_items {
            visit::visit_item(self, item);
        }
    }

    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {
        self.attributes += 1;
    }

    fn visit_ident(&mut self, ident: &'ast syn::Ident) {
        self.cursor = ident.span();
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.cursor = call.delimiter.span().close();
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let at = self.base + self.skeleton.start(pattern.ident.span());
        self.seen.push(at);
        self.waiting.push(at);
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        self.scoped(|it| visit::visit_block(it, block));
    }

    fn visit_local(&mut self, local: &'ast syn::Local) {
        self.bind(
            |it| {
                it.attributes += local.attrs.len();
                it.visit_pat(&local.pat);
            },
            |it| local.init.iter().for_each(|init| it.visit_local_init(init)),
        );
    }

    fn visit_expr_let(&mut self, test: &'ast syn::ExprLet) {
        self.bind(|it| it.visit_pat(&test.pat), |it| it.visit_expr(&test.expr));
    }

    fn visit_expr_if(&mut self, branch: &'ast syn::ExprIf) {
        self.scoped(|it| {
            it.visit_expr(&branch.cond);
            it.visit_block(&branch.then_branch);
        });
        branch
            .else_branch
            .iter()
            .for_each(|(_, other)| self.visit_expr(other));
    }

    fn visit_expr_while(&mut self, repeat: &'ast syn::ExprWhile) {
        self.scoped(|it| visit::visit_expr_while(it, repeat));
    }

    fn visit_expr_for_loop(&mut self, each: &'ast syn::ExprForLoop) {
        self.scoped(|it| {
            it.bind(|it| it.visit_pat(&each.pat), |it| it.visit_expr(&each.expr));
            it.visit_block(&each.body);
        });
    }

    fn visit_expr_closure(&mut self, closure: &'ast syn::ExprClosure) {
        self.scoped(|it| {
            for input in &closure.inputs {
                it.bind(|it| it.visit_pat(input), |_| {});
            }
            it.visit_expr(&closure.body);
        });
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        let (pattern, guard) = match &arm.pat {
            syn::Pat::Guard(guarded) => (&*guarded.pat, Some(&guarded.guard)),
            pattern => (pattern, None),
        };
        self.scoped(|it| {
            it.bind(|it| it.visit_pat(pattern), |_| {});
            guard.into_iter().for_each(|guard| it.visit_expr(guard));
            it.visit_expr(&arm.body);
        });
    }
}
