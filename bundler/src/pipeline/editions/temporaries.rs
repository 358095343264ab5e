//! Finds the temporaries that 2024 drops sooner: in `if let … else` and in a block's last expression.

use super::parsed::{self, last_name, range_of};
use super::survey::{Survey, mentions};
use super::tokens;
use rustc_hash::FxHashSet;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprIf, Stmt};

/// These write when they are dropped.
pub const WRITERS: [&str; 2] = ["BufWriter", "LineWriter"];
/// These hold a borrow or a lock until they are dropped.
const GUARDS: [&str; 10] = [
    "splice",
    "extract_if",
    "borrow",
    "borrow_mut",
    "try_borrow",
    "try_borrow_mut",
    "lock",
    "try_lock",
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
    /// Blocks that are operands, until they are visited: a later tree may reuse their addresses.
    operands: FxHashSet<*const Block>,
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
            operands: FxHashSet::default(),
        }
    }

    fn is_seen_when_dropped(&self, value: &Expr) -> bool {
        let text = self.text.get(range_of(value)).unwrap_or_default();
        let is_guard = |word: &str| {
            match word {
                "read" | "write" => self.text.contains("RwLock"),
                // Unlike a vector's, a tree's iterator must not outlive what its items borrow.
                "into_iter" | "into_keys" | "into_values" => self.text.contains("BTree"),
                _ => GUARDS.contains(&word),
            }
        };
        self.suspects_all
            || tokens::words(text)
                .any(|word| WRITERS.contains(&word) || self.suspects_guards && is_guard(word))
            || self.suspects_guards && mentions(text, &self.survey.holding)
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

    fn check_tail(&mut self, block: &Block) {
        let is_operand = self.operands.remove(&std::ptr::from_ref(block));
        let is_local = |it: &Stmt| matches!(it, Stmt::Local(_) | Stmt::Macro(_));
        if let [earlier @ .., Stmt::Expr(tail, None)] = &block.stmts[..]
            && (earlier.iter().any(is_local) || is_operand)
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
    match tail {
        Expr::Reference(_) => true,
        Expr::Cast(it) => extends_temporaries(&it.expr),
        Expr::Tuple(it) => it.elems.iter().any(extends_temporaries),
        Expr::Array(it) => it.elems.iter().any(extends_temporaries),
        Expr::Struct(it) => it.fields.iter().any(|it| extends_temporaries(&it.expr)),
        _ => false,
    }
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
        self.check_tail(block);
        visit::visit_block(self, block);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        // Unlike a body or a branch, an operand kept its temporaries to the end of the statement.
        for operand in operands(expression) {
            if let Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Unsafe(syn::ExprUnsafe { block, .. }) = operand
            {
                self.operands.insert(block);
            }
        }
        visit::visit_expr(self, expression);
    }

    fn visit_expr_if(&mut self, node: &ExprIf) {
        if matches!(*node.cond, Expr::Let(_))
            && let Some((keyword, otherwise)) = &node.else_branch
            && (self.has_temporary(&node.cond) || self.text[range_of(&node.cond)].contains('$'))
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
            Expr::If(it) if !matches!(*it.cond, Expr::Let(_)) => return,
            Expr::Closure(_) | Expr::While(_) | Expr::ForLoop(_) => return,
            _ => borrowed_operands(expression),
        };
        self.0
            .extend(operands.into_iter().filter(|it| makes_value(it)));
        visit::visit_expr(self, expression);
    }

    fn visit_block(&mut self, _: &'a Block) {}

    fn visit_arm(&mut self, _: &'a syn::Arm) {}
}

fn borrowed_operands(expression: &Expr) -> Vec<&Expr> {
    match expression {
        Expr::MethodCall(it) => vec![&it.receiver],
        Expr::Field(it) => vec![&it.base],
        Expr::Index(it) => vec![&it.expr],
        Expr::Unary(it) => vec![&it.expr],
        Expr::Reference(it) => vec![&it.expr],
        Expr::Binary(it) => vec![&it.left, &it.right],
        Expr::Let(it) => vec![&it.expr],
        Expr::Match(it) => vec![&it.expr],
        _ => Vec::new(),
    }
}

fn operands(expression: &Expr) -> Vec<&Expr> {
    let moved: Vec<&Expr> = match expression {
        Expr::Call(it) => it.args.iter().collect(),
        Expr::MethodCall(it) => it.args.iter().collect(),
        Expr::Tuple(it) => it.elems.iter().collect(),
        Expr::Array(it) => it.elems.iter().collect(),
        Expr::Struct(it) => it.fields.iter().map(|it| &it.expr).collect(),
        Expr::Range(it) => it.start.iter().chain(&it.end).map(|it| &**it).collect(),
        Expr::Assign(it) => vec![&it.right],
        Expr::Index(it) => vec![&it.index],
        Expr::Paren(it) => vec![&it.expr],
        Expr::Cast(it) => vec![&it.expr],
        Expr::ForLoop(it) => vec![&it.expr],
        _ => Vec::new(),
    };
    [borrowed_operands(expression), moved].concat()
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
