//! `cargo xtask bench`: prints Markdown tables of ratios measured within one run.

mod c_library;
mod earlier;

use anyhow::Result;
use clap::{Parser, Subcommand};
use contract_bench::operation::Operation;
use contract_bench::timing::Lap;
use contract_bench::{cargo, cargo_run, codecs, in_repository, run, suite};

/// Runs one section of the benchmark, or all of them.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// The generated crate against postcard
    Codecs,
    /// The generated crate against postcard as wasm, in V8 and wasmtime, with and without `compact`
    Wasm,
    /// Flash, instructions and stack on a Cortex-M3, with no allocator
    Firmware,
    /// A crate that needs no allocator against postcard, on this machine
    NoHeap,
    /// Reading a stream of frames, against postcard's `CobsAccumulator`
    Channels,
    /// Calls a second and memory of the clients, against postcard-rpc's `HostClient`
    Calls,
    /// Frames a second and memory of `monitor`, on Linux
    Monitor,
    /// The TypeScript and Python packages against JSON, msgpack and postcard-bindgen
    Languages,
    /// The C library against postcard on this machine, and against nanopb on a Cortex-M3
    C,
    /// The generated crate against the generated crate of an earlier commit
    Against { revision: String },
    /// facet-postcard and bitcode against postcard
    Others,
    /// Time and memory per byte at ten times the message size
    Scaling,
    /// The generator's time and memory at ten times the contract size
    Generator,
    /// `import` and `verify` on a crate of 1,000 types
    Import,
    /// `compat` on 1,000 payloads of 1,000 types, and on a channel of 4,000 messages
    Compat,
    /// The build times of the generated crate and of the library
    Compile,
    /// Runs one operation without timing it, for callgrind (`--toggle-collect='*::spin'`) or perf
    Spin { workload: String, operation: Operation, laps: u64 },
}

impl Command {
    const SECTIONS: [Self; 15] = [
        Self::Codecs,
        Self::Wasm,
        Self::Firmware,
        Self::NoHeap,
        Self::Channels,
        Self::Calls,
        Self::Monitor,
        Self::Languages,
        Self::C,
        Self::Others,
        Self::Scaling,
        Self::Generator,
        Self::Import,
        Self::Compat,
        Self::Compile,
    ];

    fn run(self) -> Result<()> {
        match self {
            Self::Codecs => {
                println!("## Codecs\n\n{}", codecs::report()?);
                Ok(())
            }
            Self::Wasm => in_wasm(),
            Self::Firmware => bench_of_chore("firmware"),
            Self::Calls => bench_of_chore("rpc"),
            Self::Against { revision } => earlier::run(&revision),
            Self::NoHeap => spawn("no_heap", "no-heap"),
            Self::Channels => spawn("channels", "channels"),
            Self::Monitor => spawn("monitor", "monitor"),
            Self::Languages => in_other_languages(),
            Self::C => c_library::run(),
            Self::Others => spawn("others", "others"),
            Self::Scaling => spawn("scaling", "growth"),
            Self::Generator => spawn("generator", "growth"),
            Self::Import => spawn("import", "import"),
            Self::Compat => spawn("compat", "compat"),
            Self::Compile => spawn("compile", "compile"),
            Self::Spin { workload, operation, laps } => {
                spin(suite::load_one(&workload)?.lap(operation), laps);
                Ok(())
            }
        }
    }
}

fn main() -> Result<()> {
    match Cli::parse().command {
        Some(command) => command.run(),
        None => Command::SECTIONS.into_iter().try_for_each(Command::run),
    }
}

/// Runs a benchmark whose generated code is written by another command of `cargo xtask`.
fn bench_of_chore(chore: &str) -> Result<()> {
    run(cargo().current_dir(in_repository("")).args(["xtask", chore, "bench"]))
}

fn in_wasm() -> Result<()> {
    let mut host = cargo();
    host.args(["run", "--manifest-path"]).arg(in_repository("tests/wasm/Cargo.toml"));
    // Optimize the `wasmtime` crate, which a guest calls at run time to copy memory. Its
    // dependencies only compile the guest, so they can stay unoptimized.
    for setting in ["opt-level=3", "debug-assertions=false", "overflow-checks=false"] {
        host.args(["--config", &format!("profile.dev.package.wasmtime.{setting}")]);
    }
    run(host.args(["--", "bench"]))
}

/// Runs the `languages` benchmark. It times no Rust code, so a debug build is enough.
fn in_other_languages() -> Result<()> {
    let mut driver = cargo();
    driver.args(["run", "--bin", "languages", "--features", "languages", "--manifest-path"]);
    run(driver.arg(in_repository("tests/bench/Cargo.toml")))
}

fn spawn(binary: &str, feature: &str) -> Result<()> {
    run(&mut cargo_run(binary, feature))
}

/// Calls the benchmark closure `lap` `laps` times. This is never inlined, so that a profiler can
/// separate it from loading the workload.
#[inline(never)]
fn spin(mut lap: Lap<'_>, laps: u64) {
    (0..laps).for_each(|_| lap());
}
