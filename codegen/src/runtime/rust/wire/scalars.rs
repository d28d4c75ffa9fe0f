//! Codecs for numbers, `bool`, `char` and strings.

use alloc::string::String;
use alloc::vec::Vec;

use super::decode::{Decode, FixedList};
use super::encode::{Encode, Sink};
use super::error::Error;
use super::format::Format;
use super::reader::Reader;

macro_rules! scalar {
    ($type:ty, |$r:ident| $read:expr, |$out:ident, $value:ident| $write:expr $(, $more:item)?) => {
        impl Decode for $type {
            #[inline]
            fn read($r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
                $read
            }

            $($more)?
        }

        impl Encode for $type {
            #[inline]
            fn encode_to_sink<S: Sink>(&self, $out: S) -> S {
                let $value = *self;
                $write
            }
        }
    };
}

macro_rules! unsigned {
    ($($type:ty),*) => {$(
        scalar!(
            $type,
            |r| r.varint::<{ <$type>::BITS }>().map(|value| value as Self),
            |out, value| out.varint(value.into())
        );
    )*};
}

/// Implements `Encode` and `Decode` for signed varint integers. They use zigzag encoding, which
/// moves the sign to the lowest bit so that small negative numbers stay short.
macro_rules! signed {
    ($($type:ty as $unsigned:ty = $read:expr),*) => {$(
        scalar!(
            $type,
            |r| $read(r).map(|bits| (bits >> 1) as Self ^ -((bits & 1) as Self)),
            |out, value| out.put(&(((value << 1) ^ (value >> (Self::BITS - 1))) as $unsigned))
        );
    )*};
}

macro_rules! fixed_width {
    ($($type:ty),*) => {$(
        scalar!(
            $type,
            |r| r.fixed().map(Self::from_le_bytes),
            |out, value| out.block(value.to_le_bytes(), size_of::<Self>()),
            #[inline]
            fn read_array<const N: usize>(
                r: &mut Reader<'_, impl Format>,
            ) -> Result<[Self; N], Error> {
                r.fixed_array(Self::from_le_bytes)
            }
        );
    )*};
}

unsigned!(u16, u32, u64);
signed!(
    i16 as u16 = Reader::varint::<16>,
    i32 as u32 = Reader::varint::<32>,
    i64 as u64 = Reader::varint::<64>,
    i128 as u128 = Reader::varint_128
);
fixed_width!(i8, f32, f64);
scalar!(bool, |r| r.bool(), |out, value| out.byte(value.into()));
scalar!(char, |r| r.char(), |out, value| out.put(&*value.encode_utf8(&mut [0; 4])));
scalar!(u128, |r| r.varint_128(), |out, value| {
    let mut out = out;
    let mut value = value;
    while value > u128::from(u64::MAX) {
        out = out.byte(value as u8 | 0x80);
        value >>= 7;
    }
    out.varint(value as u64)
});

impl Decode for u8 {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        r.byte()
    }

    #[inline]
    fn read_list(r: &mut Reader<'_, impl Format>) -> Result<Vec<Self>, Error> {
        let bytes = r.bytes()?;
        r.copy_of_bytes(bytes)
    }

    #[inline]
    fn read_into(
        r: &mut Reader<'_, impl Format>,
        list: &mut impl FixedList<Self>,
    ) -> Result<(), Error> {
        r.bytes().map(|bytes| list.store_all(bytes))
    }

    #[inline]
    fn skip_list(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.bytes().map(drop)
    }

    #[inline]
    fn read_array<const N: usize>(r: &mut Reader<'_, impl Format>) -> Result<[Self; N], Error> {
        r.fixed_array(Self::from_le_bytes)
    }
}

impl Encode for u8 {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.byte(*self)
    }

    #[inline]
    fn encode_all_to_sink<S: Sink>(values: &[Self], out: S) -> S {
        out.raw(values)
    }
}

impl Decode for String {
    #[inline]
    fn read(r: &mut Reader<'_, impl Format>) -> Result<Self, Error> {
        let text = r.str()?;
        r.copy_of_str(text)
    }

    #[inline]
    fn skip(r: &mut Reader<'_, impl Format>) -> Result<(), Error> {
        r.str().map(drop)
    }
}

impl Encode for str {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.bytes(self.as_bytes())
    }
}

impl Encode for String {
    #[inline]
    fn encode_to_sink<S: Sink>(&self, out: S) -> S {
        out.bytes(self.as_bytes())
    }
}
