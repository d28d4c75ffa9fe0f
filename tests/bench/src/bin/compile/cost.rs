//! Times clean builds.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::time::{Instant, SystemTime};

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Seconds that a build took.
#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time, summed over all cores. Other load on the machine affects it little.
    pub cpu: f64,
    pub wall: f64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ({:.1})", self.cpu, self.wall)
    }
}

/// Builds the crate in `dir` with its dependencies, and then rebuilds only the crate three times.
///
/// Returns the costs as `[crate alone, with dependencies]`. The first is the least of the three,
/// because on a shared machine the same build varies by a tenth or more.
pub fn clean_builds(dir: &Path, features: &str, profile: &str) -> Result<[Cost; 2]> {
    let target = tempfile::tempdir()?;
    let build = ["build", "--offline", "--features", features, "--profile", profile];

    time_cargo(dir, target.path(), &["fetch"])?;
    let with_dependencies = time_cargo(dir, target.path(), &build)?;
    let rebuild = || {
        let lib = File::options().append(true).open(dir.join("src/lib.rs"))?;
        lib.set_modified(SystemTime::now())?;
        time_cargo(dir, target.path(), &build)
    };
    let mut alone = [rebuild()?, rebuild()?, rebuild()?];
    alone.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
    Ok([alone[0], with_dependencies])
}

/// Times cargo with `args` in `dir`, from an empty target directory. Downloads are not counted.
pub fn cold_run(dir: &Path, args: &[&str]) -> Result<Cost> {
    let target = tempfile::tempdir()?;
    time_cargo(dir, target.path(), &["fetch"])?;
    time_cargo(dir, target.path(), args)
}

fn time_cargo(dir: &Path, target: &Path, args: &[&str]) -> Result<Cost> {
    let mut command = contract_bench::cargo();
    command.args(args).current_dir(dir).env("CARGO_TARGET_DIR", target);
    // Turn off rustc's incremental cache, and any caching wrapper such as sccache.
    command.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "");

    let cpu = cpu_of_children()?;
    let wall = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(Cost { cpu: cpu_of_children()? - cpu, wall: wall.elapsed().as_secs_f64() })
}

fn cpu_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
