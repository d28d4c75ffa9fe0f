//! Cargo's rules for which features turn on which others, applied to the local packages.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::{Dependency, DependencyKind};
use cargo_platform::Platform;

use super::packages::{PackageId, Packages};
use super::selection::DEFAULT;
use crate::probe::dependency::{features_of, key};

/// The packages in a build, each with its features.
pub type Enabled = BTreeMap<PackageId, BTreeSet<String>>;

pub struct Resolver<'p> {
    packages: &'p Packages,
    holding: Holding<'p>,
}

/// Which conditions of `[target.CONDITION.dependencies]` tables are taken to hold.
enum Holding<'p> {
    All,
    /// All of them, and the dependencies for build scripts and for the tests of this member count
    /// too.
    Unified(PackageId),
    Only(Option<&'p Platform>),
}

impl<'p> Resolver<'p> {
    /// Creates a resolver for a target that meets `condition` and no other.
    pub fn on(packages: &'p Packages, condition: Option<&'p Platform>) -> Self {
        Self { packages, holding: Holding::Only(condition) }
    }

    pub fn on_every_target(packages: &'p Packages) -> Self {
        Self { packages, holding: Holding::All }
    }

    /// Creates a resolver that works as version 1 of cargo's does when it builds `member`.
    pub fn unifying(packages: &'p Packages, member: PackageId) -> Self {
        Self { packages, holding: Holding::Unified(member) }
    }

    /// Returns the packages and features of a build that asks for `requests`. A request may also
    /// have the forms that a `[features]` table allows, such as `dependency/feature`.
    pub fn resolve(&self, requests: &Enabled) -> Enabled {
        let mut enabled = requests.clone();
        loop {
            let mut next = enabled.clone();
            for (id, features) in &enabled {
                for (id, more) in self.implied(*id, features) {
                    next.entry(id).or_default().extend(more.into_iter().map(String::from));
                }
            }
            if next == enabled {
                break;
            }
            enabled = next;
        }
        for (id, features) in &mut enabled {
            features.retain(|feature| self.packages[*id].features.contains_key(feature));
        }
        enabled
    }

    /// Returns the part of `build` that is `root` and the packages that it depends on.
    pub fn below(&self, root: PackageId, build: &Enabled) -> Enabled {
        let mut below = Enabled::new();
        let mut todo = vec![root];
        while let Some(id) = todo.pop() {
            if let Some(features) = build.get(&id)
                && below.insert(id, features.clone()).is_none()
            {
                todo.extend(self.implied(id, features).into_iter().map(|(id, _)| id));
            }
        }
        below
    }

    /// Returns what the `features` of the package `id` turn on directly: more of its own features,
    /// and its dependencies with some of theirs.
    fn implied<'a>(
        &'a self,
        id: PackageId,
        features: &'a BTreeSet<String>,
    ) -> Vec<(PackageId, Vec<&'a str>)> {
        let package = &self.packages[id];
        let listed = features.iter().filter_map(|feature| package.features.get(feature)).flatten();
        let values: Vec<_> = listed.chain(features).map(String::as_str).collect();
        let mut own = values.clone();
        let mut implied = Vec::new();
        for (dependency, local) in self.packages.all_dependencies(id) {
            if !self.applies(id, dependency) {
                continue;
            }
            // `name/feature` also turns on the feature that has an optional dependency's name.
            let name = key(dependency);
            let is_forced =
                values.iter().any(|it| it.split_once('/').is_some_and(|it| it.0 == name));
            own.extend((dependency.optional && is_forced).then_some(name));
            if let Some((local, mut theirs)) = local.zip(features_of(dependency, &values)) {
                theirs.extend(dependency.uses_default_features.then_some(DEFAULT));
                implied.push((local, theirs));
            }
        }
        implied.push((id, own));
        implied
    }

    fn applies(&self, package: PackageId, dependency: &Dependency) -> bool {
        match (&self.holding, &dependency.target) {
            (Holding::Unified(member), _) => {
                *member == package || dependency.kind != DependencyKind::Development
            }
            _ if dependency.kind != DependencyKind::Normal => false,
            (Holding::All, _) | (_, None) => true,
            (Holding::Only(holding), Some(condition)) => *holding == Some(condition),
        }
    }
}
