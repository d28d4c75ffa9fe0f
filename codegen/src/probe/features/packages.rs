//! Reads the manifests of the local packages: the members of a workspace, and the packages that
//! they depend on by path.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, DependencyKind, Package};
use cargo_platform::Platform;
use toml::Value;

use crate::probe::dependency::key;
use crate::probe::error::ProbeError;
use crate::probe::subject::{Subject, dir_of, is_proc_macro, workspace_at};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackageId(usize);

/// The user's crate.
pub const SUBJECT: PackageId = PackageId(0);

pub struct Packages {
    /// The user's crate comes first, and then the other members of its workspace.
    all: Vec<Package>,
    member_count: usize,
    /// Whether cargo gives a program the features that its tests, its build scripts and other
    /// targets ask for too, as version 1 of its resolver does.
    pub unifies_all: bool,
    /// For each dependency of each package: the local package that it links, if any.
    links: Vec<Vec<Option<PackageId>>>,
}

impl Packages {
    /// Reads the workspace of `subject`.
    pub fn around(subject: &Subject) -> Result<Self, ProbeError> {
        let patches = patches(subject)?;
        let others = subject.members.iter().filter(|member| member.id != subject.package.id);
        let all: Vec<_> = [&subject.package].into_iter().chain(others).cloned().collect();
        let dirs = all.iter().enumerate().map(|(id, it)| (dir_of(it), Some(PackageId(id))));
        let mut by_dir: BTreeMap<_, _> = dirs.collect();

        let unifies_all = subject.has_first_resolver()?;
        let mut packages = Self { member_count: all.len(), unifies_all, all, links: Vec::new() };
        while let Some(package) = packages.all.get(packages.links.len()) {
            let mut links = Vec::new();
            for dependency in package.dependencies.clone() {
                let path = dependency.path.as_ref().map(|path| path.as_std_path());
                let dir = path.or(patches.get(&dependency.name).map(PathBuf::as_path));
                let dir = dir
                    .filter(|_| unifies_all || dependency.kind == DependencyKind::Normal)
                    .map(Path::to_owned);
                let id = dir.and_then(|dir| {
                    *by_dir.entry(dir).or_insert_with_key(|dir| packages.add(subject, dir))
                });
                // A patch applies only if its version fits. A macro and its dependencies are built
                // apart from the program, with features of their own.
                links.push(id.filter(|id| {
                    let linked = &packages[*id];
                    let fits = path.is_some() || dependency.req.matches(&linked.version);
                    fits && !is_proc_macro(linked)
                }));
            }
            packages.links.push(links);
        }
        Ok(packages)
    }

    /// Adds the package in `dir`, which is not a member. Returns `None` if cargo cannot read it on
    /// its own, and it then counts as a package from a registry.
    fn add(&mut self, subject: &Subject, dir: &Path) -> Option<PackageId> {
        let mut neighbours = workspace_at(dir, &subject.dir).ok()?.packages.into_iter();
        self.all.push(neighbours.find(|package| dir_of(package) == dir)?);
        Some(PackageId(self.all.len() - 1))
    }

    /// The members of the workspace, apart from the user's crate and procedural macros.
    pub fn other_members(&self) -> impl Iterator<Item = PackageId> {
        (1..self.member_count).map(PackageId).filter(|id| !is_proc_macro(&self[*id]))
    }

    /// The dependencies of `id` other than those for tests and build scripts, each with the local
    /// package that it links, if any.
    pub fn dependencies(
        &self,
        id: PackageId,
    ) -> impl Iterator<Item = (&Dependency, Option<PackageId>)> {
        self.all_dependencies(id)
            .filter(|(dependency, _)| dependency.kind == DependencyKind::Normal)
    }

    pub fn all_dependencies(
        &self,
        id: PackageId,
    ) -> impl Iterator<Item = (&Dependency, Option<PackageId>)> {
        self[id].dependencies.iter().zip(self.links[id.0].iter().copied())
    }

    /// The conditions of the `[target.CONDITION.dependencies]` tables in which one of `ids` names a
    /// local package.
    pub fn conditions(&self, ids: impl Iterator<Item = PackageId>) -> BTreeSet<&Platform> {
        let dependencies = ids.flat_map(|id| self.dependencies(id));
        dependencies
            .filter_map(|(dependency, local)| local.and(dependency.target.as_ref()))
            .collect()
    }

    /// The name by which the features of `package` refer to `other`.
    pub fn name_in(&self, package: PackageId, other: PackageId) -> &str {
        let direct = self.dependencies(package).find(|(_, local)| *local == Some(other));
        direct.map_or(&self[other].name, |(dependency, _)| key(dependency))
    }

    /// Returns the package to ask for the feature `written` of `package`, and what to ask it for.
    /// Returns `None` if `written` is `name/feature`, and `name` is not known.
    ///
    /// As in cargo, `name` is a dependency of `package` or the package itself. It may also be a
    /// local package that `package` depends on through others.
    pub fn owner<'f>(&self, package: PackageId, written: &'f str) -> Option<(PackageId, &'f str)> {
        let Some((name, feature)) = written.split_once('/') else {
            return Some((package, written));
        };
        let name = name.trim_end_matches('?');
        if self[package].dependencies.iter().any(|dependency| key(dependency) == name) {
            return Some((package, written));
        }
        let mut seen = BTreeSet::new();
        let mut todo = vec![package];
        while let Some(id) = todo.pop() {
            if *self[id].name == name {
                return Some((id, feature));
            }
            todo.extend(self.links[id.0].iter().flatten().filter(|linked| seen.insert(**linked)));
        }
        None
    }
}

impl Index<PackageId> for Packages {
    type Output = Package;

    fn index(&self, id: PackageId) -> &Package {
        &self.all[id.0]
    }
}

/// Returns the directory of each package that the workspace's `[patch]` tables give a path.
fn patches(subject: &Subject) -> Result<BTreeMap<String, PathBuf>, ProbeError> {
    let overrides = subject.overrides()?;
    let sources = overrides.get("patch").and_then(Value::as_table).into_iter().flatten();
    let patches = sources.filter_map(|(_, patches)| patches.as_table()).flatten();
    let with_path = patches.filter_map(|(key, patch)| {
        let name = patch.get("package").and_then(Value::as_str).unwrap_or(key);
        Some((name.to_owned(), patch.get("path")?.as_str()?.into()))
    });
    Ok(with_path.collect())
}
