//! Finds the types of the crates that the user's package depends on.

use std::ptr;

use cargo_metadata::Target;

use super::crate_source::ModuleScope;
use super::crate_types::{CrateTypes, item_at, joined};

impl<'c> CrateTypes<'c> {
    fn dependency(&self, name: &str) -> Option<ModuleScope<'c>> {
        let (_, library) = self.dependencies.iter().find(|(known, _)| known == name)?;
        self.sources.roots(library).next()
    }

    pub fn is_dependency(&self, name: &str) -> bool {
        self.dependency(name).is_some()
    }

    /// Whether `segments`, a path into a dependency, may name a type that only an import of that
    /// dependency can reach: one that is private, behind a feature, or in a binary.
    pub fn is_hidden_in_dependency(&self, segments: &[String]) -> bool {
        let Some((first, rest)) = segments.split_first() else { return false };
        let Some(root) = self.dependency(first).filter(|root| root.is_local()) else {
            return false;
        };
        let public = rest.last().and_then(|name| root.public_paths().remove(name.as_str()));
        let is_public = public.is_some_and(|paths| paths.iter().any(|path| path == rest));
        let has_binary = self
            .built
            .subject
            .member(first)
            .is_some_and(|it| it.targets.iter().any(Target::is_bin));
        !is_public && (root.knows(rest) || root.excludes(rest) || has_binary)
    }

    /// Returns the full paths of the other crates' items called `name`: those that the package
    /// imports, or else those that its dependencies make public.
    pub fn named_outside(&self, name: &str) -> Vec<String> {
        let modules = self.roots.iter().flat_map(|root| root.crate_modules());
        let imported =
            modules.filter(|it| it.has(name)).filter_map(|it| it.outside(&[name.into()]));
        let mut paths: Vec<Vec<String>> =
            imported.map(|it| it.split("::").map(String::from).collect()).collect();
        if paths.is_empty() {
            for (dependency, _) in &self.dependencies {
                let public =
                    self.dependency(dependency).and_then(|it| it.public_paths().remove(name));
                paths.extend(
                    public
                        .into_iter()
                        .flatten()
                        .map(|path| [vec![dependency.clone()], path].concat()),
                );
            }
        }
        paths.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        paths.dedup();
        // Several dependencies may export one type.
        let mut defs = Vec::new();
        paths.retain(|path| {
            let root = self.dependency(&path[0]);
            let found = root.and_then(|root| item_at(root, &path[1..]));
            let def = found.map(|found| ptr::from_ref(found.def));
            let is_new = def.is_none() || !defs.contains(&def);
            defs.push(def);
            is_new
        });
        paths.iter().map(|path| joined(&path[0], &path[1..])).collect()
    }
}
