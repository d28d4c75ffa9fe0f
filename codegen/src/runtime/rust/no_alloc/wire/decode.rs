//! Reading messages into values, which may borrow from them.

use super::adapter_types::{Array, Plain};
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

    /// Checks that `bytes` is a valid message, as [`from_bytes`](Self::from_bytes) does, without
    /// building the value.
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

    /// Reads an array of this type. `u8` overrides this method, so that one function reads byte
    /// arrays of every length.
    #[doc(hidden)]
    #[inline(always)]
    fn read_array<const N: usize>(r: &mut Reader<'a>) -> Result<[Self; N], NoValue> {
        Array(Plain).read(r)
    }

    /// If `Self` is `u8`, returns the input as a `&[Self]`, so that a list of bytes can be copied
    /// in bulk. For any other type, returns `None`.
    #[doc(hidden)]
    #[inline(always)]
    fn in_bulk(_bytes: &[u8]) -> Option<&[Self]> {
        None
    }
}

/// A strategy for decoding a `T`, called an adapter. It lets one Rust type have several encodings:
/// for example, `Le` reads a `u32` as four little-endian bytes, and `Plain` reads it as a varint.
pub trait EntryReader<'a, T>: Copy {
    /// Decodes one `T` from `r`.
    fn read(self, r: &mut Reader<'a>) -> Result<T, NoValue>;
}

impl<'a> Reader<'a> {
    /// Reads a `T`. Unlike `Reader::field`, this adds no field name to the path of an error.
    #[inline(always)]
    pub fn value<T: Decode<'a>>(&mut self) -> Result<T, NoValue> {
        T::read(self)
    }

    /// Reads a `T` as the field or variant `name`. On an error, prepends `name` to the error's
    /// path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode<'a>>(&mut self, name: &str) -> Result<T, NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::read(r),
        )
    }

    /// Reads a `T` in the encoding that `adapter` implements. Unlike `field_via`, this adds no
    /// field name to the path of an error.
    #[inline(always)]
    pub fn value_via<T>(&mut self, adapter: impl EntryReader<'a, T>) -> Result<T, NoValue> {
        adapter.read(self)
    }

    /// Reads the field or variant `name` in the encoding that `adapter` implements. On an error,
    /// prepends `name` to the error's path.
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

    /// Validates and skips a `T`. Unlike `Reader::skip`, this adds no field name to the path of an
    /// error.
    #[inline(always)]
    pub fn skip_value<T: Decode<'a>>(&mut self) -> Result<(), NoValue> {
        T::skip(self)
    }

    /// Validates and skips the field or variant `name`. On an error, prepends `name` to the error's
    /// path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip<T: Decode<'a>>(&mut self, name: &str) -> Result<(), NoValue> {
        self.within(
            name,
            #[inline(always)]
            |r| T::skip(r),
        )
    }

    /// Reads the tag of an enum that is encoded as its discriminant (as with `serde_repr`) instead
    /// of its variant index. Reads a `Repr` integer, and passes it to `find` to get the variant. If
    /// that returns `None`, fails with `UnknownValue`.
    #[inline(always)]
    pub fn tag_by_value<Repr: Decode<'a>, T>(
        &mut self,
        find: impl FnOnce(&Self, Repr) -> Option<T>,
    ) -> Result<T, NoValue> {
        self.narrowed(Repr::read, find, ErrorKind::UnknownValue)
    }

    /// Calls `read` once for each of the `count` entries of a collection.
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

/// Reads a message with `adapter`, an [`EntryReader`]. Used for a payload that `Decode::from_bytes`
/// cannot read, because it has a special encoding (such as `u32le`) or allows trailing bytes.
#[inline]
pub fn read_payload<'a, T>(
    bytes: &'a [u8],
    trailing: Trailing,
    adapter: impl EntryReader<'a, T>,
) -> Result<T, Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, |r| adapter.read(r))
}

/// Checks that `bytes` is a valid encoding of the type `Wire`, without building a value.
#[inline]
pub fn validate_payload<'a, Wire: Decode<'a>>(
    bytes: &'a [u8],
    trailing: Trailing,
) -> Result<(), Error> {
    Reader::run(bytes, trailing == Trailing::Refuse, Wire::skip)
}
