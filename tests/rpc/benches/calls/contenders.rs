//! The programs that measure the clients.

use std::env;
use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::rust_clients::{CLIENTS, Measurement};

/// A program that measures one client, or each client of a language.
pub struct Contender {
    program: PathBuf,
    /// The arguments that come before the address.
    arguments: Vec<OsString>,
    is_rust: bool,
}

impl Contender {
    pub fn in_rust() -> Result<Vec<Self>> {
        let program = env::current_exe()?;
        let contenders = CLIENTS.map(|(name, _)| Self {
            program: program.clone(),
            arguments: vec!["client".into(), name.into()],
            is_rust: true,
        });
        Ok(contenders.into())
    }

    /// Generates the TypeScript and Python packages, and returns every contender.
    pub fn all() -> Result<Vec<Self>> {
        let mut contenders = Self::in_rust()?;
        for (language, program, script) in
            [("typescript", "node", "bench-calls.js"), ("python", "python3", "bench_calls.py")]
        {
            let script = repository().join("tests/languages").join(language).join(script);
            let arguments = vec![script.into(), generate(language)?.into()];
            contenders.push(Self { program: program.into(), arguments, is_rust: false });
        }
        Ok(contenders)
    }

    /// Measures as many calls as take this contender about half a second.
    pub fn measure_speed(&self, address: SocketAddr, in_flight: usize) -> Result<Vec<Measurement>> {
        let calls = match (self.is_rust, in_flight) {
            (true, 1) => 20_000,
            (true, _) => 200_000,
            (false, 1) => 5_000,
            (false, _) => 20_000,
        };
        measurements(&mut self.command(address, in_flight, calls))
    }

    pub fn measure_memory(&self, address: SocketAddr, calls: u32) -> Result<Vec<Measurement>> {
        // glibc caches freed blocks for each thread. With 64 threads those caches fill so slowly
        // that they look like a leak of 2 MB.
        let mut command = self.command(address, 64, calls);
        measurements(command.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"))
    }

    fn command(&self, address: SocketAddr, in_flight: usize, calls: u32) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command.args([address.to_string(), in_flight.to_string(), calls.to_string()]);
        command
    }
}

fn measurements(command: &mut Command) -> Result<Vec<Measurement>> {
    Ok(output(command)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Writes the lamp's package for `language`, and returns its directory. Cargo builds the tool,
/// unless `CONTRACT_TOOL` gives the path of one that is built already.
fn generate(language: &str) -> Result<PathBuf> {
    let mut tool = env::var_os("CONTRACT_TOOL").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--package=postcard-contract", "--"]);
        cargo
    });
    let package = repository().join("tests/rpc/generated").join(language);
    tool.args(["generate", "tests/data/cases/services/lamp.json", "--lang", language, "--out"]);
    output(tool.arg(&package).current_dir(repository()))?;
    Ok(package)
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
