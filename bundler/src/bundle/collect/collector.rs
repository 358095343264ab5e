//! The state of reading, which the other files of this stage add methods to.

use super::context::Context;
use super::tasks::Pending;
use crate::bundle::editions::Migrator;
use crate::bundle::expand::procedural::Expander;
use crate::bundle::program::*;
use crate::bundle::sources::{Name, Origin, SourceId, Span, Token, intern};
use crate::bundle::syntax::Outliner;
use crate::bundle::syntax::cfg::Configuration;
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// What all crates share.
pub struct Session<'a> {
    pub program: Program,
    pub graph: &'a CrateGraph,
    pub edition: Edition,
    pub migrator: Migrator<'a>,
    pub expander: Expander<'a>,
    pub expansions: u32,
    /// The names that got an `r#` for the bundle's edition.
    pub escaped: FxHashSet<Origin>,
    /// Those in the solution's `#![feature(…)]`.
    pub unstable_features: FxHashSet<Name>,
}

/// Reads one crate.
pub struct Collector<'s, 'a> {
    pub session: &'s mut Session<'a>,
    pub krate: CrateId,
    pub outliner: Outliner,
    /// The newest link in the chain of macros in textual scope.
    pub textual: Option<usize>,
    pub macro_names: FxHashSet<Name>,
    pub pending: Vec<Pending>,
    pub imports: Vec<ItemId>,
    pub glob_scopes: Vec<ScopeId>,
    /// Names were added since the imports were last resolved.
    pub has_new_names: bool,
    pub is_no_std: bool,
}

impl Session<'_> {
    pub fn collect_crate(&mut self, krate: CrateId) -> Result<()> {
        if self.program.crates[krate.0].root.is_some() {
            return Ok(());
        }
        let graph = self.graph;
        graph.run_build_script(krate)?;
        for (name, &dependency) in &graph[krate].dependencies {
            let known = if graph.is_provided(dependency) {
                Extern::Provided(intern(&graph[dependency].name))
            } else {
                Extern::Bundled(dependency)
            };
            self.program.crates[krate.0]
                .extern_prelude
                .insert(intern(name), known);
        }
        let mut collector = Collector {
            session: self,
            krate,
            outliner: Outliner(graph.memo("outlines", krate)),
            textual: None,
            macro_names: FxHashSet::default(),
            pending: Vec::new(),
            imports: Vec::new(),
            glob_scopes: Vec::new(),
            has_new_names: false,
            is_no_std: false,
        };
        if graph[krate].is_proc_macro {
            return collector.procedural_crate();
        }
        let root = collector.crate_root()?;
        collector.settle()?;
        if collector.is_solution() {
            collector.reconcile_crates(&root);
        }
        Ok(())
    }
}

impl<'a> Collector<'_, 'a> {
    pub fn program(&mut self) -> &mut Program {
        &mut self.session.program
    }

    pub fn view(&self) -> &Program {
        &self.session.program
    }

    pub fn unit(&mut self) -> &mut Unit {
        &mut self.session.program.crates[self.krate.0]
    }

    pub fn tokens(&self, cx: &Context) -> Arc<Vec<Token>> {
        self.view().sources[cx.source].tokens.clone()
    }

    pub fn is_solution(&self) -> bool {
        self.view().is_solution(self.krate)
    }

    pub fn configuration(&self) -> Configuration<'a> {
        let graph = self.session.graph;
        Configuration {
            krate: &graph[self.krate],
            judge_rustc: graph.judge.rust_version.as_ref(),
            target: graph.target.as_ref(),
            judge_flags: &graph.judge.flags,
        }
    }

    /// Reads the dependency of this name, if there is one. Crates that nothing names stay unread.
    pub fn require(&mut self, name: Name) -> Result<()> {
        match self.view().crates[self.krate.0].extern_prelude.get(name) {
            Some(&Extern::Bundled(krate)) => self.session.collect_crate(krate)?,
            Some(Extern::Provided(_)) => {
                let dependency = self.session.graph[self.krate].dependencies.get(name);
                self.program().preinstalled.extend(dependency);
            }
            None => {}
        }
        Ok(())
    }

    /// An item that the caller goes on to fill in.
    pub fn blank(&self, kind: ItemKind, span: Span, cx: &Context) -> Item {
        Item {
            kind,
            name: "",
            krate: self.krate,
            parent: Some(cx.owner),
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
        }
    }

    pub fn bind(&mut self, scope: ScopeId, name: Name, item: ItemId) {
        self.has_new_names = true;
        self.program().bind(scope, name, item);
    }

    pub fn add_glob(&mut self, scope: ScopeId, item: ItemId) {
        self.has_new_names = true;
        let globs = self.session.program[scope].globs.get_or_insert_default();
        self.glob_scopes
            .extend(globs.all.is_empty().then_some(scope));
        globs.all.push(item);
    }

    /// A block or an enum inside `cx.scope`.
    pub fn add_inner_scope(&mut self, cx: &Context) -> ScopeId {
        let (module, krate) = (self.view()[cx.scope].module, self.krate);
        let scope = Scope {
            parent: Some(cx.scope),
            module,
            owner: cx.owner,
            krate,
            binds_names: false,
            globs: None,
        };
        self.program().add_scope(scope)
    }

    pub fn mention(&mut self, cx: &Context, mention: Mention) {
        self.program()[cx.owner].mentions.push(mention);
    }

    pub fn patch(&mut self, cx: &Context, span: Span, change: Change, need: Need) {
        self.program()[cx.owner].patches.push(Patch {
            source: cx.source,
            span,
            change,
            need,
        });
    }

    /// Refuses the bundle if `item` turns out to be in it.
    pub fn refuse_if_live(&mut self, item: ItemId, origin: Origin, message: String) {
        self.program()[item].hazards.push(Hazard {
            origin,
            message,
            is_fatal: true,
        });
    }

    pub fn warn_if_live(&mut self, item: ItemId, origin: Origin, message: String) {
        self.program()[item].hazards.push(Hazard {
            origin,
            message,
            is_fatal: false,
        });
    }

    /// Has `call` replaced by its expansion, and with it the invocations that produce it.
    pub fn inline_call(&mut self, call: ItemId) {
        if let Some(invocation) = self.program()[call].invocation_mut() {
            invocation.must_inline = true;
        }
        self.inline_enclosing(self.view()[call].source);
    }

    /// Has the invocations that produce `source` replaced by their expansions.
    pub fn inline_enclosing(&mut self, source: SourceId) {
        for call in self.view().call_chain(source).collect::<Vec<ItemId>>() {
            if let Some(invocation) = self.program()[call].invocation_mut() {
                invocation.must_inline = true;
            }
        }
    }
}
