//! Writes the generated types again, with facet's derive and with bitcode's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use contract_bench_mirror::Mirror;
use quote::quote;

const SOURCE: &str = "../../../generated/src";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mirror = Mirror::read(Path::new(SOURCE))?;

    // Two copies, since the `repr` that facet needs would cost bitcode its compact enums.
    let facet = mirror.emit(quote!(#[derive(facet::Facet)]), quote!(#[repr(u8)]));
    fs::write(out.join("facet.rs"), facet.to_string())?;

    let derives = quote!(#[derive(bitcode::Encode, bitcode::Decode, serde::Deserialize)]);
    let bitcode = mirror.without_recursion().emit(derives, quote!());
    fs::write(out.join("bitcode.rs"), bitcode.to_string())?;
    Ok(())
}
