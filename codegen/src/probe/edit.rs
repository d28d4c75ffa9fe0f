//! Changes to the text of a source file. They are made in the scratch copy of a crate, and never in
//! the user's file.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::PathBuf;

/// Replaces a range of a file's decoded text.
#[derive(Clone, PartialEq, Eq)]
pub struct Edit {
    /// The user's file.
    pub file: PathBuf,
    pub range: Range<usize>,
    /// It should be one line, so that the compiler's messages have the user's line numbers.
    pub text: String,
}

/// A text with edits made.
#[derive(Default)]
pub struct Edited {
    pub text: String,
    /// For each edit in order, the range that it replaced and the range that it now fills.
    changes: Vec<(Range<usize>, Range<usize>)>,
}

impl Edited {
    /// Makes `edits` in `original`, keeping the line breaks that they cover. An edit that lies
    /// inside another one is left out.
    pub fn new<'e>(original: &str, edits: impl IntoIterator<Item = &'e Edit>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|it| (it.range.start, !it.range.is_empty(), Reverse(it.range.end)));
        edits.dedup();
        let mut edited = Self::default();
        let mut done = 0;
        for Edit { range, text, .. } in edits {
            let parts = original.get(done..range.start).zip(original.get(range.clone()));
            let Some((kept, replaced)) = parts else { continue };
            edited.text += kept;
            let start = edited.text.len();
            edited.text += text;
            edited.text.extend(replaced.matches('\n'));
            edited.changes.push((range.clone(), start..edited.text.len()));
            done = range.end;
        }
        edited.text += &original[done..];
        edited
    }

    /// Converts an offset in the edited text to one in the original. Text that an edit wrote counts
    /// as the start of what it replaced.
    pub fn original_offset(&self, offset: usize) -> usize {
        match self.changes.iter().rfind(|(_, new)| new.start <= offset) {
            None => offset,
            Some((old, new)) if offset < new.end => old.start,
            Some((old, new)) => old.end + (offset - new.end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_keep_line_numbers_and_offsets_map_back() {
        let edit = |range, text: &str| Edit { file: PathBuf::new(), range, text: text.into() };
        let edits = [edit(4..5, "inner"), edit(2..7, "X"), edit(2..2, "pub "), edit(2..2, "pub ")];
        let edited = Edited::new("a b\nc\nd e", &edits);
        assert_eq!(edited.text, "a pub X\n\n e");
        assert_eq!([0, 3, 6, 10].map(|it| edited.original_offset(it)), [0, 2, 2, 8]);
    }
}
