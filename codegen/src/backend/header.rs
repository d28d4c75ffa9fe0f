//! The lines at the top of every generated file.

use crate::files::MARKER;

/// The two header lines, without comment marks. `regen` is the command that they tell the reader to
/// run.
pub fn lines(regen: Option<&str>) -> [String; 2] {
    let command = regen.unwrap_or("postcard-contract generate");
    [MARKER.into(), format!("Change the contract and run `{command}`.")]
}
