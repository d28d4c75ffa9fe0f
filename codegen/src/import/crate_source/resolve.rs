//! Resolves Rust paths to definitions, through imports and re-exports. A library is parsed only
//! when a path first leads into it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet, VecDeque};

use syn::Expr;

use super::items::{
    Def, DefKind, FlagDef, ImplKind, Meaning, Module, literal_number, path_segments,
};
use super::read;
use crate::probe::Library;

/// The source of a crate and of all its dependencies.
pub struct CrateSources<'l>(Vec<(&'l Library, OnceCell<Vec<Module>>)>);

/// A module of some library, in which paths can be resolved.
#[derive(Clone, Copy)]
pub struct ModuleScope<'c> {
    pub(super) sources: &'c CrateSources<'c>,
    pub(super) library: usize,
    pub(super) module: usize,
}

/// A definition, with the module that contains it. Paths in the definition are resolved in that
/// module.
#[derive(Clone, Copy)]
pub struct ScopedDef<'c> {
    pub def: &'c Def,
    pub scope: ModuleScope<'c>,
}

enum Target<'c> {
    Module(ModuleScope<'c>),
    Def(ScopedDef<'c>),
    /// A path that starts with the name of another crate.
    Outside(Vec<String>),
}

/// The name lookups in progress, each as a library index, a module index and the name. Tracking
/// them stops a cycle of `use` declarations from recursing for ever.
type Seen = HashSet<(usize, usize, String)>;

impl<'l> CrateSources<'l> {
    pub fn new(libraries: &'l [Library]) -> Self {
        Self(libraries.iter().map(|library| (library, OnceCell::new())).collect())
    }
}

impl<'c> CrateSources<'c> {
    /// Returns the root module of each library called `name`. There are several if the build has
    /// several versions of the crate.
    pub fn roots(&'c self, name: &str) -> impl Iterator<Item = ModuleScope<'c>> {
        let libraries = (0..self.0.len()).filter(move |library| self.0[*library].0.name == name);
        libraries.map(|library| ModuleScope { sources: self, library, module: 0 })
    }

    /// Returns the root module of the library at this index.
    pub fn root(&'c self, library: usize) -> ModuleScope<'c> {
        ModuleScope { sources: self, library, module: 0 }
    }

    pub fn is_local(&'c self, name: &str) -> bool {
        self.roots(name).any(|root| root.is_local())
    }

    /// Returns the definitions of every crate that the user can edit.
    pub fn local_defs(&'c self) -> impl Iterator<Item = &'c Def> {
        let roots = (0..self.0.len()).map(|library| self.root(library));
        roots.filter(|root| root.is_local()).flat_map(|root| root.crate_defs()).map(|it| it.def)
    }

    /// Returns the type at `path`, which starts with a crate's name. Returns `None` unless exactly
    /// one type matches.
    pub fn type_at(&'c self, path: &str) -> Option<ScopedDef<'c>> {
        let path =
            path.split("::").map(|segment| segment.trim_start_matches("r#").into()).collect();
        let mut found = self.defs(vec![Target::Outside(path)], 0);
        found.retain(|found| found.def.is_type());
        found.pop().filter(|_| found.is_empty())
    }

    fn defs(&'c self, targets: Vec<Target<'c>>, crossings: usize) -> Vec<ScopedDef<'c>> {
        let of_target = |target| match target {
            Target::Def(found) => vec![found],
            Target::Outside(path) if crossings < self.0.len() => {
                let inside = |root: ModuleScope<'c>| root.descend(&path[1..], &mut Seen::new());
                self.defs(self.roots(&path[0]).flat_map(inside).collect(), crossings + 1)
            }
            Target::Module(_) | Target::Outside(_) => Vec::new(),
        };
        targets.into_iter().flat_map(of_target).collect()
    }
}

impl<'c> ScopedDef<'c> {
    /// If `bitflags!` declares this type, returns its constants and the module that has them.
    pub fn flags(self) -> Option<(&'c [FlagDef], ModuleScope<'c>)> {
        self.impls().find_map(|(kind, scope)| match kind {
            ImplKind::Flags(constants) => Some((&constants[..], scope)),
            ImplKind::Default(_) => None,
        })
    }

    /// What its crate declares about this type elsewhere, each with the module that declares it.
    pub fn impls(self) -> impl Iterator<Item = (&'c ImplKind, ModuleScope<'c>)> {
        let modules = self.scope.modules().iter().enumerate();
        modules.flat_map(move |(module, Module { impls, .. })| {
            let scope = ModuleScope { module, ..self.scope };
            let own = impls.iter().filter(move |it| {
                it.target.last() == Some(&self.def.name)
                    && scope.find(&it.target, |def| std::ptr::eq(def, self.def)).is_some()
            });
            own.map(move |it| (&it.kind, scope))
        })
    }
}

impl<'c> ModuleScope<'c> {
    pub(super) fn modules(self) -> &'c [Module] {
        let (library, modules) = &self.sources.0[self.library];
        modules.get_or_init(|| read::modules(library))
    }

    pub fn library(self) -> &'c Library {
        self.sources.0[self.library].0
    }

    pub fn is_local(self) -> bool {
        self.library().is_local
    }

    /// Returns the module's path, starting with the name of its crate.
    pub fn path(self) -> Vec<String> {
        let Module { name, parent, .. } = &self.modules()[self.module];
        let mut path = parent.map_or(Vec::new(), |module| Self { module, ..self }.path());
        path.push(name.clone());
        path
    }

    /// Resolves `path` in this module, and returns the first definition that is `wanted`.
    pub fn find(self, path: &[String], wanted: impl Fn(&Def) -> bool) -> Option<ScopedDef<'c>> {
        let targets = self.resolve(path, &mut Seen::new());
        self.sources.defs(targets, 0).into_iter().find(|found| wanted(found.def))
    }

    /// The value of `expression`, if it is an integer literal or a constant that is one.
    pub fn number(self, expression: &Expr) -> Option<i128> {
        let Expr::Path(constant) = expression else { return literal_number(expression) };
        let is_constant = |def: &Def| matches!(def.kind, DefKind::Constant(_));
        match self.find(&path_segments(&constant.path), is_constant)?.def.kind {
            DefKind::Constant(value) => value,
            _ => None,
        }
    }

    /// If `path` leads out of this crate, returns it with imports expanded, as in
    /// `postcard::fixint::le`.
    pub fn outside(self, path: &[String]) -> Option<String> {
        self.resolve(path, &mut Seen::new()).into_iter().find_map(|target| match target {
            Target::Outside(path) => Some(path.join("::")),
            Target::Module(_) | Target::Def(_) => None,
        })
    }

    pub fn has(self, name: &str) -> bool {
        !self.look_up(name, &mut Seen::new()).is_empty()
    }

    fn resolve(self, path: &[String], seen: &mut Seen) -> Vec<Target<'c>> {
        match path {
            [] => Vec::new(),
            [first, rest @ ..] if first == "crate" => {
                Self { module: 0, ..self }.descend(rest, seen)
            }
            [first, ..] if first == "self" || first == "super" => self.descend(path, seen),
            [first, rest @ ..] => match self.look_up(first, seen) {
                targets if targets.is_empty() => vec![Target::Outside(path.to_vec())],
                targets => Self::descend_from(targets, rest, seen),
            },
        }
    }

    fn descend(self, path: &[String], seen: &mut Seen) -> Vec<Target<'c>> {
        match path {
            [] => vec![Target::Module(self)],
            [first, rest @ ..] if first == "self" => self.descend(rest, seen),
            [first, rest @ ..] if first == "super" => {
                let parent = self.modules()[self.module].parent;
                parent.map_or(Vec::new(), |module| Self { module, ..self }.descend(rest, seen))
            }
            [first, rest @ ..] => Self::descend_from(self.look_up(first, seen), rest, seen),
        }
    }

    fn descend_from(targets: Vec<Target<'c>>, rest: &[String], seen: &mut Seen) -> Vec<Target<'c>> {
        let further = |target| match target {
            target if rest.is_empty() => vec![target],
            Target::Module(scope) => scope.descend(rest, seen),
            Target::Outside(path) => vec![Target::Outside([&path, rest].concat())],
            Target::Def(_) => Vec::new(),
        };
        targets.into_iter().flat_map(further).collect()
    }

    fn look_up(self, name: &str, seen: &mut Seen) -> Vec<Target<'c>> {
        let module = &self.modules()[self.module];
        let key = (self.library, self.module, name.into());
        if !seen.insert(key.clone()) {
            return Vec::new();
        }
        let Some(entries) = module.names.get(name) else {
            // Search the module's glob imports for the name. If that fails, the lookup stays in
            // `seen`, so that the same search is not repeated.
            let sources = module.globs.iter().flat_map(|glob| self.modules_at(&glob.path, seen));
            let sources: Vec<_> = sources.collect();
            let mut found = sources.into_iter().map(|source| source.look_up(name, seen));
            let found = found.find(|targets| !targets.is_empty());
            return found.inspect(|_| _ = seen.remove(&key)).unwrap_or_default();
        };
        let targets = entries.iter().flat_map(|entry| match &entry.meaning {
            Meaning::Module(module) => vec![Target::Module(Self { module: *module, ..self })],
            Meaning::Def(def) => vec![Target::Def(ScopedDef { def, scope: self })],
            Meaning::Use(path) => self.resolve(path, seen),
        });
        let targets = targets.collect();
        seen.remove(&key);
        targets
    }

    /// Returns the modules that `path` names. Crates that the user cannot edit are skipped, or
    /// every `use dependency::prelude::*` would cause a crate to be parsed.
    fn modules_at(self, path: &[String], seen: &mut Seen) -> Vec<Self> {
        let mut modules = Vec::new();
        let mut targets = self.resolve(path, seen);
        while let Some(target) = targets.pop() {
            match target {
                Target::Module(scope) => modules.push(scope),
                Target::Outside(path) => {
                    let roots = self.sources.roots(&path[0]);
                    let roots = roots.filter(|it| it.is_local() && it.library != self.library);
                    let inside = roots.flat_map(|root| root.descend(&path[1..], seen));
                    targets.extend(inside.filter(|it| matches!(it, Target::Module(_))));
                }
                Target::Def(_) => {}
            }
        }
        modules
    }

    /// Returns each name that other crates can reach from this crate root, with its paths, shortest
    /// first.
    pub fn public_paths(self) -> BTreeMap<&'c str, Vec<Vec<String>>> {
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        let mut entered = HashSet::new();
        let mut todo = VecDeque::from([(self, Vec::new())]);
        while let Some((scope, path)) = todo.pop_front() {
            if !entered.insert((scope.library, scope.module)) {
                continue;
            }
            let module = &scope.modules()[scope.module];
            for (name, entries) in &module.names {
                if entries.iter().any(|entry| entry.is_public) {
                    let longer = [&path[..], std::slice::from_ref(name)].concat();
                    let inner = scope.modules_at(&longer[path.len()..], &mut Seen::new());
                    todo.extend(inner.into_iter().map(|inner| (inner, longer.clone())));
                    paths.entry(&**name).or_default().push(longer);
                }
            }
            for glob in module.globs.iter().filter(|glob| glob.is_public) {
                for source in scope.modules_at(&glob.path, &mut Seen::new()) {
                    todo.push_front((source, path.clone()));
                }
            }
        }
        paths
    }
}
