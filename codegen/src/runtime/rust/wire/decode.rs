//! Reading messages into owned values.

use alloc::vec::Vec;
use core::ops::Range;

use super::adapters::Plain;
use super::entries::EntryReader;
use super::error::{Error, ErrorKind};
use super::format::{Current, Format, Numbered};
use super::limits::Limits;
use super::reader::Reader;
use super::version::peek_version;

/// A type that can be read from postcard bytes.
///
/// The generator implements this. Its hidden items may change in any release.
pub trait Decode: Sized {
    /// Reads a message that holds one value and nothing more.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message, or pass the default [`Limits`].
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`from_bytes`](Self::from_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// When the bytes are no such message, or pass `limits`.
    #[inline]
    fn from_bytes_with(bytes: &[u8], limits: &Limits) -> Result<Self, Error> {
        read_message::<Self, _>(bytes, limits, true, Self::read, Self::read)
    }

    /// Reads one value from the front of `bytes`, and returns it with the bytes after it.
    ///
    /// # Errors
    ///
    /// When the bytes start with no such value, or the value passes the default [`Limits`].
    fn take_from_bytes(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        Self::take_from_bytes_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`take_from_bytes`](Self::take_from_bytes), under the given limits.
    ///
    /// # Errors
    ///
    /// When the bytes start with no such value, or the value passes `limits`.
    fn take_from_bytes_with<'a>(
        bytes: &'a [u8],
        limits: &Limits,
    ) -> Result<(Self, &'a [u8]), Error> {
        // The size limit is on the value, not on the stream that it starts.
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

    /// Makes every check of [`from_bytes`](Self::from_bytes), but builds and allocates nothing.
    ///
    /// # Errors
    ///
    /// Those of `from_bytes`, except that the memory limit never trips.
    #[inline]
    fn validate(bytes: &[u8]) -> Result<(), Error> {
        Self::validate_with(bytes, &Limits::DEFAULT)
    }

    /// Like [`validate`](Self::validate), under the given limits.
    ///
    /// # Errors
    ///
    /// Those of `from_bytes_with`, except that the memory limit never trips.
    #[inline]
    fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error> {
        read_message::<Self, _>(bytes, limits, true, Self::skip, Self::skip)
    }

    /// The formats before the current one that an envelope still reads.
    #[doc(hidden)]
    const OLDER_FORMATS: Range<u16> = 0..0;

    /// The value that a single zero stands for, in the types whose other values are worth a call.
    #[doc(hidden)]
    const EMPTY: Option<Self> = None;

    #[doc(hidden)]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error>;

    /// Checks and passes over one value. A type that has parts overrides this.
    #[doc(hidden)]
    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        Self::read(r).map(drop)
    }

    /// Reads a list of this type. Bytes override it to copy in bulk.
    #[doc(hidden)]
    #[inline]
    fn read_list(r: &mut Reader<'_, impl Format>) -> Result<Vec<Self>, Error> {
        let count = r.entry_count()?;
        if count == 0 {
            return Ok(Vec::new());
        }
        r.list(count, Plain)
    }

    /// Reads a list of this type into `room`. Bytes override it to copy in bulk.
    #[doc(hidden)]
    #[inline]
    fn read_into(r: &mut Reader<'_, impl Format>, room: &mut impl Room<Self>) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.entries(count, Plain, |entry| room.keep(entry))
    }

    #[doc(hidden)]
    #[inline]
    fn skip_list(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        let count = r.entry_count()?;
        r.skip_entries(0..count, Self::skip)
    }

    /// Reads an array of this type. Numbers of a fixed width override it to check the length once.
    #[doc(hidden)]
    #[inline]
    fn read_array<const N: usize>(r: &mut Reader<'_, impl Format>) -> Result<[Self; N], Error> {
        r.array(Self::read)
    }

    /// Reads a large value onto the end of `list`. Arrays, tuples and options do so part by part.
    #[doc(hidden)]
    fn stage(r: &mut Reader<'_, impl Format>, list: &mut Vec<Self>) -> Result<(), Error> {
        r.stage_whole(list, Self::read)
    }
}

/// A list that has its room already, and enough of it.
pub trait Room<T> {
    /// Appends one entry.
    fn keep(&mut self, entry: T);

    /// Appends a copy of each.
    fn keep_all(&mut self, entries: &[T])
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
    /// Reads a value that adds nothing to the path.
    #[inline]
    pub fn value<T: Decode>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    /// Reads the member `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn field<T: Decode>(&mut self, name: &str) -> Result<T, Error> {
        match T::EMPTY {
            Some(empty) if self.takes_zero() => Ok(empty),
            _ => self.within(name, T::read),
        }
    }

    /// Checks and passes over a value that adds nothing to the path.
    #[inline]
    pub fn skip_value<T: Decode>(&mut self) -> Result<(), Error> {
        T::skip(self)
    }

    /// Checks and passes over the member `name`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip<T: Decode>(&mut self, name: &str) -> Result<(), Error> {
        if const { has_empty::<T>() } && self.takes_zero() {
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

/// Asked at compile time, so that no frame holds a `T` for it.
const fn has_empty<T: Decode>() -> bool {
    let empty = T::EMPTY;
    let is_some = empty.is_some();
    core::mem::forget(empty);
    is_some
}

/// Runs one pass over a `T`, in the format that it names. If `whole`, nothing may follow it.
#[inline]
pub(crate) fn read_message<'a, T: Decode, Output>(
    bytes: &'a [u8],
    limits: &Limits,
    whole: bool,
    current: impl FnOnce(&mut Reader<'a, Current>) -> Result<Output, Error>,
    older: impl FnOnce(&mut Reader<'a, Numbered>) -> Result<Output, Error>,
) -> Result<Output, Error> {
    // The constant keeps the code for older formats from being compiled for other types.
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

/// The message's format if it is an older one. The current format's code reports all else.
#[inline]
fn older_format<T: Decode>(bytes: &[u8]) -> Option<Numbered> {
    if T::OLDER_FORMATS.is_empty() {
        return None;
    }
    let found = peek_version(bytes).ok()?;
    T::OLDER_FORMATS.contains(&found).then_some(Numbered(found))
}
