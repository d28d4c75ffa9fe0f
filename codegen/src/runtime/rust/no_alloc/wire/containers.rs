//! Codecs for `()`, options, results, arrays, slices and references.

use super::adapters::{Either, EntryWriter, Maybe, Plain};
use super::decode::{Decode, EntryReader};
use super::encode::Encode;
use super::error::ErrorKind;
use super::reader::{NoValue, Reader};
use super::writer::Writer;

impl Decode<'_> for () {
    #[inline(always)]
    fn read(_: &mut Reader<'_>) -> Result<Self, NoValue> {
        Ok(())
    }
}

impl Encode for () {
    #[inline(always)]
    fn encode_to_writer(&self, _: &mut Writer<'_>) {}
}

impl<'a, T: Decode<'a>> Decode<'a> for Option<T> {
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        Maybe(Plain).read(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        if r.flag(ErrorKind::BadOptionTag)? { T::skip(r) } else { Ok(()) }
    }
}

impl<T: Encode> Encode for Option<T> {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        Maybe(Plain).write(self, out);
    }
}

impl<'a, T: Decode<'a>, E: Decode<'a>> Decode<'a> for Result<T, E> {
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        Either(Plain, Plain).read(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        if r.tag(2)? == 0 { r.skip::<T>("Ok") } else { r.skip::<E>("Err") }
    }
}

impl<T: Encode, E: Encode> Encode for Result<T, E> {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        Either(Plain, Plain).write(self, out);
    }
}

impl<'a, T: Decode<'a>, const N: usize> Decode<'a> for [T; N] {
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        T::read_array(r)
    }

    #[inline]
    fn skip(r: &mut Reader<'a>) -> Result<(), NoValue> {
        r.entries(N, T::skip)
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        T::encode_all_to_writer(self, out);
    }
}

impl<T: Encode> Encode for [T] {
    #[inline]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.count(self.len());
        T::encode_all_to_writer(self, out);
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        T::encode_to_writer(self, out);
    }
}
