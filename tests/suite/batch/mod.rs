//! Every contract that `check` accepts gives a crate that compiles without a warning and agrees
//! with postcard.
//!
//! Many contracts become one Cargo workspace, which also has a package for each folder of
//! `tests/batch`. tests/README.md says what each of those packages tests.

mod contracts;
mod frames;
mod json_cases;
mod oracle;
mod packages;
mod recorder_tests;
mod shared_runtime;
mod workspace;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::stress::stress_cases;
use crate::support::{repository, seeds};

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(workspace::write);

/// The packages whose tests `cargo test --workspace` runs.
const TEST_PACKAGES: [&str; 5] =
    ["driver", "stress", "promised-d2e5acf", "promised-6ff17af", "modular"];

/// Selects the packages that are checked with each mix of features, and also those named in
/// `extra`.
///
/// This leaves out the stress crates, crates that repeat another crate's types, most crates of
/// stored releases, and two thirds of the random crates. It also leaves out the test packages,
/// whose features select no generated code.
fn feature_matrix_and(extra: &[&str]) -> String {
    let stress = stress_cases().iter().map(|stress| stress.name.clone());
    let random = seeds().filter(|seed| seed % 3 != 0).map(|seed| format!("random-{seed}"));
    let repeats = ["described", "gauge-1", "station", "packed-contract", "profile-contract"];
    let stored = ["hub-contract", "station-contract", "manifold-6ff17af"];
    let others = ["driver", "stress", "modular", "promised-*", "runtime-of-*"];
    let named = [&repeats[..], &stored, &others].concat().into_iter().map(String::from);
    let excluded = stress.chain(random).chain(named).filter(|name| !extra.contains(&&**name));
    excluded.fold("--workspace".into(), |selection, name| selection + " --exclude " + &name)
}

#[test]
fn every_crate_builds_cleanly_agrees_with_postcard_and_passes_its_driver() {
    cargo(&format!("test --tests --package {}", TEST_PACKAGES.join(" --package ")));
}

#[test]
#[ignore = "it only prepares for Node and Python; .ci/languages runs it"]
fn every_contract_gives_packages_for_other_languages() {
    packages::write();
    // Selecting the same packages as the ordinary test means that nothing is built again.
    let packages = TEST_PACKAGES.join(" --package ");
    let output = cargo(&format!("test --tests --package {packages} -- --ignored _verdicts"));
    assert!(output.matches("_verdicts ... ok").count() >= 32, "{output}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_message_overflows_an_optimized_reader() {
    cargo("test --package stress --test stress --release");
}

#[test]
#[ignore = "needs Node and the wasm32 target; .ci/wasm runs it"]
fn no_message_traps_a_reader_in_wasm() {
    let target = "wasm32-unknown-unknown";
    let rustc = env::var_os("WASM_TOOLCHAIN").map(|prefix| Path::new(&prefix).join("bin/rustc"));
    let mut build = cargo_command("rustc --package stress --lib --crate-type cdylib --release");
    succeed(build.args(["--target", target]).envs(rustc.map(|rustc| ("RUSTC", rustc))));

    let exports = stress_cases().iter().flat_map(|stress| stress.tests().map(|(test, _)| test));
    let mut node = Command::new("node");
    node.arg(repository().join("tests/wasm/v8/run.mjs"));
    node.arg(WORKSPACE.join("target").join(target).join("release/stress.wasm")).args(exports);
    succeed(&mut node);
}

/// The tests and the check for doctests use the same features, so that the crates are built once.
/// `--all-features` also turns on `compact` in the generated crates that `driver` and `stress`
/// depend on.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn with_compact_and_all_other_features_the_crates_pass_their_tests_and_have_no_doctests() {
    let packages = feature_matrix_and(&["driver", "stress", "modular"]) + " --all-features";
    cargo(&format!("test {packages} --tests"));
    let output = cargo(&format!("test {packages} --doc -- --list"));
    assert!(output.contains("0 tests, 0 benchmarks"), "nothing was listed:\n{output}");
    assert!(!output.contains(": test"), "doc text became a doctest:\n{output}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_mix_of_features_is_free_of_warnings() {
    let matrix = feature_matrix_and(&[]);
    // Cargo turns on each listed feature only in the crates that define it. `compact` removes no
    // item, so it needs no run of its own.
    for features in
        ["", "serde,embedded-io", "views,compact,alloc,embedded-io-async", "data,defmt,std"]
    {
        cargo(&format!("clippy {matrix} --features={features} -- --deny warnings"));
    }
    // This run covers every package, and is the one that checks `promised-manifold`.
    cargo("clippy --workspace --all-features --lib --test=* -- --deny warnings");
    // If rustfmt changed a generated module, the drift check would fail.
    cargo("fmt --package modular --check -- --style-edition 2024");
    cargo(&format!("doc {matrix} --no-deps"));
    cargo(&format!("doc {} --no-deps --all-features", feature_matrix_and(&["modular"])));
}

/// Runs cargo in the workspace, and returns its standard output. It must succeed.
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

/// Runs a command that must succeed, and returns its standard output.
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
    stdout.into()
}
