//! Copies of Manifold's generated types with the derives of facet and bitcode, which the build
//! script writes.
#![allow(dead_code, unused_imports, clippy::all, reason = "machine-written, and used in part")]

pub mod for_facet {
    include!(concat!(env!("OUT_DIR"), "/facet.rs"));
}

pub mod for_bitcode {
    include!(concat!(env!("OUT_DIR"), "/bitcode.rs"));
}
