//! The path to the value that caused an error. It stores field names as indexes into a table, so
//! that the error can be `Copy`.

use core::fmt;

use super::members::NAMES;

/// The path from a message's root to a value, such as `Config.gains[2].p`. Only the innermost 16
/// segments are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    /// The path's segments, innermost first.
    segments: [Option<PathSegment>; 16],
    is_truncated: bool,
}

#[derive(Clone, Copy)]
enum PathSegment {
    /// A field or variant, as the index of its name in `NAMES`, the table of the contract's field
    /// and variant names.
    Member(u16),
    /// An entry of a list, set, map or array, by its index.
    Entry(u16),
}

impl Path {
    /// Prepends the field or variant `name` to the path, as the error propagates out of that
    /// member.
    #[cold]
    pub(super) fn in_member(&mut self, name: &str) {
        let position = NAMES.binary_search(&name).ok();
        self.push(position.and_then(|position| position.try_into().ok()).map(PathSegment::Member));
    }

    #[cold]
    pub(super) fn in_entry(&mut self, index: usize) {
        self.push(index.try_into().ok().map(PathSegment::Entry));
    }

    /// Prepends `segment` to the path. `None` means a segment that cannot be stored. In that case,
    /// or if the path is full, marks the path as truncated, after which no more segments are added.
    fn push(&mut self, segment: Option<PathSegment>) {
        match self.segments.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) if segment.is_some() && !self.is_truncated => *slot = segment,
            _ => self.is_truncated = true,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.segments, [None, ..]) && !self.is_truncated
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_truncated {
            f.write_str("…")?;
        }
        let mut dot = "";
        for segment in self.segments.iter().rev().flatten() {
            match *segment {
                PathSegment::Member(at) => {
                    write!(f, "{dot}{}", NAMES.get(usize::from(at)).unwrap_or(&""))?
                }
                PathSegment::Entry(index) => write!(f, "[{index}]")?,
            }
            dot = ".";
        }
        Ok(())
    }
}
