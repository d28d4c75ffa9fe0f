//! The `compile` section: the generated crate's build time beside that of serde's derives.

mod cost;
mod crates;

use std::path::Path;

use anyhow::Result;
use contract_bench::table::{Table, ratio};

use self::cost::{Cost, clean_builds};

const HEADINGS: [&str; 4] =
    ["Debug, alone", "Debug, with dependencies", "Release, alone", "Release, with dependencies"];

fn main() -> Result<()> {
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
        let cells = costs.iter().zip(&baseline).map(|(Cost { cpu, wall }, baseline)| {
            format!("{cpu:.1} ({wall:.1}), {}", ratio(cpu / baseline.cpu))
        });
        table.row(label, cells);
    }
    println!("## Compile time\n");
    println!("CPU seconds (wall seconds) of a clean build, and CPU time as a multiple of serde's.");
    println!("\n{table}");
    Ok(())
}

/// The costs in the order of [`HEADINGS`].
fn measure(dir: &Path, features: &str) -> Result<Vec<Cost>> {
    Ok([clean_builds(dir, features, "dev")?, clean_builds(dir, features, "release")?].concat())
}
