//! Builds inputs at two sizes, to show how time and memory grow.
//!
//! Counting allocations slows them down. The `scaling` and `generator` binaries therefore measure
//! only time, and start the `peaks` binary to repeat the same work under a counting allocator.

pub mod contracts;
pub mod messages;

use std::process::Stdio;

use crate::cargo_run;
use anyhow::{Result, ensure};

/// The input sizes to compare, as multiples of the original size.
pub const FACTORS: [usize; 2] = [1, 10];

/// Runs the `peaks` binary, and returns the peak heap use in bytes of each case in the benchmark
/// `section`.
pub fn peaks(section: &str) -> Result<Vec<f64>> {
    let mut command = cargo_run("peaks", "growth");
    let output = command.arg(section).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "peaks failed: {}", output.status);
    str::from_utf8(&output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
}
