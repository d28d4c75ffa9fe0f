//! Reading hand-written RON files, and reporting errors by line and column.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, DeserializeSeed};

use super::error_messages;
use super::locate::Outline;
use super::tracking_deserializer::{Tracker, UnknownField};

const MAX_FILE_BYTES: usize = 1 << 20;

/// An error in a data file, with its position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Fault {
    /// The file's path. Empty if the text did not come from a file.
    pub file: PathBuf,
    /// The line number, starting at 1.
    pub line: usize,
    /// The column number in characters, starting at 1.
    pub column: usize,
    /// A one-line description of the error.
    pub message: String,
}

impl Fault {
    /// Creates an error located just after `before`, which is the text of `file` from its start up
    /// to the error.
    pub(crate) fn after(file: &Path, before: &str, message: impl fmt::Display) -> Self {
        let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
        Self {
            file: file.into(),
            line: before.split('\n').count(),
            column: before.chars().rev().take_while(|c| *c != '\n').count() + 1,
            message: message.to_string().chars().map(escape).collect(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file != Path::new("") {
            write!(f, "{}:", self.file.display())?;
        }
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl core::error::Error for Fault {}

/// A value, and the RON file that it was read from.
#[derive(Clone, Debug)]
pub struct Document<T> {
    value: T,
    file: PathBuf,
    text: String,
    outline: Outline,
}

impl<T: DeserializeOwned> Document<T> {
    /// Reads a UTF-8 file of at most 1 MiB.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, or does not hold a valid `T`.
    pub fn read(file: impl Into<PathBuf>) -> Result<Self, Fault> {
        let file = file.into();
        let text = read_text(&file)?;
        let value = parse(&file, &text, Tracker::default(), PhantomData)?;
        Ok(Self { value, file, outline: Outline::of(&text, &text), text })
    }
}

/// Parses a value from at most 1 MiB of RON text. `Some` may be left out, and an unknown field is
/// an error.
///
/// # Errors
///
/// Fails if the text does not hold a valid `T`.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let file = Path::new("");
    check_size(file, text.len())?;
    parse(file, &normalize(text), Tracker::strict(), PhantomData)
}

/// Like [`from_ron`], but reads the text from a UTF-8 file.
///
/// # Errors
///
/// Fails if the file cannot be read, or does not hold a valid `T`.
pub fn read_ron<T: DeserializeOwned>(file: impl AsRef<Path>) -> Result<T, Fault> {
    parse(file.as_ref(), &read_text(file.as_ref())?, Tracker::strict(), PhantomData)
}

/// Like [`read_ron`], for a file whose `bytes` have been read, and a value that `seed` describes.
pub(crate) fn from_ron_bytes<T>(
    file: &Path,
    bytes: &[u8],
    seed: impl for<'t> DeserializeSeed<'t, Value = T>,
) -> Result<T, Fault> {
    parse(file, &text_of(file, bytes)?, Tracker::strict(), seed)
}

fn check_size(file: &Path, size: usize) -> Result<(), Fault> {
    if size > MAX_FILE_BYTES {
        return Err(Fault::after(file, "", "the file exceeds the size limit of 1 MiB"));
    }
    Ok(())
}

fn read_text(file: &Path) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|opened| opened.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| Fault::after(file, "", error))?;
    text_of(file, &bytes)
}

fn text_of(file: &Path, bytes: &[u8]) -> Result<String, Fault> {
    check_size(file, bytes.len())?;
    core::str::from_utf8(bytes).map(normalize).map_err(|error| {
        let before = normalize(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
        Fault::after(file, &before, "the file is not UTF-8; save it in that encoding")
    })
}

fn parse<'t, T>(
    file: &Path,
    text: &'t str,
    tracker: Tracker<'t>,
    seed: impl DeserializeSeed<'t, Value = T>,
) -> Result<T, Fault> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let parsed = options.from_str_seed(text, tracker.wrap(seed));
    parsed.map_err(|ron::error::SpannedError { code, span }| {
        if let Some(UnknownField { name, known }) = tracker.unknown.take() {
            // The error's span is at the unknown field's value, so search backwards from there for
            // the field's name.
            let before = before_token(text, span.end);
            let before = &before[..before.rfind(&name).unwrap_or(before.len())];
            return Fault::after(file, before, error_messages::unknown_field(&name, known));
        }
        let before = match tracker.number.get() {
            Some(number) => &text[..number.as_ptr().addr() - text.as_ptr().addr()],
            None => before_token(text, span.start),
        };
        Fault::after(
            file,
            before,
            error_messages::describe(&code, tracker.expected.get(), &text[before.len()..]),
        )
    })
}

impl<T> Document<T> {
    /// Returns the value that was read from the file.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Returns the file's path.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Creates an error with `message`, located where the file defines the part of the value at
    /// `path`. A path consists of field names and indexes, such as `inputs.2.0`.
    ///
    /// Variants and options add no segment to `path`. If the file omits the part, the error is
    /// located at the nearest enclosing value.
    pub fn fault(&self, path: &str, message: impl fmt::Display) -> Fault {
        Fault::after(&self.file, &self.text[..self.outline.locate(&self.text, path)], message)
    }
}

/// Removes any byte order mark and converts line endings to `\n`, so that positions match what an
/// editor shows.
fn normalize(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Returns the text before the first token at or after `start`. `ron` may start a span in the white
/// space before a token.
fn before_token(text: &str, start: ron::error::Position) -> &str {
    let line = text.split_inclusive('\n').take(start.line.saturating_sub(1)).map(str::len).sum();
    let mut rest = text[line..].chars();
    rest.by_ref().take(start.col.saturating_sub(1)).for_each(drop);
    &text[..text.len() - rest.as_str().trim_start().len()]
}
