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
    #[error("`{0}` is a procedural macro, whose types no program can use")]
    ProcMacro(String),
    #[error(
        "`{package}` uses postcard {version}, whose integers have a fixed width; a contract \
         describes the bytes of postcard 1, so move the crate to that first"
    )]
    OldPostcard { package: String, version: String },
    #[error("`{name}` does not build for this machine:\n\n{stderr}")]
    CrateDoesNotBuild { name: String, stderr: String },
    #[error(
        "the vendored sources lack a crate that `import` and `verify` need:\n\n{stderr}\n\nhelp: \
         run `cargo vendor --sync {}` in the crate's workspace",
        manifest.display()
    )]
    Vendored { manifest: PathBuf, stderr: String },
    #[error(
        "`{name}` does not build for this machine, even when it is reduced to the items that its \
         payloads need:\n\n{stderr}"
    )]
    SliceDoesNotBuild { name: String, stderr: String },
    #[error(
        "{location}: a payload needs code that tests `cfg({condition})`, which the build script \
         may set, but that script fails on this machine:\n\n{stderr}"
    )]
    UnknownCondition { location: String, condition: String, stderr: String },
    #[error(
        "cannot use a payload's Rust type. It must exist, and have `Serialize` or `Deserialize`, \
         with the crate's chosen features. Check `--type`, or the payload's `origin` in the \
         contract:\n\n{0}"
    )]
    TypesDoNotFit(String),
    #[error("the crate's code stopped the test program: {0}")]
    Stopped(String),
    #[error("found no cache directory to build in; set CARGO_TARGET_DIR")]
    NoCache,
}

/// Returns a function that attaches `path` to an I/O error.
pub fn at(path: &Path) -> impl FnOnce(io::Error) -> ProbeError {
    move |source| ProbeError::Io { path: path.into(), source }
}
