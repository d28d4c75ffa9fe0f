//! Writes the scratch workspaces in which the user's crate is built. They hold a copy of the crate
//! and of each local package that it links to, so that their source and their manifests can be
//! changed without a write to the user's tree.

mod manifest;
mod mirror;
mod workspace;

pub use self::mirror::package_files;
pub use self::workspace::{CrateCopy, Project, Workspace};
