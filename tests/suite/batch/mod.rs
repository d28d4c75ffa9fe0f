//! Whatever `check` accepts compiles without a warning, and agrees with postcard.
//!
//! Many contracts become one workspace, with a package for each folder of `tests/batch`. `driver`
//! holds every type against the oracle and tests the fixtures' crates, `strained` gives readers
//! their worst messages, `promised` is a program that was written for the last release, and
//! `modular` is a user's crate with generated modules in it.

mod contracts;
mod frames;
mod oracle;
mod workspace;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::strain::strains;
use crate::support::{repository, seeds};

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(workspace::write);

/// Selects the generated crates that have odd names, docs or options, which the strained ones do not.
/// The random ones are much alike in that, so a third of them will do.
fn odd_crates() -> String {
    let random = seeds().filter(|seed| seed % 3 != 0).map(|seed| format!("random-{seed}"));
    let strained = strains().iter().map(|strain| strain.name.clone());
    let others = strained.chain(random).chain(["driver", "strained", "promised"].map(String::from));
    others.fold("--workspace".into(), |selection, name| selection + " --exclude " + &name)
}

#[test]
fn every_crate_builds_cleanly_agrees_with_postcard_and_passes_its_driver() {
    cargo("test --package driver --package strained --package promised --package modular --tests");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_message_overflows_an_optimized_or_compact_reader() {
    cargo("test --package strained --release");
    cargo("test --package strained --features compact");
}

#[test]
#[ignore = "needs Node and the wasm32 target; .ci/wasm runs it"]
fn no_message_traps_a_reader_in_wasm() {
    let target = "wasm32-unknown-unknown";
    let toolchain =
        env::var_os("WASM_TOOLCHAIN").map(|prefix| Path::new(&prefix).join("bin/rustc"));
    let mut build = cargo_command("rustc --package strained --lib --crate-type cdylib --release");
    succeed(build.args(["--target", target]).envs(toolchain.map(|rustc| ("RUSTC", rustc))));

    let exports = strains().iter().flat_map(|strain| strain.tests().map(|(test, _)| test));
    let mut node = Command::new("node");
    node.arg(repository().join("tests/wasm/v8/run.mjs"));
    node.arg(WORKSPACE.join("target").join(target).join("release/strained.wasm")).args(exports);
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
    let crates = odd_crates();
    // `compact` leaves out no item, so it needs no run of its own. A crate takes the features that it has.
    for features in
        ["", "serde,embedded-io", "views,compact,alloc,embedded-io-async", "data,defmt,std"]
    {
        cargo(&format!("clippy {crates} --features={features} -- --deny warnings"));
    }
    // What rustfmt changed in a module would be drift.
    cargo("fmt --package modular --check -- --style-edition 2024");
    // This one takes every crate.
    cargo("clippy --workspace --all-features --lib --test=* -- --deny warnings");
    cargo(&format!("doc {crates} --no-deps"));
    cargo(&format!("doc {crates} --no-deps --all-features"));
    let output = cargo(&format!("test {crates} --all-features --doc -- --list"));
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
