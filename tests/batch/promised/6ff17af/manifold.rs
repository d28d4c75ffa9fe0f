//! Names every item that Manifold's crate had in release 6ff17af, with its type.
//!
//! This is a package of its own that clippy checks and nothing builds: the program of d2e5acf
//! already builds Manifold's codecs, and the two releases' contracts describe the same bytes.

#![allow(warnings, clippy::all, reason = "the listing is machine-written, and never run")]

#[macro_use]
#[path = "../listing.rs"]
mod listing;

extern crate alloc;

include!("../../../data/releases/6ff17af/manifold/api.rs");
