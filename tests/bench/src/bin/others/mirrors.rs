//! The types that the build script derives from the generated crate.
#![allow(dead_code, unused_imports, clippy::all, reason = "machine-written, and used in part")]

pub mod for_facet {
    include!(concat!(env!("OUT_DIR"), "/facet.rs"));
}

pub mod for_bitcode {
    include!(concat!(env!("OUT_DIR"), "/bitcode.rs"));
}
