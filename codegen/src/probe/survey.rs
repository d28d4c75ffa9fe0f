//! Builds the dependencies of the user's crate and runs its build scripts, with its own code left
//! out. That gives the features and `cfg` options under which its source must be read, and finds
//! the dependencies and scripts that work only for a device.

use std::fs;
use std::path::PathBuf;

use cargo_metadata::{Artifact, Dependency, DependencyKind, Metadata, NodeDep, PackageId};
use cargo_platform::Cfg;

use super::cargo::Build;
use super::copy::{CrateCopy, Project, Workspace};
use super::dependency::{features_of, key};
use super::error::{ProbeError, at};
use super::scratch::{PROBE_LIBRARY, hash, write};
use super::slice::Condition;
use super::subject::{dir_of, is_library};

const STAGE: &str = "survey";

/// A crate of the build, with what is needed to read its source as the compiler does.
#[derive(Clone)]
pub struct Library {
    pub name: String,
    pub root: PathBuf,
    pub cfg: Vec<Cfg>,
    pub out_dir: Option<PathBuf>,
    /// Whether the library is a path dependency, which the user can edit, and not from a registry
    /// or git.
    pub is_local: bool,
    /// Whether `cfg` describes the user's device, and not this machine.
    pub(super) has_device_cfg: bool,
    /// Whether the library's build script looks at the target, which is this machine when it runs.
    pub(super) script_reads_target: bool,
    pub(super) features: Vec<String>,
    /// The library's index in `Project::packages`, if it is built from a scratch copy.
    pub(super) package: Option<usize>,
}

impl Library {
    /// Whether `condition` may come out otherwise in the user's own build than in the probe's.
    pub fn may_differ_in(&self, condition: &Condition) -> bool {
        condition.name == "debug_assertions"
            || condition.is_about_the_target() && !self.has_device_cfg
            || !condition.is_standard() && self.script_reads_target
    }

    /// Whether an [`Edit`](super::Edit) to the library's source has an effect.
    pub fn is_editable(&self) -> bool {
        self.package.is_some()
    }
}

pub struct Survey {
    /// The crate's library and all of its dependencies.
    pub libraries: Vec<Library>,
    /// The user's lock file, with the probe's own dependencies added.
    pub lock_file: String,
    /// Cargo's messages about the dependencies and build scripts that were cut.
    pub failures: String,
}

/// Cuts from `project` the dependencies and build scripts that fail, until the rest builds.
pub fn survey(project: &mut Project, user_lock_file: &str) -> Result<Survey, ProbeError> {
    let packages = project.packages.iter().enumerate();
    let crates: Vec<_> = packages.map(|(index, it)| CrateCopy::empty(index, &it.package)).collect();
    let mut failures = String::new();
    let mut lock_file: Option<String> = None;
    loop {
        let workspace = Workspace::new(project, STAGE);
        let manifests = workspace.write(&crates, "fn main() {}\n")?;
        // Cargo drops from a lock file whatever a build does not need, so each set of manifests
        // starts from the user's file. The result is kept, since it takes a query to the registry.
        let name = format!("locks/{:016x}", hash(&(user_lock_file, manifests)));
        let saved = project.scratch.dir.join(name);
        let known = lock_file.clone().or_else(|| fs::read_to_string(&saved).ok());
        let path = workspace.lock_file();
        write(&path, known.as_deref().unwrap_or(user_lock_file))?;
        let build = workspace.build()?;
        let resolved = lock_file.unwrap_or(fs::read_to_string(&path).map_err(at(&path))?);
        if known.is_none() && resolved != user_lock_file {
            write(&saved, &resolved)?;
        }
        let dirs: Vec<_> = crates.iter().map(|copy| workspace.package_dir(copy)).collect();
        if build.program.is_some() {
            let libraries =
                build.linked.iter().filter_map(|it| library(it, &build, project, &dirs));
            return Ok(Survey { libraries: libraries.collect(), lock_file: resolved, failures });
        }
        lock_file = Some(resolved);
        let stderr = workspace.with_original_paths(&crates, build.messages());
        let graph = project.cargo.resolve(&workspace.dir());
        if !graph.is_some_and(|graph| cut_failed(project, &dirs, &graph, &build)) {
            return Err(if stderr.contains("directory source") {
                ProbeError::Vendored {
                    manifest: project.scratch.program.join("Cargo.toml"),
                    stderr,
                }
            } else {
                let name = project.packages[0].package.name.to_string();
                ProbeError::CrateDoesNotBuild { name, stderr }
            });
        }
        failures += &(stderr + "\n\n");
    }
}

/// Describes `artifact` if it is a library. `dirs` are the directories of the copied packages.
fn library(
    artifact: &Artifact,
    build: &Build,
    project: &Project,
    dirs: &[PathBuf],
) -> Option<Library> {
    let name = artifact.target.name.replace('-', "_");
    let is_standard = artifact.manifest_path.starts_with(&project.cargo.toolchain.sysroot);
    if !is_library(&artifact.target) || name == PROBE_LIBRARY || is_standard {
        return None;
    }
    let package =
        dirs.iter().position(|dir| artifact.manifest_path.parent().is_some_and(|it| it == dir));
    let root = match package {
        Some(index) => CrateCopy::library(index, &project.packages[index].package).root,
        None => artifact.target.src_path.clone().into(),
    };
    let platform = package.and(project.device.as_ref()).unwrap_or(&project.cargo.toolchain.host);
    let script = build.scripts.iter().find(|script| script.package_id == artifact.package_id);
    let features = artifact.features.iter().map(|feature| format!("feature = \"{feature}\""));
    let own = features.chain(script.iter().flat_map(|script| script.cfgs.clone()));
    let script_text =
        package.and_then(|index| fs::read_to_string(project.packages[index].script()?).ok());
    Some(Library {
        name,
        root,
        cfg: own.filter_map(|it| it.parse().ok()).chain(platform.cfg.clone()).collect(),
        out_dir: script.map(|script| script.out_dir.clone().into()),
        is_local: artifact.package_id.repr.contains("path+file://"),
        features: artifact.features.clone(),
        has_device_cfg: package.is_some() && project.device.is_some(),
        script_reads_target: script_text
            .is_some_and(|it| it.contains("TARGET") || it.contains("cfg_aliases")),
        package,
    })
}

/// Cuts the dependencies of the copies that `build` did not finish. If there are none, cuts the
/// build scripts that it did not finish. Returns whether anything was cut.
fn cut_failed(project: &mut Project, dirs: &[PathBuf], graph: &Metadata, build: &Build) -> bool {
    let nodes = graph.resolve.iter().flat_map(|resolve| &resolve.nodes);
    let position = |id: &PackageId| dirs.iter().position(|dir| *dir == dir_of(&graph[id]));
    let is_built =
        |id: &PackageId| build.linked.iter().chain(&build.macros).any(|it| it.package_id == *id);
    let mut has_cut = false;
    let mut failed_scripts = Vec::new();
    for (index, node) in nodes.filter_map(|node| Some((position(&node.id)?, node))) {
        let copy = &project.packages[index];
        let turned_on =
            node.features.iter().filter_map(|it| copy.package.features.get(it.as_str()));
        let turned_on: Vec<_> = turned_on.flatten().map(String::as_str).collect();
        let mut cut = Vec::new();
        for resolved in
            node.deps.iter().filter(|it| position(&it.pkg).is_none() && !is_built(&it.pkg))
        {
            let declared = copy.dependencies(project.device.as_ref());
            for dependency in declared.filter(|it| is_resolved_to(it, resolved, graph)) {
                let Some(features) = features_of(dependency, &turned_on) else { continue };
                let unbuilt = project.unbuilt.entry(resolved.pkg.clone());
                let unbuilt = unbuilt.or_insert_with(|| dependency.clone());
                unbuilt.optional = false;
                unbuilt.uses_default_features |= dependency.uses_default_features;
                unbuilt.features.extend(features.into_iter().map(String::from));
                cut.push(key(dependency).to_owned());
            }
        }
        if copy.script().is_some() && build.scripts.iter().all(|it| it.package_id != node.id) {
            failed_scripts.push(index);
        }
        has_cut |= !cut.is_empty();
        project.packages[index].cut.extend(cut);
    }
    for index in failed_scripts.iter().filter(|_| !has_cut) {
        project.packages[*index].is_script_cut = true;
    }
    has_cut || !failed_scripts.is_empty()
}

fn is_resolved_to(declared: &Dependency, resolved: &NodeDep, graph: &Metadata) -> bool {
    let package = &graph[&resolved.pkg];
    let has_its_name = match &declared.rename {
        Some(rename) => rename.replace('-', "_") == resolved.name,
        None => package.targets.iter().any(|it| it.name.replace('-', "_") == resolved.name),
    };
    declared.kind == DependencyKind::Normal
        && declared.name == package.name.as_str()
        && has_its_name
}
