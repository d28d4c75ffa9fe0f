//! Times clean builds.

use std::fs::File;
use std::path::Path;
use std::time::{Instant, SystemTime};

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Seconds that a build took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// On all cores together, which depends little on their number or on other load.
    pub cpu: f64,
    pub wall: f64,
}

/// Builds the crate in `dir` with its dependencies, then alone, and returns `[alone, with]`.
pub fn clean_builds(dir: &Path, features: &str, profile: &str) -> Result<[Cost; 2]> {
    let target = tempfile::tempdir()?;
    let cargo = |args: &[&str]| {
        let mut command = contract_bench::cargo();
        command.args(args).current_dir(dir).env("CARGO_TARGET_DIR", target.path());
        // No cache may help: neither rustc's own nor a wrapper's.
        let output = command.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "").output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    };
    let build = || cargo(&["build", "--offline", "--features", features, "--profile", profile]);

    cargo(&["fetch"])?;
    let with_dependencies = cost(build)?;
    File::options().append(true).open(dir.join("src/lib.rs"))?.set_modified(SystemTime::now())?;
    Ok([cost(build)?, with_dependencies])
}

fn cost(build: impl FnOnce() -> Result<()>) -> Result<Cost> {
    let cpu = cpu_of_children()?;
    let wall = Instant::now();
    build()?;
    Ok(Cost { cpu: cpu_of_children()? - cpu, wall: wall.elapsed().as_secs_f64() })
}

fn cpu_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
