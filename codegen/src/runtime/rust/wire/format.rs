//! Which format of an envelope is being read or written.
//!
//! The format is a type parameter, so tests for older formats vanish from the current one's code.

use core::ops::{Bound, RangeBounds};

/// A format of an envelope.
pub trait Format: Copy {
    /// Whether this format is one of `formats`.
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool;

    /// This format's number, given the newest one's.
    fn number(self, current: u16) -> u16;

    /// Whether to stop at a field in an earlier shape, when `unread` bytes are left.
    #[inline]
    fn stops_at(self, _unread: usize) -> bool {
        false
    }
}

/// The newest format, and the only one of a payload that is no envelope.
#[derive(Clone, Copy, Debug)]
pub struct Current;

impl Format for Current {
    #[inline]
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool {
        formats.end_bound() == Bound::Unbounded
    }

    #[inline]
    fn number(self, current: u16) -> u16 {
        current
    }
}

/// A format chosen at run time.
#[derive(Clone, Copy, Debug)]
pub struct Numbered(pub u16);

impl Format for Numbered {
    #[inline]
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool {
        formats.contains(&self.0)
    }

    #[inline]
    fn number(self, _current: u16) -> u16 {
        self.0
    }
}
