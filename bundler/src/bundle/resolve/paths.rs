//! Follows a path segment by segment.

use super::lookup::{Found, Lookup, Namespace};
use super::textual::textual_macros;
use crate::bundle::program::{Anchor, Extern, Import, ItemId, ItemKind, Path, Program, ScopeId};
use crate::bundle::sources::Name;

#[derive(Default)]
pub struct Resolution {
    pub found: Found,
    pub head: Head,
    /// The segments that come after a type or trait.
    pub members: Vec<Member>,
}

/// Where a path's first segment was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Head {
    /// Somewhere that bundling does not move it away from.
    #[default]
    InScope,
    ExternPrelude(Extern),
    /// At the crate's root, with nothing in the text to say so.
    ImplicitRoot,
}

#[derive(Clone, Copy)]
pub enum Member {
    Of(ItemId, Name),
    OfSelf(Name),
    /// Of a type parameter or a type outside the bundle, so only a trait can supply it.
    OfForeignType(Name),
    OfUnknownType(Name),
}

pub fn resolve(program: &Program, path: &Path, namespaces: &[Namespace]) -> Resolution {
    Walk {
        program,
        path,
        namespaces,
        ignored: None,
    }
    .run()
}

pub fn resolve_import(
    program: &Program,
    item: ItemId,
    import: &Import,
    namespace: Namespace,
) -> Resolution {
    let path = &import.path;
    let names_module = import.is_glob || import.is_self || path.segments.is_empty();
    if names_module && namespace != Namespace::Type {
        return Resolution::default();
    }
    let mut resolution = Walk {
        program,
        path,
        namespaces: &[namespace],
        ignored: Some(item),
    }
    .run();
    if let (Namespace::Macro, Anchor::Lexical | Anchor::Root, &[name]) =
        (namespace, path.anchor, &*path.segments)
    {
        let (textual, _) = textual_macros(program, import.textual_macros, name, item);
        if !textual.is_empty() {
            resolution = Resolution::default();
            resolution.found.items = textual;
        }
    }
    resolution
}

struct Walk<'a> {
    program: &'a Program,
    path: &'a Path,
    /// Those of the last segment.
    namespaces: &'a [Namespace],
    ignored: Option<ItemId>,
}

impl Walk<'_> {
    fn run(&self) -> Resolution {
        let (mut resolution, next) = self.begin();
        let segments = &self.path.segments;
        // A type parameter, a type of the prelude, or a primitive.
        let is_unbound = resolution.found.items.is_empty()
            && resolution.found.via.is_empty()
            && resolution.head == Head::InScope;
        let starts_at_type = is_unbound
            && resolution
                .found
                .external
                .is_some_and(|name| !is_standard_crate(name));
        for at in next..segments.len() {
            let passed = std::mem::take(&mut resolution.found);
            let mut lookup = Lookup::new(self.program, self.ignored);
            lookup.found.via = passed.via;
            lookup.found.via.extend(&passed.items);
            for &item in &passed.items {
                self.step(item, at, &mut lookup, &mut resolution.members);
            }
            if let Some(previous) = passed.external {
                lookup.found.external = Some(segments[at]);
                if starts_at_type && at > 1 {
                    resolution.members.push(Member::OfUnknownType(segments[at]));
                } else if starts_at_type || may_be_type(previous) {
                    resolution.members.push(Member::OfForeignType(segments[at]));
                }
            } else if passed.items.is_empty() {
                resolution.members.push(Member::OfUnknownType(segments[at]));
            }
            resolution.found = lookup.found;
        }
        resolution
    }

    fn namespaces_at(&self, at: usize) -> &[Namespace] {
        if at + 1 == self.path.segments.len() {
            self.namespaces
        } else {
            &[Namespace::Type]
        }
    }

    /// Resolves the anchor and the first segment, and says which segment is next.
    fn begin(&self) -> (Resolution, usize) {
        let (program, path) = (self.program, self.path);
        let krate = program[path.scope].krate;
        let mut resolution = Resolution::default();
        let first = path.segments.first().copied().unwrap_or_default();
        let module = match path.anchor {
            Anchor::Crate => program.root_scope(krate),
            Anchor::DollarCrate(krate) => program.root_scope(krate),
            Anchor::SelfType => {
                resolution.members.push(Member::OfSelf(first));
                return (resolution, 1);
            }
            _ if matches!(first, "self" | "super") => Some(program[path.scope].module),
            _ => return (self.first_name(first), 1),
        };
        resolution
            .found
            .items
            .extend(module.map(|module| program[module].owner));
        (resolution, 0)
    }

    fn first_name(&self, name: Name) -> Resolution {
        let (program, path) = (self.program, self.path);
        let krate = program[path.scope].krate;
        let mut lookup = Lookup::new(program, self.ignored);
        let mut head = Head::InScope;
        for &namespace in self.namespaces_at(0) {
            match (path.anchor, program.root_scope(krate)) {
                (Anchor::Lexical, _) => lookup.lexically(path.scope, name, namespace),
                (Anchor::Root, Some(root)) if !self.is_extern_crate(root, name) => {
                    lookup.inside(root, name, namespace, path.scope);
                    if lookup.found.is_empty() && !is_standard_crate(name) {
                        lookup.unknown_names(root, path.scope);
                    }
                    if !lookup.found.is_empty() || !lookup.found.via.is_empty() {
                        head = Head::ImplicitRoot;
                    }
                }
                _ => {}
            }
        }
        let mut found = lookup.found;
        let may_be_crate = self.namespaces_at(0) == [Namespace::Type];
        if found.is_empty() {
            match program.crates[krate.0]
                .extern_prelude
                .get(name)
                .filter(|_| may_be_crate)
            {
                Some(&known) => {
                    head = Head::ExternPrelude(known);
                    match known {
                        Extern::Bundled(krate) => found.items.extend(program.crates[krate.0].root),
                        Extern::Provided(name) => found.external = Some(name),
                    }
                }
                None => found.external = (path.segments.len() > 1).then_some(name),
            }
        }
        Resolution {
            found,
            head,
            members: Vec::new(),
        }
    }

    fn is_extern_crate(&self, root: ScopeId, name: Name) -> bool {
        let is_extern =
            |&item: &ItemId| matches!(self.program[item].kind, ItemKind::ExternCrate(_));
        self.namespaces_at(0) == [Namespace::Type]
            && self.program.bound(root, name).iter().any(is_extern)
    }

    /// Looks for segment `at` inside `item`.
    fn step(&self, item: ItemId, at: usize, lookup: &mut Lookup, members: &mut Vec<Member>) {
        let (program, name) = (self.program, self.path.segments[at]);
        let is_module = matches!(program[item].kind, ItemKind::Module(_));
        let Some(scope) = program[item].inner_scope() else {
            return members.push(Member::Of(item, name));
        };
        if let Some(levels) = ["self", "super"].iter().position(|&word| word == name) {
            let module = program.modules(scope).nth(levels);
            return module
                .into_iter()
                .for_each(|module| lookup.found.add(program[module].owner));
        }
        let mut inner = Lookup::new(program, self.ignored);
        let mut is_definite = false;
        for &namespace in self.namespaces_at(at) {
            is_definite |= inner.inside(scope, name, namespace, self.path.scope);
        }
        if !is_module {
            members.push(Member::Of(item, name));
        } else if !is_definite && inner.found.external.is_none() {
            inner.unknown_names(scope, self.path.scope);
            // A module named like a primitive type falls back on that type.
            members.extend(may_be_type(program[item].name).then_some(Member::OfForeignType(name)));
            if inner.found.is_empty() && at + 1 < self.path.segments.len() {
                inner.found.external = Some(name);
            }
        }
        inner
            .found
            .items
            .into_iter()
            .for_each(|item| lookup.found.add(item));
        lookup.found.via.extend(inner.found.via);
        lookup.found.external = lookup.found.external.or(inner.found.external);
    }
}

pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

/// Names outside the bundle follow the convention: only types and traits start with a capital.
fn may_be_type(name: &str) -> bool {
    let is_number = name
        .strip_prefix(['i', 'u', 'f'])
        .is_some_and(|width| width == "size" || width.parse::<u8>().is_ok());
    is_number
        || matches!(name, "bool" | "char" | "str")
        || !name.starts_with(char::is_lowercase) && !name.is_empty()
        || name.starts_with("c_")
}
