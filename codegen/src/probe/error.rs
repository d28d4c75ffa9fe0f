//! Why a crate could not be probed.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("cannot read the crate in {}:\n\n{said}", dir.display())]
    NoCrate { dir: PathBuf, said: String },
    #[error("{} is a workspace; name the directory of one of its packages: {members}", dir.display())]
    Workspace { dir: PathBuf, members: String },
    #[error(
        "`{0}` has no library, so nothing can be compiled against it; move its types to src/lib.rs"
    )]
    NoLibrary(String),
    #[error("`{name}` does not build for this machine:\n\n{said}")]
    CrateDoesNotBuild { name: String, said: String },
    #[error(
        "a payload's type must be public, and have `Serialize` and `Deserialize` with these \
         `--features`; if it was renamed, change the payload's `origin`:\n\n{0}"
    )]
    TypesDoNotFit(String),
    #[error("the crate's code stopped the probe: {0}")]
    Stopped(String),
    #[error("found no cache directory to build in; set CARGO_TARGET_DIR")]
    NoCache,
}

pub fn at(path: &Path) -> impl FnOnce(io::Error) -> ProbeError {
    move |source| ProbeError::Io { path: path.into(), source }
}
