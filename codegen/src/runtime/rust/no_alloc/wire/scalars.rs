//! Codecs for numbers, `bool`, `char`, and the strings and bytes that borrow from a message.

use core::num::NonZero;

use super::decode::Decode;
use super::encode::Encode;
use super::error::ErrorKind;
use super::reader::{NoValue, Reader};
use super::writer::Writer;

macro_rules! scalar {
    ($type:ty, #[$inline:meta], |$r:ident| $read:expr, |$out:ident, $value:ident| $write:expr) => {
        impl Decode<'_> for $type {
            #[$inline]
            fn read($r: &mut Reader<'_>) -> Result<Self, NoValue> {
                $read
            }
        }

        impl Encode for $type {
            #[$inline]
            fn encode_to_writer(&self, $out: &mut Writer<'_>) {
                let $value = *self;
                $write;
            }
        }
    };
}

/// Implements the codec traits for varint integers. Signed ones use zigzag encoding, which moves
/// the sign to the lowest bit so that small negative numbers stay short.
macro_rules! varints {
    ($($unsigned:ty, $signed:ty: $varint:ident($($bits:literal)?);)*) => {$(
        scalar!(
            $unsigned,
            #[inline(always)],
            |r| Ok(r.$varint($($bits)?)? as Self),
            |out, value| out.$varint(value.into())
        );
        scalar!(
            $signed,
            #[inline(always)],
            |r| r.primitive(|r| {
                let zigzag = r.$varint($($bits)?)?;
                Ok((zigzag >> 1) as Self ^ ((zigzag & 1) as Self).wrapping_neg())
            }),
            |out, value| out.put(&(((value << 1) ^ (value >> (Self::BITS - 1))) as $unsigned))
        );
    )*};
}

varints! {
    u16, i16: varint_32(16);
    u32, i32: varint_32(32);
    u64, i64: varint_64();
    u128, i128: varint_128();
}

macro_rules! floats {
    ($($type:ty),*) => {$(
        scalar!(
            $type,
            #[inline(always)],
            |r| Ok(Self::from_le_bytes(r.fixed()?)),
            |out, value| out.fixed(value.to_le_bytes())
        );
    )*};
}

floats!(f32, f64);

/// Implements the codec traits for `usize` and `isize`. They are encoded as 64-bit integers on
/// every target, so that 32-bit and 64-bit peers agree.
macro_rules! sizes {
    ($($type:ty as $wide:ty),*) => {$(
        scalar!(
            $type,
            #[inline],
            |r| r.narrowed(<$wide>::read, |_, wide| wide.try_into().ok(), ErrorKind::TooLargeForTarget),
            |out, value| out.put(&(value as $wide))
        );
    )*};
}

sizes!(usize as u64, isize as i64);

macro_rules! nonzero {
    ($($type:ty),*) => {$(
        scalar!(
            NonZero<$type>,
            #[inline],
            |r| r.narrowed(<$type>::read, |_, number| Self::new(number), ErrorKind::UnexpectedZero),
            |out, value| out.put(&value.get())
        );
    )*};
}

nonzero!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

scalar!(i8, #[inline(always)], |r| Ok(r.byte()? as Self), |out, value| out.byte(value as u8));
scalar!(bool, #[inline(always)], |r| r.flag(ErrorKind::BadBool), |out, value| out.byte(value.into()));
scalar!(
    char,
    #[inline],
    |r| r.narrowed(<&[u8]>::read, |_, bytes| str::from_utf8(bytes).ok()?.parse().ok(), ErrorKind::BadChar),
    |out, value| out.put(&*value.encode_utf8(&mut [0; 4]))
);

impl Decode<'_> for u8 {
    #[inline(always)]
    fn read(r: &mut Reader<'_>) -> Result<Self, NoValue> {
        r.byte()
    }

    #[inline(always)]
    fn read_array<const N: usize>(r: &mut Reader<'_>) -> Result<[Self; N], NoValue> {
        let mut array = [0; N];
        r.fill(&mut array)?;
        Ok(array)
    }

    #[inline(always)]
    fn in_bulk(bytes: &[u8]) -> Option<&[Self]> {
        Some(bytes)
    }
}

impl Encode for u8 {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.byte(*self);
    }

    #[inline(always)]
    fn encode_all_to_writer(values: &[Self], out: &mut Writer<'_>) {
        out.raw(values);
    }
}

impl<'a> Decode<'a> for &'a [u8] {
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        r.bytes(None)
    }
}

impl<'a> Decode<'a> for &'a str {
    #[inline(always)]
    fn read(r: &mut Reader<'a>) -> Result<Self, NoValue> {
        r.str(None)
    }
}

impl Encode for str {
    #[inline(always)]
    fn encode_to_writer(&self, out: &mut Writer<'_>) {
        out.put(self.as_bytes());
    }
}
