//! Builds the test firmware for Cortex-M and checks it under QEMU. With the argument `bench`, it
//! only measures the codec's flash, instruction count and stack use.

mod bench;
mod desktop;
mod image;
mod lamp_client;
#[path = "../device/src/probe.rs"]
mod probe;
mod qemu;
mod station_checks;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::toolchain::{Toolchain, WITH_ATOMICS, WITHOUT_ATOMICS};

const OPT_LEVELS: [&str; 2] = ["z", "s"];

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

/// Returns the directory for the firmware's build output and QEMU's input and output files.
fn scratch() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/device")
}

fn run() -> Result<ExitCode> {
    let toolchain = Toolchain::find()?;
    let passed = match std::env::args().nth(1).as_deref() {
        None => check(&toolchain)?,
        Some("lint") => toolchain.lint()?,
        Some("bench") => {
            let comparisons = OPT_LEVELS.into_iter().map(|level| {
                bench::compare(&toolchain.build(WITH_ATOMICS, level, &bench::PROGRAMS)?, level)
            });
            println!("## Firmware\n\n{}", bench::table(&comparisons.collect::<Result<Vec<_>>>()?));
            true
        }
        Some(other) => bail!("unknown argument `{other}`"),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check(toolchain: &Toolchain) -> Result<bool> {
    let probes = station_checks::probes()?;
    let mut comparisons = Vec::new();
    let mut results = Vec::new();
    let builds = OPT_LEVELS.map(|level| (WITH_ATOMICS, level));
    for (target, level) in builds.into_iter().chain([(WITHOUT_ATOMICS, "3")]) {
        let mut record = |claim: &str, holds: bool| {
            println!("{} {target} at {level}: {claim}", if holds { "ok    " } else { "FAILED" });
            results.push(holds);
        };
        let mut names = vec!["controller", "lamp", "station", "with-panic"];
        names.extend(bench::PROGRAMS.iter().filter(|_| target == WITH_ATOMICS));
        let programs = toolchain.build(target, level, &names)?;
        let controller = programs.get("controller")?;
        let lamp = programs.get("lamp")?;
        let station = programs.get("station")?;

        let answers = qemu::over_uart(&controller, desktop::talk)?;
        record("the controller answers its desktop tool over a UART, through noise", answers);
        let serves = qemu::over_uart(&lamp, lamp_client::talk)?;
        record("the lamp serves calls and topics to its client over a UART, after noise", serves);
        let claim = format!("the station reads {} messages as the desktop does", probes.len());
        record(&claim, station_checks::agree(&station, &probes)?);
        record("it refuses a usize past 32 bits", station_checks::refuses_a_wide_size(&station)?);
        for (name, image) in [("controller", &controller), ("lamp", &lamp), ("station", &station)] {
            record(&format!("the {name} links no panic"), !image.can_panic());
        }
        record("a program that can panic links one", programs.get("with-panic")?.can_panic());
        if target == WITH_ATOMICS {
            let comparison = bench::compare(&programs, level)?;
            let ours = &comparison.generated;
            let theirs = &comparison.serde;
            record("flash is at most 0.6 times serde's", ours.flash * 10 <= theirs.flash * 6);
            let max_percent = if level == "z" { 60 } else { 110 };
            let is_fast = ours.instructions * 100 <= theirs.instructions * max_percent;
            record(&format!("instructions are at most {max_percent}% of serde's"), is_fast);
            comparisons.push(comparison);
        }
    }
    let failed = results.iter().filter(|holds| !**holds).count();
    println!(
        "\n{}\n{} passed, {failed} failed",
        bench::table(&comparisons),
        results.len() - failed
    );
    Ok(failed == 0)
}
