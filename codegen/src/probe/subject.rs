//! Finds the user's crate, and reads its name, version and library from cargo.

use std::path::{Path, PathBuf};

use cargo_metadata::{MetadataCommand, Target};

use super::error::{ProbeError, at};

/// The user's crate, whose serde types are imported or verified.
pub struct Subject {
    /// The package's name.
    pub name: String,
    pub version: semver::Version,
    /// The library's name in Rust code, such as `my_app`.
    pub library: String,
    pub dir: PathBuf,
    pub workspace: PathBuf,
}

pub struct Features {
    pub named: Vec<String>,
    pub with_defaults: bool,
}

impl Subject {
    /// Finds the crate at `given`, which is its directory or its `Cargo.toml`.
    pub fn find(given: &Path) -> Result<Self, ProbeError> {
        let mut dir = std::path::absolute(given).map_err(at(given))?;
        if dir.ends_with("Cargo.toml") {
            dir.pop();
        }
        let manifest = dir.join("Cargo.toml");
        let manifest = manifest.canonicalize().map_err(at(&manifest))?;
        // With `--no-deps`, cargo writes no lock file into the user's crate.
        let metadata = MetadataCommand::new().current_dir(&dir).no_deps().exec();
        let metadata = metadata.map_err(|error| {
            let stderr = match error {
                cargo_metadata::Error::CargoMetadata { stderr } => stderr.trim().into(),
                other => other.to_string(),
            };
            ProbeError::NoCrate { dir: given.into(), stderr }
        })?;
        let is_it = |path: &Path| path.canonicalize().is_ok_and(|path| path == manifest);
        let Some(package) = metadata.packages.iter().find(|it| is_it(it.manifest_path.as_ref()))
        else {
            let members: Vec<_> = metadata.packages.iter().map(|it| it.name.as_str()).collect();
            return Err(ProbeError::Workspace { dir: given.into(), members: members.join(", ") });
        };
        let library = package.targets.iter().find(|target| is_library(target));
        let library = library.ok_or_else(|| ProbeError::NoLibrary(package.name.to_string()))?;
        Ok(Self {
            name: package.name.to_string(),
            version: package.version.clone(),
            library: library.name.replace('-', "_"),
            dir: package.manifest_path.as_std_path().with_file_name(""),
            workspace: metadata.workspace_root.clone().into(),
        })
    }
}

/// Whether `target` is a library that Rust code can link to.
pub fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_dylib()
}
