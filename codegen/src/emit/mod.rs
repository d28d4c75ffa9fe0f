//! The outputs. Each reads the checked contract and cannot fail.

pub mod markdown;
mod reference;
pub mod rust;
pub mod schema;

use crate::contract::Checked;
use crate::files::{Files, MARKER};

pub fn all(contract: &Checked) -> Files {
    let mut files = Files::default();
    rust::emit(contract, &mut files);
    reference::emit(contract, &mut files);
    files
}

/// The lines at the top of every generated file, for its own kind of comment to wrap.
fn header(contract: &Checked) -> [String; 2] {
    let command = contract.rust.regen.as_deref();
    let command = command.unwrap_or("postcard-contract generate");
    [format!("{MARKER}. Do not edit."), format!("Change the contract and run `{command}`.")]
}
