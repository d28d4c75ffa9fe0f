//! The fields of one frame as a tree, each with its bytes.

use std::collections::HashSet;
use std::ops::Range;

use crate::contract::{Measure, Value};
use crate::value::{Numeric, TraceEntry, notes};

/// The most values of a frame that get a row each.
const MAX_VALUES: usize = 20_000;
/// The most entries of a list of bytes that get a row each.
const MAX_BYTE_ROWS: usize = 4096;

pub struct Row {
    pub depth: usize,
    /// The path of the value, such as `value.position.x`. No two rows of a frame have the same.
    pub path: String,
    /// The last part of the path.
    pub label: String,
    /// The value, with what it means. It may hold control characters.
    pub text: String,
    pub bytes: Range<usize>,
    /// Whether the value can be plotted.
    pub is_number: bool,
    pub measure: Option<Box<Measure>>,
    pub has_children: bool,
    pub is_open: bool,
}

/// The paths of the rows that the user has opened or closed in the frames of one message. Each row is
/// open at first, except for a list of bytes.
pub type Toggled = HashSet<String>;

/// Returns the rows that are not hidden inside a closed one. `bytes` is what `trace` refers to.
pub fn rows(mut trace: Vec<TraceEntry>, bytes: &[u8], toggled: &Toggled) -> Vec<Row> {
    if let Some(first) = trace.get(MAX_VALUES) {
        let text = format!("and {} more values", trace.len() - MAX_VALUES);
        let rest = TraceEntry::new(first.bytes.start..bytes.len(), "…", text);
        trace.splice(MAX_VALUES.., [rest]);
    }
    let mut builder = Builder::default();
    trace.into_iter().for_each(|entry| builder.add(entry, bytes, toggled));
    let mut rows = builder.rows;
    let mut closed_depth = usize::MAX;
    rows.retain_mut(|row| {
        if row.depth > closed_depth {
            return false;
        }
        row.is_open ^= toggled.contains(&row.path);
        closed_depth = if row.is_open { usize::MAX } else { row.depth };
        true
    });
    rows
}

#[derive(Default)]
struct Builder {
    rows: Vec<Row>,
    /// Each part of the latest entry's path, with the index of its row.
    open: Vec<(String, usize)>,
}

impl Builder {
    fn add(&mut self, entry: TraceEntry, bytes: &[u8], toggled: &Toggled) {
        let ends = entry.path.match_indices(['.', '[']).map(|(at, _)| at).chain([entry.path.len()]);
        let prefixes = Vec::from_iter(ends.map(|end| &entry.path[..end]));
        let shared =
            self.open.iter().zip(&prefixes).take_while(|((own, _), new)| own == *new).count();
        // Trailing bytes have the path of the whole payload, but are no part of its value.
        let is_trailing = entry.is_name && entry.text == "ignored" && entry.path == "value";
        self.open.truncate(if is_trailing { 0 } else { shared });
        for prefix in &prefixes[self.open.len()..] {
            let is_last = prefix.len() == entry.path.len();
            self.open_row(
                if is_trailing { "trailing" } else { prefix },
                entry.bytes.start,
                is_last,
            );
        }
        for (_, index) in &self.open {
            self.rows[*index].bytes.end = entry.bytes.end;
        }
        let Some(row) = self.open.last().map(|(_, index)| &mut self.rows[*index]) else { return };
        // The content of an option has the path of its tag, and takes the place of `some`.
        row.text = format!("{} {}", entry.text, entry.note).trim_end().into();
        row.is_number = matches!(entry.numeric, Some(Numeric::One(_)));
        row.measure = entry.measure;
        if let Some(Numeric::Bytes(count @ 1..)) = entry.numeric {
            (row.has_children, row.is_open) = (true, false);
            if toggled.contains(&row.path) {
                let entries = byte_rows(row, count, bytes);
                self.rows.extend(entries);
            }
        }
    }

    fn open_row(&mut self, path: &str, start: usize, is_last: bool) {
        let label = path.rfind(['.', '[']).map_or(path, |at| path[at..].trim_start_matches('.'));
        let mut depth = 0;
        if let Some(&(_, index)) = self.open.last() {
            let parent = &mut self.rows[index];
            parent.has_children = true;
            // The fields of a variant go right under the row that names the variant.
            if parent.text == label && !is_last {
                return self.open.push((path.into(), index));
            }
            depth = parent.depth + 1;
        }
        self.open.push((path.into(), self.rows.len()));
        self.rows.push(Row::new(depth, path.into(), label.into(), start..start));
    }
}

impl Row {
    fn new(depth: usize, path: String, label: String, bytes: Range<usize>) -> Self {
        Self {
            depth,
            path,
            label,
            text: String::new(),
            bytes,
            is_number: false,
            measure: None,
            has_children: false,
            is_open: true,
        }
    }
}

/// A row for each of the `count` bytes with which `list` ends.
fn byte_rows(list: &Row, count: usize, bytes: &[u8]) -> Vec<Row> {
    let offsets = (list.bytes.end - count..list.bytes.end).take(MAX_BYTE_ROWS);
    let rows = offsets.enumerate().map(|(index, offset)| {
        let byte = bytes[offset];
        let note =
            list.measure.as_ref().map(|it| notes::of_measure(it, &Value::Unsigned(byte.into())));
        let label = format!("[{index}]");
        Row {
            text: format!("{byte} {}", note.unwrap_or_default()),
            is_number: true,
            measure: list.measure.clone(),
            ..Row::new(list.depth + 1, format!("{}{label}", list.path), label, offset..offset + 1)
        }
    });
    rows.collect()
}
