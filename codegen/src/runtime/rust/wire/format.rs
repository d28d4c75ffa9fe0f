//! Which format (numbered version) of an envelope is being read or written. An envelope is a
//! payload that starts with that number.
//!
//! The format is a type parameter, so checks for older formats are optimized out of the code for
//! the current format.

use core::ops::{Bound, RangeBounds};

/// Identifies the format (the numbered version of an envelope's layout) that is being read or
/// written.
pub trait Format: Copy {
    /// Whether the payload version that `self` identifies is in the range `formats`.
    fn is_in(self, formats: impl RangeBounds<u16>) -> bool;

    /// Returns the number of the payload version that `self` identifies. `current` is the number of
    /// the payload's newest version.
    fn number(self, current: u16) -> u16;

    /// Whether the reader should fail on purpose at the field that starts `unread` bytes before the
    /// end of the message. Only `encode_at` uses this, to find the path of a field whose value did
    /// not fit an older format.
    #[inline]
    fn stops_at(self, _unread: usize) -> bool {
        false
    }

    /// Whether a variant that this format lacks is read as its enum's fallback. Only `encode_at`
    /// says no, so that the reader fails at such a variant and reports its path.
    #[inline]
    fn uses_fallbacks(self) -> bool {
        true
    }
}

/// The `Format` for the newest version of an envelope (a versioned payload), and for every payload
/// that has no version number.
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

/// The `Format` for a version of an envelope (a versioned payload) whose number is known only at
/// run time.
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
