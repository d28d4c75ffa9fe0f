//! The text of an input file, and conversion of byte offsets to lines and columns.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// The decoded text of an input file, with the name that diagnostics show for it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Whether the file had bytes that are invalid in its encoding. `text` has U+FFFD in their
    /// place.
    pub malformed: bool,
    line_starts: Vec<usize>,
    /// How many characters lie before each [`BLOCK`] of bytes, so that a column is quick to find.
    characters_before: Vec<usize>,
}

const BLOCK: usize = 1024;

fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xc0).contains(*byte)).count()
}

impl Source {
    /// Decodes UTF-8, or the encoding that a byte order mark names.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let counts = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += characters_in(block);
            Some(*total)
        });
        Self {
            name: name.into(),
            characters_before: [0].into_iter().chain(counts).collect(),
            line_starts: [0].into_iter().chain(breaks).collect(),
            text: text.into_owned(),
            malformed,
        }
    }

    /// Returns the 1-based number of the line that contains the byte `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// Returns the 1-based column of the byte `offset`, counted in characters.
    pub fn column(&self, offset: usize) -> usize {
        let before = |offset: usize| {
            let rest = &self.text.as_bytes()[offset - offset % BLOCK..offset];
            self.characters_before[offset / BLOCK] + characters_in(rest)
        };
        before(offset) - before(self.line_starts[self.line(offset) - 1]) + 1
    }

    /// Returns the byte range of the whole lines that `span` touches.
    pub fn lines_around(&self, span: Span) -> Range<usize> {
        let start = self.line_starts[self.line(span.start) - 1];
        let end = self.line_starts.get(self.line(span.end));
        start..end.copied().unwrap_or(self.text.len())
    }
}

/// Returns the path of `name` in the directory of `file`.
///
/// If `file` is a symbolic link and that path does not exist, uses the directory of the link's
/// target.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    let near = file.with_file_name("").join(name);
    match file.canonicalize() {
        Ok(target) if file.is_symlink() && !near.exists() => target.with_file_name("").join(name),
        _ => near,
    }
}

/// Reads a file, but stops one byte past `limit`, so that a huge one is refused quickly.
pub fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(limit as u64 + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
