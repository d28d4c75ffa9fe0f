//! Tests of no-alloc runtime behaviour that the generated test crates do not reach.

use super::wire::{Decode, Encode, Error, ErrorKind, Reader};

type Twice<T> = [[T; 1]; 1];
type Deep<T> = Twice<Twice<Twice<Twice<Twice<Twice<Twice<Twice<T>>>>>>>>;

#[test]
fn a_path_keeps_its_innermost_segments() {
    let sixteen = "[0]".repeat(16);
    assert_eq!(Deep::<bool>::from_bytes(&[2]).unwrap_err().path(), sixteen);
    let error = <(u8, Deep<bool>)>::from_bytes(&[0, 2]).unwrap_err();
    assert_eq!(error.to_string(), format!("…{sixteen}: invalid bool at byte 1"));
}

#[test]
fn a_name_that_is_not_listed_truncates_the_path() {
    #[derive(Clone, Debug)]
    struct Unlisted;

    impl Decode<'_> for Unlisted {
        fn read(r: &mut Reader<'_>) -> Result<Self, super::wire::NoValue> {
            r.field::<(bool,)>("unlisted").map(|_| Self)
        }
    }
    assert_eq!(<[Unlisted; 1]>::from_bytes(&[2]).unwrap_err().path(), "…0");
}

#[test]
fn the_first_error_wins_and_equality_ignores_its_path() {
    let error = <(bool, Option<u8>, u16)>::from_bytes(&[2, 2]).unwrap_err();
    assert_eq!((error.kind(), error.offset(), &*error.path()), (ErrorKind::BadBool, 0, "0"));
    assert_eq!(bool::from_bytes(&[2]), Err(error));
    assert!(size_of::<Error>() <= 80);
}

#[test]
fn every_too_short_buffer_is_an_error_and_appending_keeps_the_prefix() {
    let value = (u64::MAX, "text", [1.5f32; 2], -1i128);
    let message = postcard::to_stdvec(&value).unwrap();
    for length in 0..message.len() {
        let error = value.encode_to_slice(&mut vec![0; length]).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (ErrorKind::BufferTooSmall, length));
    }
    let mut appended = vec![9];
    value.encode_into(&mut appended);
    assert_eq!(appended, [&[9], &message[..]].concat());
}
