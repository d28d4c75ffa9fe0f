//! Walks the modules of one crate as they are declared, whatever their visibility.

use std::path::PathBuf;

use super::items::{Binding, Meaning, Module, RpcRow};
use super::resolve::{ModuleScope, ScopedDef};
use crate::probe::Edit;

impl<'c> ModuleScope<'c> {
    fn module(self) -> &'c Module {
        &self.modules()[self.module]
    }

    fn bindings(self, name: &str) -> &'c [Binding] {
        self.module().names.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn is_in_crate_of(self, other: Self) -> bool {
        self.library == other.library
    }

    pub fn is_function(self) -> bool {
        self.module().is_function
    }

    pub fn has_items(self) -> bool {
        self.module().end.is_some()
    }

    pub fn rpc_rows(self) -> &'c [RpcRow] {
        &self.module().rpc_rows
    }

    pub fn unread_rpc_tables(self) -> &'c [String] {
        &self.module().unread_rpc_tables
    }

    /// Returns every module of this one's crate.
    pub fn crate_modules(self) -> impl Iterator<Item = Self> {
        (0..self.modules().len()).map(move |module| Self { module, ..self })
    }

    /// Returns every definition in this module's crate.
    pub fn crate_defs(self) -> impl Iterator<Item = ScopedDef<'c>> {
        self.crate_modules().flat_map(|scope| {
            scope.module().names.values().flatten().filter_map(move |it| match &it.meaning {
                Meaning::Def(def) => Some(ScopedDef { def, scope }),
                Meaning::Module(_) | Meaning::Use(_) => None,
            })
        })
    }

    fn submodule(self, name: &str) -> Option<Self> {
        self.bindings(name).iter().find_map(|binding| match binding.meaning {
            Meaning::Module(module) => Some(Self { module, ..self }),
            Meaning::Def(_) | Meaning::Use(_) => None,
        })
    }

    /// Follows `path` through submodules that have items. Returns the last one, and how many names
    /// led to it.
    pub fn deepest_module(self, path: &[String]) -> (Self, usize) {
        let inner = path.split_first().filter(|(_, rest)| !rest.is_empty());
        let inner = inner.and_then(|(name, rest)| {
            Some((self.submodule(name).filter(|it| it.has_items())?, rest))
        });
        inner.map_or((self, 0), |(module, rest)| {
            let (deepest, depth) = module.deepest_module(rest);
            (deepest, depth + 1)
        })
    }

    /// Whether the module has a submodule, a definition or an import of this `name`.
    pub fn defines(self, name: &str) -> bool {
        !self.bindings(name).is_empty()
    }

    /// Whether `name` has no meaning that the source shows, and is in the input of a macro here.
    pub fn may_define_by_macro(self, name: &str) -> bool {
        self.module().macro_names.contains(name) && !self.has(name)
    }

    /// Whether `path` leads through submodules to a name that is there, or that a macro may define.
    pub fn knows(self, path: &[String]) -> bool {
        let (module, depth) = self.deepest_module(path);
        matches!(&path[depth..], [name] if module.has(name) || module.may_define_by_macro(name))
    }

    /// Whether `path` leads to a name that a `#[cfg]` excludes, or into such a module.
    pub fn excludes(self, path: &[String]) -> bool {
        let (module, depth) = self.deepest_module(path);
        path.get(depth).is_some_and(|name| module.module().excluded.contains(name))
    }

    /// Returns the edits that make each name along `path` public.
    pub fn openings(self, path: &[String]) -> Vec<Edit> {
        let Some((name, rest)) = path.split_first() else { return Vec::new() };
        let own = self.bindings(name).iter().filter_map(|binding| binding.opening.clone());
        own.chain(self.submodule(name).into_iter().flat_map(|it| it.openings(rest))).collect()
    }

    /// Returns a file and an offset in it at which an item can be added to the module.
    pub fn end(self) -> (PathBuf, usize) {
        self.module().end.clone().unwrap_or_else(|| (self.library().root.clone(), 0))
    }
}
