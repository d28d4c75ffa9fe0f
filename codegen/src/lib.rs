//! A schema language, code generator and compatibility checker for the postcard wire format.
//!
//! `Xtask` gives a repository every command of the `postcard-contract` binary, pinned by its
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
//!
//! # Features
//!
//! All are on by default. [`Contract`] and [`Files`] need none of them.
//!
//! | Feature | Adds |
//! |---|---|
//! | `wit` | The check of a contract's `sites` against its `wit` directory |
//! | `cli` | `Xtask`, the binary, and every command that the next two do not add |
//! | `import` | The `import` and `verify` commands. Implies `cli` |
//! | `device` | Ports, and the `call`, `mock` and `monitor` commands. Implies `cli` |

// Shared modules have small helpers that only some features call. A build with every feature still
// reports the code that nothing uses.
#![cfg_attr(
    not(all(feature = "device", feature = "import", feature = "wit")),
    allow(dead_code, unused_imports)
)]

extern crate alloc;

mod api;
mod backend;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod codec_plan;
#[cfg(feature = "cli")]
mod compat;
mod contract;
#[cfg(feature = "device")]
mod device;
mod diagnostic;
mod files;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "cli")]
mod inspect;
mod json;
mod load;
mod model;
#[cfg(feature = "import")]
mod probe;
// The runtime is public only to avoid dead-code warnings: most of it is called by generated code
// and not by this crate.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = "runtime/rust/mod.rs"]
pub mod runtime;
/// Without the `cli` feature, only these modules of the generated code's runtime are compiled in,
/// because the contract checker and the code generator call them.
#[cfg(not(feature = "cli"))]
#[expect(unexpected_cfgs, reason = "the features are those of a generated crate")]
#[path = "runtime/rust"]
mod runtime {
    #[macro_use]
    pub mod wire;
    pub mod frames;
    pub mod rpc_header;
    pub mod text;
}
#[cfg(feature = "cli")]
mod schema;
mod source;
mod value;
#[cfg(feature = "import")]
mod verify;

pub use self::api::Contract;
#[cfg(feature = "cli")]
pub use self::cli::{Xtask, main};
pub use self::diagnostic::Report;
pub use self::files::{Drift, Files, OutputError};
pub use self::load::LoadError;
