//! Tests that the runtime's optimized encoding and decoding routines agree with the `postcard`
//! crate on edge cases.

use crate::runtime::wire::compact_vec_output::Appender;
use crate::runtime::wire::unread_bytes::UnreadBytes;
use crate::runtime::wire::{Decode, Encode, ErrorKind, Limits};

macro_rules! check_integers {
    ($($type:ty),*) => {$(
        for shift in 0..<$type>::BITS {
            let power = (1 as $type) << shift;
            for value in [power.wrapping_sub(1), power, power.wrapping_neg(), !power] {
                let mut bytes = value.to_bytes();
                assert_eq!(bytes, postcard::to_stdvec(&value).unwrap());
                assert_eq!(bytes.len(), value.encoded_len());
                assert_eq!(<$type>::from_bytes(&bytes), Ok(value));
                bytes.extend([0xff; 12]);
                assert_eq!(<$type>::take_from_bytes(&bytes), Ok((value, &[0xff; 12][..])));
            }
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let edges = [0, 1, 2, 3, 4, 0x0f, 0x10, 0x7f, 0x80, 0x81, 0xff];
            let mut bytes: Vec<u8> = (0..rng.usize(..20)).map(|_| rng.u8(0x80..)).collect();
            bytes.extend((0..rng.usize(..12)).map(|_| rng.choice(edges).unwrap()));
            let expected = postcard::take_from_bytes::<$type>(&bytes).ok();
            assert_eq!(<$type>::take_from_bytes(&bytes).ok(), expected, "{bytes:02x?}");
        }
    )*};
}

#[test]
fn integers_agree_with_postcard() {
    check_integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);
}

#[test]
fn a_bad_byte_is_found_anywhere_in_a_string_and_nowhere_after_it() {
    for length in 0..95 {
        let text: String = ('!'..).take(length).collect();
        for padding in [0, 1, 15, 31, 32, 40] {
            let mut bytes = text.to_bytes();
            bytes.extend(vec![0xff; padding]);
            assert_eq!(String::take_from_bytes(&bytes).unwrap().0, text);
            for offset in 1..=length {
                let mut bytes = bytes.clone();
                bytes[offset] = 0x80;
                let error = String::take_from_bytes(&bytes).unwrap_err();
                assert_eq!((error.kind(), error.offset()), (&ErrorKind::BadUtf8, offset));
            }
        }
    }
}

#[test]
fn appending_is_right_at_every_distance_from_the_end_of_the_capacity() {
    for length in 0..70 {
        let text: String = ('!'..).take(length).collect();
        let value = (u64::MAX, text, 1.5f64, vec![7u8; length / 2], true);
        let expected = [b"kept".to_vec(), postcard::to_stdvec(&value).unwrap()].concat();
        for capacity in 4..expected.len() + 40 {
            let mut buffer = Vec::with_capacity(capacity);
            buffer.extend(b"kept");
            value.encode_into(&mut buffer);
            assert_eq!(buffer, expected);
            assert!(capacity < expected.len() || buffer.capacity() == capacity);
        }
    }
}

#[test]
fn a_slice_that_is_too_small_is_an_error() {
    let value = (300u32, "door");
    assert_eq!(value.encode_to_slice(&mut [0; 7]).unwrap(), value.to_bytes());
    let error = value.encode_to_slice(&mut [0; 6]).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::BufferTooSmall { needed: 7 });
}

#[test]
fn a_char_is_exactly_one_character() {
    for bytes in [&b"\x01a"[..], b"\x02ab", b"\x00", b"\x02\xc3\xa9", b"\x01\xc3"] {
        assert_eq!(char::from_bytes(bytes).ok(), postcard::from_bytes(bytes).ok());
    }
}

#[test]
fn the_size_limit_covers_a_prefix_and_not_its_stream() {
    let limits = Limits { max_input_bytes: 3, ..Limits::DEFAULT };
    let taken = String::take_from_bytes_with(b"\x02abcdef", &limits);
    assert_eq!(taken, Ok(("ab".into(), &b"cdef"[..])));
    let error = String::take_from_bytes_with(b"\x03abcdef", &limits).unwrap_err();
    assert_eq!(error.kind(), &ErrorKind::InputTooLarge);
}

fn check_varint<const BITS: u32>(bytes: &[u8]) {
    let mut fast = UnreadBytes::new(bytes);
    let mut compact = UnreadBytes::new(bytes);
    assert_eq!(
        compact.bytewise_varint(BITS).map(|value| (value, compact.rest())),
        fast.varint::<BITS>().map(|value| (value, fast.rest())),
    );
}

#[test]
fn the_compact_paths_agree_with_the_fast_paths() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let mut bytes: Vec<u8> = (0..rng.usize(..12)).map(|_| rng.u8(0x80..)).collect();
        bytes.extend((0..rng.usize(..4)).map(|_| rng.u8(..) >> rng.u8(..8)));
        check_varint::<16>(&bytes);
        check_varint::<32>(&bytes);
        check_varint::<64>(&bytes);

        let value = (rng.u64(..) >> rng.u8(..64), "text", bytes);
        let mut written = Vec::new();
        value.encode_to_sink(Appender(&mut written));
        assert_eq!(written, value.to_bytes());
    }
}

#[test]
fn an_array_of_fixed_width_numbers_names_the_entry_that_is_cut_off() {
    let bytes = [1.5f32, -2.0, 0.25].to_bytes();
    assert_eq!(<[f32; 3]>::from_bytes(&bytes), Ok([1.5, -2.0, 0.25]));
    for length in 0..bytes.len() {
        let error = <[f32; 3]>::from_bytes(&bytes[..length]).unwrap_err();
        assert_eq!(error.path(), format!("[{}]", length / 4));
        assert_eq!(<[f32; 3]>::validate(&bytes[..length]), Err(error));
    }
}

#[test]
fn a_path_has_every_digit_of_an_index() {
    for index in [0, 9, 10, 1203] {
        let bytes = [vec![0u8; index], vec![2]].concat().to_bytes();
        let error = Vec::<Vec<bool>>::from_bytes(&[&[1], &bytes[..]].concat()).unwrap_err();
        assert_eq!(error.path(), format!("[0][{index}]"));
    }
}
