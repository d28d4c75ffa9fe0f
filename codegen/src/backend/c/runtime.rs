//! The runtime's files, with the contract's name in place of `prefix` in their names and text.

use include_dir::{Dir, include_dir};

use super::names::Prefix;

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/runtime/c");

/// A group of the runtime's files, which an output has only if its contract needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Codecs,
    Int128,
    Keys,
    Frames,
    PostcardRpc,
}

impl Part {
    fn of(file_stem: &str) -> Self {
        match file_stem.trim_start_matches("prefix_") {
            "int128" => Self::Int128,
            "keys" => Self::Keys,
            "crc" | "frames" | "framing" | "read_frames" | "write_frames" => Self::Frames,
            "rpc" => Self::PostcardRpc,
            _ => Self::Codecs,
        }
    }
}

pub struct RuntimeFile {
    pub part: Part,
    /// The path in the output directory.
    pub path: String,
    pub text: String,
}

pub fn files(prefix: &Prefix) -> impl Iterator<Item = RuntimeFile> {
    let renamed = |text: &str| {
        text.replace("prefix_", &prefix.name("")).replace("PREFIX_", &prefix.macro_name(""))
    };
    let folders =
        ["include/prefix_contract", "src"].into_iter().filter_map(|it| RUNTIME.get_dir(it));
    folders.flat_map(Dir::files).filter_map(move |file| {
        let path = file.path();
        path.extension().filter(|end| *end == "c" || *end == "h")?;
        // A checkout on Windows may have CRLF line ends and backslashes in its paths.
        Some(RuntimeFile {
            part: Part::of(path.file_stem()?.to_str()?),
            path: renamed(&path.to_str()?.replace('\\', "/")),
            text: renamed(&file.contents_utf8()?.replace("\r\n", "\n")),
        })
    })
}
