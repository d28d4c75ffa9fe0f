//! The reader: a cursor over one message, which holds the first error.

use core::ops::RangeBounds;
use core::slice;

use super::error::{Error, ErrorKind};

/// A cursor over one message.
///
/// At the first error, the reader discards the rest of the input. Without the `alloc` feature, it
/// then goes on and returns placeholders such as zero. Decoding still ends quickly, because no type
/// is recursive and every type has a bounded size.
#[derive(Debug)]
pub struct Reader<'a> {
    pub(super) unread: slice::Iter<'a, u8>,
    /// The first error, if any. Its `offset` holds the number of bytes that were unread, until
    /// `run` converts that to an offset from the start.
    pub(super) fault: Option<Error>,
    /// The version number that the message starts with, if it is an envelope (a versioned payload).
    /// Otherwise `u16::MAX`, which counts as newer than every real version.
    format: u16,
}

/// The error type of a read that has no value to return. It carries no details, because the actual
/// [`Error`] is stored in the [`Reader`].
#[derive(Clone, Copy, Debug)]
pub struct NoValue;

impl<'a> Reader<'a> {
    /// Runs `read` with a new reader over `bytes`. If `whole` is true, bytes left unread are an
    /// error.
    #[inline(always)]
    pub(super) fn run<T>(
        bytes: &'a [u8],
        whole: bool,
        read: impl FnOnce(&mut Self) -> Result<T, NoValue>,
    ) -> Result<T, Error> {
        let mut reader = Self { unread: bytes.iter(), fault: None, format: u16::MAX };
        let value = read(&mut reader);
        let mut error = match (reader.fault, value) {
            (Some(error), _) => error,
            (None, Ok(value)) if !whole || reader.unread() == 0 => return Ok(value),
            (None, _) => Error::new(ErrorKind::TrailingBytes, reader.unread()),
        };
        error.offset = bytes.len().wrapping_sub(error.offset);
        Err(error)
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.unread.as_slice()
    }

    #[inline(always)]
    pub(super) fn unread(&self) -> usize {
        self.rest().len()
    }

    /// Stores an error of `kind`, located `unread` bytes before the end of the input, unless an
    /// error is already stored. Discards the rest of the input.
    #[cold]
    #[inline(never)]
    pub(super) fn fail(&mut self, kind: ErrorKind, unread: usize) -> NoValue {
        if self.fault.is_none() {
            self.fault = Some(Error::new(kind, unread));
        }
        self.unread = [].iter();
        NoValue
    }

    /// Returns the error for the `_` arm of a generated `match` on [`tag`](Self::tag). Only an enum
    /// with no variants reaches that arm, after `tag` has stored the actual error.
    #[inline(always)]
    pub fn no_variant(&self) -> NoValue {
        NoValue
    }

    /// Stores the error for a pending part: one that the contract does not describe yet.
    #[inline]
    pub fn pending(&mut self) -> NoValue {
        self.fail(ErrorKind::Pending, self.unread())
    }

    /// Reads a value with `read`, and converts it with `convert`. If that returns `None`, reports
    /// an error of `kind` at the value's first byte.
    #[inline(always)]
    pub(crate) fn narrowed<Wide, T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<Wide, NoValue>,
        convert: impl FnOnce(&Self, Wide) -> Option<T>,
        kind: ErrorKind,
    ) -> Result<T, NoValue> {
        let start = self.unread();
        let wide = read(self)?;
        convert(self, wide).ok_or_else(|| self.fail(kind, start))
    }

    /// Whether the format number of the envelope (a versioned payload) being read is in `formats`.
    #[inline(always)]
    pub fn is_in(&self, formats: impl RangeBounds<u16>) -> bool {
        formats.contains(&self.format)
    }

    /// Reads the format number at the front of an envelope (a versioned payload), and checks that
    /// it is in `oldest..=current`. Returns `current`, because a decoded value is always migrated
    /// to the current version.
    #[inline(always)]
    pub fn version(&mut self, name: &str, oldest: u16, current: u16) -> Result<u16, NoValue> {
        self.within(name, |r| {
            let start = r.unread();
            r.format = r.varint_32(16)? as u16;
            if !r.is_in(oldest..=current) {
                return Err(r.fail(ErrorKind::UnsupportedFormat, start));
            }
            Ok(current)
        })
    }
}

#[cfg(not(any(test, feature = "alloc")))]
impl Reader<'_> {
    /// Runs `read`, and ignores `_name`. Without the `alloc` feature, errors have no path to add a
    /// field name to. With that feature, another version of this method adds it.
    #[inline(always)]
    pub fn within<T>(&mut self, _name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }

    #[inline(always)]
    pub(super) fn entry<T>(&mut self, _index: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        read(self)
    }
}

#[cfg(any(test, feature = "alloc"))]
impl Reader<'_> {
    /// Runs `read`, and adds `name` to the path of its error.
    #[inline]
    pub fn within<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self) -> Result<T, NoValue>,
    ) -> Result<T, NoValue> {
        read(self).map_err(|NoValue| self.add_to_path(|error| error.path.in_member(name)))
    }

    /// Runs `read`, and adds the index of a collection's entry to the path of its error.
    #[inline]
    pub(super) fn entry<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut Self) -> Result<T, NoValue>,
    ) -> Result<T, NoValue> {
        read(self).map_err(|NoValue| self.add_to_path(|error| error.path.in_entry(index)))
    }

    #[cold]
    fn add_to_path(&mut self, add: impl FnOnce(&mut Error)) -> NoValue {
        if let Some(error) = &mut self.fault {
            add(error);
        }
        NoValue
    }
}
