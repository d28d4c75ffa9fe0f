//! Builds `bin/against.rs` with the generated crate of an earlier commit, and runs it.

use std::fs;
use std::process::Command;

use anyhow::Result;
use contract_bench::{cargo, in_repository};

const MANIFEST: &str = r#"[package]
name = "contract-bench-against"
edition = "2024"

[[bin]]
name = "contract-bench-against"
path = "../../src/bin/against.rs"

[features]
against-itself = []

[dependencies]
anyhow = "1"
contract-bench = { path = "../.." }
earlier = { path = "generated", features = ["views"] }

[workspace]
exclude = ["generated"]
"#;

pub fn run(revision: &str) -> Result<()> {
    let dir = in_repository("tests/bench/target/against");
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    fs::create_dir_all(&dir)?;
    let archive = dir.join("generated.tar");
    let mut git = Command::new("git");
    git.current_dir(in_repository(".")).args(["archive", "--output"]).arg(&archive);
    contract_bench::run(git.args(["--end-of-options", revision, "generated"]))?;
    // `-m` gives the files the current time, so that Cargo does not reuse another commit's build.
    contract_bench::run(Command::new("tar").arg("-xmf").arg(&archive).current_dir(&dir))?;

    // Rename the earlier crate: a lock file cannot hold two path packages of one name and version.
    let theirs = dir.join("generated/Cargo.toml");
    let renamed = fs::read_to_string(&theirs)?.replace("\"manifold-contract\"", "\"earlier\"");
    fs::write(theirs, renamed)?;
    fs::write(dir.join("Cargo.toml"), MANIFEST)?;
    fs::copy(in_repository("tests/bench/Cargo.lock"), dir.join("Cargo.lock"))?;

    println!("## Against {revision}\n");
    contract_bench::run(cargo().args(["run", "--release", "--target-dir", ".."]).current_dir(dir))
}
