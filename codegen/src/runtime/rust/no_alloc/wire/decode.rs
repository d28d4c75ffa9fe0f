//! Reading messages into values, which may borrow from them.

use super::error::{Error, ErrorKind};
use super::reader::{NoValue, Reader};

/// A type that can be read from postcard bytes that live for `'a`.
///
/// The generator implements this. Its hidden items may change in any release.
pub trait Decode<'a>: Clone {
    /// Reads a message that holds one value and nothing more.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message.
    #[inline]
    fn from_bytes(bytes: &'a [u8]) -> Result<Self, Error> {
        Reader::run(bytes, true, Self::read)
    }

    /// Reads one value from the front of `bytes`, and returns it with the bytes after it.
    ///
    /// # Errors
    ///
    /// When the bytes start with no such value.
    #[inline]
    fn take_from_bytes(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        Reader::run(bytes, false, |r| Ok((Self::read(r)?, r.rest())))
    }

    /// Makes every check of [`from_bytes`](Self::from_bytes), but builds nothing.
    ///
    /// # Errors
    ///
    /// Those of `from_bytes`.
    #[inline]
    fn validate(bytes: &'a [u8]) -> Result<(), Error> {
        Reader::run(bytes, true, Self::skip)
    }

    #[doc(hidden)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue>;

    /// Checks and passes over one value. A type that has parts overrides this.
    #[doc(hidden)]
    #[inline(always)]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        Self::read(r).map(drop)
    }

    /// The bytes as values of this type, if it is `u8`. Those are then taken in bulk.
    #[doc(hidden)]
    #[inline(always)]
    fn in_bulk(_bytes: &[u8]) -> Option<&[Self]> {
        None
    }
}

/// A way to read values of type `T`.
pub trait EntryReader<'a, T>: Copy {
    /// Reads one value.
    fn read(self, r: &mut Reader<'a>) -> Result<T, NoValue>;
}

impl<'a> Reader<'a> {
    /// Reads a value that adds nothing to the path.
    #[inline(always)]
    pub fn value<T: Decode<'a>>(&mut self) -> Result<T, NoValue> {
        T::read(self)
    }

    /// Reads the member `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode<'a>>(&mut self, name: &str) -> Result<T, NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::read(r),
        )
    }

    /// Reads a value that adds nothing to the path, by `way`.
    #[inline(always)]
    pub fn value_via<T>(&mut self, way: impl EntryReader<'a, T>) -> Result<T, NoValue> {
        way.read(self)
    }

    /// Reads the member `name`, by `way`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field_via<T>(&mut self, name: &str, way: impl EntryReader<'a, T>) -> Result<T, NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| way.read(r),
        )
    }

    /// Checks and passes over a value that adds nothing to the path.
    #[inline(always)]
    pub fn skip_value<T: Decode<'a>>(&mut self) -> Result<(), NoValue> {
        T::skip(self)
    }

    /// Checks and passes over the member `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip<T: Decode<'a>>(&mut self, name: &str) -> Result<(), NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::skip(r),
        )
    }

    /// Reads an enum's tag as the integer `Repr`, and returns what `find` makes of it.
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

/// What becomes of the bytes after a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// They are an error.
    Refuse,
    /// They are dropped.
    Ignore,
}

/// Reads a payload for which the traits of its Rust type do not suffice.
#[inline]
pub fn read_payload<'a, T>(
    bytes: &'a [u8],
    trailing: Trailing,
    way: impl EntryReader<'a, T>,
) -> Result<T, Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, |r| way.read(r))
}

/// Checks such a payload as the type `Wire`, and builds nothing.
#[inline]
pub fn validate_payload<'a, Wire: Decode<'a>>(
    bytes: &'a [u8],
    trailing: Trailing,
) -> Result<(), Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, Wire::skip)
}
