//! The file in an output directory that says where its contract is. It lets the command in the
//! generated headers run with no paths, so that the headers are the same wherever the output lies.

use std::io;
use std::path::{Path, PathBuf};

use super::marker::{MARKER, read_text};

pub const ORIGIN_FILE: &str = ".contract-path";

/// Returns the text of the [`ORIGIN_FILE`] in `dir` for the contract at `contract`.
///
/// Returns `None` if no relative path leads there, as between two drives on Windows.
pub fn text(contract: &Path, dir: &Path) -> Option<String> {
    // Resolve links in the directories, because `..` leads out of a link's target.
    let [from, to] = [dir, contract.parent()?].map(|dir| Path::new(".").join(dir).canonicalize());
    let from = from.ok()?;
    let to = to.ok()?.join(contract.file_name()?);
    let (ups, down) = from
        .ancestors()
        .enumerate()
        .find_map(|(ups, up)| Some((ups, to.strip_prefix(up).ok()?)))?;
    let down: Vec<_> = down.iter().map(|step| step.to_str()).collect::<Option<_>>()?;
    let path = "../".repeat(ups) + &down.join("/");
    Some(format!("# {MARKER}\n# The path from this folder to its contract.\n{path}\n"))
}

/// Returns the path of the contract that `dir` was generated from, if `dir` says.
pub fn contract_of(dir: &Path) -> io::Result<Option<PathBuf>> {
    let text = read_text(&dir.join(ORIGIN_FILE))?;
    Ok(text.and_then(|text| Some(dir.join(text.lines().nth(2)?))))
}
