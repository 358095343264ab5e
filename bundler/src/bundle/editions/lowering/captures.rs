//! In 2021, `-> impl Trait` captures only the lifetimes that it names.

use super::super::code::Code;
use super::super::draft::{Draft, TextEdit};
use super::super::linter::Linter;
use super::super::migration::Migration;
use super::super::trees::{self, Tree, TreeKind};
use crate::bundle::sources::Tokens;
use anyhow::Result;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Generics, ReceiverKind, Signature, Type, TypeImplTrait, TypeParamBound};

/// A bound that names a lifetime and asks for nothing. `use<…>` does the same, but needs rustc 1.82.
const TRAIT: &str =
    "\n#[doc(hidden)] pub trait __Captures<T> {}\nimpl<A: ?Sized, T> __Captures<T> for A {}\n";

/// Makes each `impl Trait` in a return type name all that 2024 lets it capture.
pub fn spell_out(drafts: &mut [Draft], migration: Migration, linter: Linter) -> Result<()> {
    let read = |draft: &Draft| {
        draft
            .code()
            .map(|it| Found::in_code(&it))
            .unwrap_or_default()
    };
    let mut found: Vec<Found> = drafts.iter().map(read).collect();
    // The name of a type may hide a lifetime, as `View` does for `View<'_>`.
    if found.iter().any(|it| !it.inputs.is_empty()) {
        let mut edits = vec![Vec::new(); drafts.len()];
        let findings = linter.ask(drafts, migration.from, &["elided_lifetimes_in_paths"])?;
        let lints = findings.into_iter().filter(|it| !it.is_error);
        for (place, text) in lints.flat_map(|it| it.fixes).flatten() {
            let is_input =
                (found[place.file].inputs.iter()).any(|it| it.contains(&place.bytes.start));
            let edit = TextEdit::replace(place.bytes, text);
            if is_input && !edits[place.file].contains(&edit) {
                edits[place.file].push(edit);
            }
        }
        (drafts.iter_mut().zip(edits)).for_each(|(draft, edits)| draft.apply(edits));
        found = drafts.iter().map(read).collect();
    }
    if found.iter().any(|it| it.needs_trait) {
        drafts[0].text += TRAIT;
    }
    (drafts.iter_mut().zip(found)).for_each(|(draft, found)| draft.apply(found.edits));
    Ok(())
}

#[derive(Default)]
struct Found {
    edits: Vec<TextEdit>,
    /// The parameter lists of the functions that return an `impl Trait`.
    inputs: Vec<Range<usize>>,
    needs_trait: bool,
}

impl Found {
    fn in_code(code: &Code) -> Self {
        let mut found = Self::default();
        if code.positions().any(|at| code.text(at) == "impl") {
            trees::each(code, |tree| {
                let found = &mut found;
                let mut functions = Functions { tree, found };
                tree.statements
                    .iter()
                    .for_each(|it| functions.visit_stmt(it));
            });
        }
        found
    }
}

#[derive(Clone, Default)]
struct InScope {
    lifetimes: Vec<String>,
    has_types: bool,
}

/// What stands in some types, outside `Fn(…)` and `fn(…)`, which bind their own lifetimes.
struct Parts<'a> {
    tree: &'a Tree<'a>,
    /// Where the name of each elided lifetime would go.
    elided: Vec<Range<usize>>,
    named: Vec<String>,
    opaque: Vec<&'a TypeImplTrait>,
    borrowed_opaque: Vec<Range<usize>>,
}

impl<'a> Parts<'a> {
    fn of(tree: &'a Tree, visit: impl FnOnce(&mut Self)) -> Self {
        let mut parts = Self {
            tree,
            elided: Vec::new(),
            named: Vec::new(),
            opaque: Vec::new(),
            borrowed_opaque: Vec::new(),
        };
        visit(&mut parts);
        parts
    }

    fn elide_after(&mut self, and: &syn::Token![&]) {
        let end = self.tree.bytes(and).end;
        self.elided.push(end..end);
    }
}

impl<'a> Visit<'a> for Parts<'a> {
    fn visit_type_reference(&mut self, reference: &'a syn::TypeReference) {
        if reference.lifetime.is_none() {
            self.elide_after(&reference.and_token);
        }
        if let Type::ImplTrait(opaque) = &*reference.elem {
            self.borrowed_opaque.push(self.tree.bytes(opaque));
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_receiver(&mut self, receiver: &'a syn::Receiver) {
        if let ReceiverKind::Reference(and, None, _) = &receiver.kind {
            self.elide_after(and);
        }
        visit::visit_receiver(self, receiver);
    }

    fn visit_lifetime(&mut self, lifetime: &'a syn::Lifetime) {
        match self.tree.code.on_one_line(self.tree.span(lifetime)) {
            name if name == "'_" => self.elided.push(self.tree.bytes(lifetime)),
            name => self.named.push(name),
        }
    }

    fn visit_type_impl_trait(&mut self, opaque: &'a TypeImplTrait) {
        self.opaque.push(opaque);
        visit::visit_type_impl_trait(self, opaque);
    }

    fn visit_parenthesized_generic_arguments(&mut self, _: &'a syn::ParenthesizedGenericArguments) {
    }

    fn visit_type_fn_ptr(&mut self, _: &'a syn::TypeFnPtr) {}
}

struct Functions<'a> {
    tree: &'a Tree<'a>,
    found: &'a mut Found,
}

impl Visit<'_> for Functions<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.lower(&function.sig, InScope::default());
        visit::visit_item_fn(self, function);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let elided = Parts::of(self.tree, |it| it.visit_type(&block.self_ty)).elided;
        let mut scope = self.widened(InScope::default(), &block.generics);
        let names: Vec<_> = (0..elided.len()).map(|it| format!("'__impl{it}")).collect();
        scope.lifetimes.extend(names.iter().cloned());
        let count = self.found.edits.len();
        for item in &block.items {
            // In a trait and its impls, every edition captures everything.
            if let (syn::ImplItem::Fn(function), None) = (item, &block.trait_) {
                self.lower(&function.sig, scope.clone());
            }
        }
        if self.found.edits.len() > count {
            self.declare(
                &elided,
                &names,
                &block.generics,
                self.tree.bytes(&block.impl_token).end,
            );
        }
        visit::visit_item_impl(self, block);
    }
}

impl Functions<'_> {
    fn widened(&self, mut scope: InScope, generics: &Generics) -> InScope {
        let names = generics.lifetimes().map(|it| self.tree.span(&it.lifetime));
        scope
            .lifetimes
            .extend(names.map(|it| self.tree.code.on_one_line(it)));
        scope.has_types |= generics.type_params().next().is_some();
        scope
    }

    fn lower(&mut self, signature: &Signature, outer: InScope) {
        let tree = self.tree;
        let output = Parts::of(tree, |it| it.visit_return_type(&signature.output));
        if output.opaque.is_empty() {
            return;
        }
        let list = tree.tokens(signature.paren_token.span.join());
        self.found.inputs.push(tree.code.bytes(&list));
        let inputs = Parts::of(tree, |it| {
            signature
                .inputs
                .iter()
                .for_each(|input| it.visit_fn_arg(input))
        });
        let InScope {
            mut lifetimes,
            has_types,
        } = self.widened(outer, &signature.generics);
        let count = lifetimes.len() + inputs.elided.len();
        let lacks_some = |opaque: &&&TypeImplTrait| {
            let own = Parts::of(tree, |it| it.visit_type_impl_trait(opaque));
            let named = lifetimes.iter().filter(|it| own.named.contains(it)).count();
            let settles_it = |bound: &TypeParamBound| match bound {
                TypeParamBound::Lifetime(it) => tree.code.text(tree.span(it).start) == "'static",
                bound => matches!(bound, TypeParamBound::PreciseCapture(_)),
            };
            !opaque.bounds.iter().any(settles_it)
                && named + usize::from(!own.elided.is_empty()) < count
        };
        let lacking: Vec<_> = (output
            .opaque
            .iter()
            .filter(lacks_some)
            .map(|it| tree.bytes(it)))
        .collect();
        if lacking.is_empty() {
            return;
        }
        // This plain form also asks everything else that is captured to outlive the lifetime.
        let bound = if count == 1 && !has_types && inputs.opaque.is_empty() {
            lifetimes.pop().unwrap_or_else(|| "'_".into())
        } else {
            let names: Vec<_> = (0..inputs.elided.len())
                .map(|it| format!("'__{it}"))
                .collect();
            self.declare(
                &inputs.elided,
                &names,
                &signature.generics,
                tree.bytes(&signature.ident).end,
            );
            self.found.needs_trait = true;
            let references: String = lifetimes
                .iter()
                .chain(&names)
                .map(|it| format!("&{it} (),"))
                .collect();
            let root = if tree.kind == TreeKind::Rule {
                "$crate"
            } else {
                "crate"
            };
            format!("{root}::__Captures<({references})>")
        };
        for range in lacking {
            let (open, close) = match output.borrowed_opaque.contains(&range) {
                true => ("(", ")"),
                false => ("", ""),
            };
            self.found.edits.push(TextEdit::insert(range.start, open));
            self.found
                .edits
                .push(TextEdit::insert(range.end, format!(" + {bound}{close}")));
        }
    }

    /// Gives the `elided` lifetimes these `names`. If there are no `generics`, they start `at` that offset.
    fn declare(
        &mut self,
        elided: &[Range<usize>],
        names: &[String],
        generics: &Generics,
        at: usize,
    ) {
        let edits = &mut self.found.edits;
        for (range, name) in elided.iter().zip(names) {
            let space = if range.is_empty() { " " } else { "" };
            edits.push(TextEdit::replace(range.clone(), format!("{name}{space}")));
        }
        let list = names.join(", ");
        edits.extend((!list.is_empty()).then(|| match &generics.lt_token {
            Some(open) => TextEdit::insert(self.tree.bytes(open).end, list + ", "),
            None => TextEdit::insert(at, format!("<{list}>")),
        }));
    }
}
