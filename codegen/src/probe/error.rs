//! The errors from finding the user's crate, and from building and running the probe program
//! against it.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("cannot read the crate in {}:\n\n{stderr}", dir.display())]
    NoCrate { dir: PathBuf, stderr: String },
    #[error("{} is a workspace; name the directory of one of its packages: {members}", dir.display())]
    Workspace { dir: PathBuf, members: String },
    #[error(
        "`{0}` has no library, so nothing can be compiled against it; move its types to src/lib.rs"
    )]
    NoLibrary(String),
    #[error("`{name}` does not build for this machine:\n\n{stderr}")]
    CrateDoesNotBuild { name: String, stderr: String },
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

/// Returns a function that attaches `path` to an I/O error.
pub fn at(path: &Path) -> impl FnOnce(io::Error) -> ProbeError {
    move |source| ProbeError::Io { path: path.into(), source }
}
