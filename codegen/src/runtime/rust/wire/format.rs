//! Which format of an envelope is being read or written.
//!
//! The format is a type parameter, so checks for older formats are optimized out of the code for
//! the current format.

use core::ops::{Bound, RangeBounds};

/// Identifies the format (the numbered version of an envelope's layout) that is being read or
/// written.
pub trait Format: Copy {
    /// Whether this envelope format's number is in the range `formats`.
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool;

    /// Returns this envelope format's number. `current` is the number of the envelope's newest
    /// format.
    fn number(self, current: u16) -> u16;

    /// Whether the reader should fail on purpose at the field that starts `unread` bytes before the
    /// end of the message. Only `encode_at` uses this, to find the path of a field whose value did
    /// not fit an older format.
    #[inline]
    fn stops_at(self, _unread: usize) -> bool {
        false
    }
}

/// The newest format of an envelope, and the only format of any other payload.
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

/// An envelope format whose number is known only at run time.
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
