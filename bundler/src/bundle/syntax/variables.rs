//! Tells local variables and labels from the other words in a piece of code.

use super::bindings::pattern_names;
use super::parse::Skeleton;
use crate::bundle::sources::name::is_path_keyword;
use crate::bundle::sources::{Kind, Token, Tokens};
use syn::visit::{self, Visit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Role {
    pub is_variable: bool,
    pub is_binding: bool,
    /// Also names a field, as `x` does in `Point { x }`.
    pub is_shorthand: bool,
}

/// Judged by its neighbours alone.
pub fn may_be_variable(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    if token.kind == Kind::Lifetime {
        return matches!(tokens.before(at, 1), "break" | "continue") || declares_label(tokens, at);
    }
    token.is_word()
        && !is_path_keyword(token.text)
        && !tokens.is_lone(at.wrapping_sub(1), ".")
        && !matches!(tokens.before(at, 1), "::" | "fn")
        && tokens.text(at + 1) != "::"
        && !tokens.opens_macro_input(at + 2)
}

fn declares_label(tokens: &[Token], at: usize) -> bool {
    tokens.text(at + 1) == ":" && matches!(tokens.text(at + 2), "loop" | "while" | "for" | "{")
}

/// The role of each token of an item or a list of statements.
pub fn roles(tokens: &[Token]) -> Vec<Role> {
    let skeleton = Skeleton::new(tokens);
    let guess = |at: usize| Role {
        is_variable: may_be_variable(tokens, at),
        is_binding: tokens[at].kind == Kind::Lifetime && declares_label(tokens, at),
        is_shorthand: false,
    };
    let mut finder = Finder {
        skeleton: &skeleton,
        roles: (0..tokens.len()).map(guess).collect(),
    };
    // Types and patterns are no statements; the guesses stand for those.
    let _ = skeleton.parse(|input| {
        let statements = syn::Block::parse_within(input)?;
        statements.iter().for_each(|stmt| finder.visit_stmt(stmt));
        for at in pattern_names(&statements, &skeleton) {
            // By convention a capital starts a constant or a variant.
            finder.roles[at].is_binding = !tokens[at].name().starts_with(char::is_uppercase);
        }
        Ok(())
    });
    finder.roles
}

struct Finder<'a> {
    skeleton: &'a Skeleton,
    roles: Vec<Role>,
}

impl Finder<'_> {
    fn role(&mut self, ident: &syn::Ident) -> &mut Role {
        &mut self.roles[self.skeleton.start(ident.span())]
    }

    fn field(&mut self, member: &syn::Member, is_shorthand: bool) {
        if let syn::Member::Named(ident) = member {
            let role = self.role(ident);
            (role.is_variable, role.is_shorthand) = (is_shorthand, is_shorthand);
        }
    }
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_field_value(&mut self, field: &'ast syn::FieldValue) {
        self.field(&field.member, field.colon_token.is_none());
        self.visit_expr(&field.expr);
    }

    fn visit_field_pat(&mut self, field: &'ast syn::FieldPat) {
        self.field(&field.member, field.colon_token.is_none());
        self.visit_pat(&field.pat);
    }

    fn visit_field(&mut self, field: &'ast syn::Field) {
        if let Some(ident) = &field.ident {
            self.role(ident).is_variable = false;
        }
        self.visit_type(&field.ty);
    }

    fn visit_type_path(&mut self, path: &'ast syn::TypePath) {
        if let Some(ident) = path.path.get_ident() {
            self.role(ident).is_variable = false;
        }
        visit::visit_type_path(self, path);
    }
}
