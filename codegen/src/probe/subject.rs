//! Finds the user's crate and the local packages that it depends on, and reads their manifests
//! through cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cargo_metadata::{DependencyKind, Edition, Metadata, MetadataCommand, Package, Target};
use toml::{Table, Value};

use super::error::{ProbeError, at};
use super::module_files::without_dots;
use super::toolchain::{output_of, tool};
use crate::source::Source;

/// The user's crate, whose serde types are imported or verified.
#[derive(Clone)]
pub struct Subject {
    /// The package's name.
    pub name: String,
    pub version: semver::Version,
    /// The crate's name in Rust code, such as `my_app`. If it has no library, this is made from the
    /// package's name.
    pub library: String,
    pub dir: PathBuf,
    pub workspace: PathBuf,
    pub(super) package: Package,
    /// The packages of the crate's workspace, itself included.
    pub(super) members: Vec<Package>,
}

#[derive(Clone)]
pub struct Features {
    pub named: Vec<String>,
    pub with_defaults: bool,
    /// Features to turn on in other local packages, by the package's directory.
    pub of_dependencies: BTreeMap<PathBuf, Vec<String>>,
}

/// Reads the manifests of the workspace that `dir` is in. Cargo runs in `working_dir`.
pub fn workspace_at(dir: &Path, working_dir: &Path) -> Result<Metadata, ProbeError> {
    let mut command = tool("cargo", working_dir);
    // With `--no-deps`, cargo writes no lock file into the user's crate.
    command.args(["metadata", "--format-version=1", "--no-deps", "--manifest-path"]);
    let json = output_of(command.arg(dir.join("Cargo.toml")), dir)?;
    MetadataCommand::parse(json)
        .map_err(|error| ProbeError::NoCrate { dir: dir.into(), stderr: error.to_string() })
}

pub fn dir_of(package: &Package) -> PathBuf {
    package.manifest_path.parent().map(PathBuf::from).unwrap_or_default()
}

impl Subject {
    /// Finds the crate at `given`, which is its directory or its `Cargo.toml`.
    pub fn find(given: &Path) -> Result<Self, ProbeError> {
        let mut dir = std::path::absolute(given).map_err(at(given))?;
        if dir.ends_with("Cargo.toml") {
            dir.pop();
        }
        let manifest = dir.join("Cargo.toml");
        let manifest = dunce::canonicalize(&manifest).map_err(at(&manifest))?;
        let dir = dunce::canonicalize(&dir).map_err(at(&dir))?;
        let metadata = workspace_at(&dir, &dir)?;
        let is_it = |path: &Path| dunce::canonicalize(path).is_ok_and(|path| path == manifest);
        let Some(package) = metadata.packages.iter().find(|it| is_it(it.manifest_path.as_ref()))
        else {
            let members: Vec<_> = metadata.packages.iter().map(|it| it.name.as_str()).collect();
            return Err(ProbeError::Workspace { dir: given.into(), members: members.join(", ") });
        };
        if is_proc_macro(package) {
            return Err(ProbeError::ProcMacro(package.name.to_string()));
        }
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.clone(),
            library: library_name(package),
            dir: dir_of(package),
            workspace: metadata.workspace_root.into(),
            package: package.clone(),
            members: metadata.packages,
        })
    }

    /// Returns the package of the crate's workspace whose name in Rust code is `library`.
    pub fn member(&self, library: &str) -> Option<&Package> {
        self.members.iter().find(|member| library_name(member) == library)
    }

    pub(super) fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.package.targets.iter().filter(|target| target.is_bin())
    }

    /// Whether the library or a binary may do without the standard library.
    pub(super) fn is_no_std(&self) -> bool {
        let mut roots = library_of(&self.package).into_iter().chain(self.binaries());
        roots.any(|it| fs::read_to_string(&it.src_path).is_ok_and(|text| text.contains("no_std")))
    }

    /// Returns the text of the workspace's lock file, which is empty if there is none.
    pub(super) fn lock_file(&self) -> Result<String, ProbeError> {
        let path = self.workspace.join("Cargo.lock");
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            read => Ok(Source::decode("", &read.map_err(at(&path))?).text),
        }
    }

    fn root_manifest(&self) -> Result<Table, ProbeError> {
        let root = self.workspace.join("Cargo.toml");
        let text = Source::decode("", &fs::read(&root).map_err(at(&root))?).text;
        text.parse().map_err(|error| at(&root)(io::Error::other(error)))
    }

    /// Whether the workspace has version 1 of cargo's resolver. That is the default unless its root
    /// is a package of edition 2021 or later.
    pub(super) fn has_first_resolver(&self) -> Result<bool, ProbeError> {
        let manifest = self.root_manifest()?;
        let stated = ["workspace", "package"]
            .iter()
            .find_map(|it| manifest.get(*it)?.get("resolver")?.as_str());
        let root = self.members.iter().find(|member| dir_of(member) == self.workspace);
        Ok(stated.map_or(root.is_none_or(|it| it.edition < Edition::E2021), |it| it == "1"))
    }

    /// Returns the `patch` and `replace` tables of the workspace, with absolute paths. Cargo reads
    /// them only from the root manifest, so the probe's manifest repeats them.
    pub(super) fn overrides(&self) -> Result<Table, ProbeError> {
        let mut table = self.root_manifest()?;
        table.retain(|key, _| key == "patch" || key == "replace");
        for path in paths_in(&mut table) {
            *path = without_dots(&self.workspace.join(&path)).display().to_string();
        }
        Ok(table)
    }

    /// Returns the crate's package and the local packages that it links to, in two lists.
    ///
    /// The first starts with the crate, and has the packages that can be copied. The second has
    /// those that a patch, a build script or a macro also needs. These use the package where it is,
    /// and one build cannot have both a package and its copy.
    pub(super) fn local_packages(&self) -> Result<(Vec<Package>, Vec<Package>), ProbeError> {
        let mut known = Packages {
            working_dir: &self.dir,
            by_dir: self.members.iter().map(|it| (dir_of(it), it.clone())).collect(),
        };
        let linked = known.closure(vec![self.dir.clone()], &[DependencyKind::Normal]);
        let mut overrides = self.overrides()?;
        let patches = paths_in(&mut overrides).into_iter().map(|path| PathBuf::from(&*path));
        let mut in_place: Vec<_> = patches.filter(|dir| *dir != self.dir).collect();
        for package in &linked {
            in_place.extend(path_dependencies(package, &[DependencyKind::Build]));
            in_place.extend(is_proc_macro(package).then(|| dir_of(package)));
        }
        let in_place = known.closure(in_place, &[DependencyKind::Normal, DependencyKind::Build]);
        let can_be_copied =
            |it: &Package| it.id == self.package.id || in_place.iter().all(|used| used.id != it.id);
        Ok(linked.into_iter().partition(can_be_copied))
    }
}

/// The local packages whose manifests have been read.
struct Packages<'s> {
    working_dir: &'s Path,
    by_dir: BTreeMap<PathBuf, Package>,
}

impl Packages<'_> {
    /// Returns the packages in `dirs`, and all that they reach by path dependencies of `kinds`.
    fn closure(&mut self, mut dirs: Vec<PathBuf>, kinds: &[DependencyKind]) -> Vec<Package> {
        let mut found: Vec<Package> = Vec::new();
        while let Some(dir) = dirs.pop() {
            // Cargo reports a manifest that it cannot read, if the build turns out to need it.
            if !self.by_dir.contains_key(&dir)
                && let Ok(workspace) = workspace_at(&dir, self.working_dir)
            {
                self.by_dir.extend(workspace.packages.into_iter().map(|it| (dir_of(&it), it)));
            }
            let is_new = |package: &&Package| found.iter().all(|known| known.id != package.id);
            if let Some(package) = self.by_dir.get(&dir).filter(is_new) {
                dirs.extend(path_dependencies(package, kinds));
                found.push(package.clone());
            }
        }
        found
    }
}

fn path_dependencies(package: &Package, kinds: &[DependencyKind]) -> Vec<PathBuf> {
    let dependencies = package.dependencies.iter().filter(|it| kinds.contains(&it.kind));
    dependencies.filter_map(|it| Some(it.path.clone()?.into())).collect()
}

/// Returns the value of every `path` key in `table`, at any depth.
fn paths_in(table: &mut Table) -> Vec<&mut String> {
    let paths = table.iter_mut().flat_map(|(key, value)| match value {
        Value::String(path) if key == "path" => vec![path],
        Value::Table(inner) => paths_in(inner),
        _ => Vec::new(),
    });
    paths.collect()
}

pub fn is_proc_macro(package: &Package) -> bool {
    package.targets.iter().any(Target::is_proc_macro)
}

/// Whether `target` is a library of any kind but a procedural macro.
pub fn is_library(target: &Target) -> bool {
    let is_for_rust = target.is_lib() || target.is_rlib() || target.is_dylib();
    is_for_rust || target.is_cdylib() || target.is_staticlib()
}

pub fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

pub fn library_name(package: &Package) -> String {
    library_of(package).map_or(package.name.as_str(), |it| &it.name).replace('-', "_")
}
