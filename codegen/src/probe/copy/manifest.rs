//! Writes the manifest of a package's scratch copy, from what cargo says of the original. It has no
//! inherited keys, no relative paths and no target but one library.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cargo_metadata::{Dependency, DependencyKind, Package};
use toml::{Table, Value, toml};

use crate::probe::dependency::key;
use crate::probe::toolchain::Platform;

/// A local package, with the parts of it that its copy goes without.
pub struct PackageCopy {
    pub package: Package,
    /// The dependencies that do not build for this machine, by their [`key`].
    pub cut: BTreeSet<String>,
    /// Whether the package has a build script that fails on this machine.
    pub is_script_cut: bool,
}

/// Returns the manifest entry for `dependency`. `copies` maps the directory of each copied package
/// to that of its copy.
pub fn entry(dependency: &Dependency, copies: &BTreeMap<PathBuf, PathBuf>) -> Table {
    let Dependency { name, optional, uses_default_features, features, .. } = dependency.clone();
    let mut entry = toml! {
        package = name
        optional = optional
        default-features = uses_default_features
        features = features
    };
    let mut set = |key: &str, value: &str| entry.insert(key.into(), value.into());
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    if let Some(path) = dependency.path.as_ref().map(PathBuf::from) {
        set("path", &copies.get(&path).unwrap_or(&path).to_string_lossy());
    } else if let Some(url) = git {
        // The query names a `branch`, a `tag` or a `rev`.
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        set("git", url);
        form_urlencoded::parse(query.as_bytes()).for_each(|(key, value)| _ = set(&key, &value));
    } else {
        set("version", &dependency.req.to_string());
        dependency.registry.iter().for_each(|index| _ = set("registry-index", index));
    }
    entry
}

impl PackageCopy {
    pub fn script(&self) -> Option<PathBuf> {
        let script = self.package.targets.iter().find(|it| it.is_custom_build())?;
        (!self.is_script_cut).then(|| script.src_path.clone().into())
    }

    /// Returns the dependencies that the copy has. With a `device`, those are the ones for that
    /// target.
    pub fn dependencies(&self, device: Option<&Platform>) -> impl Iterator<Item = &Dependency> {
        self.package.dependencies.iter().filter(move |it| match it.kind {
            DependencyKind::Normal => {
                let condition = it.target.as_ref().zip(device);
                let applies =
                    condition.is_none_or(|(it, device)| it.matches(&device.name, &device.cfg));
                applies && !self.cut.contains(key(it))
            }
            DependencyKind::Build => self.script().is_some(),
            _ => false,
        })
    }

    /// Returns the manifest without its library and its build script, whose paths the caller knows.
    pub fn manifest(
        &self,
        copies: &BTreeMap<PathBuf, PathBuf>,
        device: Option<&Platform>,
    ) -> Table {
        let mut targets = Table::new();
        for (position, dependency) in self.dependencies(device).enumerate() {
            let is_for_script = dependency.kind == DependencyKind::Build;
            let target = match &dependency.target {
                None => String::new(),
                Some(target) if is_for_script || device.is_none() => target.to_string(),
                // This holds on any target. It differs for each entry, since one dependency may be
                // listed for several targets.
                Some(_) => format!("cfg(any(all(), entry_{position}))"),
            };
            let kind = if is_for_script { "build-dependencies" } else { "dependencies" };
            let originals = BTreeMap::new();
            let entry = entry(dependency, if is_for_script { &originals } else { copies });
            insert(&mut targets, &[&target, kind, key(dependency)], entry);
        }
        let mut manifest = targets.remove("").and_then(|it| it.try_into().ok()).unwrap_or_default();
        insert(&mut manifest, &["target"], targets);
        insert(&mut manifest, &["package"], self.package_table());
        insert(&mut manifest, &["features"], self.features(device));
        insert(&mut manifest, &["workspace"], Table::new());
        manifest
    }

    fn package_table(&self) -> Table {
        let Package { name, version, edition, authors, metadata, .. } = &self.package;
        let mut table = toml! {
            name = (name.as_str())
            version = (version.to_string())
            edition = (edition.as_str())
            authors = (authors.clone())
            build = false
            autobins = false
            autoexamples = false
            autotests = false
            autobenches = false
        };
        // Code can read these through `env!`.
        let Package {
            description,
            homepage,
            license,
            license_file,
            readme,
            repository,
            rust_version,
            ..
        } = &self.package;
        let texts = [
            ("description", description.clone()),
            ("homepage", homepage.clone()),
            ("license", license.clone()),
            ("license-file", license_file.as_ref().map(ToString::to_string)),
            ("readme", readme.as_ref().map(ToString::to_string)),
            ("repository", repository.clone()),
            ("rust-version", rust_version.as_ref().map(ToString::to_string)),
        ];
        table.extend(texts.into_iter().filter_map(|(key, it)| Some((key.into(), it?.into()))));
        table.extend(Value::try_from(metadata).ok().map(|it| ("metadata".into(), it)));
        table
    }

    fn features(&self, device: Option<&Platform>) -> Table {
        let features = self.package.features.iter().map(|(name, items)| {
            let mut items = self.feature_items(items, device);
            items.retain(|item| item != name);
            (name.clone(), items.into())
        });
        features.collect()
    }

    /// Returns what a feature turns on, without the `items` that name a dependency which the
    /// package has and its copy lacks.
    pub fn feature_items(&self, items: &[String], device: Option<&Platform>) -> Vec<String> {
        let is_kept = |name: &str, must_be_optional: bool| {
            let is_it = |it: &Dependency| key(it) == name && (it.optional || !must_be_optional);
            self.dependencies(device).any(is_it) || !self.package.dependencies.iter().any(is_it)
        };
        let adapted = |item: &String| match (item.strip_prefix("dep:"), item.split_once('/')) {
            (Some(name), _) => is_kept(name, true).then(|| item.clone()),
            (_, Some((name, _))) if !is_kept(name.trim_end_matches('?'), name.ends_with('?')) => {
                // `dependency/feature` also turns on the package's own feature of that first name.
                self.package.features.contains_key(name).then(|| name.into())
            }
            _ => Some(item.clone()),
        };
        items.iter().filter_map(adapted).collect()
    }
}

/// Sets the value at the path `keys` in `table`, adding the tables on the way.
pub fn insert(table: &mut Table, keys: &[&str], value: impl Into<Value>) {
    match keys {
        [] => {}
        [key] => _ = table.insert((*key).into(), value.into()),
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(*key).or_insert_with(|| Table::new().into()) {
                insert(inner, rest, value);
            }
        }
    }
}
