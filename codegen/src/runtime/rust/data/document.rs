//! A RON file that a person wrote: its value, and the way back to each part's line and column.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::advice;
use super::locate::Outline;
use super::watch::{Unknown, Watch};

const MOST_BYTES: usize = 1 << 20;

/// Something wrong in a data file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Fault {
    /// The file. It is empty for a text that came from none.
    pub file: PathBuf,
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong, on one line.
    pub message: String,
}

impl Fault {
    /// A fault just after the text `before`.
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
    /// When the file cannot be read, or holds no `T`.
    pub fn read(file: impl Into<PathBuf>) -> Result<Self, Fault> {
        let file = file.into();
        let text = read_text(&file)?;
        let value = parse(&file, &text, Watch::default())?;
        Ok(Self { value, file, outline: Outline::of(&text, &text), text })
    }
}

/// Reads a value from RON of at most 1 MiB. `Some` may be left out, and an unknown field is a fault.
///
/// # Errors
///
/// When the text holds no `T`.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let file = Path::new("");
    check_size(file, text.len())?;
    parse(file, &as_shown(text), Watch::strict())
}

/// Like [`from_ron`], from a UTF-8 file.
///
/// # Errors
///
/// When the file cannot be read, or holds no `T`.
pub fn read_ron<T: DeserializeOwned>(file: impl AsRef<Path>) -> Result<T, Fault> {
    parse(file.as_ref(), &read_text(file.as_ref())?, Watch::strict())
}

fn check_size(file: &Path, size: usize) -> Result<(), Fault> {
    if size > MOST_BYTES {
        return Err(Fault::after(file, "", "the file exceeds the size limit of 1 MiB"));
    }
    Ok(())
}

fn read_text(file: &Path) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|opened| opened.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    check_size(file, read.map_err(|error| Fault::after(file, "", error))?)?;
    core::str::from_utf8(&bytes).map(as_shown).map_err(|error| {
        let before = as_shown(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
        Fault::after(file, &before, "the file is not UTF-8; save it in that encoding")
    })
}

fn parse<'t, T: DeserializeOwned>(
    file: &Path,
    text: &'t str,
    watch: Watch<'t>,
) -> Result<T, Fault> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let parsed = options.from_str_seed(text, watch.over(PhantomData::<T>));
    parsed.map_err(|ron::error::SpannedError { code, span }| {
        if let Some(Unknown { name, known }) = watch.unknown.take() {
            // The parser has gone on to the field's value.
            let before = before_token(text, span.end);
            let before = &before[..before.rfind(&name).unwrap_or(before.len())];
            return Fault::after(file, before, advice::unknown_field(&name, known));
        }
        let before = match watch.number.get() {
            Some(number) => &text[..number.as_ptr().addr() - text.as_ptr().addr()],
            None => before_token(text, span.start),
        };
        Fault::after(
            file,
            before,
            advice::describe(&code, watch.wanted.get(), &text[before.len()..]),
        )
    })
}

impl<T> Document<T> {
    /// What the file holds.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// A fault at a part of the value, given by field names and positions, such as `inputs.2.0`.
    ///
    /// Variants and options add nothing to `path`. A part that is not written stands at its holder.
    pub fn fault(&self, path: &str, message: impl fmt::Display) -> Fault {
        Fault::after(&self.file, &self.text[..self.outline.locate(&self.text, path)], message)
    }
}

/// `text` as an editor shows it: no byte order mark, and one kind of line end.
fn as_shown(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The text before the first token from `start` on. `ron` may start a span in the space before one.
fn before_token(text: &str, start: ron::error::Position) -> &str {
    let line = text.split_inclusive('\n').take(start.line.saturating_sub(1)).map(str::len).sum();
    let mut rest = text[line..].chars();
    rest.by_ref().take(start.col.saturating_sub(1)).for_each(drop);
    &text[..text.len() - rest.as_str().trim_start().len()]
}
