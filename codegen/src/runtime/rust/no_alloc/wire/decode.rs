//! Reading messages into values, which may borrow from them.

use super::error::{Error, ErrorKind};
use super::reader::{NoValue, Reader};

/// A type that can be read from postcard bytes that live for `'a`.
///
/// The generator implements this trait. Its hidden items may change in any release.
pub trait Decode<'a>: Clone {
    /// Reads a message that holds exactly one value, with no bytes after it.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message.
    #[inline]
    fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        Reader::run(bytes, true, Self::read)
    }

    /// Reads one value from the front of `bytes`, and returns it with the bytes after it.
    ///
    /// # Errors
    ///
    /// Fails if the bytes do not start with a valid value.
    #[inline]
    fn take_from_bytes(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        Reader::run(bytes, false, |r| Ok((Self::read(r)?, r.rest())))
    }

    /// Makes every check of [`from_bytes`](Self::from_bytes), but builds nothing.
    ///
    /// # Errors
    ///
    /// Fails as `from_bytes` does.
    #[inline]
    fn validate(bytes: &'a [u8]) -> Result<(), Error> {
        Reader::run(bytes, true, Self::skip)
    }

    #[doc(hidden)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue>;

    /// Validates one value and skips it, without building it. A type that contains other values
    /// overrides this method.
    #[doc(hidden)]
    #[inline(always)]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        Self::read(r).map(drop)
    }

    /// Returns the bytes unchanged if this type is `u8`, and otherwise `None`. This lets a list of
    /// bytes be copied in bulk.
    #[doc(hidden)]
    #[inline(always)]
    fn in_bulk(_bytes: &[u8]) -> Option<&[Self]> {
        None
    }
}

/// An adapter that reads values of type `T`.
pub trait EntryReader<'a, T>: Copy {
    /// Reads one value.
    fn read(self, r: &mut Reader<'a>) -> Result<T, NoValue>;
}

impl<'a> Reader<'a> {
    /// Reads a value without adding a name to the path of any error.
    #[inline(always)]
    pub fn value<T: Decode<'a>>(&mut self) -> Result<T, NoValue> {
        T::read(self)
    }

    /// Reads a field or other member, and adds `name` to the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode<'a>>(&mut self, name: &str) -> Result<T, NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::read(r),
        )
    }

    /// Reads a value with `adapter`, without adding a name to the path of any error.
    #[inline(always)]
    pub fn value_via<T>(&mut self, adapter: impl EntryReader<'a, T>) -> Result<T, NoValue> {
        adapter.read(self)
    }

    /// Reads a field or other member with `adapter`, and adds `name` to the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field_via<T>(
        &mut self,
        name: &str,
        adapter: impl EntryReader<'a, T>,
    ) -> Result<T, NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| adapter.read(r),
        )
    }

    /// Validates and skips a value, without adding a name to the path of any error.
    #[inline(always)]
    pub fn skip_value<T: Decode<'a>>(&mut self) -> Result<(), NoValue> {
        T::skip(self)
    }

    /// Validates and skips a field or other member, and adds `name` to the path of any error.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip<T: Decode<'a>>(&mut self, name: &str) -> Result<(), NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::skip(r),
        )
    }

    /// Reads an enum's tag as the integer type `Repr`, and looks it up with `find`. If that returns
    /// `None`, reports an unknown value.
    #[inline(always)]
    pub fn tag_by_value<Repr: Decode<'a>, T>(
        &mut self,
        find: impl FnOnce(&Self, Repr) -> Option<T>,
    ) -> Result<T, NoValue> {
        self.narrowed(Repr::read, find, ErrorKind::UnknownValue)
    }

    /// Runs `read` for each of `count` entries.
    #[inline]
    pub(crate) fn entries(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<(), NoValue>,
    ) -> Result<(), NoValue> {
        for index in 0..count {
            self.entry(index, &mut read)?;
        }
        Ok(())
    }
}

/// How to treat bytes that remain after a message's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Trailing bytes are an error.
    Refuse,
    /// Trailing bytes are ignored.
    Ignore,
}

/// Reads a payload that `Decode` alone cannot handle, because it needs an adapter or ignores
/// trailing bytes.
#[inline]
pub fn read_payload<'a, T>(
    bytes: &'a [u8],
    trailing: Trailing,
    adapter: impl EntryReader<'a, T>,
) -> Result<T, Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, |r| adapter.read(r))
}

/// Validates a message as the type `Wire`, without building a value.
#[inline]
pub fn validate_payload<'a, Wire: Decode<'a>>(
    bytes: &'a [u8],
    trailing: Trailing,
) -> Result<(), Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, Wire::skip)
}
