//! The command-line commands, shared by the `postcard-contract` binary and by a repository's own
//! `cargo xtask`.

mod binary;
mod capture;
mod compat;
#[cfg(not(feature = "import"))]
mod disabled;
#[cfg(feature = "import")]
mod feature_choice;
mod frame_source;
mod generate;
mod git;
#[cfg(feature = "import")]
mod import;
mod init;
mod inspect;
mod language;
mod outcome;
mod outputs;
mod pending;
mod release;
mod release_warnings;
mod shared;
mod snapshots;
#[cfg(feature = "import")]
mod user_crate;
#[cfg(feature = "import")]
mod verify;
mod xtask;

pub use self::binary::main;
pub use self::xtask::Xtask;
