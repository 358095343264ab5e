//! Adds one crate's items, scopes and names to the program.

use super::context::Context;
use super::directory::Directory;
use crate::bundle::limits;
use crate::bundle::program::*;
use crate::bundle::resolve::resolve_imports;
use crate::bundle::sources::{self, Name, Origin, SourceId, Span, Token, intern};
use crate::bundle::syntax::Shape;
use crate::bundle::syntax::cfg::Configuration;
use crate::toolchain::Fault;
use crate::toolchain::crate_graph::{CrateGraph, CrateId};
use anyhow::{Result, anyhow};
use std::fmt::Display;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::sync::Arc;

pub struct Builder<'a> {
    pub program: &'a mut Program,
    pub graph: &'a CrateGraph,
    pub krate: CrateId,
    /// The crates that were named, and may still be unread.
    pub wanted: Vec<CrateId>,
    imports: Vec<ItemId>,
    glob_scopes: Vec<ScopeId>,
    /// Names were added since the imports were last resolved.
    has_new_names: bool,
}

impl<'a> Builder<'a> {
    pub fn new(program: &'a mut Program, graph: &'a CrateGraph, krate: CrateId) -> Self {
        for (name, &dependency) in &graph[krate].dependencies {
            let known = match graph.is_provided(dependency) {
                true => Extern::Provided(intern(&graph[dependency].name)),
                false => Extern::Bundled(dependency),
            };
            (program.crates[krate.0].extern_prelude).insert(intern(name), known);
        }
        Self {
            program,
            graph,
            krate,
            wanted: Vec::new(),
            imports: Vec::new(),
            glob_scopes: Vec::new(),
            has_new_names: false,
        }
    }

    pub fn facts(&mut self) -> &mut CrateFacts {
        &mut self.program.crates[self.krate.0]
    }

    pub fn tokens(&self, cx: &Context) -> Arc<Vec<Token>> {
        self.program.sources[cx.source].tokens.clone()
    }

    pub fn is_solution(&self) -> bool {
        self.program.is_solution(self.krate)
    }

    pub fn configuration(&self) -> Configuration<'a> {
        let graph = self.graph;
        Configuration {
            krate: &graph[self.krate],
            judge_rustc: graph.judge.rust_version.as_ref(),
            target: graph.target.as_ref(),
            judge_flags: &graph.judge.flags,
        }
    }

    pub fn recursion_limit(&self) -> usize {
        let own = self.program.crates[self.krate.0].recursion_limit.as_ref();
        own.map_or(limits::DEFAULT_RECURSION, |(limit, _)| *limit)
            .min(limits::RECURSION)
    }

    /// Asks for the dependency of this name, if there is one. Crates that nothing names stay unread.
    pub fn require(&mut self, name: Name) {
        match self.program.crates[self.krate.0].extern_prelude.get(name) {
            Some(&Extern::Bundled(krate)) => self.wanted.push(krate),
            Some(Extern::Provided(_)) => {
                let dependency = self.graph[self.krate].dependencies.get(name);
                self.program.preinstalled.extend(dependency);
            }
            None => {}
        }
    }

    pub fn read(&mut self, path: &std::path::Path) -> Result<String> {
        self.program.inputs.insert(path.to_owned());
        sources::read_text(path).map_err(|error| {
            Fault::of(&error).mark(anyhow!("cannot read {}: {error}", path.display()))
        })
    }

    /// Adds an item that the caller goes on to fill in.
    pub fn add(&mut self, kind: ItemKind, span: Span, cx: &Context) -> ItemId {
        self.program.add_item(Item {
            kind,
            name: "",
            krate: self.krate,
            // Only a crate's root owns itself.
            parent: Some(cx.owner).filter(|it| it.0 as usize != self.program.items.len()),
            children: Vec::new(),
            container: None,
            scope: cx.scope,
            visibility: Visibility::Public,
            source: cx.source,
            head: span.start,
            name_at: span.start,
            span,
            conditions: Vec::new(),
            root: None,
            follows_parent: cx.is_foreign_input,
            has_keep_marker: false,
            mentions: Vec::new(),
            patches: Vec::new(),
            hazards: Vec::new(),
        })
    }

    pub fn bind(&mut self, scope: ScopeId, name: Name, item: ItemId) {
        self.has_new_names = true;
        self.program.bind(scope, name, item);
    }

    /// Gives `item` its name, and binds that in its scope.
    pub fn name(&mut self, item: ItemId, name: Name) {
        self[item].name = name;
        self.bind(self[item].scope, name, item);
    }

    fn add_glob(&mut self, scope: ScopeId, item: ItemId) {
        self.has_new_names = true;
        let globs = self.program[scope].globs.get_or_insert_default();
        self.glob_scopes
            .extend(globs.all.is_empty().then_some(scope));
        globs.all.push(item);
    }

    /// Binds an import by its name, or as a glob if it has none.
    pub fn add_import(&mut self, item: ItemId, name: Option<Name>) {
        self.imports.push(item);
        match name {
            Some(name) => self.name(item, name),
            None => self.add_glob(self[item].scope, item),
        }
    }

    pub fn resolve_imports(&mut self) {
        if std::mem::take(&mut self.has_new_names) {
            resolve_imports(self.program, &self.imports, &self.glob_scopes);
        }
    }

    pub fn make_opaque(&mut self, item: ItemId) {
        let program = &mut *self.program;
        program[item].kind = ItemKind::Opaque;
        program[item].visibility = Visibility::Public;
        let scope = program[item].scope;
        if program[item].container.is_some() {
            program[item].follows_parent = true;
        } else {
            program[item].root = Some(Root::Opaque);
            self.add_glob(scope, item);
        }
    }

    pub fn add_root(&mut self, source: SourceId, directory: Rc<Directory>) -> Context {
        let owner = ItemId(self.program.items.len() as u32);
        let scope = self.program.next_scope();
        let cx = Context {
            source,
            owner,
            scope,
            shape: Shape::Items,
            container: None,
            directory,
            depth: 0,
            has_outline: true,
            is_foreign_input: false,
        };
        let module = Module {
            scope,
            file: Some(source),
            is_alternative: false,
        };
        self.add(ItemKind::Module(module), 0..0, &cx);
        self[owner].name = intern(&self.graph[self.krate].name);
        self.add_scope(owner, None, None);
        self.facts().root = Some(owner);
        cx
    }

    /// Without a `module` round it, the scope is itself one.
    pub fn add_scope(
        &mut self,
        owner: ItemId,
        parent: Option<ScopeId>,
        module: Option<ScopeId>,
    ) -> ScopeId {
        let id = self.program.next_scope();
        self.program.scopes.push(Scope {
            parent,
            module: module.unwrap_or(id),
            owner,
            krate: self.krate,
            binds_names: false,
            globs: None,
        });
        id
    }

    /// A block or an enum inside `cx.scope`.
    pub fn add_inner_scope(&mut self, cx: &Context) -> ScopeId {
        self.add_scope(
            cx.owner,
            Some(cx.scope),
            Some(self.program[cx.scope].module),
        )
    }

    pub fn mention(&mut self, cx: &Context, mention: Mention) {
        self[cx.owner].mentions.push(mention);
    }

    pub fn patch(&mut self, cx: &Context, span: Span, change: Change, need: Need) {
        self[cx.owner].patches.push(cx.patch(span, change, need));
    }

    /// Replaces `span`, which the bundle cannot do without.
    pub fn replace(&mut self, cx: &Context, span: Span, text: impl Into<String>) {
        self.patch(cx, span, Change::Replace(text.into()), Need::Required);
    }

    /// Refuses the bundle, if `item` turns out to be in it and the judge compiles it.
    pub fn refuse(&mut self, item: ItemId, origin: Origin, message: impl Into<String>) {
        (self[item].hazards).push(Hazard::new(origin, Severity::Error, message));
    }

    /// The same, unless the user accepts the line.
    pub fn doubt(&mut self, item: ItemId, origin: Origin, message: impl Into<String>) {
        (self[item].hazards).push(Hazard::new(origin, Severity::Doubt, message));
    }

    pub fn error(&self, origin: Origin, message: impl Display) -> anyhow::Error {
        self.program.sources.error(origin, message)
    }

    pub fn is_conditional(&self, item: ItemId) -> bool {
        !self.program.conditions(item).is_empty()
    }

    /// Has the invocations that produce `source` replaced by their expansions.
    pub fn inline_enclosing(&mut self, source: SourceId) {
        for call in self.program.call_chain(source).collect::<Vec<ItemId>>() {
            self.invocation(call).must_inline = true;
        }
    }

    pub fn invocation(&mut self, call: ItemId) -> &mut Invocation {
        match &mut self[call].kind {
            ItemKind::Invocation(invocation) => invocation,
            _ => unreachable!("a call with output stays a call"),
        }
    }
}

impl Index<ItemId> for Builder<'_> {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.program[id]
    }
}

impl IndexMut<ItemId> for Builder<'_> {
    fn index_mut(&mut self, id: ItemId) -> &mut Item {
        &mut self.program[id]
    }
}
