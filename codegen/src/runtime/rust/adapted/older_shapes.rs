//! Reading and writing a field whose type was narrower in an older format of an envelope, such as a
//! `u32` that used to be a `u16`. Reading widens the value, and writing reports an error if the
//! value does not fit.

use super::adapter_types::{AtMost, Narrow, Present};
use super::wire::adapters::{EntryWriter, With};
use super::wire::entries::EntryReader;
use super::wire::{Decode, Encode, Error, ErrorKind, Format, Reader, Sink};

impl<'a, Old: Copy, T: TryFrom<Old>, P: EntryReader<'a, Old>> EntryReader<'a, T>
    for Narrow<Old, P>
{
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error> {
        r.narrowed(|r| self.0.read(r), |old| old.try_into().ok(), || ErrorKind::TooLargeForTarget)
    }
}

impl<Old: Copy + TryFrom<T>, T: Copy, W: EntryWriter<Old>> EntryWriter<T> for Narrow<Old, W> {
    fn write<S: Sink>(self, value: &T, out: S) -> S {
        match Old::try_from(*value) {
            Ok(old) => self.0.write(&old, out),
            Err(_) => out.value_not_in_format(),
        }
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, Option<T>> for Present<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<Option<T>, Error> {
        self.0.read(r).map(Some)
    }
}

impl<T, W: EntryWriter<T>> EntryWriter<Option<T>> for Present<W> {
    fn write<S: Sink>(self, value: &Option<T>, out: S) -> S {
        match value {
            Some(content) => self.0.write(content, out),
            None => out.value_not_in_format(),
        }
    }
}

impl<'a, T, P: EntryReader<'a, T>, const N: usize> EntryReader<'a, T> for AtMost<N, P> {
    #[inline]
    fn read(self, r: &mut Reader<'a, impl Format>) -> Result<T, Error> {
        r.check_bound(N)?;
        self.0.read(r)
    }
}

impl<T, W: EntryWriter<T>, const N: usize> EntryWriter<T> for AtMost<N, W> {
    fn write<S: Sink>(self, value: &T, out: S) -> S {
        // The length of `value` is needed, but the generic `T` has no `len` method. Every
        // collection's encoding starts with its length, so encode the first 10 bytes of `value` and
        // decode the length from them.
        let mut start = [0; 10];
        _ = With(self.0, value).encode_to_slice(&mut start);
        match usize::take_from_bytes(&start) {
            Ok((length, _)) if length <= N => self.0.write(value, out),
            _ => out.value_not_in_format(),
        }
    }
}
