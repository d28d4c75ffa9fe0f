//! Times cold builds of the `postcard-contract` library, as a build script and an xtask use it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use contract_bench::table::{Table, ratio};
use contract_bench::{in_repository, run};

use crate::cost::{Cost, cold_run};

/// The Git commit of the earlier release whose build time is the baseline. That release has no
/// Cargo features, so depending on its library builds the whole tool.
const BASELINE: &str = "6ff17af";

const BUILD_SCRIPT: &str = r#"fn main() -> Result<(), Box<dyn std::error::Error>> {
    let files = postcard_contract::Contract::load("contract.json")?.generate();
    files.write(std::env::var("OUT_DIR")?)?;
    Ok(())
}
"#;

/// Measures the baseline release and the working tree, and prints the table.
pub fn report() -> Result<()> {
    let baseline = tempfile::tempdir()?;
    extract_baseline(baseline.path())?;
    let trees = [baseline.path(), &in_repository(".")];

    let mut table = Table::new("Cold build", [BASELINE, "Working tree", "Ratio"]);
    let mut add_row = |label, measure: fn(&Path) -> Result<Cost>| -> Result<()> {
        let before = measure(trees[0])?;
        let after = measure(trees[1])?;
        table.row(label, [before.to_string(), after.to_string(), ratio(after.cpu / before.cpu)]);
        Ok(())
    };
    add_row("A build script, with no features", build_script)?;
    add_row("`cargo xtask regen --check`", xtask_regen)?;

    println!("## Building the library\n");
    println!(
        "CPU seconds (wall seconds) from an empty target directory, and the ratio of CPU time."
    );
    println!("\n{table}");
    Ok(())
}

fn extract_baseline(dir: &Path) -> Result<()> {
    let archive = dir.join("baseline.tar");
    let mut git = Command::new("git");
    run(git.current_dir(in_repository(".")).args(["archive", BASELINE, "--output"]).arg(&archive))?;
    run(Command::new("tar").arg("-xf").arg(&archive).current_dir(dir))
}

/// Times a cold build of an empty crate whose build script generates code from the contract that
/// `init` writes. `tree` is the checkout whose `postcard-contract` library the script uses.
fn build_script(tree: &Path) -> Result<Cost> {
    let user = tempfile::tempdir()?;
    let dir = user.path();
    let library = tree.join("codegen");
    let manifest = format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n\n[build-dependencies]\n\
         postcard-contract = {{ path = {library:?}, default-features = false }}\n"
    );
    fs::create_dir(dir.join("src"))?;
    fs::write(dir.join("src/lib.rs"), "")?;
    fs::write(dir.join("build.rs"), BUILD_SCRIPT)?;
    fs::write(dir.join("Cargo.toml"), manifest)?;
    fs::copy(library.join("src/cli/starter.json"), dir.join("contract.json"))?;
    fs::copy(tree.join("Cargo.lock"), dir.join("Cargo.lock"))?;
    cold_run(dir, &["build"])
}

/// Times `cargo xtask regen --check`, including its cold build, in the checkout `tree`. `--check`
/// generates everything, but writes nothing.
fn xtask_regen(tree: &Path) -> Result<Cost> {
    cold_run(tree, &["xtask", "regen", "--check"])
}
