//! The code generators, with a folder for each output language. In each, the `lower` module works
//! out what the language needs and may find errors. The `emit` module then writes the files, and
//! cannot fail. Every generator also writes REFERENCE.md, which describes the contract.

#[cfg(feature = "cli")]
pub mod c;
mod casing;
mod clashes;
#[cfg(feature = "cli")]
mod doc_text;
mod header;
pub mod markdown;
#[cfg(feature = "cli")]
mod payload_constants;
#[cfg(feature = "cli")]
pub mod python;
mod reference;
pub mod rust;
#[cfg(feature = "cli")]
mod scripting;
#[cfg(feature = "cli")]
pub mod typescript;
