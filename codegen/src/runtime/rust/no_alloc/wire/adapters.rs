//! Reading and writing containers through adapters, which say how the contents are encoded.
//!
//! For example, the Rust type of a `u32le` is a plain `u32`, so generated code reads an
//! `option<list<u32le, 4>>` with `Maybe(Each(Le))`. A part that needs no special encoding uses
//! [`Plain`].

pub use super::adapter_types::{Array, Be, Each, Either, Keyed, Le, Maybe, Plain, Sole, With};
use super::decode::Decode;
pub use super::decode::EntryReader;
use super::encode::Encode;
use super::error::ErrorKind;
use super::reader::{NoValue, Reader};
use super::writer::Writer;

/// A strategy for encoding a `T`, called an adapter. It lets one Rust type have several encodings:
/// for example, `Le` writes a `u32` as four little-endian bytes, and `Plain` writes it as a varint.
pub trait EntryWriter<T: ?Sized>: Copy {
    /// Encodes `value` into `out`.
    fn write(self, value: &T, out: &mut Writer<'_>);
}

impl<W: EntryWriter<T>, T: ?Sized> Encode for With<'_, W, T> {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        self.0.write(self.1, out);
    }
}

impl<'a, T: Decode<'a>> EntryReader<'a, T> for Plain {
    #[inline(always)]
    fn read(self, r: &mut Reader<'a>) -> Result<T, NoValue> {
        T::read(r)
    }
}

impl<T: Encode + ?Sized> EntryWriter<T> for Plain {
    #[inline(always)]
    fn write(self, value: &T, out: &mut Writer<'_>) {
        out.put(value);
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, Option<T>> for Maybe<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<Option<T>, NoValue> {
        Ok(if r.flag(ErrorKind::BadOptionTag)? { Some(self.0.read(r)?) } else { None })
    }
}

impl<T, W: EntryWriter<T>> EntryWriter<Option<T>> for Maybe<W> {
    #[inline]
    fn write(self, value: &Option<T>, out: &mut Writer<'_>) {
        out.byte(value.is_some().into());
        if let Some(content) = value {
            self.0.write(content, out);
        }
    }
}

impl<'a, T, E, P, Q> EntryReader<'a, Result<T, E>> for Either<P, Q>
where
    P: EntryReader<'a, T>,
    Q: EntryReader<'a, E>,
{
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<Result<T, E>, NoValue> {
        Ok(match r.tag(2)? {
            0 => Ok(r.field_via("Ok", self.0)?),
            _ => Err(r.field_via("Err", self.1)?),
        })
    }
}

impl<T, E, V: EntryWriter<T>, W: EntryWriter<E>> EntryWriter<Result<T, E>> for Either<V, W> {
    #[inline]
    fn write(self, value: &Result<T, E>, out: &mut Writer<'_>) {
        out.byte(value.is_err().into());
        match value {
            Ok(content) => self.0.write(content, out),
            Err(content) => self.1.write(content, out),
        }
    }
}

impl<'a, T: Clone, P: EntryReader<'a, T>, const N: usize> EntryReader<'a, [T; N]> for Array<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<[T; N], NoValue> {
        if N == 0 {
            return [].first_chunk().cloned().ok_or(NoValue);
        }
        // `from_fn` cannot stop early, so after an error it gets copies of the last entry read.
        let mut entry = r.entry(0, |r| self.0.read(r))?;
        let mut outcome = Ok(());
        let array = core::array::from_fn(|index| {
            if index > 0 && outcome.is_ok() {
                outcome = r.entry(index, |r| self.0.read(r)).map(|next| entry = next);
            }
            entry.clone()
        });
        outcome.map(|()| array)
    }
}

impl<T, W: EntryWriter<T>, const N: usize> EntryWriter<[T; N]> for Array<W> {
    #[inline]
    fn write(self, entries: &[T; N], out: &mut Writer<'_>) {
        for entry in entries {
            self.0.write(entry, out);
        }
    }
}

impl<'a, K, V, P, Q> EntryReader<'a, (K, V)> for Keyed<P, Q>
where
    P: EntryReader<'a, K>,
    Q: EntryReader<'a, V>,
{
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<(K, V), NoValue> {
        Ok((r.field_via("key", self.0)?, r.field_via("value", self.1)?))
    }
}

impl<'a, T, P: EntryReader<'a, T>> EntryReader<'a, (T, ())> for Sole<P> {
    #[inline]
    fn read(self, r: &mut Reader<'a>) -> Result<(T, ()), NoValue> {
        Ok((self.0.read(r)?, ()))
    }
}
