//! Inputs at two sizes, to show how time and memory grow.
//!
//! Counting allocations slows them. So the `scaling` and `generator` binaries only take times, and
//! have the `peaks` binary run the same laps under a counting allocator.

pub mod contracts;
pub mod messages;

use std::process::Stdio;

use crate::cargo_run;
use anyhow::{Result, ensure};

/// The sizes that are compared, as multiples of the original.
pub const FACTORS: [usize; 2] = [1, 10];

/// The most bytes that each lap of `section` holds on the heap at once.
pub fn peaks(section: &str) -> Result<Vec<f64>> {
    let mut command = cargo_run("peaks", "growth");
    let output = command.arg(section).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "peaks failed: {}", output.status);
    str::from_utf8(&output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
}
