//! Writes the two crates whose builds are compared: the generated one, and one with serde's derives.
//!
//! Each crate gets an `#[inline(never)]` wrapper around each payload's codec functions. Otherwise
//! their generic and inline code would be compiled only in a calling crate, and go uncounted.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use contract_bench::in_repository;
use contract_bench::mirror::Mirror;
use manifold_contract::Class;
use manifold_contract::payloads::ALL;
use postcard_contract::Contract;
use quote::quote;

const SERDE_MANIFEST: &str = r#"[package]
name = "serde-derived"
edition = "2024"

[dependencies]
postcard = { version = "1", default-features = false, features = ["use-std"] }
serde = { version = "1", features = ["derive"] }
"#;

/// Generates Manifold's crate into `dir`, with a wrapper that forces each codec function to be
/// compiled. Returns the crate's type definitions, for [`write_serde`] to copy.
pub fn write_generated(dir: &Path) -> Result<Mirror> {
    Contract::load(in_repository("contract/contract.json"))?.generate().write(dir)?;
    let mirror = Mirror::read(&dir.join("src"))?;
    // `Mirror` finds payloads by parsing the generated source, so check that it missed none.
    let schemas = ALL.iter().filter(|payload| matches!(payload.class, Class::Schema(_)));
    ensure!(mirror.payloads().count() == schemas.count(), "some payloads were not found");
    let modules = mirror.payloads();
    let entry_points = quote!(#(
        pub mod #modules {
            use alloc::vec::Vec;
            use crate::{Error, payloads::#modules as payload};

            #[inline(never)]
            pub fn decode(bytes: &[u8]) -> Result<payload::Value, Error> {
                payload::decode(bytes)
            }
            #[inline(never)]
            pub fn validate(bytes: &[u8]) -> Result<(), Error> {
                payload::validate(bytes)
            }
            #[inline(never)]
            pub fn encode(value: &payload::Value) -> Vec<u8> {
                payload::encode(value)
            }
            #[cfg(feature = "views")]
            #[inline(never)]
            pub fn view<'a>(
                bytes: &'a [u8],
                arena: &'a crate::Arena,
            ) -> Result<payload::View<'a>, Error> {
                payload::view(bytes, arena)
            }
        }
    )*);
    let lib = dir.join("src/lib.rs");
    fs::write(&lib, format!("{}\n{entry_points}", fs::read_to_string(&lib)?))?;
    pin_dependencies(dir)?;
    Ok(mirror)
}

/// Writes the serde crate to compare against into `dir`. It has the types in `mirror` with serde's
/// derives, and functions that encode and decode each payload with postcard.
pub fn write_serde(dir: &Path, mirror: &Mirror) -> Result<()> {
    let types = mirror.emit(quote!(#[derive(serde::Serialize, serde::Deserialize)]), quote!());
    let modules = mirror.payloads();
    let lib = quote!(#types #(
        pub mod #modules {
            use crate::payloads::#modules::Value;

            #[inline(never)]
            pub fn decode(bytes: &[u8]) -> postcard::Result<Value> {
                postcard::from_bytes(bytes)
            }
            #[inline(never)]
            pub fn encode(value: &Value) -> postcard::Result<Vec<u8>> {
                postcard::to_stdvec(value)
            }
        }
    )*);
    fs::create_dir_all(dir.join("src"))?;
    fs::write(dir.join("src/lib.rs"), lib.to_string())?;
    fs::write(dir.join("Cargo.toml"), SERDE_MANIFEST)?;
    pin_dependencies(dir)
}

/// Copies the benchmark's lock file into the crate in `dir`, to pin its dependencies' versions.
/// Cargo drops the entries that the crate does not need.
fn pin_dependencies(dir: &Path) -> Result<()> {
    fs::copy(in_repository("tests/bench/Cargo.lock"), dir.join("Cargo.lock"))?;
    Ok(())
}
