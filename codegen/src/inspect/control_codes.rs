//! Keeping a device's text from reaching a terminal as control codes.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::diagnostic::is_control_code;

/// Returns `text` with each control code written as JSON escapes it, such as `\u001b`.
pub fn escaped(text: &str) -> Cow<'_, str> {
    escaped_except(text, &[])
}

/// Like [`escaped`], but leaves the characters in `kept` as they are.
pub fn escaped_except<'t>(text: &'t str, kept: &[char]) -> Cow<'t, str> {
    let is_escaped = |c: char| is_control_code(c) && !kept.contains(&c);
    if !text.contains(is_escaped) {
        return text.into();
    }
    let escape = |c| if is_escaped(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Cow::Owned(text.chars().map(escape).collect())
}

/// A writer for `serde_json`, which leaves the control codes from U+007F up as they are in a
/// string. This escapes them, so the JSON has the same value.
pub struct JsonWriter<W>(pub W);

impl<W: Write> JsonWriter<W> {
    #[cold]
    fn write_escaped(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(escaped(&String::from_utf8_lossy(bytes)).as_bytes())
    }
}

impl<W: Write> Write for JsonWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    // Most writes are punctuation, for which inlining removes the search.
    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        // In UTF-8, each of those characters starts with one of these bytes. `serde_json` never
        // divides a character between two writes.
        match bytes.iter().any(|byte| matches!(byte, 0x7f | 0xc2 | 0xe2)) {
            true => self.write_escaped(bytes),
            false => self.0.write_all(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes `value` as one line of JSON.
pub fn write_json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(JsonWriter(&mut *out), value)?;
    out.write_all(b"\n")
}
