//! Reads crates into a [`Program`], loading files and expanding macros as it meets them.
//!
//! Expansion and name resolution need each other, so this stage drives both to a fixed point.

mod attributes;
mod built_in;
mod code;
mod definitions;
mod files;
mod imports;
mod invocations;
mod items;
mod linkage;
pub mod lints;
mod modules;
mod pending;
mod procedural;

use super::editions::Migrator;
use super::program::*;
use super::request::Request;
use super::sources::{Name, Origin, SourceId, Span, Token, intern};
use super::syntax::cfg::Configuration;
use super::syntax::{Outliner, Shape};
use crate::toolchain::crate_graph::{CrateGraph, CrateId, Edition};
use crate::toolchain::proc_macros;
use anyhow::Result;
use files::Directory;
use pending::Pending;
use rustc_hash::FxHashSet;
use std::rc::Rc;

pub fn collect<'a>(
    graph: &'a CrateGraph,
    request: &'a Request,
    edition: Edition,
) -> Result<Program<'a>> {
    let mut session = Session {
        program: Program::new(graph),
        request,
        edition,
        migrator: Migrator::new(graph, edition),
        host: proc_macros::Host::new(graph, edition),
        expansions: 0,
        escaped: FxHashSet::default(),
    };
    session.collect_crate(graph.root)?;
    session.program.inputs.extend(session.host.inputs());
    Ok(session.program)
}

/// What all crates share.
struct Session<'a> {
    program: Program<'a>,
    request: &'a Request,
    edition: Edition,
    migrator: Migrator<'a>,
    host: proc_macros::Host<'a>,
    expansions: u32,
    /// The names that got an `r#` for the bundle's edition.
    escaped: FxHashSet<Origin>,
}

/// Reads one crate.
struct Collector<'s, 'a> {
    session: &'s mut Session<'a>,
    krate: CrateId,
    outliner: Outliner,
    /// The newest link in the chain of macros in textual scope.
    textual: Option<usize>,
    macro_names: FxHashSet<Name>,
    pending: Vec<Pending>,
    imports: Vec<ItemId>,
    glob_scopes: Vec<ScopeId>,
    /// Names were added since the imports were last resolved.
    has_new_names: bool,
}

/// Where the tokens being read stand.
#[derive(Clone)]
struct Context {
    source: SourceId,
    owner: ItemId,
    scope: ScopeId,
    /// What an item here is, and the trait or impl that it would belong to.
    shape: Shape,
    container: Option<ItemId>,
    directory: Rc<Directory>,
    /// The number of macro expansions round it.
    depth: usize,
    /// syn has read this part, and has listed its items.
    has_outline: bool,
    /// Is the input of a macro that the judge expands.
    is_foreign_input: bool,
}

impl Session<'_> {
    fn collect_crate(&mut self, krate: CrateId) -> Result<()> {
        if self.program.crates[krate.0].root.is_some() {
            return Ok(());
        }
        let graph = self.program.graph;
        graph.run_build_script(krate)?;
        for (name, &dependency) in &graph[krate].dependencies {
            let known = if graph.fits(dependency, &self.request.preinstalled) {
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
        };
        if graph[krate].is_proc_macro {
            return collector.procedural_crate();
        }
        collector.crate_root()?;
        collector.settle()
    }
}

impl<'a> Collector<'_, 'a> {
    fn program(&mut self) -> &mut Program<'a> {
        &mut self.session.program
    }

    fn view(&self) -> &Program<'a> {
        &self.session.program
    }

    fn unit(&mut self) -> &mut Unit {
        &mut self.session.program.crates[self.krate.0]
    }

    fn tokens(&self, cx: &Context) -> Rc<[Token]> {
        self.view().sources[cx.source].tokens.clone()
    }

    fn is_solution(&self) -> bool {
        self.view().is_solution(self.krate)
    }

    fn configuration(&self) -> Configuration<'a> {
        let (graph, request) = (self.view().graph, self.session.request);
        Configuration {
            krate: &graph[self.krate],
            judge_rustc: request.rust_version.as_ref(),
            target: graph.target.as_ref(),
        }
    }

    /// Reads the dependency of this name, if there is one. Crates that nothing names stay unread.
    fn require(&mut self, name: Name) -> Result<()> {
        match self.view().crates[self.krate.0].extern_prelude.get(name) {
            Some(&Extern::Bundled(krate)) => self.session.collect_crate(krate)?,
            Some(Extern::Provided(_)) => {
                let dependency = self.view().graph[self.krate].dependencies.get(name);
                self.program().preinstalled.extend(dependency);
            }
            None => {}
        }
        Ok(())
    }

    /// An item that the caller goes on to fill in.
    fn blank(&self, kind: ItemKind, span: Span, cx: &Context) -> Item {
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

    fn bind(&mut self, scope: ScopeId, name: Name, item: ItemId) {
        self.has_new_names = true;
        self.program().bind(scope, name, item);
    }

    fn add_glob(&mut self, scope: ScopeId, item: ItemId) {
        self.has_new_names = true;
        let globs = self.session.program[scope].globs.get_or_insert_default();
        self.glob_scopes
            .extend(globs.all.is_empty().then_some(scope));
        globs.all.push(item);
    }

    /// A block or an enum inside `cx.scope`.
    fn add_inner_scope(&mut self, cx: &Context) -> ScopeId {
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

    fn mention(&mut self, cx: &Context, mention: Mention) {
        self.program()[cx.owner].mentions.push(mention);
    }

    fn patch(&mut self, cx: &Context, span: Span, change: Change, need: Need) {
        self.program()[cx.owner].patches.push(Patch {
            source: cx.source,
            span,
            change,
            need,
        });
    }

    /// Refuses the bundle if `item` turns out to be in it.
    fn refuse_if_live(&mut self, item: ItemId, origin: Origin, message: String) {
        self.program()[item].hazards.push(Hazard {
            origin,
            message,
            is_fatal: true,
        });
    }

    fn warn_if_live(&mut self, item: ItemId, origin: Origin, message: String) {
        self.program()[item].hazards.push(Hazard {
            origin,
            message,
            is_fatal: false,
        });
    }

    /// Has the invocations that produce `source` replaced by their expansions.
    fn inline_enclosing(&mut self, source: SourceId) {
        for call in self.view().call_chain(source).collect::<Vec<ItemId>>() {
            if let Some(invocation) = self.program()[call].invocation_mut() {
                invocation.must_inline = true;
            }
        }
    }
}
