//! The table that `decode --explain` prints: each run of bytes with its path and value.

use super::control_codes;
use crate::runtime::wire::Error;
use crate::value::TraceEntry;

const BYTES_PER_ROW: usize = 8;
/// The maximum width of the table's path column, in characters. A longer path is printed whole, and
/// pushes only its own row's value to the right.
const PATH_WIDTH: usize = 48;

pub fn dump(message: &[u8], steps: &[TraceEntry], error: Option<&Error>) -> String {
    let paths = steps.iter().map(|step| step.path.as_str()).chain(error.map(Error::path));
    let width = paths.map(str::len).max().unwrap_or(0).clamp(4, PATH_WIDTH);
    let mut text = format!("offset  {:23}  {:width$}  value\n", "bytes", "path");
    let mut rows = |start: usize, bytes: &[u8], path: &str, value: &str| {
        let mut label = format!("{path:width$}  {}", control_codes::escaped(value));
        for row in 0..bytes.len().div_ceil(BYTES_PER_ROW).max(1) {
            let chunk = bytes.iter().skip(row * BYTES_PER_ROW).take(BYTES_PER_ROW);
            let hex: Vec<_> = chunk.map(|byte| format!("{byte:02x}")).collect();
            let line = format!(
                "{:6}  {:23}  {}",
                start + row * BYTES_PER_ROW,
                hex.join(" "),
                std::mem::take(&mut label)
            );
            text.extend([line.trim_end(), "\n"]);
        }
    };
    for TraceEntry { bytes, path, text, note, .. } in steps {
        rows(bytes.start, &message[bytes.clone()], path, &format!("{text} {note}"));
    }
    if let Some(error) = error {
        let start = steps.last().map_or(0, |step| step.bytes.end);
        let end = message
            .len()
            .min(error.offset().max(start) + BYTES_PER_ROW)
            .min(start + 32 * BYTES_PER_ROW);
        let why = format!("STOPPED: {} at byte {}", error.kind(), error.offset());
        rows(start, &message[start..end], error.path(), &why);
    }
    text
}
