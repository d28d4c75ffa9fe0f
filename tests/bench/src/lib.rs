//! Code that the benchmarks share: workloads, measured operations, timing and result tables.

pub mod codecs;
#[cfg(feature = "growth")]
pub mod growth;
#[cfg(feature = "mirror")]
pub mod mirror;
pub mod operation;
pub mod payload;
pub mod suite;
pub mod table;
pub mod timing;
pub mod tool;
pub mod workload;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Returns the absolute form of `path`, which is relative to the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Returns a command for the cargo that started this program, or else for the one on the `PATH`.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Returns a command that builds and runs this package's `binary` in release mode, with `feature`
/// on.
pub fn cargo_run(binary: &str, feature: &str) -> Command {
    let mut command = cargo();
    command.args(["run", "--release", "--bin", binary, "--features", feature, "--manifest-path"]);
    command.arg(in_repository("tests/bench/Cargo.toml")).arg("--");
    command
}

/// Runs `command`, and returns an error unless it exits successfully.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed: {status}");
    Ok(())
}
