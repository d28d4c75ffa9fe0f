//! `cargo xtask` for this repository. It must not depend on `generated/`, so that `regen` still
//! runs when the generated crate does not compile.

use std::error::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use postcard_contract::{Contract, Xtask};
use serde_json::{Value, json};

fn main() -> ExitCode {
    Xtask::new(root().join("contract/contract.json"), root().join("generated"))
        .chore("bench", "Benchmark the codecs against postcard with serde", bench)
        .chore("wasm", "Run a real wasm mod against a wasmtime host", wasm)
        .chore("firmware", "Run firmware for Cortex-M under QEMU", firmware)
        .chore("rpc", "Run generated clients and servers against postcard-rpc's own", rpc)
        .chore("check-data", "Check the I/O signatures in the folders of mods", check_data)
        .run()
}

fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

fn bench(arguments: Vec<OsString>) -> ExitCode {
    cargo_run("tests/bench", &["--release"], arguments)
}

fn wasm(arguments: Vec<OsString>) -> ExitCode {
    cargo_run("tests/wasm", &[], arguments)
}

fn firmware(arguments: Vec<OsString>) -> ExitCode {
    let out = root().join("tests/firmware/generated");
    let generated = ["motor", "station"].into_iter().try_for_each(|name| {
        generate(&root().join(format!("tests/data/cases/firmware/{name}.json")), &out.join(name))
    });
    match generated.and_then(|()| generate_lamp(json!({ "alloc": false }), &out)) {
        Ok(()) => cargo_run("tests/firmware", &["--quiet"], arguments),
        Err(error) => fail(error),
    }
}

/// Runs the tests in `tests/rpc`, or with the argument `bench` its benchmark.
fn rpc(arguments: Vec<OsString>) -> ExitCode {
    let options = json!({ "layout": "module", "features": ["std", "tokio-util"] });
    if let Err(error) = generate_lamp(options, &root().join("tests/rpc/generated")) {
        return fail(error);
    }
    match arguments.split_first() {
        Some((first, rest)) if first == "bench" => {
            cargo("bench", "tests/rpc", &["--features=generated", "--bench=calls"], rest)
        }
        _ => cargo("test", "tests/rpc", &["--features=generated"], &arguments),
    }
}

fn check_data(arguments: Vec<OsString>) -> ExitCode {
    cargo_run("contract/io-signatures", &["--quiet"], arguments)
}

fn generate(contract: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    Contract::load(contract)?.generate().write(out)?;
    Ok(())
}

/// Writes into `dir` the test contract `lamp` with the Rust options `options`, and its code.
fn generate_lamp(options: Value, dir: &Path) -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(root().join("tests/data/cases/services/lamp.json"))?;
    let mut contract: Value = serde_json::from_str(&text)?;
    contract["rust"] = options;
    fs::create_dir_all(dir)?;
    fs::write(dir.join("lamp.json"), format!("{contract:#}"))?;
    generate(&dir.join("lamp.json"), &dir.join("lamp"))
}

/// Runs the binary of the package in `dir`, and passes on its exit status.
fn cargo_run(dir: &str, flags: &[&str], arguments: Vec<OsString>) -> ExitCode {
    cargo("run", dir, flags, &arguments)
}

fn cargo(command: &str, dir: &str, flags: &[&str], arguments: &[OsString]) -> ExitCode {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([command, "--manifest-path"]).arg(root().join(dir).join("Cargo.toml"));
    match cargo.args(flags).arg("--").args(arguments).status() {
        Ok(status) => match status.code() {
            Some(0) => ExitCode::SUCCESS,
            Some(1) => ExitCode::FAILURE,
            _ => ExitCode::from(2),
        },
        Err(error) => fail(format!("error: cannot run cargo: {error}")),
    }
}

fn fail(error: impl Display) -> ExitCode {
    eprintln!("{error}");
    ExitCode::from(2)
}
