//! Lays out one scratch workspace: the copies, and a program that depends on them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, Package, PackageId, Target};
use toml::{Table, toml};

use super::manifest::{PackageCopy, entry, insert};
use super::mirror::{Mirror, package_files};
use crate::probe::cargo::{Build, Cargo};
use crate::probe::error::ProbeError;
use crate::probe::scratch::{PROBE_PACKAGE, Scratch, hash, write};
use crate::probe::subject::{Features, Subject, dir_of, library_name, library_of};
use crate::probe::toolchain::Platform;

/// A feature that is added to the copy of the user's crate. It turns on the features that were
/// asked for, which may be those of a dependency.
const CHOSEN_FEATURES: &str = "postcard-contract-features";

/// What every scratch workspace for one crate is made from.
pub struct Project {
    pub cargo: Cargo,
    pub scratch: Scratch,
    /// The user's crate first, and then the local packages that it links to.
    pub packages: Vec<PackageCopy>,
    /// The local packages that the crate links to and that cannot be copied.
    in_place: Vec<Package>,
    /// The bare-metal target whose `cfg` options and dependencies the copies have.
    pub device: Option<Platform>,
    /// The dependencies that were cut from the copies. Cargo resolves them
    /// and does not build them, so the features that they turn on in other crates stay on.
    pub unbuilt: BTreeMap<PackageId, Dependency>,
    features: Features,
    overrides: Table,
    /// The directory up to which a copy has its original's surroundings, unless its source has a
    /// path that goes further.
    top: PathBuf,
}

/// One crate of a scratch workspace. Each is built as the library of a package of its own.
pub struct CrateCopy {
    /// An index in [`Project::packages`].
    pub package: usize,
    /// The name of the binary that this is a copy of, or `None` for the package's library.
    pub binary: Option<String>,
    pub root: PathBuf,
    /// The text of the source files, by the paths of their originals.
    pub files: BTreeMap<PathBuf, String>,
    /// Whether the crate registers types with the probe, so that the program must name it.
    pub has_roots: bool,
}

impl CrateCopy {
    /// A library for `package` that has no items.
    pub fn empty(index: usize, package: &Package) -> Self {
        let root = dir_of(package).join("postcard-contract-empty.rs");
        let files = BTreeMap::from([(root.clone(), String::new())]);
        Self { package: index, binary: None, root, files, has_roots: false }
    }

    /// The library of `package`, with its files still to be read. It is empty if there is none.
    pub fn library(index: usize, package: &Package) -> Self {
        let Some(target) = library_of(package) else { return Self::empty(index, package) };
        let root = target.src_path.clone().into();
        Self { package: index, binary: None, root, files: BTreeMap::new(), has_roots: false }
    }

    /// A binary of the user's crate, with its files still to be read.
    pub fn binary(target: &Target) -> Self {
        let root = target.src_path.clone().into();
        Self {
            package: 0,
            binary: Some(target.name.clone()),
            root,
            files: BTreeMap::new(),
            has_roots: false,
        }
    }

    /// A name for the copy that is unique in its workspace, and valid in Rust code.
    pub fn label(&self) -> String {
        match &self.binary {
            Some(name) => format!("binary_{}", name.replace('-', "_")),
            None => format!("library_{}", self.package),
        }
    }
}

impl Project {
    pub fn new(
        subject: &Subject,
        features: &Features,
        cargo: Cargo,
        scratch: Scratch,
        device: Option<Platform>,
    ) -> Result<Self, ProbeError> {
        let copy = |package| PackageCopy { package, cut: [].into(), is_script_cut: false };
        let repository = subject.dir.ancestors().filter(|dir| dir.join(".git").exists()).last();
        let top = [repository, subject.workspace.parent()].into_iter().flatten().min();
        let (copied, in_place) = subject.local_packages()?;
        Ok(Self {
            scratch,
            cargo,
            packages: copied.into_iter().map(copy).collect(),
            in_place,
            device,
            unbuilt: BTreeMap::new(),
            features: features.clone(),
            overrides: subject.overrides()?,
            top: top.unwrap_or(&subject.workspace).into(),
        })
    }
}

/// Returns how many directories the relative paths in `source` go up at most.
fn levels_up(source: &str) -> usize {
    (1..).take_while(|levels| source.contains(&"../".repeat(*levels))).take(64).count()
}

/// A scratch workspace. `Project::packages` must each have their library among its crates.
pub struct Workspace<'p> {
    project: &'p Project,
    stage: &'static str,
}

impl<'p> Workspace<'p> {
    /// Each `stage` has its own directory, and so its own results in cargo's cache.
    pub fn new(project: &'p Project, stage: &'static str) -> Self {
        Self { project, stage }
    }

    /// The directory of the root package. The copies lie outside it, or they would be members, and
    /// cargo would resolve all their optional dependencies.
    pub fn dir(&self) -> PathBuf {
        self.project.scratch.dir.join(self.stage).join("root")
    }

    pub fn lock_file(&self) -> PathBuf {
        self.dir().join("Cargo.lock")
    }

    fn program_name(&self) -> String {
        format!("{}-{}", self.project.scratch.name, self.stage)
    }

    fn mirror(&self, copy: &CrateCopy) -> Mirror {
        Mirror { base: self.dir().with_file_name(copy.label()) }
    }

    /// Returns where `copy` has the user's file `original`.
    pub fn path(&self, copy: &CrateCopy, original: &Path) -> PathBuf {
        self.mirror(copy).path(original)
    }

    pub fn package_dir(&self, copy: &CrateCopy) -> PathBuf {
        self.path(copy, &dir_of(&self.project.packages[copy.package].package))
    }

    /// Replaces the paths of the copies in `message` with those of the user's files.
    pub fn with_original_paths(&self, crates: &[CrateCopy], message: String) -> String {
        let bases = crates.iter().map(|copy| self.mirror(copy).base.display().to_string());
        let root = std::path::MAIN_SEPARATOR_STR;
        bases.fold(message, |message, base| message.replace(&(base + root), root))
    }

    /// Writes `crates`, and a program whose source is `main`. It can name the user's crate and its
    /// binaries by their [`CrateCopy::label`]. Returns the text of all manifests.
    pub fn write(&self, crates: &[CrateCopy], main: &str) -> Result<String, ProbeError> {
        let Project { packages, unbuilt, top, .. } = self.project;
        let libraries = crates.iter().filter(|copy| copy.binary.is_none());
        let copies =
            libraries.map(|it| (dir_of(&packages[it.package].package), self.package_dir(it)));
        let copies = copies.collect();
        let mut manifests = String::new();
        for copy in crates {
            let manifest = self.manifest_of(copy, &copies).to_string();
            manifests += &manifest;
            let dir = dir_of(&packages[copy.package].package);
            let mut files = copy.files.clone();
            files.insert(dir.join("Cargo.toml"), manifest);
            // A build script may write to its package's files, or tell a file from a link.
            let script = packages[copy.package].script();
            let copied: Vec<_> = script.iter().flat_map(|_| package_files(&dir)).collect();
            let script = script.and_then(|path| fs::read_to_string(path).ok());
            let levels =
                files.values().chain(&script).map(|text| levels_up(text)).max().unwrap_or(0);
            let reached = dir.ancestors().take(levels.max(1) + 1).last().unwrap_or(&dir);
            let top = if reached.starts_with(top) { top } else { reached };
            self.mirror(copy).update(&files, &copied, top)?;
        }
        let mut holder =
            toml! { package = { name = "postcard-contract-unbuilt", edition = "2021" } };
        for (position, dependency) in unbuilt.values().enumerate() {
            let label = format!("unbuilt_{position}");
            insert(&mut holder, &["dependencies", &label], entry(dependency, &copies));
        }
        let root = self.root_manifest(crates).to_string();
        write(&self.dir().join("unbuilt/Cargo.toml"), &holder.to_string())?;
        write(&self.dir().join("unbuilt/src/lib.rs"), "")?;
        write(&self.dir().join("Cargo.toml"), &root)?;
        write(&self.dir().join("src/main.rs"), main)?;
        Ok(manifests + &root)
    }

    pub fn build(&self) -> Result<Build, ProbeError> {
        self.project.cargo.build(&self.dir(), &self.program_name())
    }

    fn manifest_of(&self, copy: &CrateCopy, copies: &BTreeMap<PathBuf, PathBuf>) -> Table {
        let Project { packages, device, scratch, features, .. } = self.project;
        let original = &packages[copy.package];
        let package = &original.package;
        let mut manifest = original.manifest(copies, device.as_ref());
        let mut set = |keys: &[&str], value: String| insert(&mut manifest, keys, value);
        set(&["lib", "path"], self.path(copy, &copy.root).display().to_string());
        set(&["dependencies", PROBE_PACKAGE, "path"], scratch.program.display().to_string());
        // The script is compiled from the user's files, since it may include a module whose copy
        // names the probe. It runs in the copy.
        if let Some(script) = original.script() {
            set(&["package", "build"], script.display().to_string());
        }
        if let Some(binary) = &copy.binary {
            set(&["lib", "name"], binary.replace('-', "_"));
            // A lock file cannot list two local packages of one name and version.
            let version =
                semver::Version { build: semver::BuildMetadata::EMPTY, ..package.version.clone() };
            set(&["package", "version"], format!("{version}+{:x}", hash(binary)));
            if let Some(library) = library_of(package).and(copies.get(&dir_of(package))) {
                let entry =
                    toml! { path = (library.display().to_string()) default-features = false };
                insert(&mut manifest, &["dependencies", &package.name], entry);
            }
        } else {
            set(&["lib", "name"], library_name(package));
            if let Some(links) = package.links.clone().filter(|_| original.script().is_some()) {
                set(&["package", "links"], links);
            }
        }
        if copy.package == 0 {
            let chosen = original.feature_items(&features.named, device.as_ref());
            insert(&mut manifest, &["features", CHOSEN_FEATURES], chosen);
        }
        manifest
    }

    fn root_manifest(&self, crates: &[CrateCopy]) -> Table {
        let Project { packages, in_place, scratch, features, overrides, .. } = self.project;
        let mut manifest = toml! {
            [package]
            name = (self.program_name())
            edition = "2021"

            [workspace]
            members = ["unbuilt"]

            [profile.dev]
            debug = false
            incremental = false

            [profile.dev.package.postcard-contract-probe]
            opt-level = 1

            [dependencies]
            postcard-contract-probe = { path = (scratch.program.display().to_string()) }
        };
        let mut depend = |label: &str,
                          name: &str,
                          dir: &Path,
                          named: Vec<String>,
                          defaults: bool| {
            let path = dir.display().to_string();
            let entry =
                toml! { package = name path = path features = named default-features = defaults };
            insert(&mut manifest, &["dependencies", label], entry);
        };
        for copy in crates {
            let package = &packages[copy.package].package;
            let dir = self.package_dir(copy);
            if copy.package == 0 {
                let named = vec![CHOSEN_FEATURES.into()];
                depend(&copy.label(), &package.name, &dir, named, features.with_defaults);
            } else if let Some(named) = features.of_dependencies.get(&dir_of(package)) {
                depend(&copy.label(), &package.name, &dir, named.clone(), false);
            } else if copy.has_roots {
                depend(&copy.label(), &package.name, &dir, Vec::new(), false);
            }
        }
        for (position, package) in in_place.iter().enumerate() {
            let dir = dir_of(package);
            if let Some(named) = features.of_dependencies.get(&dir) {
                depend(&format!("in_place_{position}"), &package.name, &dir, named.clone(), false);
            }
        }
        manifest.extend(overrides.clone());
        manifest
    }
}
