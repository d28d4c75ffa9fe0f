//! A schema language, Rust code generator and compatibility checker for postcard.

extern crate alloc;

mod wire;
