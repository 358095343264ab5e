//! Which expressions may leave a temporary behind. Syntax decides that; types decide only whether
//! dropping it does anything.

use super::trees::{GIVEN, Tree};
use crate::bundle::sources::Span;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, UnOp};

#[derive(Clone, Default)]
pub struct Temporaries {
    pub may_exist: bool,
    /// Each value that may be one.
    pub values: Vec<Span>,
    /// The calls whose value is used for a method or a field, outermost first, and whether of a macro.
    pub receivers: Vec<(Span, bool)>,
}

impl Temporaries {
    /// Those that outlive `expression`, unless a block round it ends them.
    pub fn of(expression: &Expr, tree: &Tree) -> Self {
        let found = Self::default();
        let mut finder = TemporaryFinder { tree, found };
        finder.visit_expr(expression);
        finder.found
    }
}

struct TemporaryFinder<'a> {
    tree: &'a Tree<'a>,
    found: Temporaries,
}

impl Visit<'_> for TemporaryFinder<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::If(it) if !matches!(*it.cond, Expr::Let(_)) => return,
            Expr::If(it) => return self.visit_expr(&it.cond),
            Expr::Binary(it) if matches!(it.op, BinOp::And(_) | BinOp::Or(_)) => return,
            Expr::Closure(_) | Expr::While(_) | Expr::ForLoop(_) => return,
            Expr::Path(it) => self.found.may_exist |= it.path.is_ident(GIVEN),
            Expr::MethodCall(it) if consumes_range(it) => return,
            Expr::MethodCall(syn::ExprMethodCall { receiver: it, .. })
            | Expr::Field(syn::ExprField { base: it, .. }) => {
                let is_macro = matches!(**it, Expr::Macro(_));
                if is_macro || matches!(**it, Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_)) {
                    let span = self.tree.span(it);
                    let is_whole = self.tree.code.is_balanced(&span);
                    self.found
                        .receivers
                        .extend(is_whole.then_some((span, is_macro)));
                }
            }
            _ => {}
        }
        let borrowed = borrowed_operands(expression).into_iter();
        for value in borrowed.filter(|it| may_have_destructor(it)) {
            self.found.may_exist = true;
            self.found.values.push(self.tree.span(value));
        }
        visit::visit_expr(self, expression);
    }

    fn visit_macro(&mut self, _: &syn::Macro) {
        self.found.may_exist = true;
    }

    fn visit_block(&mut self, _: &syn::Block) {}

    fn visit_arm(&mut self, _: &syn::Arm) {}

    fn visit_type(&mut self, _: &syn::Type) {}
}

/// Whether this is `(a..b).map(|…| …).collect()`, where each call takes the value before it.
fn consumes_range(call: &syn::ExprMethodCall) -> bool {
    let Expr::MethodCall(map) = &*call.receiver else {
        return false;
    };
    let is_range = matches!(&*map.receiver, Expr::Paren(it) if matches!(&*it.expr, Expr::Range(range)
        if range.start.iter().chain(&range.end).all(|it| matches!(**it, Expr::Lit(_) | Expr::Path(_)))));
    is_range
        && map.method == "map"
        && matches!(map.args.first(), Some(Expr::Closure(_)))
        && call.method == "collect"
}

/// The operands that an expression may use in place, without moving them.
fn borrowed_operands(expression: &Expr) -> Vec<&Expr> {
    use BinOp::*;
    match expression {
        Expr::MethodCall(it) => vec![&it.receiver],
        Expr::Call(it) if !matches!(*it.func, Expr::Path(_)) => vec![&it.func],
        Expr::Field(it) => vec![&it.base],
        Expr::Index(it) => vec![&it.expr],
        Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => vec![&it.expr],
        Expr::Reference(it) => vec![&it.expr],
        Expr::Binary(it) if matches!(it.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_)) => {
            vec![&it.left, &it.right]
        }
        Expr::Let(it) => vec![&it.expr],
        Expr::Match(it) => vec![&it.expr],
        Expr::Struct(it) => it.rest.iter().map(|it| &**it).collect(),
        _ => Vec::new(),
    }
}

fn may_have_destructor(operand: &Expr) -> bool {
    match operand {
        Expr::Paren(it) => may_have_destructor(&it.expr),
        Expr::Cast(it) => may_have_destructor(&it.expr),
        // A unit struct or a constant.
        Expr::Path(it) => (it.path.segments.last())
            .is_some_and(|name| name.ident.to_string().starts_with(char::is_uppercase)),
        Expr::Lit(_) | Expr::Reference(_) => false,
        _ => matches!(operand, Expr::Macro(_)) || !may_be_place(operand),
    }
}

/// Whether braces round `expression` may make a difference, by moving or copying it.
pub fn may_be_place(expression: &Expr) -> bool {
    match expression {
        Expr::Paren(it) => may_be_place(&it.expr),
        Expr::Unary(it) => matches!(it.op, UnOp::Deref(_)),
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Macro(_) => true,
        _ => false,
    }
}

/// For `&value` or `&value.field[index]`, that value: a `let` may keep it alive in every edition.
pub fn lent_value(expression: &Expr) -> Option<&Expr> {
    fn root(place: &Expr) -> &Expr {
        match place {
            Expr::Field(it) => root(&it.base),
            Expr::Index(it) => root(&it.expr),
            Expr::Reference(it) => root(&it.expr),
            _ => place,
        }
    }
    match expression {
        Expr::Cast(it) => lent_value(&it.expr),
        Expr::Reference(it) => Some(root(&it.expr)),
        _ => None,
    }
}
