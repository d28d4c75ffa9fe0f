//! The commands, which the binary and every xtask share.

mod binary;
mod capture;
mod compat;
mod generate;
mod git;
mod import;
mod init;
mod inspect;
mod language;
mod outcome;
mod pending;
mod release;
mod release_warnings;
mod shared;
mod snapshots;
mod user_crate;
mod verify;
mod xtask;

pub use self::binary::main;
pub use self::xtask::Xtask;
