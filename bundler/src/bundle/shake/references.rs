//! Resolves what each item and each body mentions into edges.

use super::bounds::Bounds;
use super::gates::gates_of;
use super::headers::{AnyOf, behind_alias};
use super::members::Members;
use super::node::{Edge, Node, Reach, body_of};
use super::traits::{ANY_MEMBER, TraitsInScope};
use super::variables::is_namesake;
use crate::bundle::program::{Extern, ItemId, ItemKind, Mention, Path, Program, Root, ScopeId};
use crate::bundle::resolve::{Lookup, Member, Namespace, Resolution, resolve, resolve_import};
use crate::bundle::sources::{Name, Span};
use std::cell::RefCell;
use std::rc::Rc;

pub struct References<'a> {
    program: &'a Program,
    members: Rc<Members>,
    traits: TraitsInScope,
    bounds: RefCell<Bounds>,
}

impl<'a> References<'a> {
    pub fn new(program: &'a Program, members: Rc<Members>) -> Self {
        Self {
            program,
            members,
            traits: TraitsInScope::index(program),
            bounds: RefCell::default(),
        }
    }

    pub fn of(&self, node: Node) -> Vec<Edge> {
        match node {
            Node::Item(user) | Node::Body(user) => {
                let mut reader = Reader {
                    references: self,
                    program: self.program,
                    user,
                    edges: Vec::new(),
                };
                reader.read(node == Node::Body(user));
                reader.edges
            }
            Node::Offer {
                scope,
                member,
                is_method_call,
            } => self.offers(scope, member, is_method_call),
            Node::UnknownNames(scope) => {
                let mut lookup = Lookup::new(self.program, None);
                lookup.unknown_names(scope, scope);
                let globs = lookup.found.via.into_iter();
                (globs.map(|it| Edge::item(it, "may supply a name to"))).collect()
            }
            Node::Member(..) | Node::Gate(_) | Node::Objects(_) => Vec::new(),
        }
    }

    /// The traits in `scope` that have a member of this name, with that member and their imports.
    fn offers(&self, scope: ScopeId, name: Name, is_method_call: bool) -> Vec<Edge> {
        let mut edges = Vec::new();
        for found in (self.traits).offering(self.program, scope, name, is_method_call) {
            let route = found.items.iter().chain(&found.via);
            let route =
                route.map(|&it| Edge::item(it, "is in scope, with a member that is named in"));
            let members = self.trait_members(&found.items, name, is_method_call);
            if members.is_empty() || found.external.is_some() {
                edges.extend(route.clone());
            }
            for member in members {
                edges.extend(route.clone().map(|it| it.if_used(member.to)));
                edges.push(member);
            }
        }
        edges
    }

    fn trait_members(&self, traits: &[ItemId], name: Name, is_method_call: bool) -> Vec<Edge> {
        (traits.iter().flat_map(|&it| self.members.named(it, name)))
            .filter(|&&it| !is_method_call || self.program[it].is_method())
            .map(|&it| Edge::item(it, "has a name used in").if_used(Node::Item(it)))
            .collect()
    }
}

/// Gathers the edges of one item, or of its body.
struct Reader<'a> {
    references: &'a References<'a>,
    program: &'a Program,
    user: ItemId,
    edges: Vec<Edge>,
}

impl Reader<'_> {
    fn read(&mut self, wants_body: bool) {
        let (program, item) = (self.program, &self.program[self.user]);
        let body = body_of(program, self.user);
        let is_wanted = |at: usize| wants_body == body.as_ref().is_some_and(|it| it.contains(&at));
        if !wants_body {
            self.declaration(body.clone());
        }
        for &child in &item.children {
            if program[child].follows_parent && is_wanted(program[child].span.start) {
                self.items(&[child], "is part of");
            }
        }
        for mention in &item.mentions {
            let is_here = match mention {
                Mention::Path(path) | Mention::Macro(path) => is_wanted(path.start),
                // Only a block has a scope of its own.
                &Mention::Associated(_, scope) if scope == item.scope => !wants_body,
                Mention::TraitObject => !wants_body,
                _ => wants_body == body.is_some(),
            };
            if is_here {
                self.mention(mention);
            }
        }
    }

    /// What the item needs by its kind and its place.
    fn declaration(&mut self, body: Option<Span>) {
        let (program, id, item) = (self.program, self.user, &self.program[self.user]);
        if let Some(parent) = item.parent {
            self.items(&[parent], "holds");
            if body_of(program, parent).is_some_and(|it| it.contains(&item.span.start)) {
                self.fact(Node::Body(parent));
            }
        }
        let declared = self.references.members.declarations(program, id);
        self.items(&declared, "is implemented by");
        let own_body = body.map(|_| Edge::fact(Node::Body(id)).if_used(Node::Body(id)));
        self.edges.extend(own_body);
        match &item.kind {
            ItemKind::Import(import) => {
                self.gates(import.external.as_slice());
                for namespace in Namespace::ALL {
                    self.resolved(resolve_import(program, id, import, namespace), item.scope);
                }
            }
            ItemKind::ExternCrate(Extern::Bundled(krate)) => {
                self.items(program.crates[krate.0].root.as_slice(), "is named by");
            }
            &ItemKind::Export(definition) => self.items(&[definition], "is exported as"),
            ItemKind::Module(_) if item.parent.is_none() => self.crate_roots(),
            _ => {}
        }
    }

    /// These cannot act on a program that uses nothing else of their crate.
    fn crate_roots(&mut self) {
        for item in self.program.descendants(self.user) {
            match self.program[item].root {
                Some(Root::UnnamedConstant) => self.items(&[item], "is an unnamed constant of"),
                Some(Root::Opaque) => self.items(&[item], "is left for the judge to expand, in"),
                _ => {}
            }
        }
    }

    fn mention(&mut self, mention: &Mention) {
        match mention {
            Mention::Path(path) => self.path(path, &[Namespace::Type, Namespace::Value]),
            Mention::Macro(path) => self.path(path, &[Namespace::Macro]),
            Mention::TraitObject => {
                let objects = self.bounds().into_iter().map(Node::Objects);
                self.edges.extend(objects.map(Edge::fact));
            }
            Mention::Format(letter) => self.gates(&[&format!("{letter}}}")]),
            &Mention::Method(name, scope) => self.member_name(name, &[Reach::Method], scope),
            &Mention::Associated(name, scope) => self.member(Member::OfUnknownType(name), scope),
        }
    }

    fn path(&mut self, path: &Path, namespaces: &[Namespace]) {
        self.gates(&path.segments);
        let mut resolution = resolve(self.program, path, namespaces);
        if is_namesake(self.program, path, &resolution.found, self.user) {
            resolution = Resolution::default();
        }
        self.resolved(resolution, path.scope);
    }

    fn resolved(&mut self, resolution: Resolution, scope: ScopeId) {
        self.items(&resolution.found.items, "is named by");
        self.items(&resolution.found.via, "is on a path in");
        for member in resolution.members {
            self.member(member, scope);
        }
        self.unknown_names(scope);
    }

    fn member(&mut self, member: Member, scope: ScopeId) {
        let program = self.program;
        let (name, types) = match member {
            Member::Of(alias, name) if matches!(program[alias].kind, ItemKind::Alias { .. }) => {
                (name, Some(behind_alias(program, alias)))
            }
            Member::Of(owner, name) => (name, Some(vec![owner])),
            Member::OfSelf(name) => (name, self.self_type()),
            Member::OfUnknownType(name) => (name, Some(Vec::new())),
            Member::OfForeignType(name) => (name, None),
        };
        let mut reaches = vec![Reach::Path];
        reaches.extend(
            types
                .iter()
                .filter(|it| it.is_empty())
                .map(|_| Reach::AnyType),
        );
        reaches.extend(types.into_iter().flatten().map(Reach::Type));
        self.member_name(name, &reaches, scope);
    }

    fn member_name(&mut self, name: Name, reaches: &[Reach], scope: ScopeId) {
        let (references, is_method_call) = (self.references, reaches == [Reach::Method]);
        self.gates(&[name]);
        self.unknown_names(scope);
        if references.members.has_name(name) {
            (reaches.iter()).for_each(|&reach| self.fact(Node::Member(name, reach)));
        }
        for member in [name, ANY_MEMBER] {
            let is_offered = references.traits.is_offered(member);
            for scope in self.program.lexical(scope).take_while(|_| is_offered) {
                self.fact(Node::Offer {
                    scope,
                    member,
                    is_method_call,
                });
            }
        }
        if references.traits.is_offered(name) {
            let of_bounds = references.trait_members(&self.bounds(), name, is_method_call);
            self.edges.extend(of_bounds);
        }
    }

    /// `None` in a trait, where `Self` is a parameter.
    fn self_type(&self) -> Option<AnyOf> {
        for item in self.program.ancestors(self.user) {
            match self.program[item].kind {
                ItemKind::Impl { .. } => {
                    return Some(self.references.members.headers[&item].self_type.clone());
                }
                ItemKind::Struct { .. } | ItemKind::Enum(_) => return Some(vec![item]),
                ItemKind::Trait { .. } => return None,
                _ => {}
            }
        }
        Some(Vec::new())
    }

    fn bounds(&self) -> Vec<ItemId> {
        let mut bounds = self.references.bounds.borrow_mut();
        bounds.at(self.program, self.user).iter().copied().collect()
    }

    fn unknown_names(&mut self, scope: ScopeId) {
        let program = self.program;
        for outer in program
            .lexical(scope)
            .filter(|&it| program[it].globs.is_some())
        {
            self.fact(Node::UnknownNames(outer));
        }
    }

    fn gates(&mut self, words: &[&str]) {
        let gates = words.iter().flat_map(|word| gates_of(word)).copied();
        self.edges.extend(gates.map(Node::Gate).map(Edge::fact));
    }

    fn items(&mut self, items: &[ItemId], relation: &'static str) {
        let edges = items.iter().map(|&it| Edge::item(it, relation));
        self.edges.extend(edges);
    }

    fn fact(&mut self, node: Node) {
        if self.edges.last().is_none_or(|last| last.to != node) {
            self.edges.push(Edge::fact(node));
        }
    }
}
