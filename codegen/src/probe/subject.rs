//! The user's crate, as cargo describes it.

use std::path::{Path, PathBuf};

use cargo_metadata::{MetadataCommand, Target};

use super::error::{ProbeError, at};

pub struct Subject {
    /// The package's.
    pub name: String,
    pub version: semver::Version,
    /// What Rust code calls it.
    pub library: String,
    pub dir: PathBuf,
    pub workspace: PathBuf,
}

pub struct Features {
    pub named: Vec<String>,
    pub with_defaults: bool,
}

impl Subject {
    /// `given` may also be the crate's `Cargo.toml`.
    pub fn find(given: &Path) -> Result<Self, ProbeError> {
        let mut dir = std::path::absolute(given).map_err(at(given))?;
        if dir.ends_with("Cargo.toml") {
            dir.pop();
        }
        let manifest = dir.join("Cargo.toml");
        let manifest = manifest.canonicalize().map_err(at(&manifest))?;
        // With no dependencies, cargo writes no lock file.
        let metadata = MetadataCommand::new().current_dir(&dir).no_deps().exec();
        let metadata = metadata.map_err(|error| {
            let said = match error {
                cargo_metadata::Error::CargoMetadata { stderr } => stderr.trim().into(),
                other => other.to_string(),
            };
            ProbeError::NoCrate { dir: given.into(), said }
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

/// Whether Rust code can link to it.
pub fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_dylib()
}
