//! The generated crate under test, and the checks that the fuzz targets run on it. The crate comes
//! from the contract that `FUZZ_CONTRACT` names, or by default from Manifold's.

#![recursion_limit = "1024"]
#![allow(deprecated, reason = "the contract may deprecate what the checks use")]

include!(concat!(env!("OUT_DIR"), "/src/included.rs"));

pub mod harness;
