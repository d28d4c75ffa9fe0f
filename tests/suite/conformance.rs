//! Tests Manifold's generated crate against recorded test vectors and the `postcard` crate.

use contract_oracle::subject;
use manifold_contract::{Arena, Decode, Encode, ErrorKind, View};

use crate::support::{manifold, names_a_pending_part, read_json, vectors, with_payload};

const ROUNDS: usize = 40;

#[test]
fn every_vector_decodes_to_its_value_and_encodes_to_its_bytes() {
    for vector in vectors() {
        with_payload!(vector.payload, payload => {
            let value: payload::Value = serde_json::from_value(vector.value).unwrap();
            assert_eq!(payload::decode(&vector.bytes).unwrap(), value);
            assert_eq!(payload::encode(&value), vector.bytes);
            assert_eq!(payload::validate(&vector.bytes), Ok(()));
            let arena = Arena::new();
            let view = payload::view(&vector.bytes, &arena).unwrap();
            assert_eq!(view.to_bytes(), vector.bytes);
            assert_eq!(view.into_owned(), value);
        });
    }
}

#[test]
fn every_type_agrees_with_postcard_on_random_and_perturbed_messages() {
    let longest = include!(concat!(env!("OUT_DIR"), "/every_type.rs"));
    let without_values = longest.iter().filter(|(_, longest)| longest.is_none());
    let contract = read_json(manifold());
    for (name, _) in without_values {
        assert!(names_a_pending_part(&contract["types"][name]), "no `{name}` was checked");
    }
}

#[test]
fn varints_match_the_tables_in_the_postcard_specification() {
    let unsigned: [(u16, &[u8]); 7] = [
        (0, &[0x00]),
        (127, &[0x7f]),
        (128, &[0x80, 0x01]),
        (16_383, &[0xff, 0x7f]),
        (16_384, &[0x80, 0x80, 0x01]),
        (16_385, &[0x81, 0x80, 0x01]),
        (65_535, &[0xff, 0xff, 0x03]),
    ];
    for (value, bytes) in unsigned {
        assert_eq!((u16::from_bytes(bytes), &*value.to_bytes()), (Ok(value), bytes));
        assert_eq!(postcard::to_stdvec(&value).unwrap(), bytes);
    }
    let signed: [(i16, &[u8]); 9] = [
        (0, &[0x00]),
        (-1, &[0x01]),
        (1, &[0x02]),
        (63, &[0x7e]),
        (-64, &[0x7f]),
        (64, &[0x80, 0x01]),
        (-65, &[0x81, 0x01]),
        (32_767, &[0xfe, 0xff, 0x03]),
        (-32_768, &[0xff, 0xff, 0x03]),
    ];
    for (value, bytes) in signed {
        assert_eq!((i16::from_bytes(bytes), &*value.to_bytes()), (Ok(value), bytes));
        assert_eq!(postcard::to_stdvec(&value).unwrap(), bytes);
    }
    for padded in [&[0x80, 0x00][..], &[0x80, 0x80, 0x00]] {
        assert_eq!(u16::from_bytes(padded), Ok(0));
    }
    for refused in [&[0x80, 0x80, 0x80, 0x00][..], &[0xff, 0xff, 0x07], &[0xff, 0xff, 0x83, 0x00]] {
        assert_eq!(u16::from_bytes(refused).unwrap_err().kind(), &ErrorKind::BadVarint);
        assert!(postcard::from_bytes::<u16>(refused).is_err());
    }
}

#[test]
fn unsorted_and_repeated_map_keys_are_read_as_postcard_reads_them() {
    let entry = |key: u8, color: u8| [1, key, 0, 1, color];
    let entries = [entry(b'b', b'1'), entry(b'a', b'2'), entry(b'b', b'3')];
    let message = [&[1, 3], entries.as_flattened()].concat();
    assert!(subject!(manifold_contract, ReskinTransform, None).check_bytes(&message));
}
