//! Uses the two features that Manifold's contract lacks: older formats, and a packed layout.

use packed_contract::payloads::particles::{self, RECORD_SIZE, Record};
use packed_contract::{Class, ErrorKind, Records};
use profile_contract::payloads::profile;
use profile_contract::types::Profile;

#[test]
fn stored_messages_of_every_format_are_migrated_and_written_again() {
    let stored = include_str!("../../../data/releases/d2e5acf/profile/messages.jsonl");
    let mut formats = Vec::new();
    for (_, bytes, json) in crate::messages(stored, 18) {
        let value = profile::decode(&bytes).unwrap();
        let format = profile::peek_version(&bytes).unwrap();
        assert_eq!(profile::encode_at(&value, format), Ok(bytes));
        // Serde skips removed fields, so compare only the fields of the current format.
        let mut json = json;
        for bag in json["bags"].as_array_mut().unwrap() {
            for item in bag.as_array_mut().unwrap() {
                item.as_object_mut().unwrap().retain(|key, _| key != "note" && key != "wear");
            }
        }
        let expected: Profile = serde_json::from_value(json).unwrap();
        assert_eq!(profile::encode(&value), profile::encode(&expected));
        formats.push(format);
    }
    formats.dedup();
    assert_eq!(formats, [profile::OLDEST_FORMAT_VERSION, 2, profile::FORMAT_VERSION]);
}

#[test]
fn stored_records_are_read_and_written_again() {
    let stored = include_str!("../../../data/releases/d2e5acf/packed/messages.jsonl");
    for (_, bytes, json) in crate::messages(stored, 4) {
        let records: Records<'_, Record> = particles::decode(&bytes).unwrap();
        let Record { kind, position, age, id } = records.get(0).unwrap();
        let read =
            serde_json::json!([{ "kind": kind, "position": position, "age": age, "id": id }]);
        assert_eq!((read, records.len(), records.is_empty()), (json, 1, false));

        let records: Vec<_> = records.iter().rev().collect();
        let mut twice = particles::encode(&records);
        particles::encode_into(&records, &mut twice);
        assert_eq!(twice, bytes.repeat(2));
    }
    let cut = ErrorKind::PartialRecord { length: 1, record_size: RECORD_SIZE };
    assert_eq!(particles::decode(&[0]).unwrap_err().kind(), &cut);
    assert_eq!(packed_contract::payloads::ALL[0].class, Class::Packed { record_size: 23 });
}
