//! The lines at the top of every generated file.

use crate::files::MARKER;

/// Returns the two lines that mark a file as generated, without `//` or `#`. `regen` is the command
/// that they tell the reader to run to regenerate the file.
pub fn lines(regen: Option<&str>) -> [String; 2] {
    let command = regen.unwrap_or("postcard-contract generate");
    [MARKER.into(), format!("Change the contract and run `{command}`.")]
}
