//! Finds the types of the user's package by name or by path, whether they are public, private or in
//! a binary.

use std::collections::BTreeMap;
use std::ptr;

use super::crate_source::{CrateSources, Def, DefKind, ModuleScope, ScopedDef};
use super::names::normalized;
use crate::probe::Built;

/// The name that comes before a binary's in a path, as in `app::bin::tool::Saved`.
pub const BINARIES: &str = "bin";

pub struct CrateTypes<'c> {
    pub built: &'c Built,
    /// The name that the full path of each of the package's types starts with.
    pub library: &'c str,
    pub sources: &'c CrateSources<'c>,
    /// The root module of each of `Built::crates`.
    pub roots: Vec<ModuleScope<'c>>,
    /// The paths by which other crates can reach each name in the library.
    public: BTreeMap<&'c str, Vec<Vec<String>>>,
    /// Each direct dependency's name in the package's code, with the name of its library.
    pub dependencies: Vec<(String, String)>,
}

/// A path from the root of one of the package's crates.
#[derive(Clone, PartialEq)]
pub struct OwnPath {
    /// An index in `Built::crates`.
    pub own_crate: usize,
    pub segments: Vec<String>,
}

/// Whether a type can be written with the name of `def`.
fn is_part_of_a_type(def: &Def) -> bool {
    !matches!(def.kind, DefKind::Function(_))
}

/// Returns the item at `path` from the root module `root`, if a type can be written with it.
pub fn item_at<'c>(root: ModuleScope<'c>, path: &[String]) -> Option<ScopedDef<'c>> {
    root.find(&[&["crate".into()], path].concat(), is_part_of_a_type)
}

/// Joins `segments` into a path, with `r#` before each keyword.
pub fn joined<'s>(first: &str, segments: impl IntoIterator<Item = &'s String>) -> String {
    let raw = |it: &String| if syn::parse_str::<syn::Ident>(it).is_ok() { "" } else { "r#" };
    segments.into_iter().fold(first.into(), |path, it| format!("{path}::{}{it}", raw(it)))
}

impl<'c> CrateTypes<'c> {
    pub fn new(built: &'c Built, sources: &'c CrateSources<'c>) -> Self {
        let roots: Vec<_> = built.crates.iter().map(|it| sources.root(it.library)).collect();
        let public = roots[0].public_paths();
        let library = &built.subject.library;
        Self { built, library, sources, roots, public, dependencies: built.dependencies() }
    }

    /// Returns the index in `Built::crates` of the binary called `name`.
    pub fn binary(&self, name: &str) -> Option<usize> {
        let is_it = |binary: &String| binary.replace('-', "_") == name.replace('-', "_");
        self.built.crates.iter().position(|it| it.binary.as_ref().is_some_and(is_it))
    }

    /// If `segments` start with the name of the package or of one of its binaries, returns the rest
    /// of them, and that binary.
    pub fn strip_anchor<'s>(
        &self,
        segments: &'s [String],
    ) -> Option<(&'s [String], Option<usize>)> {
        let (first, rest) = segments.split_first().filter(|(_, rest)| !rest.is_empty())?;
        // A module may have the name of the package or of a binary.
        let is_in_module = self.roots.iter().any(|root| root.knows(segments));
        let is_found = |(rest, binary): &(&[String], _)| !self.at(rest, *binary).is_empty();
        let in_binary =
            || Some((rest, Some(self.binary(first).filter(|_| !self.is_dependency(first))?)));
        self.strip_package(segments).or_else(in_binary).filter(|it| !is_in_module || is_found(it))
    }

    /// Does the same as [`Self::strip_anchor`] for a path that [`Self::spell`] wrote.
    pub fn strip_package<'s>(
        &self,
        segments: &'s [String],
    ) -> Option<(&'s [String], Option<usize>)> {
        let (first, rest) = segments.split_first()?;
        if first != "crate" && first != self.library || rest.is_empty() {
            return None;
        }
        match rest {
            [marker, name, inner @ ..] if marker == BINARIES && self.binary(name).is_some() => {
                Some((inner, self.binary(name)))
            }
            _ => Some((rest, None)),
        }
    }

    /// Returns the full path to write as a payload's `origin`. It names the binary only where that
    /// is needed to tell it from the package's other crates.
    pub fn spell(&self, path: &OwnPath) -> String {
        let is_unclear = self.roots.len() > 2 || self.roots[0].knows(&path.segments);
        let binary = self.built.crates[path.own_crate].binary.as_ref().filter(|_| is_unclear);
        let prefix = binary.map(|name| [BINARIES.into(), name.replace('-', "_")]);
        joined(self.library, prefix.iter().flatten().chain(&path.segments))
    }

    pub fn is_public(&self, path: &OwnPath) -> bool {
        let paths = path.segments.last().and_then(|name| self.public.get(name.as_str()));
        path.own_crate == 0 && paths.is_some_and(|paths| paths.contains(&path.segments))
    }

    pub fn is_constant(&self, path: &OwnPath) -> bool {
        let is_constant = |def: &Def| matches!(def.kind, DefKind::Constant(_));
        self.roots[path.own_crate].find(&path.segments, is_constant).is_some()
    }

    /// Returns what `search` finds in the library, or else in the binaries. If a `binary` is given,
    /// only that is searched.
    fn first_found<T>(&self, binary: Option<usize>, search: impl Fn(usize) -> Vec<T>) -> Vec<T> {
        let found = search(binary.unwrap_or(0));
        if binary.is_some() || !found.is_empty() {
            return found;
        }
        (1..self.roots.len()).flat_map(search).collect()
    }

    /// Returns the items at `segments`. One that is public gets its shortest public path, since the
    /// user may give the path of its definition, through a private module.
    pub fn at(&self, segments: &[String], binary: Option<usize>) -> Vec<OwnPath> {
        self.first_found(binary, |own_crate| {
            let root = self.roots[own_crate];
            let written = || OwnPath { own_crate, segments: segments.to_vec() };
            let Some(found) = item_at(root, segments) else {
                return root.knows(segments).then(written).into_iter().collect();
            };
            let names =
                segments.last().map(String::as_str).into_iter().chain(self.public.keys().copied());
            let mut public = names.flat_map(|name| self.public_defs(name));
            let public = public.find(|(_, def)| ptr::eq(*def, found.def)).map(|(path, _)| path);
            vec![
                public
                    .or_else(|| self.defined_at(found.scope, &found.def.name))
                    .unwrap_or_else(written),
            ]
        })
    }

    /// Returns the path of `name` in `module`, if that module is in the package.
    fn defined_at(&self, module: ModuleScope<'c>, name: &str) -> Option<OwnPath> {
        let own_crate = self.roots.iter().position(|root| root.is_in_crate_of(module))?;
        let segments = module.path().into_iter().skip(1).chain([name.into()]).collect();
        Some(OwnPath { own_crate, segments })
    }

    /// Returns each public item called `name`, with its shortest path.
    fn public_defs(&self, name: &str) -> Vec<(OwnPath, &'c Def)> {
        let paths = self.public.get(name).into_iter().flatten();
        let found = distinct(self.roots[0], paths.cloned().collect());
        found.into_iter().map(|(segments, def)| (OwnPath { own_crate: 0, segments }, def)).collect()
    }

    /// Returns the items that the bare `name` may mean. A public one is preferred to a private one,
    /// an exact match to one in another case style, and a type that derives a trait of serde to one
    /// that does not.
    fn defs_meant_by(
        &self,
        name: &str,
        binary: Option<usize>,
        wanted: fn(&Def) -> bool,
    ) -> Vec<(OwnPath, &'c Def)> {
        let is_alike = |known: &str| normalized(known) == normalized(name);
        let public = |matches: &dyn Fn(&str) -> bool| {
            let names = self.public.keys().filter(|known| binary.is_none() && matches(known));
            names
                .flat_map(|known| self.public_defs(known))
                .filter(|it| wanted(it.1))
                .collect::<Vec<_>>()
        };
        let private = |matches: &dyn Fn(&str) -> bool| {
            self.first_found(binary, |own_crate| {
                let defs = self.roots[own_crate].crate_defs();
                let defs = defs.filter(|it| wanted(it.def) && matches(&it.def.name));
                defs.filter_map(|it| Some((self.defined_at(it.scope, &it.def.name)?, it.def)))
                    .collect()
            })
        };
        let searches: [&dyn Fn() -> Vec<_>; 4] = [
            &|| {
                self.public_defs(name)
                    .into_iter()
                    .filter(|it| binary.is_none() && wanted(it.1))
                    .collect()
            },
            &|| private(&|known| known == name),
            &|| public(&is_alike),
            &|| private(&is_alike),
        ];
        let mut found =
            searches.iter().map(|search| search()).find(|it| !it.is_empty()).unwrap_or_default();
        let is_serde = |def: &Def| {
            !matches!(def.kind, DefKind::Alias(_))
                && (def.attributes.derives("Deserialize") || def.attributes.derives("Serialize"))
        };
        if found.iter().any(|(_, def)| is_serde(def)) {
            found.retain(|(_, def)| is_serde(def));
        }
        found
    }

    /// Returns the items that a bare `name` in a Rust type may mean. If the source defines none,
    /// these are the modules in which a macro's input has that name.
    pub fn named(&self, name: &str, binary: Option<usize>) -> Vec<OwnPath> {
        let defs = self.defs_meant_by(name, binary, is_part_of_a_type);
        let in_macros = self.first_found(binary, |own_crate| {
            let modules =
                self.roots[own_crate].crate_modules().filter(|it| it.may_define_by_macro(name));
            modules.filter_map(|module| self.defined_at(module, name)).collect()
        });
        if in_macros.is_empty() || defs.iter().any(|(_, def)| def.name == name) {
            return defs.into_iter().map(|(path, _)| path).collect();
        }
        in_macros
    }

    /// Returns the full paths of the types that a contract's `name` may mean.
    pub fn meant_by(&self, name: &str) -> Vec<String> {
        self.defs_meant_by(name, None, Def::is_type)
            .iter()
            .map(|(path, _)| self.spell(path))
            .collect()
    }

    /// Whether all the types that match the contract's type `name` are Rust type aliases. This is
    /// also true if none matches.
    pub fn is_alias(&self, name: &str) -> bool {
        let defs = self.defs_meant_by(name, None, Def::is_type);
        defs.iter().all(|(_, def)| matches!(def.kind, DefKind::Alias(_)))
    }
}

/// Returns the item at each of `paths` from `root`, with the first path that leads to it.
fn distinct<'c>(root: ModuleScope<'c>, paths: Vec<Vec<String>>) -> Vec<(Vec<String>, &'c Def)> {
    let mut found: Vec<(Vec<String>, &Def)> = Vec::new();
    for path in paths {
        let def = item_at(root, &path).map(|it| it.def);
        let is_new = |def: &&Def| found.iter().all(|(_, known)| !ptr::eq(*known, *def));
        found.extend(def.filter(is_new).map(|def| (path, def)));
    }
    found
}
