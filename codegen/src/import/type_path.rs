//! From a type as a user names it to the same as another crate must write it.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Path, PathArguments, Type, TypeReference};

use super::code::{Def, Found, Kind, Scope, steps};
use super::names::folded;
use crate::contract::Scalar;

/// The names that need no path, apart from primitives.
const PRELUDE: [&str; 9] =
    ["Box", "Option", "Result", "String", "Vec", "alloc", "core", "std", "str"];

fn is_primitive(name: &str) -> bool {
    let is_scalar = Scalar::NAMED.iter().any(|(known, _)| *known == name);
    is_scalar && name != "string" || ["usize", "isize"].contains(&name)
}

/// The crate as it is seen from outside.
pub struct Exports<'c> {
    pub library: &'c str,
    root: Option<Scope<'c>>,
    paths: BTreeMap<&'c str, Vec<Vec<String>>>,
}

pub struct Qualified {
    pub rust: String,
    /// Whether each of its paths is known to start in the crate, or in the standard library.
    pub is_sure: bool,
    /// The first name that several public types have, with their paths.
    pub ambiguous: Option<Vec<String>>,
}

impl<'c> Exports<'c> {
    pub fn new(library: &'c str, root: Option<Scope<'c>>) -> Self {
        Self { library, root, paths: root.map(Scope::public_paths).unwrap_or_default() }
    }

    fn find(&self, path: &[String]) -> Option<Found<'c>> {
        self.root?.find(&[&["crate".into()], path].concat(), Def::is_type)
    }

    /// The shortest path to each public type called `name`.
    fn called(&self, name: &str) -> Vec<(&[String], &'c Def)> {
        let mut found: Vec<(&[String], &Def)> = Vec::new();
        for path in self.paths.get(name).into_iter().flatten() {
            let def = self.find(path).map(|found| found.def);
            let is_new = |def: &&Def| found.iter().all(|(_, known)| !std::ptr::eq(*known, *def));
            found.extend(def.filter(is_new).map(|def| (&path[..], def)));
        }
        found
    }

    /// The shortest public path to `def`, by the name that it was `called` if there is one.
    fn path_to(&self, def: &Def, called: &str) -> Option<&[String]> {
        let names = [called].into_iter().chain(self.paths.keys().copied());
        let mut all = names.flat_map(|name| self.called(name));
        all.find(|(_, found)| std::ptr::eq(*found, def)).map(|(path, _)| path)
    }

    /// The types that a contract's `name` may mean, in any style of spelling.
    fn defs_meant_by(&self, name: &str) -> Vec<(&[String], &'c Def)> {
        let mut found = self.called(name);
        if found.is_empty() {
            let alike = self.paths.keys().filter(|known| folded(known) == folded(name));
            found = alike.flat_map(|known| self.called(known)).collect();
        }
        let is_serde = |def: &Def| {
            !matches!(def.kind, Kind::Alias(_)) && def.attributes.derives("Deserialize")
        };
        if found.iter().any(|(_, def)| is_serde(def)) {
            found.retain(|(_, def)| is_serde(def));
        }
        found
    }

    /// Their paths.
    pub fn meant_by(&self, name: &str) -> Vec<String> {
        self.defs_meant_by(name).into_iter().map(|(path, _)| self.spell(path)).collect()
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.defs_meant_by(name).iter().all(|(_, def)| matches!(def.kind, Kind::Alias(_)))
    }

    fn spell(&self, path: &[String]) -> String {
        let raw = |step: &String| {
            if syn::parse_str::<syn::Ident>(step).is_ok() {
                step.clone()
            } else {
                format!("r#{step}")
            }
        };
        [self.library.to_owned()]
            .into_iter()
            .chain(path.iter().map(raw))
            .collect::<Vec<_>>()
            .join("::")
    }

    /// There is none if `written` is no Rust type.
    pub fn qualify(&self, written: &str) -> Option<Qualified> {
        // syn has no limit of its own on how deep it goes.
        let is_shallow = written.matches(['<', '(', '[', '&', '*', '{']).count() <= 64;
        let mut parsed: Type = syn::parse_str(Some(written).filter(|_| is_shallow)?).ok()?;
        let mut qualifier = Qualifier { exports: self, is_sure: true, ambiguous: None };
        qualifier.visit_type_mut(&mut parsed);
        let Qualifier { is_sure, ambiguous, .. } = qualifier;
        Some(Qualified { rust: tidy(&parsed.to_token_stream().to_string()), is_sure, ambiguous })
    }
}

/// Tokens print with a space between any two.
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
    /// There is none for a path that is right as it is.
    fn full_path(&mut self, mut steps: Vec<String>) -> Option<String> {
        let exports = self.exports;
        let is_in_root = |name: &str| exports.root.is_some_and(|root| root.has(name));
        let first = steps.first()?.clone();
        let is_anchored =
            first == "crate" || first == exports.library && !is_in_root(&first) && steps.len() > 1;
        if is_anchored {
            steps.remove(0);
        } else if (PRELUDE.contains(&&*first) || is_primitive(&first))
            && exports.find(&steps).is_none()
        {
            return first.eq("alloc").then(|| format!("std::{}", steps[1..].join("::")));
        }
        // It may be named where it is defined, though a private module lies on the way.
        let own = exports.find(&steps).map(|found| found.def);
        if let Some(path) =
            own.and_then(|def| exports.path_to(def, steps.last().map_or("", |it| it)))
        {
            return Some(exports.spell(path));
        }
        if own.is_none() && steps.len() == 1 && !is_anchored {
            match &exports.meant_by(&first)[..] {
                [] => {}
                [only] => return Some(only.clone()),
                several => self.ambiguous = Some(several.to_vec()),
            }
        }
        // A macro may have made it, and the compiler will say.
        self.is_sure &= is_anchored || is_in_root(&first);
        Some(exports.spell(&steps))
    }
}

impl VisitMut for Qualifier<'_> {
    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        let Some(Ok(mut full)) = self.full_path(steps(path)).map(|it| syn::parse_str::<Path>(&it))
        else {
            return;
        };
        if let Some((new, old)) = full.segments.last_mut().zip(path.segments.last()) {
            new.arguments = old.arguments.clone();
        }
        *path = full;
    }

    /// The compiler fills lifetimes in.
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
