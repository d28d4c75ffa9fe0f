//! The generated crate of the contract that `FUZZ_CONTRACT` names, or else Manifold's, with the
//! checks that the fuzz targets run on it.

#![recursion_limit = "1024"]

include!(concat!(env!("OUT_DIR"), "/src/included.rs"));

pub mod harness;
