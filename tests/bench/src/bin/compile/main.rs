//! The `compile` benchmark: the build times of Manifold's generated crate and of the
//! `postcard-contract` library.

mod cost;
mod crates;
mod library;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use contract_bench::table::{Table, ratio};

use self::cost::{Cost, clean_builds};

const HEADINGS: [&str; 4] =
    ["Debug, alone", "Debug, with dependencies", "Release, alone", "Release, with dependencies"];

/// Measures build times.
#[derive(Parser)]
struct Cli {
    /// Time only the library, and not the generated crate
    #[arg(long)]
    library: bool,
}

fn main() -> Result<()> {
    if !Cli::parse().library {
        report_generated_crate()?;
    }
    library::report()
}

/// Prints the generated crate's build time beside the time of the same types with serde's derives.
fn report_generated_crate() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let generated = dir.path().join("generated");
    let serde = dir.path().join("serde");
    crates::write_serde(&serde, &crates::write_generated(&generated)?)?;

    let baseline = measure(&serde, "")?;
    let mut table = Table::new("Crate", HEADINGS);
    for (label, costs) in [
        ("serde and postcard", &baseline),
        ("Generated", &measure(&generated, "")?),
        ("Generated, with `views`", &measure(&generated, "views")?),
    ] {
        let cells = costs
            .iter()
            .zip(&baseline)
            .map(|(cost, baseline)| format!("{cost}, {}", ratio(cost.cpu / baseline.cpu)));
        table.row(label, cells);
    }
    println!("## Compile time\n");
    println!("CPU seconds (wall seconds) of a clean build, and CPU time as a multiple of serde's.");
    println!("\n{table}");
    Ok(())
}

/// Times the builds of the crate in `dir`, and returns one cost for each column in [`HEADINGS`].
fn measure(dir: &Path, features: &str) -> Result<Vec<Cost>> {
    Ok([clean_builds(dir, features, "dev")?, clean_builds(dir, features, "release")?].concat())
}
