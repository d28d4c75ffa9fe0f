//! The command-line commands, shared by the `postcard-contract` binary and by a repository's own
//! `cargo xtask`.

mod binary;
#[cfg(feature = "device")]
mod call;
mod capture;
mod compat;
#[cfg(not(all(feature = "device", feature = "import")))]
mod disabled;
mod examples;
#[cfg(feature = "import")]
mod feature_choice;
mod frame_source;
mod generate;
mod git;
#[cfg(feature = "import")]
mod import;
#[cfg(all(feature = "device", feature = "import"))]
mod import_device;
mod init;
mod inspect;
mod language;
#[cfg(feature = "device")]
mod mock;
#[cfg(feature = "device")]
mod monitor;
mod outcome;
mod outputs;
mod pending;
#[cfg(feature = "device")]
mod port;
mod port_options;
mod release;
mod release_warnings;
mod shared;
mod snapshots;
mod stream;
#[cfg(feature = "import")]
mod user_crate;
#[cfg(feature = "import")]
mod verify;
mod xtask;

pub use self::binary::main;
pub use self::xtask::Xtask;
