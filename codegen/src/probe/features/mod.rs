//! Works out the Cargo features with which the members of a workspace build the user's crate.
//!
//! A feature can add a field or a variant, so the probe must be built with the features that the
//! user's programs have. Cargo reports those only after it has written a lock file, and then only
//! for all members together. So [`resolve`] applies cargo's rules to the manifests of the local
//! [`packages`].

mod packages;
mod resolve;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::Target;

use self::packages::{PackageId, Packages, SUBJECT};
use self::resolve::{Enabled, Resolver};
use self::selection::DEFAULT;
pub use self::selection::Selection;
use super::error::ProbeError;
use super::subject::{Features, Subject, dir_of};

/// The workspace of the user's crate.
pub struct Workspace {
    packages: Packages,
}

/// The features of the user's crate in the builds of some members of its workspace.
#[derive(Default)]
pub struct MemberBuild {
    pub selection: Selection,
    /// The names of the members. One that has several programs or targets may be in several builds.
    pub members: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("there is no feature `{feature}`, since `{subject}` does not depend on `{dependency}`")]
pub struct UnknownDependency {
    subject: String,
    dependency: String,
    feature: String,
}

impl Workspace {
    pub fn of(subject: &Subject) -> Result<Self, ProbeError> {
        Ok(Self { packages: Packages::around(subject)? })
    }

    /// Returns each distinct selection with which a member builds the crate, the smallest first.
    /// The list is empty if no other member depends on the crate.
    pub fn builds(&self) -> Vec<MemberBuild> {
        let builds = self.packages.other_members().flat_map(|member| self.builds_of(member));
        let builds: Vec<_> = builds.filter(|(_, it)| it.contains_key(&SUBJECT)).collect();

        // A library that another member links has the features of that member's build.
        let is_linked = |library: PackageId| {
            builds.iter().any(|(member, build)| *member != library && build.contains_key(&library))
        };
        let mut members = BTreeMap::<Selection, BTreeSet<String>>::new();
        for (member, build) in &builds {
            let package = &self.packages[*member];
            if package.targets.iter().any(is_program) || !is_linked(*member) {
                members
                    .entry(self.selection_in(build))
                    .or_default()
                    .insert(package.name.to_string());
            }
        }
        let own = &self.packages[SUBJECT];
        let is_built_by_default = |it: &Target| it.is_bin() && it.required_features.is_empty();
        if !members.is_empty() && own.targets.iter().any(is_built_by_default) {
            members.entry(Selection::default()).or_default().insert(own.name.to_string());
        }
        let builds = members.into_iter();
        let mut builds: Vec<_> =
            builds.map(|(selection, members)| MemberBuild { selection, members }).collect();
        builds.sort_by_key(|build| build.selection.features.len());
        builds
    }

    /// Returns what `cargo build --package MEMBER` turns on, for each of the member's programs and
    /// each kind of target that the manifests tell apart.
    fn builds_of(&self, member: PackageId) -> Vec<(PackageId, Enabled)> {
        let programs = self.packages[member].targets.iter().filter(|target| is_program(target));
        let mut required: BTreeSet<_> = programs.map(|it| &it.required_features[..]).collect();
        if required.is_empty() {
            required.insert(&[]);
        }
        let mut builds = Vec::new();
        for required in required {
            let features = required.iter().map(String::as_str).chain([DEFAULT]);
            let requests = self.requests(member, features);
            let on_every_target = Resolver::on_every_target(&self.packages).resolve(&requests);
            if self.packages.unifies_all && on_every_target.contains_key(&SUBJECT) {
                builds
                    .push((member, Resolver::unifying(&self.packages, member).resolve(&requests)));
                continue;
            }

            // The member's target is not known, so try each `[target.…]` condition alone. If the
            // crate is reached only through several of them, take them all to hold.
            let conditions = self.packages.conditions(on_every_target.keys().copied());
            let conditions = conditions.into_iter().map(Some).chain([None]);
            let each = conditions.map(|it| Resolver::on(&self.packages, it).resolve(&requests));
            let mut each: BTreeSet<_> = each.filter(|it| it.contains_key(&SUBJECT)).collect();
            if each.is_empty() {
                each.insert(on_every_target);
            }
            builds.extend(each.into_iter().map(|build| (member, build)));
        }
        builds
    }

    /// Returns the fewest features that give the crate, and the local packages that it depends on,
    /// all that they have in `build`.
    fn selection_in(&self, build: &Enabled) -> Selection {
        let resolver = Resolver::on(&self.packages, None);
        let mut requests = resolver.below(SUBJECT, build);
        // Drop the features of dependencies first, since the crate's own are easier to name.
        let mut all: Vec<_> = each_feature(&requests).map(|(id, it)| (id, it.clone())).collect();
        all.sort_by_key(|(id, feature)| (*id == SUBJECT, feature == DEFAULT));
        for (id, feature) in all {
            requests.entry(id).or_default().remove(&feature);
            if !has(&resolver.resolve(&requests), id, &feature) {
                requests.entry(id).or_default().insert(feature);
            }
        }
        let own = &self.packages[SUBJECT];
        let names = each_feature(&requests).map(|(id, feature)| {
            if id == SUBJECT {
                feature.clone()
            } else {
                format!("{}/{feature}", self.packages.name_in(SUBJECT, id))
            }
        });
        Selection::new(names, !own.features.contains_key(DEFAULT))
    }

    /// Whether `selection` turns on every feature that `other` does.
    pub fn includes(&self, selection: &Selection, other: &Selection) -> bool {
        let resolver = Resolver::on(&self.packages, None);
        let [ours, theirs] = [selection, other]
            .map(|selection| resolver.resolve(&self.requests(SUBJECT, selection.all())));
        each_feature(&theirs).all(|(id, feature)| has(&ours, id, feature))
    }

    /// Converts features of `package`, each written as `feature` or `dependency/feature`, to the
    /// input of a [`Resolver`].
    fn requests<'f>(&self, package: PackageId, features: impl Iterator<Item = &'f str>) -> Enabled {
        let mut requests = Enabled::from([(package, BTreeSet::new())]);
        for written in features {
            let (id, feature) = self.packages.owner(package, written).unwrap_or((package, written));
            requests.entry(id).or_default().insert(feature.into());
        }
        requests
    }

    /// Converts `selection` to the features of the probe's build.
    pub fn features(&self, selection: &Selection) -> Result<Features, UnknownDependency> {
        let mut named = Vec::new();
        let mut of_dependencies = BTreeMap::<_, Vec<_>>::new();
        for written in &selection.features {
            match self.packages.owner(SUBJECT, written) {
                Some((id, feature)) if id == SUBJECT => named.push(feature.into()),
                Some((id, feature)) => {
                    let dir = dir_of(&self.packages[id]);
                    of_dependencies.entry(dir).or_default().push(feature.into());
                }
                None => {
                    return Err(UnknownDependency {
                        subject: self.packages[SUBJECT].name.to_string(),
                        dependency: written.split(['?', '/']).take(1).collect(),
                        feature: written.clone(),
                    });
                }
            }
        }
        Ok(Features { named, with_defaults: selection.with_defaults, of_dependencies })
    }
}

/// Whether `target` is the end of a build, and not a library for other Rust code.
fn is_program(target: &Target) -> bool {
    target.is_bin() || target.is_cdylib() || target.is_staticlib()
}

fn each_feature(enabled: &Enabled) -> impl Iterator<Item = (PackageId, &String)> {
    enabled.iter().flat_map(|(id, features)| features.iter().map(|feature| (*id, feature)))
}

fn has(enabled: &Enabled, id: PackageId, feature: &str) -> bool {
    enabled.get(&id).is_some_and(|features| features.contains(feature))
}
