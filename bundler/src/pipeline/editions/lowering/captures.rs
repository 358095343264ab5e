//! In 2021, `-> impl Trait` captures only the lifetimes that it names.

use super::super::edits::Edit;
use super::super::parsed::{Parsed, range_of};
use super::super::tokens;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{
    FnArg, GenericParam, Generics, ReceiverKind, Signature, Type, TypeImplTrait, TypeParamBound,
};

/// Makes each `impl Trait` in a return type name all that 2024 lets it capture.
pub fn spell_out(text: &str, file: &Parsed) -> Vec<Edit> {
    let mut functions = Functions {
        text,
        edits: Vec::new(),
    };
    file.visit(&mut functions);
    functions.edits
}

#[derive(Clone, Default)]
struct Scope {
    lifetimes: Vec<String>,
    /// Constants too.
    types: Vec<String>,
}

impl Scope {
    fn with(mut self, generics: &Generics) -> Self {
        for parameter in &generics.params {
            match parameter {
                GenericParam::Lifetime(it) => self.lifetimes.push(it.lifetime.to_string()),
                GenericParam::Type(it) => self.types.push(it.ident.to_string()),
                GenericParam::Const(it) => self.types.push(it.ident.to_string()),
            }
        }
        self
    }
}

/// What stands in some types, outside `Fn(…)` and `fn(…)`, which bind their own lifetimes.
#[derive(Default)]
struct Parts<'a> {
    /// Where the name of each elided lifetime would go.
    elided: Vec<Range<usize>>,
    named: Vec<String>,
    opaque: Vec<&'a TypeImplTrait>,
    borrowed_opaque: Vec<Range<usize>>,
}

impl<'a> Visit<'a> for Parts<'a> {
    fn visit_type_reference(&mut self, reference: &'a syn::TypeReference) {
        let end = range_of(&reference.and_token).end;
        self.elided
            .extend(reference.lifetime.is_none().then_some(end..end));
        if let Type::ImplTrait(opaque) = &*reference.elem {
            self.borrowed_opaque.push(range_of(opaque));
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_receiver(&mut self, receiver: &'a syn::Receiver) {
        if let ReceiverKind::Reference(and, None, _) = &receiver.kind {
            self.elided.push(range_of(and).end..range_of(and).end);
        }
        visit::visit_receiver(self, receiver);
    }

    fn visit_lifetime(&mut self, lifetime: &'a syn::Lifetime) {
        if lifetime.ident == "_" {
            self.elided.push(range_of(lifetime));
        } else {
            self.named.push(lifetime.to_string());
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
    text: &'a str,
    edits: Vec<Edit>,
}

impl Visit<'_> for Functions<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.lower(&function.sig, Scope::default());
        visit::visit_item_fn(self, function);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            // In a trait and its impls, every edition captures everything.
            if let (syn::ImplItem::Fn(function), None) = (item, &block.trait_) {
                self.lower(&function.sig, Scope::default().with(&block.generics));
            }
        }
        visit::visit_item_impl(self, block);
    }
}

impl Functions<'_> {
    fn lower(&mut self, signature: &Signature, outer: Scope) {
        let mut scope = outer.with(&signature.generics);
        let (mut inputs, mut output) = (Parts::default(), Parts::default());
        signature
            .inputs
            .iter()
            .for_each(|input| inputs.visit_fn_arg(input));
        output.visit_return_type(&signature.output);
        let count = scope.lifetimes.len() + inputs.elided.len();
        let lacks_some = |opaque: &&TypeImplTrait| {
            let mut own = Parts::default();
            own.visit_type_impl_trait(opaque);
            let named = scope
                .lifetimes
                .iter()
                .filter(|it| own.named.contains(it))
                .count();
            let is_precise = opaque
                .bounds
                .iter()
                .any(|it| matches!(it, TypeParamBound::PreciseCapture(_)));
            let is_static = opaque
                .bounds
                .iter()
                .any(|it| matches!(it, TypeParamBound::Lifetime(it) if it.ident == "static"));
            !is_precise && !is_static && named + usize::from(!own.elided.is_empty()) < count
        };
        let lacking: Vec<_> = output
            .opaque
            .iter()
            .copied()
            .filter(lacks_some)
            .map(range_of)
            .collect();
        if lacking.is_empty() {
            return;
        }
        // Older compilers know only the first form.
        let bound = if count == 1 && self.types_outlive_the_borrow(signature, &scope) {
            scope.lifetimes.pop().unwrap_or_else(|| "'_".into())
        } else {
            self.name_everything(signature, &inputs, &mut scope);
            format!(
                "use<{}>",
                [scope.lifetimes, scope.types].concat().join(", ")
            )
        };
        for range in lacking {
            let needs_parentheses = output.borrowed_opaque.contains(&range);
            self.edits
                .extend(needs_parentheses.then(|| Edit::insert(range.start, "(")));
            let close = if needs_parentheses { ")" } else { "" };
            self.edits
                .push(Edit::insert(range.end, format!(" + {bound}{close}")));
        }
    }

    /// True if each type parameter stands behind the reference.
    fn types_outlive_the_borrow(&self, signature: &Signature, scope: &Scope) -> bool {
        let own = Scope::default().with(&signature.generics).types;
        let mut borrowed = Vec::new();
        for input in &signature.inputs {
            match input {
                FnArg::Receiver(it) if matches!(it.kind, ReceiverKind::Reference(..)) => {
                    borrowed.extend(
                        scope
                            .types
                            .iter()
                            .filter(|it| !own.contains(it))
                            .map(String::as_str),
                    );
                }
                FnArg::Typed(it) if matches!(*it.ty, Type::Reference(_)) => {
                    borrowed.extend(tokens::words(&self.text[range_of(&it.ty)]));
                }
                _ if tokens::words(&self.text[range_of(input)]).any(|it| it == "impl") => {
                    return false;
                }
                _ => {}
            }
        }
        scope.types.iter().all(|it| borrowed.contains(&it.as_str()))
    }

    /// `use<…>` can list only what has a name.
    fn name_everything(&mut self, signature: &Signature, inputs: &Parts, scope: &mut Scope) {
        let (mut lifetimes, mut types) = (Vec::new(), Vec::new());
        for (index, range) in inputs.elided.iter().enumerate() {
            let name = format!("'__{index}");
            let space = if range.is_empty() { " " } else { "" };
            self.edits
                .push(Edit::replace(range.clone(), format!("{name}{space}")));
            lifetimes.push(name);
        }
        scope.lifetimes.extend(lifetimes.iter().cloned());
        for (index, opaque) in inputs.opaque.iter().enumerate() {
            let name = format!("Impl{index}");
            types.push(format!("{name}: {}", &self.text[range_of(&opaque.bounds)]));
            self.edits.push(Edit::replace(range_of(opaque), &name));
            scope.types.push(name);
        }
        let generics = &signature.generics;
        let (Some(open), Some(close)) = (&generics.lt_token, &generics.gt_token) else {
            let added = [lifetimes, types].concat().join(", ");
            let at = range_of(&signature.ident).end;
            return self
                .edits
                .extend((!added.is_empty()).then(|| Edit::insert(at, format!("<{added}>"))));
        };
        let comma = if generics.params.empty_or_trailing() {
            ""
        } else {
            ", "
        };
        self.edits.extend(
            lifetimes
                .iter()
                .map(|it| Edit::insert(range_of(open).end, format!("{it}, "))),
        );
        if !types.is_empty() {
            self.edits.push(Edit::insert(
                range_of(close).start,
                format!("{comma}{}", types.join(", ")),
            ));
        }
    }
}
