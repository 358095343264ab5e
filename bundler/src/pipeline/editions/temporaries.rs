//! Finds the temporaries that 2024 drops sooner: in `if let … else` and in a block's last expression.

use super::parsed::{self, last_name, range_of};
use super::survey::{Survey, mentions};
use super::tokens;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprIf, Stmt};

/// These write when they are dropped.
const WRITERS: [&str; 2] = ["BufWriter", "LineWriter"];
/// These hold a borrow or a lock until they are dropped.
const GUARDS: [&str; 10] = [
    "borrow",
    "borrow_mut",
    "try_borrow",
    "try_borrow_mut",
    "lock",
    "try_lock",
    "read",
    "write",
    "peek_mut",
    "drain",
];

pub enum Site {
    IfLet {
        start: usize,
        then_branch: Range<usize>,
        /// From `else` on.
        else_branch: Range<usize>,
    },
    Tail {
        range: Range<usize>,
        ends_function: bool,
    },
}

pub struct Finder<'a> {
    pub sites: Vec<Site>,
    text: &'a str,
    survey: &'a Survey,
    /// Any call may return a value whose drop can be seen.
    suspects_all: bool,
    /// Holding a guard for longer can panic or block, while a shorter hold is all but invisible.
    suspects_guards: bool,
    function_body: Option<*const Block>,
}

impl<'a> Finder<'a> {
    pub fn for_lifting(text: &'a str, survey: &'a Survey, has_hidden_drops: bool) -> Self {
        let probes = [
            "try_borrow",
            "try_borrow_mut",
            "try_lock",
            "try_read",
            "try_write",
        ];
        let can_see_guards = tokens::words(text).any(|word| probes.contains(&word));
        Self {
            suspects_all: has_hidden_drops,
            suspects_guards: can_see_guards,
            ..Self::for_lowering(text, survey)
        }
    }

    pub fn for_lowering(text: &'a str, survey: &'a Survey) -> Self {
        Self {
            sites: Vec::new(),
            text,
            survey,
            suspects_all: survey.has_own_drop,
            suspects_guards: true,
            function_body: None,
        }
    }

    fn is_seen_when_dropped(&self, value: &Expr) -> bool {
        let text = self.text.get(range_of(value)).unwrap_or_default();
        let is_guard = |word: &str| {
            GUARDS.contains(&word)
                && (!matches!(word, "read" | "write") || self.text.contains("RwLock"))
        };
        self.suspects_all
            || tokens::words(text)
                .any(|word| WRITERS.contains(&word) || self.suspects_guards && is_guard(word))
            || self.suspects_guards && mentions(text, &self.survey.opaque)
            || mentions(text, &self.survey.dropping)
            || mentions(text, &self.survey.dropping_macros)
    }

    fn has_temporary(&self, expression: &Expr) -> bool {
        let mut borrowed = Borrowed(Vec::new());
        borrowed.visit_expr(expression);
        borrowed
            .0
            .into_iter()
            .any(|value| self.is_seen_when_dropped(value))
    }

    fn check_tail(&mut self, block: &Block, is_own_scope: bool) {
        let is_local = |it: &Stmt| matches!(it, Stmt::Local(_) | Stmt::Macro(_));
        if let [earlier @ .., Stmt::Expr(tail, None)] = &block.stmts[..]
            && (earlier.iter().any(is_local) || !is_own_scope)
            && !extends_temporaries(tail)
            && self.has_temporary(tail)
        {
            let ends_function = self.function_body == Some(block);
            self.sites.push(Site::Tail {
                range: range_of(tail),
                ends_function,
            });
        }
    }
}

/// Such a tail may hand its temporaries on to a `let`, in every edition.
fn extends_temporaries(tail: &Expr) -> bool {
    matches!(tail, Expr::Reference(_) | Expr::Cast(_))
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function_body = Some(&*function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function_body = Some(&function.block);
        visit::visit_impl_item_fn(self, function);
    }

    fn visit_block(&mut self, block: &Block) {
        self.check_tail(block, true);
        visit::visit_block(self, block);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        // Unlike a body or a branch, an operand kept its temporaries to the end of the statement.
        if let Expr::Binary(binary) = expression {
            for operand in [&*binary.left, &*binary.right] {
                if let Expr::Block(inner) = operand
                    && inner.block.stmts.len() == 1
                {
                    self.check_tail(&inner.block, false);
                }
            }
        }
        visit::visit_expr(self, expression);
    }

    fn visit_expr_if(&mut self, node: &ExprIf) {
        if matches!(*node.cond, Expr::Let(_))
            && let Some((keyword, otherwise)) = &node.else_branch
            && self.has_temporary(&node.cond)
        {
            self.sites.push(Site::IfLet {
                start: node.if_token.span.byte_range().start,
                then_branch: node.then_branch.brace_token.span.join().byte_range(),
                else_branch: range_of(keyword).start..range_of(otherwise).end,
            });
        }
        visit::visit_expr_if(self, node);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if last_name(&call.path) != "stringify" {
            parsed::visit_arguments(call.tokens.clone(), self);
        }
    }
}

/// The values that an expression makes and then only borrows, outside any inner scope.
struct Borrowed<'a>(Vec<&'a Expr>);

impl<'a> Visit<'a> for Borrowed<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let operands = match expression {
            Expr::MethodCall(it) => vec![&*it.receiver],
            Expr::Field(it) => vec![&*it.base],
            Expr::Index(it) => vec![&*it.expr],
            Expr::Unary(it) => vec![&*it.expr],
            Expr::Reference(it) => vec![&*it.expr],
            Expr::Binary(it) => vec![&*it.left, &*it.right],
            Expr::Let(it) => vec![&*it.expr],
            Expr::Match(it) => vec![&*it.expr],
            Expr::If(it) if !matches!(*it.cond, Expr::Let(_)) => return,
            Expr::Closure(_) | Expr::While(_) | Expr::ForLoop(_) => return,
            _ => Vec::new(),
        };
        self.0
            .extend(operands.into_iter().filter(|it| makes_value(it)));
        visit::visit_expr(self, expression);
    }

    fn visit_block(&mut self, _: &'a Block) {}

    fn visit_arm(&mut self, _: &'a syn::Arm) {}
}

fn makes_value(expression: &Expr) -> bool {
    match expression {
        Expr::Paren(it) => makes_value(&it.expr),
        // A unit struct or a constant.
        Expr::Path(it) => last_name(&it.path).starts_with(char::is_uppercase),
        Expr::Field(_) | Expr::Index(_) | Expr::Lit(_) | Expr::Unary(_) => false,
        Expr::Reference(_) | Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) => false,
        _ => true,
    }
}
