//! The lines at the top of every generated file.

use crate::files::MARKER;

/// Each kind of file wraps these in its own kind of comment. `regen` is the contract's command.
pub fn lines(regen: Option<&str>) -> [String; 2] {
    let command = regen.unwrap_or("postcard-contract generate");
    [MARKER.into(), format!("Change the contract and run `{command}`.")]
}
