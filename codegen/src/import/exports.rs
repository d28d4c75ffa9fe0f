//! Turns a type as the user names it, such as `Report`, into the public path that another crate
//! must write, such as `app::net::Report`.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Path, PathArguments, Type, TypeReference};

use super::crate_source::{Def, DefKind, ModuleScope, ScopedDef, path_segments};
use super::names::normalized;
use crate::contract::Scalar;

/// The types and crates that any code can name without an import, apart from primitives.
const PRELUDE: [&str; 9] =
    ["Box", "Option", "Result", "String", "Vec", "alloc", "core", "std", "str"];

fn is_primitive(name: &str) -> bool {
    let is_scalar = Scalar::NAMED.iter().any(|(known, _)| *known == name);
    is_scalar && name != "string" || ["usize", "isize"].contains(&name)
}

/// The items that a crate makes public.
pub struct Exports<'c> {
    pub library: &'c str,
    root: Option<ModuleScope<'c>>,
    paths: BTreeMap<&'c str, Vec<Vec<String>>>,
}

/// A Rust type with every path written in full.
pub struct Qualified {
    pub rust: String,
    /// Whether every path in the type is known to start in the crate or in the standard library.
    pub is_sure: bool,
    /// The candidate paths, if a name in the type matches several public types.
    pub ambiguous: Option<Vec<String>>,
}

impl<'c> Exports<'c> {
    pub fn new(library: &'c str, root: Option<ModuleScope<'c>>) -> Self {
        Self { library, root, paths: root.map(ModuleScope::public_paths).unwrap_or_default() }
    }

    fn find(&self, path: &[String]) -> Option<ScopedDef<'c>> {
        self.root?.find(&[&["crate".into()], path].concat(), Def::is_type)
    }

    /// Returns each public type called `name`, with its shortest path.
    fn called(&self, name: &str) -> Vec<(&[String], &'c Def)> {
        let mut found: Vec<(&[String], &Def)> = Vec::new();
        for path in self.paths.get(name).into_iter().flatten() {
            let def = self.find(path).map(|found| found.def);
            let is_new = |def: &&Def| found.iter().all(|(_, known)| !std::ptr::eq(*known, *def));
            found.extend(def.filter(is_new).map(|def| (&path[..], def)));
        }
        found
    }

    /// Returns a public path to `def`, preferring one that ends in the name `called`.
    fn path_to(&self, def: &Def, called: &str) -> Option<&[String]> {
        let names = [called].into_iter().chain(self.paths.keys().copied());
        let mut all = names.flat_map(|name| self.called(name));
        all.find(|(_, found)| std::ptr::eq(*found, def)).map(|(path, _)| path)
    }

    /// Returns the public types that a contract's `name` may mean. An exact match is preferred to
    /// one in another case style, and a type that derives `Deserialize` to one that does not.
    fn defs_meant_by(&self, name: &str) -> Vec<(&[String], &'c Def)> {
        let mut found = self.called(name);
        if found.is_empty() {
            let alike = self.paths.keys().filter(|known| normalized(known) == normalized(name));
            found = alike.flat_map(|known| self.called(known)).collect();
        }
        let is_serde = |def: &Def| {
            !matches!(def.kind, DefKind::Alias(_)) && def.attributes.derives("Deserialize")
        };
        if found.iter().any(|(_, def)| is_serde(def)) {
            found.retain(|(_, def)| is_serde(def));
        }
        found
    }

    /// Returns the full paths of the public types that a contract's `name` may mean.
    pub fn meant_by(&self, name: &str) -> Vec<String> {
        self.defs_meant_by(name).into_iter().map(|(path, _)| self.spell(path)).collect()
    }

    /// Whether all the public types that match the contract's type `name` are Rust type aliases.
    /// This is also true if none matches.
    pub fn is_alias(&self, name: &str) -> bool {
        self.defs_meant_by(name).iter().all(|(_, def)| matches!(def.kind, DefKind::Alias(_)))
    }

    fn spell(&self, path: &[String]) -> String {
        let raw = |segment: &String| {
            if syn::parse_str::<syn::Ident>(segment).is_ok() {
                segment.clone()
            } else {
                format!("r#{segment}")
            }
        };
        [self.library.to_owned()]
            .into_iter()
            .chain(path.iter().map(raw))
            .collect::<Vec<_>>()
            .join("::")
    }

    /// Rewrites each path in the Rust type `written` in full. Returns `None` if `written` is not a
    /// Rust type.
    pub fn qualify(&self, written: &str) -> Option<Qualified> {
        // syn recurses without a limit, so deeply nested input could overflow the stack.
        let is_shallow = written.matches(['<', '(', '[', '&', '*', '{']).count() <= 64;
        let mut parsed: Type = syn::parse_str(Some(written).filter(|_| is_shallow)?).ok()?;
        let mut qualifier = Qualifier { exports: self, is_sure: true, ambiguous: None };
        qualifier.visit_type_mut(&mut parsed);
        let Qualifier { is_sure, ambiguous, .. } = qualifier;
        Some(Qualified { rust: tidy(&parsed.to_token_stream().to_string()), is_sure, ambiguous })
    }
}

/// Removes the spaces that printing a token stream puts between tokens.
fn tidy(tokens: &str) -> String {
    let spaced = tokens
        .split_whitespace()
        .map(|token| if token.ends_with([',', ';']) { format!("{token} ") } else { token.into() });
    spaced.collect::<String>().replace(", )", ",)")
}

struct Qualifier<'e> {
    exports: &'e Exports<'e>,
    is_sure: bool,
    ambiguous: Option<Vec<String>>,
}

impl Qualifier<'_> {
    /// Returns the path that another crate must write for `segments`, or `None` if it needs no
    /// change.
    fn full_path(&mut self, mut segments: Vec<String>) -> Option<String> {
        let exports = self.exports;
        let is_in_root = |name: &str| exports.root.is_some_and(|root| root.has(name));
        let first = segments.first()?.clone();
        let is_anchored = first == "crate"
            || first == exports.library && !is_in_root(&first) && segments.len() > 1;
        if is_anchored {
            segments.remove(0);
        } else if (PRELUDE.contains(&&*first) || is_primitive(&first))
            && exports.find(&segments).is_none()
        {
            return first.eq("alloc").then(|| format!("std::{}", segments[1..].join("::")));
        }
        // The user may give the path of the definition, through a private module. Use a public
        // re-export in that case.
        let own = exports.find(&segments).map(|found| found.def);
        if let Some(path) =
            own.and_then(|def| exports.path_to(def, segments.last().map_or("", |it| it)))
        {
            return Some(exports.spell(path));
        }
        if own.is_none() && segments.len() == 1 && !is_anchored {
            match &exports.meant_by(&first)[..] {
                [] => {}
                [only] => return Some(only.clone()),
                several => self.ambiguous = Some(several.to_vec()),
            }
        }
        // The type was not found in the source, but a macro may define it. Leave it to the
        // compiler.
        self.is_sure &= is_anchored || is_in_root(&first);
        Some(exports.spell(&segments))
    }
}

impl VisitMut for Qualifier<'_> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        let Some(Ok(mut full)) =
            self.full_path(path_segments(path)).map(|it| syn::parse_str::<Path>(&it))
        else {
            return;
        };
        if let Some((new, old)) = full.segments.last_mut().zip(path.segments.last()) {
            new.arguments = old.arguments.clone();
        }
        *path = full;
    }

    /// Removes lifetime arguments, which the compiler infers.
    fn visit_path_arguments_mut(&mut self, arguments: &mut PathArguments) {
        if let PathArguments::AngleBracketed(list) = arguments {
            let others = list.args.iter().filter(|it| !matches!(it, GenericArgument::Lifetime(_)));
            list.args = others.cloned().collect();
            if list.args.is_empty() {
                *arguments = PathArguments::None;
            }
        }
        visit_mut::visit_path_arguments_mut(self, arguments);
    }

    fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
        reference.lifetime = None;
        visit_mut::visit_type_reference_mut(self, reference);
    }
}
