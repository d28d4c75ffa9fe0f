//! The lines at the top of every generated file, and the line that describes a generated package.

use crate::contract::Checked;
use crate::files::MARKER;

/// Returns the two lines that mark a file as generated, without `//` or `#`. `regen` is the command
/// that they tell the reader to run to regenerate the file.
pub fn lines(regen: Option<&str>) -> [String; 2] {
    lines_for("the contract", regen)
}

/// Like [`lines`], for a file that is made from `source`.
pub fn lines_for(source: &str, regen: Option<&str>) -> [String; 2] {
    let command = regen.unwrap_or("postcard-contract generate");
    [MARKER.into(), format!("Change {source} and run `{command}`.")]
}

/// Returns the file that has the two `lines` and then `text`. `comment` starts a line comment.
#[cfg(feature = "cli")]
pub fn above(text: &str, [first, second]: &[String; 2], comment: &str) -> String {
    let file = format!("{comment} {first}\n{comment} {second}\n\n{text}");
    format!("{}\n", file.trim_end())
}

/// Returns the description of a package whose contract does not give one.
pub fn description(contract: &Checked) -> String {
    format!("Types and postcard codecs of the {} contract", contract.item.name)
}
