//! Whatever `check` accepts compiles without a warning, and agrees with postcard.
//!
//! Many contracts become one workspace, with a package for each folder of `tests/batch`. `driver`
//! holds every type against the oracle and tests the fixtures' crates, `stress` gives readers
//! their worst messages, `promised` is a program that was written for the last release, and
//! `modular` is a user's crate with generated modules in it.

mod contracts;
mod frames;
mod judges;
mod oracle;
mod packages;
mod workspace;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::stress::stress_cases;
use crate::support::{data, entries, repository, seeds};

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(workspace::write);

/// The packages that test the generated crates.
const TESTERS: [&str; 4] = ["driver", "stress", "promised", "modular"];

/// The crates that add nothing to a check of names and docs: the stress ones, those that repeat
/// another's types, and most of the random ones, which are much alike in that.
fn plain_crates() -> Vec<String> {
    let random = seeds().filter(|seed| seed % 9 != 0).map(|seed| format!("random-{seed}"));
    let promised = ["manifold", "packed", "profile"].map(|name| format!("{name}-contract"));
    let repeats = ["described", "profile-1", "profile-2", "gauge-1", "station"].map(String::from);
    let stress = stress_cases().iter().map(|stress| stress.name.clone());
    stress.chain(random).chain(promised).chain(repeats).collect()
}

/// The crates whose only point is a name, a doc, an attribute or a size. Each feature adds to what
/// those can clash with, so all features at once find what any mix would.
fn awkward_crates() -> Vec<String> {
    let written = ["cases/accepted", "cases/options"].into_iter().flat_map(|it| entries(data(it)));
    let names = written.map(|(name, _)| name).chain(["at-the-limits".into()]);
    // One has no types, and so leaves the most unused. The other is not in the batch.
    names.filter(|name| name != "empty-types" && name != "bad-dependency").collect()
}

fn all_but(names: &[&[String]]) -> String {
    names.concat().iter().fold("--workspace".into(), |all, name| all + " --exclude " + name)
}

#[test]
fn every_crate_builds_cleanly_agrees_with_postcard_and_passes_its_driver() {
    cargo(&format!("test --tests --package {}", TESTERS.join(" --package ")));
}

#[test]
#[ignore = "it only prepares for Node and Python; .ci/languages runs it"]
fn every_contract_gives_packages_for_other_languages() {
    packages::write();
    // With the same packages as above, nothing is built again.
    let testers = TESTERS.join(" --package ");
    let output = cargo(&format!("test --tests --package {testers} -- --ignored _verdicts"));
    assert!(output.matches("_verdicts ... ok").count() >= 32, "{output}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_message_overflows_an_optimized_or_compact_reader() {
    cargo("test --package stress --release");
    cargo("test --package stress --features compact");
}

#[test]
#[ignore = "needs Node and the wasm32 target; .ci/wasm runs it"]
fn no_message_traps_a_reader_in_wasm() {
    let target = "wasm32-unknown-unknown";
    let toolchain =
        env::var_os("WASM_TOOLCHAIN").map(|prefix| Path::new(&prefix).join("bin/rustc"));
    let mut build = cargo_command("rustc --package stress --lib --crate-type cdylib --release");
    succeed(build.args(["--target", target]).envs(toolchain.map(|rustc| ("RUSTC", rustc))));

    let exports = stress_cases().iter().flat_map(|stress| stress.tests().map(|(test, _)| test));
    let mut node = Command::new("node");
    node.arg(repository().join("tests/wasm/v8/run.mjs"));
    node.arg(WORKSPACE.join("target").join(target).join("release/stress.wasm")).args(exports);
    succeed(&mut node);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_compact_crate_agrees_with_postcard() {
    cargo("test --package driver --tests --features compact");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_feature_combination_is_free_of_warnings_and_doctests() {
    let plain = plain_crates();
    let testers = TESTERS.map(String::from);
    let with_testers = all_but(&[&plain]);
    let odd = all_but(&[&plain, &testers]);
    let varied = all_but(&[&plain, &testers, &awkward_crates()]);
    cargo(&format!("clippy {odd} -- --deny warnings"));
    // `compact` leaves out no item, so it needs no run of its own. A crate takes the features that it has.
    for features in ["serde,embedded-io", "views,compact,alloc,embedded-io-async", "data,defmt,std"]
    {
        cargo(&format!("clippy {varied} --features={features} -- --deny warnings"));
    }
    // The plain crates are linted too, with the features that the testers ask of them.
    cargo(&format!("clippy {with_testers} --all-features --lib --test=* -- --deny warnings"));
    // What rustfmt changed in a module would be drift.
    cargo("fmt --package modular --check -- --style-edition 2024");
    cargo(&format!("doc {varied} --no-deps"));
    cargo(&format!("doc {odd} --no-deps --all-features"));
    // With the testers, each crate has the features that hold users' text, and is built already.
    let output = cargo(&format!("test {with_testers} --doc -- --list"));
    assert!(output.contains("0 tests, 0 benchmarks"), "nothing was listed:\n{output}");
    assert!(!output.contains(": test"), "doc text became a doctest:\n{output}");
}

fn cargo(arguments: &str) -> String {
    succeed(&mut cargo_command(arguments))
}

fn cargo_command(arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split(' ')).current_dir(&*WORKSPACE);
    cargo.env("RUSTFLAGS", "--deny warnings").env("RUSTDOCFLAGS", "--deny warnings");
    cargo.env("CARGO_TARGET_DIR", WORKSPACE.join("target"));
    cargo
}

/// Runs a command that must succeed, and returns what it prints.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into()
}
