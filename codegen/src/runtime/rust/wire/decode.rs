//! Reading messages into owned values.

use alloc::vec::Vec;
use core::ops::Range;

use super::adapter_types::Plain;
use super::entries::EntryReader;
use super::error::{Error, ErrorKind};
use super::format::{Current, Format, Numbered};
use super::limits::Limits;
use super::reader::Reader;
use super::version::peek_version;

/// A type that can be read from postcard bytes.
///
/// The generator implements this trait. Its hidden items may change in any release.
pub trait Decode: Sized {
    /// Reads a message that holds exactly one value, with no bytes after it.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message, or exceed the default [`Limits`].
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`from_bytes`](Self::from_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails if the bytes are not a valid message, or exceed `limits`.
    #[inline]
    fn from_bytes_with(bytes: &[u8], limits: &Limits) -> Result<Self, Error> {
        read_message::<Self, _>(bytes, limits, true, Self::read, Self::read)
    }

    /// Reads one value from the front of `bytes`, and returns it with the bytes after it.
    ///
    /// # Errors
    ///
    /// Fails if the bytes do not start with a valid value, or the value exceeds the default
    /// [`Limits`].
    fn take_from_bytes(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        Self::take_from_bytes_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`take_from_bytes`](Self::take_from_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails if the bytes do not start with a valid value, or the value exceeds `limits`.
    fn take_from_bytes_with<'a>(
        bytes: &'a [u8],
        limits: &Limits,
    ) -> Result<(Self, &'a [u8]), Error> {
        // Pass only the first `max_input_bytes` to the reader. That limit applies to the one value
        // being read, so `bytes` itself may be longer.
        let window = bytes.get(..limits.max_input_bytes).unwrap_or(bytes);
        let taken = match older_format::<Self>(window) {
            Some(format) => read_prefix(window, limits, format),
            None => read_prefix(window, limits, Current),
        };
        match taken {
            Ok((value, length)) => Ok((value, &bytes[length..])),
            Err(error) => Err(match error.kind() {
                ErrorKind::UnexpectedEnd | ErrorKind::LengthTooLong { .. }
                    if window.len() < bytes.len() =>
                {
                    error.with_kind(ErrorKind::InputTooLarge)
                }
                _ => error,
            }),
        }
    }

    /// Checks that `bytes` is a valid message, as [`from_bytes`](Self::from_bytes) does, without
    /// building the value or allocating.
    ///
    /// # Errors
    ///
    /// Fails as `from_bytes` does, except that the memory limit does not apply.
    #[inline]
    fn validate(bytes: &[u8]) -> Result<(), Error> {
        Self::validate_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`validate`](Self::validate), under the given limits.
    ///
    /// # Errors
    ///
    /// Fails as `from_bytes_with` does, except that the memory limit does not apply.
    #[inline]
    fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error> {
        read_message::<Self, _>(bytes, limits, true, Self::skip, Self::skip)
    }

    /// If this type is an envelope (a payload that starts with a version number), the versions
    /// older than the current one that can still be decoded. Empty for every other type.
    #[doc(hidden)]
    const OLDER_FORMATS: Range<u16> = 0..0;

    /// The value that a single zero byte encodes, such as `None` or an empty list, if this type has
    /// one. On a zero byte, the reader can return this common value without calling `read`.
    #[doc(hidden)]
    const EMPTY: Option<Self> = None;

    #[doc(hidden)]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error>;

    /// Validates one value and skips it, without building it. A type that contains other values
    /// overrides this method.
    #[doc(hidden)]
    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        Self::read(r).map(drop)
    }

    /// Reads a list of this type. `u8` overrides this method to copy in bulk.
    #[doc(hidden)]
    #[inline]
    fn read_list(r: &mut Reader<'_, impl Format>) -> Result<Vec<Self>, Error> {
        let count = r.entry_count()?;
        if count == 0 {
            return Ok(Vec::new());
        }
        r.list(count, Plain)
    }

    /// Reads a list of this type into the fixed-capacity `list`. `u8` overrides this method to copy
    /// in bulk.
    #[doc(hidden)]
    #[inline]
    fn read_into(
        r: &mut Reader<'_, impl Format>,
        list: &mut impl FixedList<Self>,
    ) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.entries(count, Plain, |entry| list.store(entry))
    }

    #[doc(hidden)]
    #[inline]
    fn skip_list(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.skip_entries(0..count, Self::skip)
    }

    /// Reads an array of this type. Fixed-width numbers override this method to check the input's
    /// length only once.
    #[doc(hidden)]
    #[inline]
    fn read_array<const N: usize>(r: &mut Reader<'_, impl Format>) -> Result<[Self; N], Error> {
        r.array(Self::read)
    }

    /// Reads a large value and pushes it onto `list`. Arrays, tuples and options override this
    /// method to read their elements onto the heap one at a time, so that a recursive type does not
    /// hold a large value on the stack at every level.
    #[doc(hidden)]
    fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
        r.stage_whole(list, Self::read)
    }
}

/// A fixed-capacity list. The caller must check that the entries fit before storing them.
pub trait FixedList<T> {
    /// Appends one entry.
    fn store(&mut self, entry: T);

    /// Appends a copy of each of `entries`.
    fn store_all(&mut self, entries: &[T])
    where
        T: Copy;
}

impl<'a, T: Decode> EntryReader<'a, T> for Plain {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error> {
        T::read(r)
    }

    fn stage(self, r: &mut Reader<'a, impl Format>, list: &mut Vec<T>) -> Result<(), Error> {
        T::stage(r, list)
    }
}

impl<F: Format> Reader<'_, F> {
    /// Reads a `T`. Unlike `Reader::field`, this adds no field name to the path of an error.
    #[inline]
    pub fn value<T: Decode>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    /// Reads a `T` as the field or variant `name`. On an error, prepends `name` to the error's
    /// path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode>(&mut self, name: &str) -> Result<T, Error> {
        // This method is compiled for every field. A `const` test and a plain `match` leave the
        // optimizer about half as much code to remove as `within` would.
        #[allow(clippy::collapsible_if, reason = "the 2021 edition has no `let` chains")]
        if const { has_empty::<T>() } {
            if let (true, Some(empty)) = (self.consume_zero(), T::EMPTY) {
                return Ok(empty);
            }
        }
        match T::read(self) {
            Ok(value) => Ok(value),
            Err(error) => Err(error.in_member(name)),
        }
    }

    /// Validates and skips a `T`. Unlike `Reader::skip`, this adds no field name to the path of an
    /// error.
    #[inline]
    pub fn skip_value<T: Decode>(&mut self) -> Result<(), Error> {
        T::skip(self)
    }

    /// Validates and skips the field or variant `name`. On an error, prepends `name` to the error's
    /// path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip<T: Decode>(&mut self, name: &str) -> Result<(), Error> {
        if const { has_empty::<T>() } && self.consume_zero() {
            Ok(())
        } else {
            self.within(name, T::skip)
        }
    }

    #[inline]
    pub(crate) fn skip_entries(
        &mut self,
        indexes: Range<usize>,
        mut skip: impl FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for index in indexes {
            skip(self).map_err(|error| error.in_entry(index))?;
        }
        Ok(())
    }
}

/// Whether `T::EMPTY` is `Some`, which means that a single zero byte is a whole encoded `T`, such
/// as `None` or an empty list. Evaluated at compile time, so that the check puts no `T` on the
/// stack.
const fn has_empty<T: Decode>() -> bool {
    let empty = T::EMPTY;
    let is_some = empty.is_some();
    core::mem::forget(empty);
    is_some
}

/// Runs one of two read functions on `bytes`: `older` if `T` is an envelope (a versioned payload)
/// and the message starts with one of its older version numbers, and otherwise `current`. If
/// `whole` is true, trailing bytes are an error.
#[inline]
pub(crate) fn read_message<'a, T: Decode, Output>(
    bytes: &'a [u8],
    limits: &Limits,
    whole: bool,
    current: impl FnOnce(&mut Reader<'a, Current>) -> Result<Output, Error>,
    older: impl FnOnce(&mut Reader<'a, Numbered>) -> Result<Output, Error>,
) -> Result<Output, Error> {
    // Test at compile time whether `T` has older versions to decode, so that no code is generated
    // for the `older` function if it has none.
    #[allow(clippy::collapsible_if, reason = "the 2021 edition has no `let` chains")]
    if const { T::OLDER_FORMATS.start < T::OLDER_FORMATS.end } {
        if let Some(format) = older_format::<T>(bytes) {
            return Reader::run(bytes, limits, format, whole, older);
        }
    }
    Reader::run(bytes, limits, Current, whole, current)
}

fn read_prefix<T: Decode>(
    bytes: &[u8],
    limits: &Limits,
    format: impl Format,
) -> Result<(T, usize), Error> {
    Reader::run(bytes, limits, format, false, |r| Ok((T::read(r)?, bytes.len() - r.rest().len())))
}

/// Returns the version number at the front of `bytes`, if it is an older version that `T` can still
/// decode. An unreadable or unsupported number gives `None`, and the decoder for the current
/// version then reports the error.
#[inline]
fn older_format<T: Decode>(bytes: &[u8]) -> Option<Numbered> {
    if T::OLDER_FORMATS.is_empty() {
        return None;
    }
    let found = peek_version(bytes).ok()?;
    T::OLDER_FORMATS.contains(&found).then_some(Numbered(found))
}
