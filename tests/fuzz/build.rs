//! Generates the fuzzed contract's crate into `OUT_DIR`, with a root file that `include!` accepts.
//! Adds the macros `schema_payloads!` and `streams!`, which list the modules of the crate's
//! payloads and channels.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use postcard_contract::Contract;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::var("FUZZ_CONTRACT").unwrap_or("contract/contract.json".into());
    let path = Path::new("../..").join(path);
    println!("cargo::rerun-if-env-changed=FUZZ_CONTRACT");
    println!("cargo::rerun-if-changed={}", path.display());

    let contract = Contract::load(&path)?;
    for path in contract.included_files() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let files = contract.generate();
    let out = env::var("OUT_DIR")?;
    files.write(&out)?;
    let mut root = String::new();
    let mut payloads = Vec::new();
    let mut left_out = 0;
    let mut streams = String::new();
    for (path, text) in files.iter() {
        if let Some(file) = path.strip_prefix("src/channels/")
            && text.contains("pub type Reader")
        {
            streams += &format!("$each!(r#{}), ", file.trim_end_matches(".rs"));
        } else if path == "src/lib.rs" {
            let is_item = |line: &&str| !line.starts_with("#![") && !line.starts_with("//!");
            root = text.lines().filter(is_item).collect::<Vec<_>>().join("\n");
        } else if path.starts_with("src/payloads/") && text.contains("read_payload") {
            // Skip a payload that is decoded with `read_payload`: it ignores trailing bytes, or has
            // a fixed-width integer outside any type or alias. The fuzz targets use the value
            // type's `Encode` and `Decode` impls, which do not match such a payload.
            left_out += 1;
        } else if let Some(file) = path.strip_prefix("src/payloads/")
            && text.contains("pub type Value =")
        {
            payloads.push(format!("$each!(r#{})", file.trim_end_matches(".rs")));
        }
    }
    if payloads.is_empty() {
        return Err("the contract has no schema payload".into());
    }
    let payloads = payloads.join(", ");
    root += &format!("\nmacro_rules! schema_payloads {{ ($each:ident) => {{ &[{payloads}] }}; }}");
    root += &format!("\nmacro_rules! streams {{ ($each:ident) => {{ &[{streams}] }}; }}");
    let has_fallback = fs::read_to_string(path)?.contains("\"fallback\"");
    root += &format!("\nconst HAS_FALLBACK: bool = {has_fallback};");
    root += &format!("\nconst LEFT_OUT: usize = {left_out};");
    Ok(fs::write(Path::new(&out).join("src/included.rs"), root)?)
}
