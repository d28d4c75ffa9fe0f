//! Writes `every_type.rs`, which compares the codec of each type in Manifold's contract with the
//! `postcard` crate. The list comes from the contract, so that a new type cannot go untested.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const CONTRACT: &str = "../contract/contract.json";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CONTRACT}");
    let text = fs::read_to_string(CONTRACT)?;
    let contract: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    let payloads = contract["payloads"].as_object().ok_or("no payloads")?;
    let mut checks = String::new();
    for name in contract["types"].as_object().ok_or("no types")?.keys() {
        let payload = payloads.values().find(|payload| payload["shape"] == **name);
        let format = payload.and_then(|payload| payload["envelope"]["current"].as_u64());
        checks += &format!(
            "(\"{name}\", subject!(manifold_contract, {name}, {format:?}).check(ROUNDS)),\n"
        );
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("every_type.rs"), format!("[{checks}]"))?;
    Ok(())
}
