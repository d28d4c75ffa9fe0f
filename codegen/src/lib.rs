//! A schema language, code generator and compatibility checker for the postcard wire format.
//!
//! [`Xtask`] gives a repository every command of the `postcard-contract` binary, pinned by its
//! lock file. For anything else, load a [`Contract`], and write or compare its [`Files`]:
//!
//! ```
//! use postcard_contract::Contract;
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/cli/starter.json");
//! # let dir = tempfile::tempdir()?;
//! # let out = dir.path();
//! let files = Contract::load(path)?.generate();
//! files.write(out)?;
//!
//! let drift = files.compare(out)?;
//! assert!(drift.is_empty(), "{drift}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

extern crate alloc;

mod api;
mod backend;
mod check;
mod cli;
mod codec_plan;
mod compat;
mod contract;
mod diagnostic;
mod files;
mod import;
mod inspect;
mod json;
mod load;
mod model;
mod probe;
// Public only because most of it serves generated code, and would count as unused here.
#[doc(hidden)]
#[path = "runtime/rust/mod.rs"]
pub mod runtime;
mod schema;
mod source;
mod value;
mod verify;

pub use self::api::Contract;
pub use self::cli::{Xtask, main};
pub use self::diagnostic::Report;
pub use self::files::{Drift, Files, OutputError};
pub use self::load::LoadError;
