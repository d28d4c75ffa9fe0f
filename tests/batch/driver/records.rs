//! Tests the generated code for a payload of packed, fixed-size records.

use packed::payloads::particles::{self, RECORD_SIZE, Record};
use packed::{Arena, Class, ErrorKind, Limits, Payload};

const FIRST: Record = Record { kind: 7, position: [1.0, 0.0, -2.0], age: -2, id: 0x0102 };
const SECOND: Record = Record { kind: 8, id: u64::MAX, ..FIRST };

#[test]
fn records_are_little_endian_with_no_padding_or_length() {
    assert_eq!(
        hex::encode(particles::encode(&[FIRST])),
        "070000803f00000000000000c0feff0201000000000000"
    );
    let info = packed::payloads::by_site("example:game/renderer.draw#particles").unwrap();
    assert_eq!(info.class, Class::Packed { record_size: 23 });
}

#[test]
fn a_reader_indexes_and_iterates_at_any_alignment_without_allocating() {
    for offset in 0..8 {
        let mut buffer = vec![0; offset];
        particles::encode_into(&[FIRST, SECOND], &mut buffer);
        let memory = allocation_counter::measure(|| {
            let records = particles::decode(&buffer[offset..]).unwrap();
            assert_eq!((records.len(), records.get(1), records.get(2)), (2, Some(SECOND), None));
            assert_eq!(records.get(usize::MAX), None);
            assert!(records.iter().rev().eq([SECOND, FIRST]) && records.eq([FIRST, SECOND]));
        });
        assert_eq!(memory.count_total, 0);
    }
    assert!(particles::decode(&[]).unwrap().is_empty());
}

#[test]
fn a_partial_record_is_an_error() {
    let error = particles::decode(&[0; RECORD_SIZE + 1]).unwrap_err();
    assert_eq!(
        (error.kind(), error.offset()),
        (&ErrorKind::PartialRecord { length: 24, record_size: 23 }, 23)
    );
}

#[test]
fn the_marker_type_reads_a_list_of_records_within_the_limits() {
    use particles::Payload as Particles;

    let records = vec![FIRST, SECOND];
    let arena = Arena::new();
    let mut bytes = Particles::encode(&vec![FIRST]);
    Particles::encode_into(&vec![SECOND], &mut bytes);
    assert_eq!(
        (Particles::decode(&bytes), Particles::validate(&bytes)),
        (Ok(records.clone()), Ok(()))
    );
    assert!(Particles::view(&bytes, &arena).unwrap().eq(records));
    assert_eq!(Particles::decode(&[]), Ok(Vec::new()));

    let cut = particles::decode(&bytes[1..]).err();
    assert!(cut.is_some() && Particles::decode(&bytes[1..]).err() == cut);
    assert_eq!(Particles::validate(&bytes[1..]).err(), cut);

    let mut limits = Limits::default();
    limits.max_allocated_bytes = 2 * size_of::<Record>() - 1;
    assert_eq!(
        Particles::decode_with(&bytes, &limits).unwrap_err().kind(),
        &ErrorKind::TooMuchMemory
    );
    limits.max_input_bytes = bytes.len() - 1;
    assert_eq!(
        Particles::validate_with(&bytes, &limits).unwrap_err().kind(),
        &ErrorKind::InputTooLarge
    );
}
