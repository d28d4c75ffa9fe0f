//! Tests that an alias with a fixed-width integer has one encoding, whichever function reads or
//! writes it.

use std::num::NonZero;

use stamps::channels::pulse;
use stamps::payloads::{beat, event, history, stamp, ticks};
use stamps::types::{Event, History, Port, Routes, Stamp};
use stamps::{Arena, BigEndian, Decode, Encode, ErrorKind, LittleEndian, View, views};

const STAMP: &[u8] = &[0x2c, 1, 0, 0];
const HISTORY: &[u8] = b"\x01\x2c\x01\x00\x00\x02\xff\xfe\x00\x01\x02ok";

#[test]
fn an_alias_of_a_fixed_width_integer_has_the_bytes_of_its_payload() {
    let value: Stamp = stamp::decode(STAMP).unwrap();
    assert_eq!((value, u32::from(value)), (LittleEndian(300), 300));
    assert_eq!([value.to_bytes(), postcard::to_stdvec(&value).unwrap()], [STAMP; 2]);
    assert_eq!(Stamp::from_bytes(STAMP), Ok(value));
    assert_eq!(views::Stamp::view_bytes(STAMP, &Arena::new()), Ok(value));
    assert_eq!(postcard::from_bytes::<Stamp>(STAMP), Ok(value));
    assert_eq!(serde_json::to_string(&value).unwrap(), "300");
    assert_eq!(Port::from_bytes(&[0, 0]).unwrap_err().kind(), &ErrorKind::UnexpectedZero);
}

#[test]
fn integers_nested_in_an_alias_keep_their_width_in_values_and_views() {
    let value: History = history::decode(HISTORY).unwrap();
    assert_eq!(value.1, [BigEndian(-2), BigEndian(1)]);
    let arena = Arena::new();
    let view = views::History::view_bytes(HISTORY, &arena).unwrap();
    assert_eq!(view.into_owned(), value);
    assert_eq!(
        [value.to_bytes(), view.to_bytes(), postcard::to_stdvec(&value).unwrap()],
        [HISTORY; 3]
    );

    let routes = [1, 1, 2, 1, 3, 0, 4, 0];
    let bytes = [STAMP, STAMP, &routes, &[1, 0, 80]].concat();
    let Event { at, plain, routes: read, ports } = event::decode(&bytes).unwrap();
    assert_eq!([at.to_bytes(), read.to_bytes(), ports.to_bytes()], [STAMP, &routes, &[1, 0, 80]]);
    assert_eq!((Routes::from_bytes(&routes), plain), (Ok(read), 300));
}

#[test]
fn with_no_heap_an_alias_has_the_bytes_of_its_payload() {
    use no_alloc_stamps::{Decode, Encode, payloads, types};

    assert_eq!(payloads::stamp::decode(STAMP).unwrap().to_bytes(), STAMP);
    assert_eq!(types::History::from_bytes(HISTORY), payloads::history::decode(HISTORY));
    assert_eq!(types::History::from_bytes(HISTORY).unwrap().to_bytes(), HISTORY);
}

#[test]
fn such_an_alias_serves_as_a_widened_field_an_id_and_a_packed_field() {
    let older = [&[1][..], &[0; 16], &[200]].concat();
    let mut value = beat::decode(&older).unwrap();
    assert_eq!((value.at.0, value.port.0.get()), (200, 80));
    assert_eq!(beat::encode_at(&value, 1), Ok(older));
    value.at = 300.into();
    assert_eq!(beat::encode_at(&value, 1).unwrap_err().path(), "at");

    let frame = pulse::Frame::from(pulse::Message::Stamp(value.at));
    assert_eq!(frame.header.port, BigEndian(NonZero::new(258).unwrap()));
    assert_eq!(pulse::encode(&frame).unwrap(), [&[6, 1, 2], STAMP].concat());
    assert_eq!(ticks::encode(&[ticks::Record { at: 300 }]), STAMP);
}

#[test]
fn a_fixed_width_integer_is_formatted_as_its_number() {
    let stamp = LittleEndian(255_u32);
    assert_eq!(format!("{stamp} {stamp:#06x}"), "255 0x00ff");
}
