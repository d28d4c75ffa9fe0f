//! What the benchmark's sections share: the workloads, the contenders, the clock and the tables.

pub mod operation;
pub mod payload;
pub mod table;
pub mod timing;
pub mod workload;

use std::path::{Path, PathBuf};

/// The place of `path`, which is relative to the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
