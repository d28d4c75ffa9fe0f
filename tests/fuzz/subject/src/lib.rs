//! The generated crate that is fuzzed, and `schema_payloads!`, which lists its payloads' modules.

#![no_std]
#![recursion_limit = "1024"]

include!(concat!(env!("OUT_DIR"), "/src/included.rs"));
