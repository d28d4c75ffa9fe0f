//! `cargo xtask` for this repository. It must not depend on `generated/`, so that `regen` still
//! runs when the generated crate does not compile.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use postcard_contract::{Contract, Xtask};

fn main() -> ExitCode {
    Xtask::new(root().join("contract/contract.json"), root().join("generated"))
        .chore("bench", "Measure the codecs beside postcard with serde", bench)
        .chore("wasm", "Run a real wasm mod against a wasmtime host", wasm)
        .chore("firmware", "Run firmware for Cortex-M under QEMU", firmware)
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
    let generated = ["motor", "station"].into_iter().try_for_each(|name| {
        let contract =
            Contract::load(root().join(format!("tests/data/cases/firmware/{name}.json")))?;
        contract.generate().write(root().join("tests/firmware/generated").join(name))?;
        Ok::<_, Box<dyn Error>>(())
    });
    if let Err(error) = generated {
        eprintln!("{error}");
        return ExitCode::from(2);
    }
    cargo_run("tests/firmware", &["--quiet"], arguments)
}

fn check_data(arguments: Vec<OsString>) -> ExitCode {
    cargo_run("contract/io-signatures", &["--quiet"], arguments)
}

/// Runs the binary of the package in `dir`, and passes on its exit status.
fn cargo_run(dir: &str, flags: &[&str], arguments: Vec<OsString>) -> ExitCode {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--manifest-path"]).arg(root().join(dir).join("Cargo.toml"));
    match cargo.args(flags).arg("--").args(arguments).status() {
        Ok(status) => match status.code() {
            Some(0) => ExitCode::SUCCESS,
            Some(1) => ExitCode::FAILURE,
            _ => ExitCode::from(2),
        },
        Err(error) => {
            eprintln!("error: cannot run cargo: {error}");
            ExitCode::from(2)
        }
    }
}
